"""Reads text, CoNLL-U and tables of texts as a stream of blocks, none of them large."""

import io
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from nomdisamb.corpus import conllu
from nomdisamb.corpus.cutting import blocks
from nomdisamb.corpus.parse import text_of, token_starts
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.layouts import Layout, ReadOptions, cell_text, column_key
from nomdisamb.io.output import added_columns
from nomdisamb.io.tables import TABLE_SUFFIXES, Sheet, from_frame, open_table
from nomdisamb.io.text import STANDARD_INPUT, PathLike, Text, display_name, find_files, open_text, suffix_of

TEXT, CONLLU, TABLE = INPUT_FORMATS = ("text", "conllu", "table")
BLOCK_CHARACTERS = 500_000
# Text on either side of a cut is parsed with both its neighbours, so that no compound is lost there.
OVERLAP = 1_000

_TEXTS = Layout({"text": ("text", "sentence", "body", "content", "document", "abstract")}, (("text",),))
_CONLLU_ROW = re.compile(r"\ufeff?(?:\s*#.*\n)*\s*1(?:-\d+)?(?:\t[^\t\n]*){9}$", re.MULTILINE)
_SENTENCE_ID = re.compile(r"\ufeff?#\s*sent_id\s*=(.*)")


class Block(NamedTuple):
    """Part of a document: a file of text, a table's cell or a CoNLL-U sentence. Only a first block has offset 0."""

    file: str
    record: Mapping[str, Any]
    text: str
    offset: int = 0
    before: str = ""
    after: str = ""
    sentence: conllu.Sentence | None = None
    encoding: str = "utf-8"
    bytes_read: int = 0


class Source(NamedTuple):
    """An open file. `fields` are the keys of its blocks' records."""

    kind: str
    fields: list[str]
    blocks: Iterator[Block]


def text_blocks(stream: TextIO, file: str, record: Mapping[str, Any]) -> Iterator[Block]:
    before = ""
    for (offset, text), (_, following) in pairwise(chain(blocks(stream, BLOCK_CHARACTERS), [(0, "")])):
        bytes_read = stream.bytes_read if isinstance(stream, Text) else 0
        yield Block(file, record, text, offset, before, following[:OVERLAP], bytes_read=bytes_read)
        before = text[-OVERLAP:]


def string_blocks(text: str, file: str, record: Mapping[str, Any]) -> Iterator[Block]:
    return text_blocks(io.StringIO(text, newline=""), file, record)


def _conllu_blocks(stream: Text, file: str) -> Iterator[Block]:
    for number, sentence in enumerate(conllu.sentences(stream, display_name(file)), 1):
        parse, text = sentence.parse, sentence.text
        if text is None or token_starts(parse, text) is None:
            text = text_of(parse, range(len(parse))).removesuffix(" ")
        named = next(filter(None, map(_SENTENCE_ID.match, sentence.lines)), None)
        record = {"sent_id": named[1].strip() if named else str(number)}
        yield Block(file, record, text, sentence=sentence, encoding=stream.encoding, bytes_read=stream.bytes_read)


def _table_source(sheet: Sheet, file: str) -> Source:
    text = sheet.roles["text"]
    names: dict[int, str] = {}
    for place, column in enumerate(sheet.columns):
        if place != text:
            names[place] = f"{column}_{place + 1}" if column in names.values() else column
    [counter] = added_columns(list(names.values()), ["row"])

    def cells() -> Iterator[Block]:
        for number, (_, row) in enumerate(sheet.rows, 1):
            record = {name: row[place] for place, name in names.items()} | {counter: number}
            yield from string_blocks(cell_text(row[text]), file, record)

    return Source(TABLE, [*names.values(), counter], cells())


@dataclass(frozen=True)
class SourceReader:
    """What the user said about the input. Without `input_format`, a file's name or first lines decide."""

    input_format: str | None = None
    text_column: str | int | None = None
    header: bool | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.input_format not in (None, *INPUT_FORMATS):
            raise InputError(f"{self.input_format!r} is not an input format: use one of {', '.join(INPUT_FORMATS)}")

    @property
    def _options(self) -> ReadOptions:
        return ReadOptions({"text": self.text_column}, self.header, self.encoding)

    def _kind(self, file: str, was_named: bool) -> str | None:
        if self.input_format:
            return self.input_format
        if suffix_of(file) in (".conllu", ".conll"):
            return CONLLU
        is_table = suffix_of(file) in (*TABLE_SUFFIXES, ".json", ".xls", ".ods")
        return TABLE if is_table or (was_named and self.text_column is not None) else None

    @contextmanager
    def open(self, file: str, was_named: bool) -> Iterator[Source]:
        kind = self._kind(file, was_named)
        if kind == TABLE:
            with open_table(file, _TEXTS, self._options) as sheet:
                yield _table_source(sheet, file)
            return
        with open_text(file, self.encoding) as stream:
            first_cells = [column_key(cell) for cell in re.split("[\t,;]", stream.opening.partition("\n")[0])]
            has_header = len(first_cells) > 1 and "text" in first_cells and max(map(len, first_cells)) < 20
            if not kind and (has_header or stream.opening.lstrip().startswith('{"')):
                raise InputError(f"{display_name(file)} looks like a table: give --text-column, or --input-format text")
            if kind == CONLLU or (not kind and _CONLLU_ROW.match(stream.opening)):
                yield Source(CONLLU, ["sent_id"], _conllu_blocks(stream, file))
            else:
                yield Source(TEXT, [], text_blocks(stream, file, {}))

    def frame_blocks(self, frame: Any) -> Iterator[Block]:
        return _table_source(from_frame(frame, _TEXTS, self._options), "").blocks


class Files(NamedTuple):
    """`kinds` has each file's format, and `size` is their bytes in all, or None if one is a pipe."""

    kinds: dict[str, str]
    fields: list[str]
    size: int | None
    blocks: Iterator[Block]


@contextmanager
def open_files(
    paths: Iterable[PathLike], reader: SourceReader, outputs: Iterable[PathLike | None] = ()
) -> Iterator[Files]:
    """Look into every file first, so that the columns are known and a wrong file is refused before any work.

    `outputs` are the files that the command writes, which are passed over in a folder.
    """
    written = {Path(output).resolve() for output in outputs if output}
    with ExitStack() as pipes:
        kinds: dict[str, str] = {}
        fields: dict[str, None] = {}
        named: dict[str, bool] = {}
        kept_open: dict[str, Source] = {}
        for file, was_named in find_files(paths):
            if not was_named and Path(file).resolve() in written:
                continue
            try:
                if file == STANDARD_INPUT or not Path(file).is_file():
                    source = kept_open[file] = pipes.enter_context(reader.open(file, was_named))
                else:
                    with reader.open(file, was_named) as source:
                        pass
            except InputError as error:
                if was_named:
                    raise
                warnings.warn(f"passed over a file: {error}", NomdisambWarning, stacklevel=2)
                continue
            kinds[file], named[file] = source.kind, was_named
            fields |= dict.fromkeys(source.fields)
        if not kinds:
            raise InputError("there is no file to read: name text, CoNLL-U or table files, or a folder that has some")

        def all_blocks() -> Iterator[Block]:
            done = 0
            for file, was_named in named.items():
                with ExitStack() as stack:
                    source = kept_open.get(file) or stack.enter_context(reader.open(file, was_named))
                    yield from (block._replace(bytes_read=done + block.bytes_read) for block in source.blocks)
                done += 0 if file in kept_open else Path(file).stat().st_size

        size = None if kept_open else sum(Path(file).stat().st_size for file in kinds)
        yield Files(kinds, list(fields), size, all_blocks())


def blocks_of(source: Any, reader: SourceReader) -> Iterator[Block]:
    """The blocks of a Python caller's text, `Path`, iterable of those, or DataFrame. A missing value is no text."""
    if hasattr(source, "columns") and hasattr(source, "to_numpy"):
        yield from reader.frame_blocks(source)
        return
    is_one = isinstance(source, str | bytes | os.PathLike | dict) or not isinstance(source, Iterable)
    for number, item in enumerate([source] if is_one else source, 1):
        if isinstance(item, os.PathLike):
            with open_files([item], reader) as files:
                yield from files.blocks
        elif isinstance(item, str):
            if Path(item[-20:]).suffix[1:].isalpha() and os.path.isfile(item):  # noqa: PTH113 (it allows any length)
                warnings.warn(f"{item!r} was read as text: give Path({item!r}) to read the file", NomdisambWarning, 2)
            yield from string_blocks(item, "", {} if is_one else {"row": number})
        elif is_one or cell_text(item):
            raise InputError(f"a {type(item).__name__} cannot be annotated: give text, a Path or a DataFrame")
