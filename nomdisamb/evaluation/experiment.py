"""The rows that are scored, the rows that are learned from, and the evidence for both, worked out once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.evaluation.folds import PAIR, fold_numbers, groups_of
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.io.lazy import lazy_property
from nomdisamb.labels import NONE, OBJECT, OTHER, RELATIONS, SUBJECT, VERBAL
from nomdisamb.methods.base import Lesson, Settings
from nomdisamb.model import training, verdicts
from nomdisamb.model.model import Model
from nomdisamb.nominals.labelled import Labelled
from nomdisamb.smoothing.base import Smoother

# Labels and answers are places in RELATIONS.
IS_SUBJECT, IS_OBJECT, IS_OTHER = map(RELATIONS.index, (SUBJECT, OBJECT, OTHER))
REFUSED = len(RELATIONS)
STORED, TRAIN, FOLDS = "stored", "train", "folds"


class Split(NamedTuple):
    """Row numbers. `two_way` is those of the `taught` rows that are subject or object."""

    taught: Array
    two_way: Array
    scored: Array


@dataclass(frozen=True, eq=False)
class Experiment:
    """The `scored` rows come first in every array, then those of `train`. `own` are smoothers given as instances."""

    scored: Labelled
    train: Labelled | None
    base: Model
    own: list[Smoother]
    settings: Settings
    afresh: bool
    folds: int
    group_by: str

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process works out the rest for itself."""
        return Experiment, tuple(getattr(self, field.name) for field in fields(self))

    @property
    def name(self) -> str:
        return ", ".join(self.scored.names)

    @property
    def fitted(self) -> str:
        """How a method that is not stored gets fitted."""
        return TRAIN if self.train else FOLDS

    @property
    def uses_stored(self) -> bool:
        return not self.train and not self.afresh

    @lazy_property
    def data(self) -> Labelled:
        return Labelled.joined([self.scored, self.train]) if self.train else self.scored

    @lazy_property
    def model(self) -> Model:
        return self.base.replace(smoothers=self.own) if self.own else self.base

    @lazy_property
    def evidence(self) -> Evidence:
        evidence = self.model.evidence(self.data.nominals)
        # Asked for now, the frequencies are handed on to every part that is taken.
        evidence.table(self.settings.smoothers)
        return evidence

    @lazy_property
    def stored_evidence(self) -> Evidence:
        """The stored model reads its own smoothers, even where the caller has changed their settings."""
        return self.base.evidence(self.data.nominals) if self.own else self.evidence

    @lazy_property
    def codes(self) -> Array:
        return np.select([self.data.labels == SUBJECT, self.data.labels == OBJECT], [IS_SUBJECT, IS_OBJECT], IS_OTHER)

    @property
    def gold(self) -> Array:
        return self.codes[: len(self.scored)]

    @lazy_property
    def pairs(self) -> Array:
        return groups_of(self.evidence.readings, PAIR)[: len(self.scored)]

    @lazy_property
    def splits(self) -> list[Split]:
        rows, size = np.arange(len(self.data)), len(self.scored)
        if self.train:
            parts = [(rows[size:], rows[:size])]
        else:
            groups = groups_of(self.evidence.readings, self.group_by)
            folds = fold_numbers(groups, self.data.labels, self.folds, self.settings.seed, self.name, self.group_by)
            parts = [(rows[folds != fold], rows[folds == fold]) for fold in np.unique(folds)]
        return [Split(taught, taught[self.codes[taught] != IS_OTHER], held) for taught, held in parts]

    def lesson(self, rows: Array, evidence: Evidence) -> Lesson:
        return Lesson(evidence, self.data.labels, self.data.weights).take(rows)

    @lazy_property
    def two_way_lessons(self) -> list[Lesson]:
        return [self.lesson(split.two_way, self.evidence) for split in self.splits]

    def held_out(self, values: Iterable[Array]) -> Array:
        """Each split's values for its scored rows, as one array in the rows' order."""
        return np.concatenate(list(values))[np.argsort(np.concatenate([split.scored for split in self.splits]))]

    def across(self, predict: Callable[[Split], Array]) -> Array:
        return self.held_out(map(predict, self.splits))

    @lazy_property
    def _gated_models(self) -> list[Model | None]:
        """Afresh, only rows labelled none can teach that a head with a verb is no nominalization."""
        senses = Lesson(self.evidence, np.where(self.data.labels == NONE, NONE, VERBAL), self.data.weights)
        teaches = (senses.labels == NONE) & (self.evidence.readings.kinds != "")

        def fit(rows: Array) -> Model | None:
            return self.model.replace(gate=training.fit_gate(senses.take(rows))) if teaches[rows].any() else None

        return [self.base if self.uses_stored else fit(split.taught) for split in self.splits]

    def refusals(self, evidence: Evidence) -> Array:
        parts = zip(self._gated_models, (evidence.take(split.scored) for split in self.splits), strict=True)
        return self.held_out(
            verdicts.refused(model, part) if model else np.array(part.readings.problems) != "" for model, part in parts
        )

    @lazy_property
    def refused(self) -> Array:
        return self.refusals(self.stored_evidence if self.uses_stored else self.evidence)

    @lazy_property
    def seen(self) -> Array:
        seen: Array = np.add(*self.evidence.frequencies(RAW))[: len(self.scored)] > 0
        return seen

    @lazy_property
    def in_sentence(self) -> Array:
        return np.isin(np.arange(len(self.scored)), list(self.evidence.readings.windows))

    @lazy_property
    def trained_on(self) -> Array:
        """The scored rows whose pair the stored model, or the training file, has."""
        if self.uses_stored:
            return verdicts.was_trained_on(self.base, self.evidence)
        scored, taught = np.split(self.evidence.readings.pair_hashes(), [len(self.scored)])
        return np.isin(scored, taught)

    @property
    def overlap(self) -> str:
        """Why the figures may be too high, or ""."""
        if not self.trained_on.any():
            return ""
        rows = f"in {self.trained_on.sum():,} of {len(self.scored):,} rows"
        if self.train:
            return (
                f"{self.name} overlaps the training pairs of {', '.join(self.train.names)} {rows}: "
                "the figures may be too high; take them out of one file"
            )
        return (
            f"{self.name} overlaps the model's training pairs {rows}: the stored methods' figures may be too high; "
            "give --afresh to cross-validate them, or --train FILE"
        )
