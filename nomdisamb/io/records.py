"""Rows of cells from delimited text and JSON Lines, each with its line number."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from nomdisamb.errors import InputError

Row = tuple[int, list[Any]]
Line = tuple[int, str]

MAX_LINE = 10_000_000
MAX_CELL = 1_000_000
MAX_COLUMNS = 16_384
DELIMITERS = ("\t", ",", ";", "|")
WHOLE_LINE, WHITE_SPACE = "", " "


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


def _quoted_rows(numbered: Iterable[Line], name: str, delimiter: str, padded: bool) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    starts: list[int] = []

    def texts() -> Iterator[str]:
        for number, line in numbered:
            starts.append(number)
            yield line

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=padded, strict=True):
            yield starts[0], cells
            starts.clear()
    except csv.Error as error:
        problem = f"a cell is over {MAX_CELL:,} characters, or " if "limit" in str(error) else ""
        raise InputError(
            f'{name}, line {starts[0]}: {problem}a quote is misplaced or not closed: write a quote inside quotes as ""'
        ) from None


def _plain_rows(numbered: Iterable[Line], name: str, delimiter: str) -> Iterator[Row]:
    for number, written in numbered:
        line = written.rstrip("\r\n")
        if delimiter == WHOLE_LINE:
            is_quoted = len(line) > 1 and line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', "")
            cells = [line[1:-1].replace('""', '"') if is_quoted else line]
        else:
            cells = line.split(None if delimiter == WHITE_SPACE else delimiter)
        if len(line) > MAX_CELL:
            check_cells(cells, name, number)
        yield number, cells


def delimited_rows(numbered: Iterable[Line], name: str, delimiter: str, first: str) -> Iterator[Row]:
    """A quote between tabs is an ordinary character, unless the `first` row has quotes round every cell."""
    all_quoted = all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in first.strip().split("\t"))
    if delimiter in (WHOLE_LINE, WHITE_SPACE) or (delimiter == "\t" and not all_quoted):
        return _plain_rows(numbered, name, delimiter)
    return _quoted_rows(numbered, name, delimiter, padded=f"{delimiter} " in first)


def split_line(line: str, delimiter: str) -> list[str]:
    """One line's cells, however it is quoted."""
    if delimiter in (WHOLE_LINE, WHITE_SPACE):
        return [line.strip()] if delimiter == WHOLE_LINE else line.split()
    start = line.rstrip("\r\n")[: csv.field_size_limit()].replace("\r", " ")
    return start.split("\t") if delimiter == "\t" else next(csv.reader([start], delimiter=delimiter), [])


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
