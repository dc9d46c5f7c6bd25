"""Numbers, in the spellings that people use."""

import math
import re

from nomdisamb.errors import InputError

_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*")


def read_decimal(written: str, place: str) -> float:
    """A point or a comma marks the decimals; an empty cell gives NaN.

    >>> read_decimal("−0,24", "")
    -0.24
    """
    text = written.strip().replace("−", "-")
    if text.casefold() in ("", "na", "n/a", "#n/a", "nan", "null", "-"):
        return math.nan
    if not _DECIMAL.fullmatch(text) or math.isinf(number := float(text.replace(",", "."))):
        raise InputError(f"{place}: {written[:40]!r} is not a number: write it as 1.5 or 1,5")
    return number


def read_count(written: str, place: str, largest: int) -> int:
    """A count is whole, so a mark before three digits can only group thousands, except in "12.000".

    >>> read_count("1,234", "", 10**6), read_count("12.0", "", 10**6)
    (1234, 12)
    """
    text = " ".join(written.split())
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        raise InputError(
            f"{place}: the count {text!r} may be {text[:-4]} or {text[:-4]}000: write it without the point"
        )
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    number = read_decimal(text, place)
    if not (0 <= number <= largest and number.is_integer()):
        raise InputError(f"{place}: the count is {written[:40]!r}: use a whole number from 0 to {largest:,}")
    return int(number)
