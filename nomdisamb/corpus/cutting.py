"""Cuts running text into pieces that can be parsed apart, without losing a character."""

import re
from collections.abc import Iterator
from typing import TextIO

MAX_PASSAGE = 10_000

_CLOSERS = "\"'”’)]"
# Places to cut, from the safest to the least safe. Only the last can fall inside a compound.
_CUTS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"\n\s*\n|[.!?][{re.escape(_CLOSERS)}]*[ \t\r]*\n",
        rf"\w\w\w[.!?][{re.escape(_CLOSERS)}]*\s+(?=[A-Z])",
        r"[.!?;:]\s+",
        r"\s(?=(?:[Tt]he|an?|is|are|was|were|that|which)\s)",
        r"\n|,\s",
        r"\s",
    )
)
_LINE = re.compile(r"[^\r\n]+")
# In markup, a paragraph, heading or cell ends a line too.
_LINE_OF_MARKUP = re.compile(r"[^\r\n]+?(?:</(?:p|h[1-6]|li|t[dh]|div|title)>|(?![^\r\n]))")
_BROKEN_WORD = re.compile(r"[^\W_][-\xad]")
_WRAPPED_WIDTH = 60


def _last_cut(text: str, start: int, end: int) -> int:
    for pattern in _CUTS:
        ends = [match.end() for match in pattern.finditer(text, (start + end) // 2, end)]
        if ends:
            return ends[-1]
    return end


def blocks(stream: TextIO, size: int) -> Iterator[tuple[int, str]]:
    """Yield (offset, text) for consecutive blocks of at most `size` characters."""
    offset, text = 0, stream.read(size)
    while text:
        cut = _last_cut(text, 0, size) if len(text) == size else len(text)
        yield offset, text[:cut]
        offset += cut
        text = text[cut:] + stream.read(cut)


def _is_wrapped(line: str, gap: str, following: str) -> bool:
    """Whether the break between two lines falls inside a sentence."""
    line, following = line.strip(), following.lstrip()
    if gap not in ("\n", "\r\n", "\r") or not following:
        return False
    if _BROKEN_WORD.fullmatch(line[-2:]):
        return True
    if sum(map(line.count, " \N{NO-BREAK SPACE}")) < 2 or (
        line.isupper() and following[:2].istitle() and not following.isupper()
    ):
        return False
    if line.rstrip(_CLOSERS).endswith((".", "!", "?", ":")):
        return False
    return following[0].islower() or len(line) >= _WRAPPED_WIDTH


def _paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    start, previous = 0, None
    for line in (_LINE_OF_MARKUP if "</" in text else _LINE).finditer(text):
        if previous and not _is_wrapped(previous[0], text[previous.end() : line.start()], line[0]):
            yield start, previous.end()
            start = line.start()
        previous = line
    if previous:
        yield start, previous.end()


def passages(text: str) -> Iterator[tuple[int, str]]:
    """Yield (offset, text) for each paragraph, a long one in several parts."""
    for start, end in _paragraph_spans(text):
        while start < end:
            limit = start + MAX_PASSAGE
            cut = end if end <= limit else _last_cut(text, start, limit)
            if not text[start:cut].isspace():
                yield start, text[start:cut]
            start = cut
