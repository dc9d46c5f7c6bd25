"""Writes tables as text, JSON Lines or a workbook, to standard output or all at once to a file."""

import codecs
import csv
import io
import json
import math
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, TypeVar

from nomdisamb.errors import InputError
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.layouts import column_key
from nomdisamb.io.text import STANDARD_INPUT, PathLike, display_name

Rows = Sequence[Sequence[Any]]
T = TypeVar("T")

# Whether CSV and TSV start with a byte-order mark, without which Excel does not take them for UTF-8.
WITH_BOM = ContextVar("WITH_BOM", default=False)

_BY_SUFFIX = {".tsv": "tsv", ".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".xlsx": "xlsx"}
_BY_SUFFIX |= {".html": "html", ".htm": "html", ".conllu": "conllu"}
_NOT_WRITTEN = (".xls", ".ods", ".json", ".gz", ".xz", ".bz2", ".parquet", ".pdf", ".docx")
_BREAKS = re.compile(r"\r\n|[\t\r\n]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_UNSAFE_ON_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_FORMULA = re.compile(r"\s*[=+@-].|[\t\r]", re.DOTALL)
_NUMBER = re.compile(r"\s*[+-]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][+-]?\d+)?%?\s*")
_EXACT_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(\.[0-9]{1,6})?")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_WORKBOOK_ROWS, _WORKBOOK_CELL, _WORKBOOK_INTEGER = 1_048_576, 32_767, 10**15


def added_columns(existing: Sequence[str], ours: Iterable[str]) -> list[str]:
    """Our columns' names, kept apart from the user's.

    >>> added_columns(["head", "Note"], ["verb", "note"])
    ['verb', 'nomdisamb_note']
    """
    taken, names = set(map(column_key, existing)), []
    for name in ours:
        while column_key(name) in taken:
            name = f"nomdisamb_{name}"
        names.append(name)
    return names


def _stored_file(path: PathLike, standard: IO[str]) -> tuple[int, int] | None:
    """What tells a regular file from all others, under any name. "-" stands for the `standard` stream."""
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(standard.fileno()) if path == STANDARD_INPUT else Path(path).stat()
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None


def is_standard_output(path: PathLike) -> bool:
    """Whether the shell sends our output to this file."""
    stored = _stored_file(STANDARD_INPUT, sys.stdout)
    return stored is not None and stored == _stored_file(path, sys.stdin)


def refuse_overwrite(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    paths = [path for path in inputs if path]
    if clash := next(filter(is_standard_output, paths), None):
        raise InputError(f"{display_name(clash)} is both an input and the standard output: name another file to write")
    sources = {_stored_file(path, sys.stdin) for path in paths} - {None}
    targets = [Path(path) for path in outputs if path and path != STANDARD_INPUT]
    for number, target in enumerate(targets):
        if target.is_dir():
            raise InputError(f"{target} is a folder: name a file to write")
        if not target.absolute().parent.is_dir():
            raise InputError(f"{target} cannot be written: there is no folder {target.parent}")
        if _stored_file(target, sys.stdout) in sources:
            raise InputError(f"{target} is also an input, and would be lost: name another file to write")
        if target.resolve() in [other.resolve() for other in targets[:number]]:
            raise InputError(f"{target} is named for two outputs: name another file for one of them")


def choose_format(requested: str | None, output: PathLike | None, extra: Sequence[str] = ()) -> str:
    allowed = [*_WRITERS, *extra]
    to_file = output not in (None, STANDARD_INPUT)
    suffix = Path(output or "").suffix.lower()
    if requested is None and suffix in _NOT_WRITTEN:
        raise InputError(f"{suffix} files are not written: name a .tsv, .csv, .jsonl or .xlsx file, or give --format")
    chosen = requested or _BY_SUFFIX.get(suffix) or ("table" if not to_file and sys.stdout.isatty() else "tsv")
    if chosen not in allowed:
        raise InputError(f"this command does not write {chosen}: give --format {', '.join(allowed)}")
    if chosen == "xlsx" and not to_file:
        raise InputError("a workbook needs a file: give -o FILE.xlsx")
    return chosen


def within_limit(rows: Iterator[T], file_format: str) -> Iterator[T]:
    """Refuse more rows than the format holds. Given a command's input, it does so before any work is done."""
    if file_format != "xlsx":
        return rows
    held = list(islice(rows, _WORKBOOK_ROWS))
    if len(held) == _WORKBOOK_ROWS:
        raise InputError(f"a workbook holds at most {_WORKBOOK_ROWS:,} rows, the header included: write .csv or .tsv")
    return iter(held)


@contextmanager
def destination(output: PathLike | None) -> Iterator[IO[bytes]]:
    if output is None or output == STANDARD_INPUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic_file(Path(output)) as file:
            yield file


def _text(cell: Any) -> str:
    if cell is None or cell != cell:
        return ""
    return json.dumps(cell, ensure_ascii=False) if isinstance(cell, (list, dict)) else str(cell)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def _tsv_cell(text: str) -> str:
    """pandas takes a quote that opens a cell for quoting, and R reads on past any quote that is not closed."""
    text = _BREAKS.sub(" ", text)
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') or text.count('"') % 2 else text


def _tsv_line(row: Sequence[Any]) -> str:
    cells = [cell if type(cell) is str else _text(cell) for cell in row]
    line = "\t".join(cells)
    if line.count("\t") >= len(cells) or "\n" in line or "\r" in line or '"' in line:
        line = "\t".join(map(_tsv_cell, cells))
    return line + "\n"


def _write_tsv(file: IO[bytes], columns: Sequence[str], batches: Iterable[Rows]) -> None:
    header = _tsv_line(columns)
    for rows in batches:
        file.write(_encoded(header + "".join(map(_tsv_line, rows))))
        header = ""
    file.write(_encoded(header))


def _defused(cell: Any) -> str:
    text = _text(cell)
    return f"'{text}" if isinstance(cell, str) and _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _write_csv(file: IO[bytes], columns: Sequence[str], batches: Iterable[Rows]) -> None:
    def write(rows: Rows) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(map(_defused, row) for row in rows)
        file.write(_encoded(text.getvalue()))

    write([columns])
    for rows in batches:
        write(rows)


def _json_value(cell: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(cell, float) and not math.isfinite(cell):
        return None if math.isnan(cell) else str(cell)
    return cell


def _write_jsonl(file: IO[bytes], columns: Sequence[str], batches: Iterable[Rows]) -> None:
    keys: list[str] = []
    for place, column in enumerate(columns, 1):
        keys.append(f"{column}_{place}" if column in keys else column)
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for rows in batches:
        file.write(
            _encoded("".join(encode(dict(zip(keys, map(_json_value, row), strict=True))) + "\n" for row in rows))
        )


def _write_xlsx(file: IO[bytes], columns: Sequence[str], batches: Iterable[Rows]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    rows = within_limit(chain.from_iterable(batches), "xlsx")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("nomdisamb")

    def stored(value: Any) -> Any:
        # A spreadsheet keeps 15 digits of a number.
        is_text = isinstance(value, list | dict) or (isinstance(value, int) and abs(value) >= _WORKBOOK_INTEGER)
        value = _text(value) if is_text else _json_value(value)
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if number := _EXACT_NUMBER.fullmatch(value):
            cell = WriteOnlyCell(sheet, float(value) if number[1] else int(value))
            if number[1]:
                cell.number_format = "0." + "0" * (len(number[1]) - 1)
            return cell
        if len(value) > _WORKBOOK_CELL:
            raise InputError(f"a workbook's cell holds at most {_WORKBOOK_CELL:,} characters: write .csv or .jsonl")
        cell = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", _CONTROL.sub(" ", value)))
        cell.data_type = "s"
        return cell

    try:
        for row in chain([columns], rows):
            sheet.append(list(map(stored, row)))
    finally:
        sheet.close()
    # If the disk filled under openpyxl's archive, it would fail a second time when collected, with a traceback.
    workbook.save(archive := io.BytesIO())
    file.write(archive.getbuffer())


def _write_for_people(file: IO[bytes], columns: Sequence[str], batches: Iterable[Rows]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def shown(cell: Any) -> Text:
        text = f"{cell:.3f}" if isinstance(cell, float) and cell == cell else _text(cell)
        return Text(_UNSAFE_ON_TERMINAL.sub(" ", text))

    # Many columns squeezed into a terminal cannot be read, so such a table may run over its edge.
    console = Console(width=None if file.isatty() and len(columns) <= 9 else 100_000, force_terminal=file.isatty())
    for rows in batches:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in columns:
            table.add_column(shown(column), overflow="fold")
        for row in rows:
            table.add_row(*map(shown, row))
        with console.capture() as captured:
            console.print(table)
        file.write(_encoded("".join(line.rstrip() + "\n" for line in captured.get().splitlines())))


_WRITERS: dict[str, Callable[[IO[bytes], Sequence[str], Iterable[Rows]], None]] = {
    "table": _write_for_people,
    "tsv": _write_tsv,
    "csv": _write_csv,
    "jsonl": _write_jsonl,
    "xlsx": _write_xlsx,
}


def write_table(columns: Sequence[str], batches: Iterable[Rows], output: PathLike | None, file_format: str) -> None:
    """`file_format` comes from `choose_format`."""
    with destination(output) as file:
        if WITH_BOM.get() and file_format in ("csv", "tsv"):
            file.write(codecs.BOM_UTF8)
        _WRITERS[file_format](file, columns, batches)
