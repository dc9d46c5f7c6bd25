"""Reads CoNLL-U a sentence at a time, keeping every line as it was written."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.penn import PENN_TAGS, UNIVERSAL_TAGS, penn_tag
from nomdisamb.errors import InputError

MAX_LINE = 10_000_000
MAX_SENTENCE_LINES = 1_000_000
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

_BYTE_ORDER_MARK = "\ufeff"
_NUMBER = re.compile(r"[0-9]{1,9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")
_TEXT = re.compile(r"#\s*text\s*=(.*)", re.DOTALL)


class Sentence(NamedTuple):
    """One sentence. The `lines` of all a file's sentences, joined, are the file.

    `text` is the value of the `# text` comment, or None. `lines` keep their endings, and include the comments
    before the sentence and the blank lines after it. Token `n` of `parse` is on `lines[token_lines[n]]`, and
    `lines[0]` is line `first_line` of the file. Comments that no token follows make a sentence with an empty parse.
    """

    parse: Parse
    text: str | None
    lines: list[str]
    token_lines: list[int]
    first_line: int


class _Malformed(Exception):
    def __init__(self, index: int, problem: str) -> None:
        self.index, self.problem = index, problem


def _has_space_after(row: list[str]) -> bool:
    return "SpaceAfter=No" not in row[MISC].strip().split("|")


def _token_in_cycle(heads: list[int]) -> int | None:
    first_reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        token = start
        while first_reached_from[token] < 0:
            first_reached_from[token] = start
            token = heads[token]
        if first_reached_from[token] == start and heads[token] != token:
            return token
    return None


def _heads(rows: list[list[str]], token_lines: list[int]) -> list[int]:
    heads = []
    for token, (row, index) in enumerate(zip(rows, token_lines, strict=True)):
        if row[HEAD] == "_" or row[DEPREL] in ("_", ""):
            raise _Malformed(index, "the word has no HEAD or no DEPREL: parse the file first, or give its plain text")
        if not _NUMBER.fullmatch(row[HEAD]) or int(row[HEAD]) > len(rows):
            raise _Malformed(index, f"HEAD is {row[HEAD][:20]!r}: use 0 or a word's ID, from 1 to {len(rows)}")
        if int(row[HEAD]) == token + 1:
            raise _Malformed(index, "the word is its own HEAD, which is a cycle: use 0 for a root")
        heads.append(int(row[HEAD]) - 1 if int(row[HEAD]) else token)
    if (looped := _token_in_cycle(heads)) is not None:
        raise _Malformed(token_lines[looped], "the word's HEAD leads back to it, which is a cycle: correct the tree")
    return heads


def _tags(rows: list[list[str]], lemmas: list[str], token_lines: list[int]) -> list[str]:
    # Other tag sets share a few names with Penn's (POS is a plain adjective in one), so a sentence is judged whole.
    is_penn = all(row[XPOS] in PENN_TAGS or row[XPOS] == "_" for row in rows)
    tags = []
    for row, lemma in zip(rows, lemmas, strict=True):
        if row[XPOS] in PENN_TAGS and (is_penn or row[UPOS] not in UNIVERSAL_TAGS):
            tags.append(row[XPOS])
        elif row[UPOS] in PENN_TAGS:
            tags.append(row[UPOS])
        else:
            tags.append(penn_tag(row[FORM], lemma, row[UPOS], row[FEATS], row[DEPREL]))
    if rows and all(row[UPOS] == row[XPOS] == "_" for row in rows):
        raise _Malformed(token_lines[0], "the sentence has no UPOS and no XPOS: tag it first, or give its plain text")
    return tags


def _sentence(lines: list[str], first_line: int) -> Sentence:
    text: str | None = None
    rows: list[list[str]] = []
    token_lines: list[int] = []
    spaces: list[bool] = []
    range_end, space_after_range = 0, True
    for index, written in enumerate(lines):
        line = written.lstrip(_BYTE_ORDER_MARK).rstrip("\r\n")
        if line.startswith("#") or not line.strip():
            if match := _TEXT.match(line):
                text = match[1].strip()
            continue
        row, number = line.split("\t"), len(rows) + 1
        if len(row) != MISC + 1:
            raise _Malformed(index, f"CoNLL-U has 10 columns with tabs between them, and this row has {len(row)}")
        if row[ID] == str(number):
            rows.append(row)
            token_lines.append(index)
            spaces.append(_has_space_after(row) if number > range_end else number == range_end and space_after_range)
        elif not (match := _RANGE_OR_EMPTY_NODE.fullmatch(row[ID])):
            remedy = "put a blank line between sentences" if row[ID] == "1" else "number the words from 1"
            raise _Malformed(index, f"ID is {row[ID][:20]!r} where {number} should come: {remedy}")
        elif match[2] == "-":
            range_end, space_after_range = int(match[3]), _has_space_after(row)
    heads = _heads(rows, token_lines)
    lemmas = ["" if row[LEMMA] == "_" else row[LEMMA] for row in rows]
    words, deps = [row[FORM] for row in rows], [row[DEPREL] for row in rows]
    starts = [token == 0 for token in range(len(rows))]
    parse = Parse(words, _tags(rows, lemmas, token_lines), deps, lemmas, heads, spaces, starts)
    return Sentence(parse, text, lines, token_lines, first_line)


def line_groups(stream: TextIO, name: str, first_line: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Yield (number of the first line, lines) for each sentence, without reading its rows."""
    lines: list[str] = []
    has_rows = has_ended = False
    while line := stream.readline(MAX_LINE + 1):
        content = line.lstrip(_BYTE_ORDER_MARK).strip()
        if content and has_ended:
            yield first_line, lines
            first_line += len(lines)
            lines, has_rows, has_ended = [], False, False
        if len(line) > MAX_LINE or len(lines) >= MAX_SENTENCE_LINES:
            limit = f"{MAX_LINE:,} characters a line and {MAX_SENTENCE_LINES:,} lines a sentence"
            raise InputError(f"{name}, line {first_line + len(lines)}: the limit is {limit}: is this CoNLL-U?")
        lines.append(line)
        if not content:
            has_ended = has_rows
        elif content[0] != "#":
            has_rows = True
    if lines:
        yield first_line, lines


def sentences(stream: TextIO, name: str, first_line: int = 1) -> Iterator[Sentence]:
    """Read a stream that was opened with newline="". `name` and `first_line` place it in error messages.

    >>> from io import StringIO
    >>> rows = ["1 Dogs dog NOUN _ Number=Plur 2 nsubj _ _", "2 bark bark VERB VBP _ 0 root _ _"]
    >>> [sentence] = sentences(StringIO("\\n".join(rows).replace(" ", "\\t")), "dogs.conllu")
    >>> sentence.parse.tags, sentence.parse.heads
    (['NNS', 'VBP'], [1, 1])
    """
    for number, lines in line_groups(stream, name, first_line):
        try:
            sentence = _sentence(lines, number)
        except _Malformed as fault:
            raise InputError(f"{name}, line {number + fault.index}: {fault.problem}") from None
        yield sentence
