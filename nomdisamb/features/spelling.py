"""Evidence from how an argument is written, which serves for names and numbers that no count has."""

import re
from functools import lru_cache

import numpy as np

from nomdisamb.features.blocks import FeatureBlock
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.labels import POSSESSIVE
from nomdisamb.nominals.phrases import POSSESSIVE_PRONOUNS
from nomdisamb.nominals.reading import Modifier, Readings

_ENDINGS = (
    ("er", "or", "ist", "ian", "ant", "ent", "man"),
    ("in", "ase", "ol", "ide", "ine", "ate", "ose", "mab", "nib", "one", "yl", "ium"),
    ("tion", "sion", "ity", "ment", "ness", "ism", "ance", "ence", "sis"),
    ("ing",),
    ("cyte", "blast", "some", "phil", "phage", "oma"),
    ("al", "ic", "ar", "ous", "ary"),
)
_CASE_CUES, _POSSESSIVE_CUE = 3, 6
_REMEMBERED = 20_000

_OPENING_MARKS = ("", *'."“:?!')
_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_PERIODS = "year|month|week|day|quarter|hour|minute"
_SHAPES = {
    "amount": r"[\d$£€¥%]\S*$|^\D{0,12}\d[\d,.]*\s\w+$|\b(?:pct|percent|million|billion|mln|dlrs?|tonnes?|points?)$",
    "time": rf"\b(?:{_MONTHS}|\w+day|tomorrow|tonight|(?:{_PERIODS})s?|[12]\d{{3}}s?)\b\S*$",
    "firm": r"\b(?:inc|corp|co|ltd|plc|llc|ag|sa|nv|gmbh|group|bank|holdings|industries|airlines|systems)\.?$",
    "name of several words": r"(?-i:[A-Z]\S*\s[A-Z]\S*$)",
    "gene": r"^[a-z]{1,6}-?\d\w{0,3}$",
    "hyphenated": r"^\w+-\w+$",
}
_SHAPE_PATTERNS = [re.compile(pattern, re.IGNORECASE) for pattern in _SHAPES.values()]


@lru_cache(_REMEMBERED)
def _spelling(modifier: Modifier) -> bytes:
    """The first `_CASE_CUES` are capitals: at the start, all through, and inside."""
    word = modifier.word
    lowered, has_digit = word.lower(), not word.isalpha() and any(map(str.isdigit, word))
    singular = lowered.removesuffix("s")
    cues = [
        word[:1].isupper(),
        word.isupper() and len(word) > 1,
        word[1:] != lowered[1:] and not word.isupper(),
        has_digit,
        has_digit and not any(map(str.isalpha, word)),
        len(word) == 4 and word.isdecimal() and word[0] in "12",
        lowered in POSSESSIVE_PRONOUNS or lowered.endswith(("'s", "’s")),
        bool(modifier.adjective),
        modifier.is_plural,
    ]
    return bytes(cues + [singular.endswith(endings) or lowered.endswith(endings) for endings in _ENDINGS])


def _opening_rows(readings: Readings) -> list[int]:
    rows = [row for row, window in readings.typed_windows.items() if "".join(window.left[:1]) in _OPENING_MARKS]
    for row in readings.parsed:
        place, site = readings.nominals[row].place, readings.arguments[row].site
        if place and site and place.syntax.word(place.syntax.before(site.tokens.start))[-1:] in _OPENING_MARKS:
            rows.append(row)
    return rows


def spelling(evidence: Evidence) -> FeatureBlock:
    """Capitals count only where they set the modifier apart: not in a heading, nor at the start of a sentence."""
    readings = evidence.readings
    own = np.frombuffer(b"".join(map(_spelling, readings.modifiers)), np.uint8).reshape(len(readings.modifiers), -1)
    cues = own[readings.modifier_rows]
    head_case = np.array([(head.written[:1].isupper(), head.written.isupper()) for head in readings.heads], bool)
    head_capitalised, head_upper = head_case.reshape(-1, 2)[readings.head_rows].T
    head_capitalised[_opening_rows(readings)] = True
    cues[head_capitalised & (cues[:, 1] == 0), 0] = 0
    cues[head_upper, :_CASE_CUES] = 0
    cues[[argument.construction == POSSESSIVE for argument in readings.arguments], _POSSESSIVE_CUE] = 1
    return FeatureBlock([cues])


@lru_cache(_REMEMBERED)
def _shape(written: str) -> bytes:
    return bytes(pattern.search(written) is not None for pattern in _SHAPE_PATTERNS)


def sorts_of_argument(evidence: Evidence) -> Array:
    """For each row, whether it is a name, an amount and a time."""
    shapes = evidence.block(shape).modifiers[0][evidence.readings.modifier_rows]
    return np.column_stack([evidence.block(spelling).pairs[0][:, 0], shapes[:, :2]])


def shape(evidence: Evidence) -> FeatureBlock:
    """What the whole of an argument looks like: an amount, a date, a firm, a name of several words, a gene."""
    readings = evidence.readings
    shapes = np.frombuffer(b"".join(_shape(one.written) for one in readings.modifiers), np.uint8)
    return FeatureBlock(modifiers=[shapes.reshape(-1, len(_SHAPES))])
