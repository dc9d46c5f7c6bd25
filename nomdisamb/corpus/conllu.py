"""Reads CoNLL-U a sentence at a time, keeping every line as it was written."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from nomdisamb.corpus.parse import Parse, text_of, token_starts
from nomdisamb.corpus.penn import PENN_TAGS, UNIVERSAL_TAGS, penn_tag
from nomdisamb.corpus.tree import KNOWN_LABELS, spacy_name
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.records import MAX_LINE

MAX_SENTENCE_LINES = 1_000_000
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

_BYTE_ORDER_MARK = "\ufeff"
_NUMBER = re.compile(r"[0-9]{1,9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")
_COMMENT = r"(?<![^\r\n\ufeff])#[ \t]*{}[ \t]*=([^\r\n]*)"
_TEXT, _ID, _COLUMNS = (re.compile(_COMMENT.format(key)) for key in ("text", "sent_id", r"global\.columns"))


class Sentence:
    """One sentence, whose rows are read when they are first needed, which may be in a worker.

    `written` runs from the comments before it to the blank lines after it, so a file is its sentences joined. It starts
    on line `first_line` of the file `name`. Comments that no token follows make a sentence with an empty parse.
    """

    def __init__(self, written: str, name: str, first_line: int, columns: tuple[str, ...]) -> None:
        self.written, self.name, self.first_line, self.columns = written, name, first_line, columns
        self._rows: tuple[Parse, list[int]] | None = None

    def _read(self) -> tuple[Parse, list[int]]:
        try:
            self._rows = self._rows or _read_rows(self.lines, self.columns)
        except _Malformed as fault:
            raise InputError(f"{self.name}, line {self.first_line + fault.index}: {fault.problem}") from None
        return self._rows

    @property
    def lines(self) -> list[str]:
        return io.StringIO(self.written, newline="").readlines()

    @property
    def parse(self) -> Parse:
        return self._read()[0]

    @property
    def token_lines(self) -> list[int]:
        """Each token's place in `lines`."""
        return self._read()[1]

    @property
    def id(self) -> str:
        return match[1].strip() if (match := _ID.search(self.written)) else ""

    @property
    def text(self) -> str:
        """The `# text` comment, if it holds every token."""
        if (match := _TEXT.search(self.written)) and token_starts(self.parse, match[1]) is not None:
            return match[1].strip()
        return text_of(self.parse, range(len(self.parse))).removesuffix(" ")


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


def _read_rows(lines: list[str], columns: tuple[str, ...]) -> tuple[Parse, list[int]]:
    rows: list[list[str]] = []
    token_lines: list[int] = []
    spaces: list[bool] = []
    range_end, space_after_range = 0, True
    for index, written in enumerate(lines):
        line = written.lstrip(_BYTE_ORDER_MARK).rstrip("\r\n")
        if line.startswith("#") or not line.strip():
            continue
        row, number = line.split("\t"), len(rows) + 1
        if len(row) != len(columns):
            raise _Malformed(
                index, f"CoNLL-U has {len(columns)} columns with tabs between them, and this row has {len(row)}"
            )
        if columns != COLUMNS:
            cells = {"ID": str(number)} | dict(zip(columns, row, strict=True))
            row = [cells.get(column, "_") for column in COLUMNS]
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
    return Parse(words, _tags(rows, lemmas, token_lines), deps, lemmas, heads, spaces, starts), token_lines


def columns_of(opening: str) -> tuple[str, ...]:
    """CoNLL-U Plus names its columns in its first line."""
    return tuple(match[1].split()) if (match := _COLUMNS.search(opening)) else COLUMNS


def _line_groups(stream: TextIO, name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield (number of the first line, lines) for each sentence."""
    first_line = 1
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


class _LabelCheck:
    """Refuses a file in a scheme that we do not read, which would otherwise give no rows and no reason."""

    def __init__(self, name: str) -> None:
        self._name, self._total = name, 0
        self._unknown: Counter[str] = Counter()
        self._known = {"_", ""}

    def add(self, lines: list[str], columns: tuple[str, ...]) -> None:
        place = columns.index("DEPREL") if "DEPREL" in columns else len(columns)
        rows = (line.split("\t") for line in lines if line[0] != "#")
        labels = [row[place] for row in rows if place < len(row) == len(columns)]
        self._total += len(labels)
        if self._known.issuperset(labels):
            return
        self._known.update(label for label in labels if spacy_name(label.strip()) in KNOWN_LABELS)
        self._unknown.update(label.strip()[:20] for label in labels if label not in self._known)
        if 2 * self._unknown.total() > self._total:
            raise InputError(
                f"{self._said}: convert it to Universal Dependencies or spaCy's labels, or give its plain text"
            )

    @property
    def _said(self) -> str:
        listed = ", ".join(label for label, _ in self._unknown.most_common(12))
        return f"{self._name} has unknown dependency labels ({listed})"

    def finish(self) -> None:
        if self._unknown:
            warnings.warn(f"{self._said}: words with them fill no slot", NomdisambWarning, stacklevel=2)


def sentences(stream: TextIO, name: str) -> Iterator[Sentence]:
    """Read a stream that was opened with newline="".

    >>> from io import StringIO
    >>> rows = ["1 Dogs dog NOUN _ Number=Plur 2 nsubj _ _", "2 bark bark VERB VBP _ 0 root _ _"]
    >>> [sentence] = sentences(StringIO("\\n".join(rows).replace(" ", "\\t")), "dogs.conllu")
    >>> sentence.parse.tags, sentence.parse.heads
    (['NNS', 'VBP'], [1, 1])
    """
    columns: tuple[str, ...] = ()
    labels = _LabelCheck(name)
    for first_line, lines in _line_groups(stream, name):
        written = "".join(lines)
        columns = columns or columns_of(written)
        labels.add(lines, columns)
        yield Sentence(written, name, first_line, columns)
    labels.finish()
