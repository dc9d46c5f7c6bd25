"""Rows of cells from the sheets of a workbook."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import IO, Any

from nomdisamb.errors import InputError
from nomdisamb.io.records import Row, check_cells

# How a workbook stores a control character, such as the carriage return in a cell, or a look-alike's underscore.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_")


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        cause = str(error).partition("\n")[0][:100]
        raise InputError(f"{name} is not a readable workbook ({cause}): save it again as .xlsx or .csv") from None


def _numbered(sheet: Any) -> Iterator[Row]:
    # Some programs record a sheet's size wrongly, which would cut it short.
    sheet.reset_dimensions()
    yield from enumerate(sheet.iter_rows(), 1)


def _value(written: Any, stored: Any) -> Any:
    """A formula that no spreadsheet has worked out has no value, not even an empty string, and gives its own text."""
    if written.data_type == "f" and stored.value is None and stored.data_type == "n":
        return getattr(written.value, "text", written.value)
    if isinstance(stored.value, str):
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), stored.value)
    return "" if stored.value is None else stored.value


def _rows(sheet: Any, with_values: Callable[[], Any], name: str) -> Iterator[Row]:
    """openpyxl gives formulas or their values, so a sheet that has formulas is read both ways at once."""
    stored_rows = cache(lambda: _numbered(with_values()[sheet.title]))
    with _reading(name):
        for number, written in _numbered(sheet):
            stored = written
            if any(cell.data_type == "f" for cell in written):
                stored = next(row for place, row in stored_rows() if place == number)
            cells = list(map(_value, written, stored))
            check_cells(cells, name, number)
            yield number, cells


@contextmanager
def workbook_sheets(file: IO[bytes], name: str) -> Iterator[dict[str, Iterator[Row]]]:
    """Each visible sheet's rows. A formula gives its stored value."""
    import openpyxl

    with ExitStack() as stack:

        def opened(data_only: bool = True) -> Any:
            with _reading(name):
                return stack.enter_context(closing(openpyxl.load_workbook(file, read_only=True, data_only=data_only)))

        visible = (sheet for sheet in opened(data_only=False).worksheets if sheet.sheet_state == "visible")
        yield {sheet.title: _rows(sheet, opened, name) for sheet in visible}
