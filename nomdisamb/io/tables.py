"""The one table reader: finds the header and the delimiter, then streams the rows."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io import records
from nomdisamb.io.layouts import Layout, ReadOptions, are_word_pairs, cell_text
from nomdisamb.io.records import DELIMITERS, WHITE_SPACE, WHOLE_LINE, Line, Row
from nomdisamb.io.text import STANDARD_INPUT, PathLike, Text, display_name, open_binary, open_text, suffix_of
from nomdisamb.io.workbooks import workbook_sheets

WORKBOOK_SUFFIXES, JSON_SUFFIXES = (".xlsx", ".xlsm"), (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".tsv", ".csv", ".tab", *WORKBOOK_SUFFIXES, *JSON_SUFFIXES)
OTHER_WORKBOOK_SUFFIXES = (".xls", ".ods", ".numbers", ".xlsb")
_HEADER_SEARCH, _PREVIEW = 25, 200
_BATCH_CHARACTERS = 16_000_000
_EXCEL_DELIMITER = re.compile(r'"?sep=([^"\r\n])"?[\t,;]*\s*')
JSON_OBJECT = re.compile(r'[\s\ufeff]*\{\s*"')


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
        warnings.warn(
            f"{name}: passed over {above} line(s) above the header or first row", NomdisambWarning, stacklevel=2
        )


def _may_be_rows(above: Sequence[Sequence[Any]], cells: Sequence[Any], options: ReadOptions) -> bool:
    """In a list, a line such as "noun compound" is one of the rows, and what stands above it is no title."""
    if not above or len(cells) > 1:
        return False
    words = [len(cell_text(row[0]).split()) for row in [*above, cells]]
    return 2 in words or any(column.isdecimal() for column in options.named.values())


def _heads_table(
    rows: Sequence[Sequence[Any]], place: int, layout: Layout, options: ReadOptions, *, spaced: bool = False
) -> bool:
    """Two known names make a header, unless only a space parts them ("compound sentence")."""
    cells = rows[place][: min(_width(rows[place]), records.MAX_COLUMNS)]
    if (
        options.header is False
        or not layout.is_header(cells, options.named)
        or _may_be_rows(rows[:place], cells, options)
    ):
        return False
    is_certain = options.header or (not spaced and len(layout.known_among(cells)) > 1)
    return is_certain or not layout.may_be_data(cells, rows[place + 1 :], options.named)


def _likeliest_delimiter(texts: Sequence[str], layout: Layout, options: ReadOptions) -> str:
    texts = [text for text in texts if not text.startswith("#")] or texts
    for delimiter in DELIMITERS:
        split = sum(len(records.split_line(text, delimiter)) > 1 for text in texts)
        if 2 * split > len(texts):
            return delimiter
    by_position = any(column != "1" and column.isdecimal() for column in options.named.values())
    return WHITE_SPACE if by_position or not layout.bare else WHOLE_LINE


def _find_header(texts: Sequence[str], layout: Layout, options: ReadOptions) -> tuple[int, str] | None:
    """The header's place among the first lines, and its delimiter."""
    split = cache(lambda delimiter: [records.split_line(text, delimiter) or [""] for text in texts])
    for place, text in enumerate(texts):
        present = [delimiter for delimiter in DELIMITERS if delimiter in text]
        present.sort(key=lambda delimiter: (delimiter != "\t", -text.count(delimiter)))
        for delimiter in present or [WHOLE_LINE, WHITE_SPACE]:
            rows, spaced = split(delimiter), delimiter == WHITE_SPACE
            # A title such as "my compound list" has a column's name among its words.
            if spaced and len(layout.known_among(rows[place])) < max(2, len(rows[place])):
                continue
            if _heads_table(rows, place, layout, options, spaced=spaced):
                return place, delimiter
    return None


def _from_lines(numbered: Iterator[Line], name: str, layout: Layout, options: ReadOptions) -> Sheet:
    start: list[Line] = []
    filled: list[int] = []
    declared = ""
    for line in numbered:
        if line[0] == 1 and (hint := _EXCEL_DELIMITER.fullmatch(line[1])):
            declared = hint[1]
            continue
        if line[1].strip(" \t\r\n,;|"):
            filled.append(len(start))
        if filled:
            start.append(line)
        if len(filled) == _HEADER_SEARCH:
            break
    texts = [start[index][1] for index in filled]
    if not texts:
        return _without_header(iter([]), name, layout, options)
    if header := _find_header(texts, layout, options):
        above, delimiter = header
    else:
        delimiter = _likeliest_delimiter(texts, layout, options)
        # Comments above the rows, as concordancers write them. In a list, which has no delimiter, they are rows.
        above = next((place for place, text in enumerate(texts) if text[0] != "#" or delimiter in text), 0)
    _report_title(name, above)
    rows = records.delimited_rows(chain(start[filled[above] :], numbered), name, declared or delimiter, texts[above])
    return (_under_header if header or options.header else _without_header)(_filled(rows), name, layout, options)


def _from_workbook(sheets: dict[str, Iterator[Row]], name: str, layout: Layout, options: ReadOptions) -> Sheet:
    starts = {title: list(islice(_filled(rows), _HEADER_SEARCH)) for title, rows in sheets.items()}
    starts = {title: start for title, start in starts.items() if start}
    headers = [
        (title, above)
        for title, start in starts.items()
        for above in range(len(start))
        if _heads_table([cells for _, cells in start], above, layout, options)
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
    elif options.carry_others and len(preview) == _PREVIEW and path != STANDARD_INPUT and Path(path).is_file():
        with open_text(path, options.encoding) as again:
            for _, record in records.json_records(records.lines(again, name), name):
                fields.update(dict.fromkeys(record))
    records.check_width(len(fields), name)

    def rows() -> Iterator[Row]:
        for number, record in chain(preview, found):
            if options.carry_others and (late := sorted(record.keys() - fields)):
                raise InputError(f"{name}, line {number}: no early record has {late[0]!r}: give a file, not a pipe")
            yield number, [record.get(key) for key in fields]

    return Sheet(name, list(fields), layout.roles(list(fields), options.named, name), rows())


def is_workbook(path: PathLike) -> bool:
    return suffix_of(path) in (*WORKBOOK_SUFFIXES, *OTHER_WORKBOOK_SUFFIXES)


def read_table(stream: Text, path: PathLike, layout: Layout, options: ReadOptions) -> Sheet:
    """The delimited text or JSON Lines in a file that is already open."""
    numbered = records.lines(stream, display_name(path))
    if suffix_of(path) in JSON_SUFFIXES or JSON_OBJECT.match(stream.opening):
        return _from_json(numbered, path, layout, options)
    return _from_lines(numbered, display_name(path), layout, options)


@contextmanager
def open_table(path: PathLike, layout: Layout, options: ReadOptions) -> Iterator[Sheet]:
    """Open delimited text, JSON Lines or a workbook; "-" is standard input."""
    name, suffix = display_name(path), suffix_of(path)
    if suffix in OTHER_WORKBOOK_SUFFIXES:
        raise InputError(f"{name} is a {suffix} workbook, which is not read: save it as .xlsx or .csv")
    if suffix in WORKBOOK_SUFFIXES:
        with open_binary(path) as file, workbook_sheets(file, name) as sheets:
            yield _from_workbook(sheets, name, layout, options)
        return
    with open_text(path, options.encoding) as stream:
        yield read_table(stream, path, layout, options)


def from_frame(frame: Any, layout: Layout, options: ReadOptions) -> Sheet:
    """A pandas DataFrame as a table. Its rows are numbered from 1, and empty ones stay."""
    columns = [str(column) for column in frame.columns]
    rows = enumerate(frame.to_numpy(object).tolist(), 1)
    return Sheet("the DataFrame", columns, layout.roles(columns, options.named, "the DataFrame"), rows)
