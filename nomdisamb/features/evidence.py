"""What the counts say about a batch of compounds, worked out once however many methods ask."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.nominals.reading import Readings
from nomdisamb.smoothing.backoff import BackoffSmoother, backed_off
from nomdisamb.smoothing.base import Smoother

RAW = "raw"


class Frequencies(NamedTuple):
    """For each compound, how often its noun is its verb's object, and its subject."""

    object: Array
    subject: Array

    @property
    def ra(self) -> Array:
        """Infinite if one frequency is zero, and NaN if both are."""
        with np.errstate(divide="ignore", invalid="ignore"):
            ra: Array = np.log2(self.object) - np.log2(self.subject)
        return ra

    def take(self, rows: Array) -> "Frequencies":
        return Frequencies(self.object[rows], self.subject[rows])


class RatioEvidence(NamedTuple):
    """All that the rule reads. `recreated` is None for raw counts; `backed_off` is equation 12, for 0 / 0."""

    raw: Frequencies
    recreated: Frequencies | None
    backed_off: Frequencies
    kinds: Array

    def take(self, rows: Array) -> "RatioEvidence":
        recreated = self.recreated and self.recreated.take(rows)
        return RatioEvidence(self.raw.take(rows), recreated, self.backed_off.take(rows), self.kinds[rows])


def evidence_columns(names: tuple[str, ...]) -> list[str]:
    """
    >>> evidence_columns(("jensen-shannon",))[3:]
    ['jensen_shannon_object', 'jensen_shannon_subject', 'jensen_shannon_ra']
    """
    return [f"{name.replace('-', '_')}_{part}" for name in (RAW, *names) for part in ("object", "subject", "ra")]


class Evidence:
    def __init__(self, readings: Readings, counts: Counts, smoother: Callable[[str], Smoother]) -> None:
        self.readings, self._counts, self._smoother = readings, counts, smoother
        self._frequencies: dict[str, Frequencies] = {}

    def __len__(self) -> int:
        return len(self.readings)

    def frequencies(self, name: str) -> Frequencies:
        """The raw counts, or the frequencies that a smoother recreates."""
        if name not in self._frequencies:
            source = self._counts if name == RAW else self._smoother(name)
            verbs, nouns = self.readings.verbs, self.readings.nouns
            found = [np.asarray(source.frequencies(verbs, relation, nouns), float) for relation in (OBJECT, SUBJECT)]
            if not all(part.shape == (len(self),) and np.isfinite(part).all() and (part >= 0).all() for part in found):
                raise InputError(f"the smoother {name!r} must give each pair one finite frequency that is not negative")
            self._frequencies[name] = Frequencies(*found)
        return self._frequencies[name]

    def for_network(self, name: str) -> Frequencies:
        """`frequencies`, but stored networks learned from back-off with plain Good-Turing discounts."""
        smoother = None if name == RAW else self._smoother(name)
        if type(smoother) is not BackoffSmoother:
            return self.frequencies(name)
        plain = BackoffSmoother(seen_wins=False).fit(smoother.counts_, smoother.lexicon_)
        verbs, nouns = self.readings.verbs, self.readings.nouns
        return Frequencies(*(plain.frequencies(verbs, relation, nouns) for relation in (OBJECT, SUBJECT)))

    @cached_property
    def backed_off(self) -> Frequencies:
        return Frequencies(*(backed_off(self._counts, relation, self.readings.nouns) for relation in (OBJECT, SUBJECT)))

    def for_ratio(self, name: str) -> RatioEvidence:
        recreated = None if name == RAW else self.frequencies(name)
        return RatioEvidence(self.frequencies(RAW), recreated, self.backed_off, self.readings.kinds)

    def table(self, names: tuple[str, ...]) -> Array:
        """The values of `evidence_columns`."""
        found = [self.frequencies(name) for name in (RAW, *names)]
        return np.column_stack([column for pair in found for column in (*pair, pair.ra)])

    def take(self, rows: Array) -> "Evidence":
        taken = Evidence(self.readings.take(rows), self._counts, self._smoother)
        taken._frequencies = {name: found.take(rows) for name, found in self._frequencies.items()}
        return taken

    def of(self, readings: Readings) -> "Evidence":
        return Evidence(readings, self._counts, self._smoother)
