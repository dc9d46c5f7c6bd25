"""Rows of cells from delimited text and JSON Lines, each with its line number."""

import json
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import chain
from typing import Any, TextIO

from nomdisamb.errors import InputError

Row = tuple[int, list[Any]]
Line = tuple[int, str]

MAX_LINE = 10_000_000
MAX_CELL = 1_000_000
MAX_COLUMNS = 16_384
DELIMITERS = ("\t", ",", ";", "|")
WHOLE_LINE, WHITE_SPACE = "", " "
_NO_DELIMITER = "\uffff"


def _own_csv() -> Any:
    """The csv module's limit on a cell is one setting for the whole program, so we raise it in a copy of its core."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_CELL)
    return module


_csv = _own_csv()


def lines(stream: TextIO, name: str) -> Iterator[Line]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"{name}, line {number}: the limit is {MAX_LINE:,} characters a line: is this a table?")
        # Files that were joined end to end have a byte-order mark at each joint.
        yield number, line.lstrip("\ufeff")


def check_cells(cells: Iterable[Any], name: str, number: int) -> None:
    if any(isinstance(cell, str) and len(cell) > MAX_CELL for cell in cells):
        raise InputError(f"{name}, line {number}: the limit is {MAX_CELL:,} characters a cell: split the text")


def check_width(width: int, name: str) -> None:
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has {width:,} columns, and the limit is {MAX_COLUMNS:,}: is this a table?")


def _csv_rows(numbered: Iterable[Line], held: list[Line], delimiter: str, padded: bool = False) -> Iterator[list[str]]:
    """Each line that is read goes into `held` as well."""

    def texts() -> Iterator[str]:
        for line in numbered:
            held.append(line)
            yield line[1]

    rows: Iterator[list[str]] = _csv.reader(texts(), delimiter=delimiter, skipinitialspace=padded, strict=True)
    return rows


def _quoted_rows(numbered: Iterable[Line], name: str, delimiter: str, padded: bool) -> Iterator[Row]:
    held: list[Line] = []
    try:
        for cells in _csv_rows(numbered, held, delimiter, padded):
            yield held[0][0], cells
            held.clear()
    except _csv.Error as error:
        problem = f"a cell is over {MAX_CELL:,} characters, or " if "limit" in str(error) else ""
        raise InputError(
            f'{name}, line {held[0][0]}: {problem}a quote is misplaced or not closed: write a quote inside quotes as ""'
        ) from None


def _plain_row(line: Line, name: str, delimiter: str) -> Row:
    number, text = line[0], line[1].rstrip("\r\n")
    cells = [text] if delimiter == WHOLE_LINE else text.split(None if delimiter == WHITE_SPACE else delimiter)
    if len(text) > MAX_CELL:
        check_cells(cells, name, number)
    return number, cells


def _needed_quotes(cells: list[str], held: list[Line], width: int) -> bool:
    """Whether the quotes in these lines of TSV are there to protect a tab, a line break or a quote."""
    widths = [text.count("\t") + 1 for _, text in held]
    if widths == [len(cells)]:
        return '""' in held[0][1]
    return len(cells) <= width and set(widths) != {width}


def _loosely_quoted_rows(numbered: Iterator[Line], name: str, delimiter: str, width: int) -> Iterator[Row]:
    """For TSV and lists, which some programs quote and others do not. A quote that encloses no cell is a character."""
    for line in numbered:
        while line[1].startswith('"') or '\t"' in line[1]:
            held: list[Line] = []
            try:
                cells = next(_csv_rows(chain([line], numbered), held, delimiter or _NO_DELIMITER))
            except _csv.Error:
                cells = []
            if cells and (delimiter == WHOLE_LINE or _needed_quotes(cells, held, width)):
                yield line[0], cells
                break
            # The last line read may open a quoted cell of its own.
            *plain, line = held
            yield from (_plain_row(one, name, delimiter) for one in plain or [line])
            if not plain:
                break
        else:
            yield _plain_row(line, name, delimiter)


def delimited_rows(numbered: Iterator[Line], name: str, delimiter: str, first: str) -> Iterator[Row]:
    """The `first` row shows how many cells a row has, and whether they are all quoted or padded."""
    if delimiter == WHITE_SPACE:
        return (_plain_row(line, name, delimiter) for line in numbered)
    all_quoted = all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in first.strip().split("\t"))
    if delimiter == WHOLE_LINE or (delimiter == "\t" and not all_quoted):
        return _loosely_quoted_rows(numbered, name, delimiter, first.count("\t") + 1)
    return _quoted_rows(numbered, name, delimiter, padded=f"{delimiter} " in first)


def split_line(line: str, delimiter: str) -> list[str]:
    """One line's cells, however it is quoted."""
    if delimiter in (WHOLE_LINE, WHITE_SPACE):
        return [line.strip()] if delimiter == WHOLE_LINE else line.split()
    start = line.rstrip("\r\n")[:MAX_CELL].replace("\r", " ")
    return start.split("\t") if delimiter == "\t" else next(_csv.reader([start], delimiter=delimiter), [])


def json_records(numbered: Iterable[Line], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in numbered:
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(f"{name}, line {number}: not a JSON object: JSON Lines has one whole object on each line")
        check_cells(record.values(), name, number)
        yield number, record
