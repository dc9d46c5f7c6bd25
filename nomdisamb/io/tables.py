"""The one table reader: finds the header and the delimiter, then streams the rows."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io import records
from nomdisamb.io.layouts import Layout, ReadOptions, are_word_pairs, cell_text
from nomdisamb.io.records import DELIMITERS, WHITE_SPACE, WHOLE_LINE, Line, Row
from nomdisamb.io.text import STANDARD_INPUT, PathLike, display_name, open_binary, open_text, suffix_of
from nomdisamb.io.workbooks import workbook_sheets

WORKBOOK_SUFFIXES, JSON_SUFFIXES = (".xlsx", ".xlsm"), (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".tsv", ".csv", ".tab", *WORKBOOK_SUFFIXES, *JSON_SUFFIXES)
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers", ".xlsb")
_HEADER_SEARCH, _PREVIEW = 25, 200
_BATCH_CHARACTERS = 16_000_000
_JSON_OBJECT = re.compile(r'[\s\ufeff]*\{\s*"')


class Batch(NamedTuple):
    """Consecutive rows of a table."""

    table: str
    roles: dict[str, int]
    lines: Sequence[int]
    rows: Sequence[list[Any]]

    def column(self, role: str) -> list[str]:
        """Empty cells if no column has the role."""
        place = self.roles.get(role)
        return [""] * len(self.rows) if place is None else [cell_text(row[place]) for row in self.rows]

    def place(self, row: int) -> str:
        return f"{self.table}, line {self.lines[row]}"


@dataclass
class Sheet:
    """An open table. Every row has one cell for each of `columns`, and empty rows are gone."""

    name: str
    columns: list[str]
    roles: dict[str, int]
    rows: Iterator[Row]

    def batches(self, size: int) -> Iterator[Batch]:
        held: list[Row] = []
        characters = 0
        for row in self.rows:
            held.append(row)
            for cell in row[1]:
                if type(cell) is str:
                    characters += len(cell)
            if len(held) >= size or characters >= _BATCH_CHARACTERS:
                yield self._batch(held)
                held, characters = [], 0
        if held:
            yield self._batch(held)

    def whole(self) -> Batch:
        return self._batch(list(self.rows))

    def _batch(self, rows: list[Row]) -> Batch:
        return Batch(self.name, self.roles, [number for number, _ in rows], [cells for _, cells in rows])


def _is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _width(cells: Sequence[Any]) -> int:
    return next((place for place in range(len(cells), 0, -1) if not _is_blank(cells[place - 1])), 0)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if not all(map(_is_blank, row[1])))


def _squared(rows: Iterable[Row], name: str, width: int, header: list[Any] | None) -> Iterator[Row]:
    for number, cells in rows:
        if len(cells) != width:
            if _width(cells) > width:
                raise InputError(
                    f"{name}, line {number}: {_width(cells)} cells in a table of {width} columns: "
                    "name every column in the header, and quote a cell that holds the delimiter"
                )
            cells = cells[:width] + [""] * (width - len(cells))
        if cells != header:
            yield number, cells


def _under_header(rows: Iterator[Row], name: str, layout: Layout, options: ReadOptions) -> Sheet:
    if (first := next(rows, None)) is None:
        return _without_header(rows, name, layout, options)
    header, preview = first[1], list(islice(rows, _PREVIEW))
    width = min(len(header), max(_width(cells) for cells in [header, *(row[1] for row in preview)]))
    records.check_width(width, name)
    header = header[:width]
    roles = layout.roles(header, options.named, name)
    return Sheet(name, list(map(cell_text, header)), roles, _squared(chain(preview, rows), name, width, header))


def _without_header(rows: Iterator[Row], name: str, layout: Layout, options: ReadOptions) -> Sheet:
    preview, named = list(islice(rows, _PREVIEW)), options.named
    width = max((_width(cells) for _, cells in preview), default=1)
    first = preview[0][1] if preview else []
    records.check_width(width, name)
    if not named and width == 1 and layout.bare:
        named = {layout.bare: "1"}
    elif not named and width == 2 and layout.pair and are_word_pairs([cells for _, cells in preview]):
        named = dict(zip(layout.pair, "12", strict=True))
    unnamed = [f"column{place + 1}" for place in range(width)]
    if not layout.fits(unnamed, named):
        layout.roles(first, named, name)
        raise InputError(layout.missing(first, name))
    roles = layout.roles(unnamed, named, name)
    by_place = {place: role for role, place in roles.items()}
    columns = [by_place.get(place, column) for place, column in enumerate(unnamed)]
    return Sheet(name, columns, roles, _squared(chain(preview, rows), name, width, None))


def _report_title(name: str, above: int) -> None:
    if above:
        warnings.warn(f"{name}: passed over {above} line(s) above the header", NomdisambWarning, stacklevel=2)


def _heads_table(
    cells: Sequence[Any], below: Iterable[Sequence[Any]], layout: Layout, options: ReadOptions, *, spaced: bool = False
) -> bool:
    """Two known names make a header, unless only a space parts them ("compound sentence")."""
    cells = cells[: min(_width(cells), records.MAX_COLUMNS)]
    if options.header is False or not layout.is_header(cells, options.named):
        return False
    is_certain = options.header or (not spaced and len(layout.known_among(cells)) > 1)
    return is_certain or not layout.may_be_data(cells, list(below), options.named)


def _likeliest_delimiter(texts: Sequence[str], layout: Layout, options: ReadOptions) -> str:
    for delimiter in DELIMITERS:
        split = sum(len(records.split_line(text, delimiter)) > 1 for text in texts)
        if 2 * split > len(texts):
            return delimiter
    by_position = any(column != "1" and column.isdecimal() for column in options.named.values())
    return WHITE_SPACE if by_position or not layout.bare else WHOLE_LINE


def _from_lines(numbered: Iterator[Line], name: str, layout: Layout, options: ReadOptions) -> Sheet:
    start: list[Line] = []
    filled: list[int] = []
    for line in numbered:
        if line[1].strip(" \t\r\n,;|"):
            filled.append(len(start))
        if filled:
            start.append(line)
        if len(filled) == _HEADER_SEARCH:
            break
    for above, index in enumerate(filled):
        text = start[index][1]
        present = [delimiter for delimiter in DELIMITERS if delimiter in text]
        present.sort(key=lambda delimiter: (delimiter != "\t", -text.count(delimiter)))
        for delimiter in present or [WHOLE_LINE, WHITE_SPACE]:
            cells = records.split_line(text, delimiter)
            # A title such as "my compound list" has a column's name among its words.
            if delimiter == WHITE_SPACE and len(layout.known_among(cells)) < len(cells):
                continue
            below = (records.split_line(start[later][1], delimiter) for later in filled[above + 1 :])
            if _heads_table(cells, below, layout, options, spaced=delimiter == WHITE_SPACE):
                _report_title(name, above)
                rows = records.delimited_rows(chain(start[index:], numbered), name, delimiter, text)
                return _under_header(_filled(rows), name, layout, options)
    texts = [start[index][1] for index in filled]
    delimiter = _likeliest_delimiter(texts, layout, options)
    rows = _filled(records.delimited_rows(chain(start, numbered), name, delimiter, "".join(texts[:1])))
    return (_under_header if options.header else _without_header)(rows, name, layout, options)


def _from_workbook(sheets: dict[str, Iterator[Row]], name: str, layout: Layout, options: ReadOptions) -> Sheet:
    starts = {title: list(islice(_filled(rows), _HEADER_SEARCH)) for title, rows in sheets.items()}
    starts = {title: start for title, start in starts.items() if start}
    headers = [
        (title, above)
        for title, start in starts.items()
        for above, (_, cells) in enumerate(start)
        if _heads_table(cells, (row[1] for row in start[above + 1 :]), layout, options)
    ]
    if not starts:
        return _without_header(iter([]), name, layout, options)
    title, above = headers[0] if headers else (next(iter(starts)), 0)
    if len(starts) > 1:
        warnings.warn(f"{name}: read only the sheet {title!r}", NomdisambWarning, stacklevel=2)
    _report_title(name, above)
    rows = chain(starts[title][above:], _filled(sheets[title]))
    return (_under_header if headers or options.header else _without_header)(rows, name, layout, options)


def _from_json(numbered: Iterator[Line], path: PathLike, layout: Layout, options: ReadOptions) -> Sheet:
    name = display_name(path)
    found = records.json_records(numbered, name)
    preview = list(islice(found, _PREVIEW))
    fields = dict.fromkeys(key for _, record in preview for key in record)
    if not preview:
        fields = dict.fromkeys(layout.needs[0])
    elif len(preview) == _PREVIEW and path != STANDARD_INPUT and Path(path).is_file():
        with open_text(path, options.encoding) as again:
            for _, record in records.json_records(records.lines(again, name), name):
                fields.update(dict.fromkeys(record))
    records.check_width(len(fields), name)

    def rows() -> Iterator[Row]:
        for number, record in chain(preview, found):
            if late := sorted(record.keys() - fields):
                raise InputError(f"{name}, line {number}: no early record has {late[0]!r}: give a file, not a pipe")
            yield number, [record.get(key) for key in fields]

    return Sheet(name, list(fields), layout.roles(list(fields), options.named, name), rows())


@contextmanager
def open_table(path: PathLike, layout: Layout, options: ReadOptions) -> Iterator[Sheet]:
    """Open delimited text, JSON Lines or a workbook; "-" is standard input."""
    name, suffix = display_name(path), suffix_of(path)
    if suffix in _OTHER_WORKBOOKS:
        raise InputError(f"{name} is a {suffix} workbook, which is not read: save it as .xlsx or .csv")
    if suffix in WORKBOOK_SUFFIXES:
        with open_binary(path) as file, workbook_sheets(file, name) as sheets:
            yield _from_workbook(sheets, name, layout, options)
        return
    with open_text(path, options.encoding) as stream:
        numbered = records.lines(stream, name)
        if suffix in (*JSON_SUFFIXES, ".json") or _JSON_OBJECT.match(stream.opening):
            yield _from_json(numbered, path, layout, options)
        else:
            yield _from_lines(numbered, name, layout, options)


def from_frame(frame: Any, layout: Layout, options: ReadOptions) -> Sheet:
    """A pandas DataFrame as a table. Its rows are numbered from 1, and empty ones stay."""
    columns = [str(column) for column in frame.columns]
    rows = enumerate(frame.to_numpy(object).tolist(), 1)
    return Sheet("the DataFrame", columns, layout.roles(columns, options.named, "the DataFrame"), rows)
