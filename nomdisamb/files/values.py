"""Labels, relations and numbers, in the spellings that people use."""

import math
import re
from collections.abc import Mapping

from nomdisamb.errors import InputError
from nomdisamb.files.layouts import column_key
from nomdisamb.files.tables import Batch

SUBJECT, OBJECT, OTHER, NONE = "subject", "object", "other", "none"
ANY_LABEL = "*"

_SPELLINGS = {
    SUBJECT: ("subject", "subj", "sbj", "sub", "nsubj", "ncsubj", "subjective", "s"),
    OBJECT: ("object", "obj", "dobj", "objective", "directobject", "o"),
    OTHER: ("other", "oth", "others", "neither", "oblique", "obl", "prep", "pobj", "adjunct"),
    NONE: ("none", "notanominalization", "notanominalisation"),
}
_LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings}
_RELATIONS = {
    **{spelling: label for spelling, label in _LABELS.items() if label in (SUBJECT, OBJECT)},
    **dict.fromkeys(("adjective", "adj", "amod", "adjectivenoun"), "adjective"),
    **{"verbobject": OBJECT, "verbsubject": SUBJECT, "subjectverb": SUBJECT, "nn": "compound"},
}
_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*")


def known_label(written: str) -> str | None:
    """
    >>> known_label(" NSUBJ"), known_label("ARG0")
    ('subject', None)
    """
    return _LABELS.get(column_key(written))


def parse_label_map(written: str | Mapping[str, str] | None) -> dict[str, str]:
    """
    >>> parse_label_map("ARG0=subj, *=other")
    {'arg0': 'subject', '*': 'other'}
    """
    if isinstance(written, str):
        pairs = [item.rpartition("=")[::2] for item in written.split(",") if item.strip()]
    else:
        pairs = [(str(theirs), ours) for theirs, ours in (written or {}).items()]
    mapping = {}
    for theirs, ours in pairs:
        label = known_label(ours)
        if not theirs.strip() or label is None:
            raise InputError(
                f"--label-map has {theirs}={ours}: write THEIRS=subject, object, other or none, with commas between"
            )
        mapping[theirs.strip().casefold()] = label
    return mapping


def read_labels(batch: Batch, label_map: Mapping[str, str]) -> list[str]:
    """Each row's label, or "" where it has none. "*" in the map takes every label that the map does not name."""
    written = batch.column("label")
    labels = {}
    for text in dict.fromkeys(written):
        key = text.strip().casefold()
        label = key and (label_map.get(key) or label_map.get(ANY_LABEL) or known_label(key))
        if label is None:
            raise InputError(
                f"{batch.place(written.index(text))}: the label {text[:40]!r} is not subject, object, other or none: "
                f"map it, as in --label-map '{text.strip()[:40]}=subject,*=other'"
            )
        labels[text] = label
    return [labels[text] for text in written]


def read_relation(written: str, allowed: tuple[str, ...], place: str) -> str:
    key = column_key(written)
    relation = _RELATIONS.get(key) or next((name for name in allowed if column_key(name) == key), None)
    if relation is None or relation not in allowed:
        listed = ", ".join(allowed[:7]) + (" ..." if len(allowed) > 7 else "")
        raise InputError(f"{place}: {written[:40]!r} is not a relation: use one of {listed}")
    return relation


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
