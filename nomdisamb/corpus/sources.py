"""The one corpus reader: text, CoNLL-U, DocBin and tables of texts, as a stream of blocks, none of them large."""

import io
import os
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from nomdisamb.corpus import conllu, formats, own_files
from nomdisamb.corpus.cutting import blocks
from nomdisamb.corpus.docbin import read_docbin
from nomdisamb.corpus.formats import CONLLU as CONLLU
from nomdisamb.corpus.formats import CONLLU_PLUS, DOCBIN, INPUT_FORMATS, TABLE, TEXT, TUPLES
from nomdisamb.corpus.parse import Parse, text_of
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.layouts import Layout, ReadOptions, cell_text
from nomdisamb.io.output import added_columns
from nomdisamb.io.tables import Sheet, from_frame, is_workbook, open_table, read_table
from nomdisamb.io.text import STANDARD_INPUT, PathLike, Text, display_name, find_files, open_text

# About a second of parsing: short enough to keep every worker busy until the end.
BLOCK_CHARACTERS = 200_000
# Text on either side of a cut is parsed with both its neighbours, so that no compound is lost there.
OVERLAP = 1_000

_TEXTS = Layout({"text": ("text", "sentence", "body", "content", "document", "abstract")}, (("text",),))


class Block(NamedTuple):
    """Part of a document: a file of text, a table's cell, a CoNLL-U sentence or a DocBin's document.

    Only a document's first block has offset 0. `before` and `after` are the ends of the blocks on either side.
    """

    file: str
    record: Mapping[str, Any]
    content: str | conllu.Sentence | Parse
    offset: int = 0
    before: str = ""
    after: str = ""
    encoding: str = "utf-8"
    bytes_read: int = 0

    @property
    def sentence(self) -> conllu.Sentence | None:
        return self.content if isinstance(self.content, conllu.Sentence) else None

    @property
    def parse(self) -> Parse | None:
        """None for raw text."""
        content = self.content
        return None if isinstance(content, str) else content if isinstance(content, Parse) else content.parse

    @property
    def text(self) -> str:
        content = self.content
        if isinstance(content, Parse):
            return text_of(content, range(len(content)))
        return content if isinstance(content, str) else content.text


class OpenFile(NamedTuple):
    """`fields` are the keys of its blocks' records. A table of tuples has a `sheet`, and no blocks."""

    kind: str
    fields: list[str]
    blocks: Iterator[Block]
    sheet: Sheet | None = None


def text_blocks(stream: TextIO, file: str, record: Mapping[str, Any]) -> Iterator[Block]:
    before = ""
    for (offset, text), (_, following) in pairwise(chain(blocks(stream, BLOCK_CHARACTERS), [(0, "")])):
        bytes_read = stream.bytes_read if isinstance(stream, Text) else 0
        yield Block(file, record, text, offset, before, following[:OVERLAP], bytes_read=bytes_read)
        before = text[-OVERLAP:]


def string_blocks(text: str, file: str, record: Mapping[str, Any]) -> Iterator[Block]:
    if len(text) < BLOCK_CHARACTERS:
        return iter([Block(file, record, text)] if text else [])
    return text_blocks(io.StringIO(text, newline=""), file, record)


def _conllu_file(stream: Text, file: str) -> OpenFile:
    read = (
        Block(
            file,
            {"sent_id": sentence.id or str(number)},
            sentence,
            encoding=stream.encoding,
            bytes_read=stream.bytes_read,
        )
        for number, sentence in enumerate(conllu.sentences(stream, display_name(file)), 1)
    )
    return OpenFile(CONLLU if conllu.columns_of(stream.opening) == conllu.COLUMNS else CONLLU_PLUS, ["sent_id"], read)


def _docbin_file(file: str) -> OpenFile:
    read = (Block(file, {"row": number}, parse) for number, parse in enumerate(read_docbin(file), 1))
    return OpenFile(DOCBIN, ["row"], read)


def _table_file(sheet: Sheet, file: str, stream: Text | None = None) -> OpenFile:
    if "text" not in sheet.roles:
        return OpenFile(TUPLES, [], iter([]), sheet)
    text = sheet.roles["text"]
    names: dict[int, str] = {}
    for place, column in enumerate(sheet.columns):
        if place != text:
            names[place] = f"{column}_{place + 1}" if column in names.values() else column
    [counter] = added_columns(list(names.values()), ["row"])

    def cells() -> Iterator[Block]:
        for number, (_, row) in enumerate(sheet.rows, 1):
            record = {name: row[place] for place, name in names.items()} | {counter: number}
            for block in string_blocks(cell_text(row[text]), file, record):
                yield block._replace(bytes_read=stream.bytes_read) if stream else block

    return OpenFile(TABLE, [*names.values(), counter], cells())


@dataclass(frozen=True)
class SourceReader:
    """What the user said about the input. Without `input_format`, a file's name or first lines decide.

    `tuples` is for `count`, which takes tables with those columns too, and has no use for a table's other columns.
    """

    input_format: str | None = None
    text_column: str | int | None = None
    header: bool | None = None
    encoding: str | None = None
    tuples: Layout | None = None

    def __post_init__(self) -> None:
        allowed = (*INPUT_FORMATS, TUPLES) if self.tuples else INPUT_FORMATS
        if self.input_format not in (None, *allowed):
            raise InputError(f"{self.input_format!r} is not an input format: use one of {', '.join(allowed)}")

    @property
    def _table_settings(self) -> tuple[Layout, ReadOptions]:
        options = ReadOptions({"text": self.text_column}, self.header, self.encoding, carry_others=not self.tuples)
        if self.tuples is None:
            return _TEXTS, options
        either = replace(
            self.tuples, names={**self.tuples.names, **_TEXTS.names}, needs=(*self.tuples.needs, ("text",))
        )
        return self.tuples if self.input_format == TUPLES else either, options

    @contextmanager
    def open(self, file: str, was_named: bool) -> Iterator[OpenFile]:
        kind = self.input_format or formats.format_by_name(file)
        if not kind and was_named and self.text_column is not None:
            kind = TABLE
        if kind == DOCBIN:
            yield _docbin_file(file)
        elif kind in (TABLE, TUPLES) and is_workbook(file):
            with open_table(file, *self._table_settings) as sheet:
                yield _table_file(sheet, file)
        else:
            with open_text(file, self.encoding) as stream:
                kind = kind or formats.format_by_opening(file, stream.opening, self.tuples)
                if kind == TEXT:
                    yield OpenFile(TEXT, [], text_blocks(stream, file, {}))
                elif kind == CONLLU:
                    yield _conllu_file(stream, file)
                else:
                    yield _table_file(read_table(stream, file, *self._table_settings), file, stream)

    def look_into(self, file: str, was_named: bool) -> OpenFile:
        """The file's kind and fields. In a folder, notes on the corpus and our own results are refused."""
        is_chosen = was_named or self.input_format
        if not is_chosen and formats.is_beside_the_corpus(file):
            raise InputError("to read such a file, name it or give --input-format")
        with self.open(file, was_named) as opened:
            if not was_named and own_files.holds_results(file, opened.fields):
                raise InputError("nomdisamb wrote it")
            return opened

    def frame_blocks(self, frame: Any) -> Iterator[Block]:
        return _table_file(from_frame(frame, *self._table_settings), "").blocks


class Files(NamedTuple):
    """`kinds` has each file's format, and `size` is their bytes in all, or None if one is a pipe.

    `each` opens them in turn. Their blocks' `bytes_read` run on from file to file.
    """

    kinds: dict[str, str]
    fields: list[str]
    size: int | None
    each: Iterator[OpenFile]

    @property
    def blocks(self) -> Iterator[Block]:
        return (block for opened in self.each for block in opened.blocks)


def _counted_from(done: int, stream: Iterator[Block]) -> Iterator[Block]:
    return (block._replace(bytes_read=done + block.bytes_read) for block in stream) if done else stream


@contextmanager
def open_files(
    paths: Iterable[PathLike], reader: SourceReader, outputs: Iterable[PathLike | None] = ()
) -> Iterator[Files]:
    """Look into every file first, so that the columns are known and a wrong file is refused before any work.

    `outputs` are the files and folders that the command writes. In a folder that is read, they are passed over.
    """
    written = {Path(output).resolve() for output in outputs if output}
    kinds: dict[str, str] = {}
    fields: dict[str, None] = {}
    named: dict[str, bool] = {}
    pipes: dict[str, OpenFile] = {}
    passed_over: dict[str, list[str]] = {}
    with ExitStack() as kept_open:
        for file, was_named in find_files(paths):
            if not was_named and own_files.is_output(file, written):
                continue
            try:
                if file == STANDARD_INPUT or not Path(file).is_file():
                    opened = pipes[file] = kept_open.enter_context(reader.open(file, was_named))
                else:
                    opened = reader.look_into(file, was_named)
            except InputError as error:
                if was_named:
                    raise
                passed_over.setdefault(str(error), []).append(Path(file).name)
                continue
            kinds[file], named[file] = opened.kind, was_named
            fields |= dict.fromkeys(opened.fields)
        for reason, names in passed_over.items():
            listed = ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
            warnings.warn(f"passed over {listed}: {reason}", NomdisambWarning, stacklevel=2)
        if not kinds:
            raise InputError("there is no file to read: name text, CoNLL-U, DocBin or table files, or a folder of them")

        def each() -> Generator[OpenFile, None, None]:
            done = 0
            for file, was_named in named.items():
                with nullcontext(pipes[file]) if file in pipes else reader.open(file, was_named) as opened:
                    yield opened._replace(blocks=_counted_from(done, opened.blocks))
                done += 0 if file in pipes else Path(file).stat().st_size

        size = None if pipes else sum(Path(file).stat().st_size for file in kinds)
        yield Files(kinds, list(fields), size, kept_open.enter_context(closing(each())))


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
            raise InputError(f"a {type(item).__name__} cannot be read: give text, a Path or a DataFrame")
