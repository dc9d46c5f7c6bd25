"""What is known about a batch of nominals, worked out once however many methods ask."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.features.blocks import FeatureBlock
from nomdisamb.features.knowledge import Knowledge
from nomdisamb.io.arrays import Array
from nomdisamb.io.lazy import lazy_property
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.nominals.reading import Readings
from nomdisamb.smoothing.backoff import BackoffSmoother, backed_off
from nomdisamb.smoothing.base import Smoother, checked_frequencies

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
    """`smoother` gives the model's fitted smoother by its name."""

    def __init__(self, readings: Readings, knowledge: Knowledge, smoother: Callable[[str], Smoother]) -> None:
        self.readings, self.knowledge, self._stored = readings, knowledge, smoother
        self._given: Mapping[str, Smoother] = {}
        self._blocks: dict[Callable[[Evidence], FeatureBlock], FeatureBlock] = {}
        self._frequencies: dict[str, Frequencies] = {}

    def __len__(self) -> int:
        return len(self.readings)

    @lazy_property
    def ids(self) -> list[Array]:
        """The counts' id for each distinct modifier's noun, and for each distinct head's noun and verb."""
        return list(map(self.knowledge.counts.ids, self.readings.lemmas))

    @lazy_property
    def row_ids(self) -> list[Array]:
        """The same three, for each row."""
        (nouns, heads, verbs), readings = self.ids, self.readings
        return [nouns[readings.modifier_rows], heads[readings.head_rows], verbs[readings.head_rows]]

    def block(self, source: Callable[["Evidence"], FeatureBlock]) -> FeatureBlock:
        if source not in self._blocks:
            self._blocks[source] = source(self)
        return self._blocks[source]

    def _estimated(self, source: Counts | Smoother, name: str) -> Frequencies:
        verbs, nouns = self.readings.verbs, self.readings.nouns
        found = source.frequencies_in(verbs, (OBJECT, SUBJECT), nouns)
        return Frequencies(*(checked_frequencies(part, len(self), name) for part in found))

    def smoother(self, name: str) -> Smoother:
        return self._given.get(name) or self._stored(name)

    def frequencies(self, name: str) -> Frequencies:
        """The raw counts, or the frequencies that a smoother recreates."""
        if name not in self._frequencies:
            self._frequencies[name] = self._estimated(
                self.knowledge.counts if name == RAW else self.smoother(name), name
            )
        return self._frequencies[name]

    def for_network(self, name: str) -> Frequencies:
        """A network reads the smoother that it learnt from: its model's own, and back-off with plain discounts."""
        smoother = None if name == RAW else self._stored(name)
        if type(smoother) is BackoffSmoother:
            return self._estimated(BackoffSmoother(seen_wins=False).fit(smoother.counts_, smoother.lexicon_), name)
        return self._estimated(smoother, name) if smoother and name in self._given else self.frequencies(name)

    @lazy_property
    def backed_off(self) -> Frequencies:
        return Frequencies(
            *(backed_off(self.knowledge.counts, relation, self.readings.nouns) for relation in (OBJECT, SUBJECT))
        )

    def for_ratio(self, name: str) -> RatioEvidence:
        recreated = None if name == RAW else self.frequencies(name)
        return RatioEvidence(self.frequencies(RAW), recreated, self.backed_off, self.readings.kinds)

    def table(self, names: tuple[str, ...]) -> Array:
        """The values of `evidence_columns`."""
        found = [self.frequencies(name) for name in (RAW, *names)]
        return np.column_stack([column for pair in found for column in (*pair, pair.ra)])

    def take(self, rows: Array) -> "Evidence":
        taken = self.of(self.readings.take(rows))
        taken._frequencies = {name: found.take(rows) for name, found in self._frequencies.items()}
        return taken

    def narrowed(self, rows: Array) -> "Evidence":
        """`take` for rising rows of whole nominals, whose blocks stay true and so are kept."""
        if len(rows) == len(self):
            return self
        taken, readings = self.take(rows), self.readings
        kept = rows, np.unique(readings.modifier_rows[rows]), np.unique(readings.head_rows[rows])
        taken._blocks = {source: block.take(*kept) for source, block in self._blocks.items() if block.rows is None}
        return taken

    def of(self, readings: Readings) -> "Evidence":
        return Evidence(readings, self.knowledge, self._stored).with_smoothers(self._given)

    def with_smoothers(self, fitted: Mapping[str, Smoother]) -> "Evidence":
        """The same evidence, with these smoothers in place of the model's for all but its networks."""
        evidence = Evidence(self.readings, self.knowledge, self._stored)
        evidence._given = fitted
        return evidence
