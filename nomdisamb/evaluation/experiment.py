"""The rows that are scored, the rows that are learned from, and the evidence for both, worked out once."""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.evaluation.folds import PAIR, deal, groups_of
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT, OTHER, RELATIONS, SUBJECT
from nomdisamb.model.model import Model
from nomdisamb.model.verdicts import was_trained_on
from nomdisamb.nominals.labelled import Labelled
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, unfitted_smoothers

# Labels and answers are places in RELATIONS.
IS_SUBJECT, IS_OBJECT, IS_OTHER = map(RELATIONS.index, (SUBJECT, OBJECT, OTHER))
REFUSED = len(RELATIONS)
STORED, TRAIN, FOLDS = "stored", "train", "folds"


class Split(NamedTuple):
    """`two_way` is those of the `taught` rows that are subject or object."""

    taught: Array
    two_way: Array
    scored: Array


class Outcome(NamedTuple):
    """One method's answer for each scored row. `covered` marks those that it gave from its own evidence."""

    method: str
    answers: Array
    covered: Array
    fitted: str
    smoothers: tuple[str, ...] = ()
    context: bool = False
    setting: str = ""
    confidence: Array | None = None


def check_classes(data: Labelled) -> None:
    present = sorted(set(data.labels.tolist()))
    if missing := [label for label in (SUBJECT, OBJECT) if label not in present]:
        cause = f"only one class ({present[0]})" if len(present) == 1 else f"no {' or '.join(missing)} rows"
        raise InputError(
            f"{', '.join(data.names) or 'the data'} has {cause}: evaluation needs both subject and object, "
            "so check the labels and any --label-map"
        )


class Experiment:
    """The first `size` rows are scored, and any others are the training file's.

    Rows are sorted, so that a file's order makes no difference; `order` gives each scored row's place in it.
    """

    def __init__(
        self,
        scored: Labelled,
        train: Labelled | None,
        base: Model,
        smoothers: Sequence[str | Smoother],
        *,
        afresh: bool,
        folds: int,
        group_by: str,
        seed: int,
    ) -> None:
        self.name, self.size, self.seed, self.group_by = ", ".join(scored.names), len(scored), seed, group_by
        self.train_name = ", ".join(train.names) if train else ""
        self.fitted, self.uses_stored = TRAIN if train else FOLDS, not train and not afresh
        self.smoothers = tuple(smoother.name for smoother in unfitted_smoothers(smoothers))
        own = unfitted_smoothers([smoother for smoother in smoothers if isinstance(smoother, Smoother)])
        self.own_smoothers = {smoother.name for smoother in own}
        self.base, self.model = base, base.replace(smoothers=own) if own else base
        self.order = scored.sorted_rows()
        self.data = Labelled.joined([scored.take(self.order), *([train.take(train.sorted_rows())] if train else [])])
        self.evidence = self.model.evidence(self.data.nominals)
        self.codes = np.select(
            [self.data.labels == SUBJECT, self.data.labels == OBJECT], [IS_SUBJECT, IS_OBJECT], IS_OTHER
        )
        self.gold, self.all_pairs = self.codes[: self.size], groups_of(self.evidence.readings, PAIR)
        self.pairs, rows = self.all_pairs[: self.size], np.arange(len(self.data))
        if train:
            self.folds = np.zeros(self.size, int)
            parts = [(rows[self.size :], rows[: self.size])]
        else:
            groups = groups_of(self.evidence.readings, group_by)
            self.folds = deal(groups, self.data.labels, folds, seed, self.name, group_by)
            parts = [(rows[self.folds != fold], rows[self.folds == fold]) for fold in np.unique(self.folds)]
        self.splits = [Split(taught, taught[self.codes[taught] != IS_OTHER], held) for taught, held in parts]

    def held_out(self, values: Sequence[Array]) -> Array:
        """Each split's values for its scored rows, as one array in the rows' order."""
        return np.concatenate(values)[np.argsort(np.concatenate([split.scored for split in self.splits]))]

    def across(self, predict: Callable[[Split], Array]) -> Array:
        return self.held_out([predict(split) for split in self.splits])

    @cached_property
    def stored_evidence(self) -> Evidence:
        """The stored model reads its own smoothers, even where the caller has changed their settings."""
        changed = self.own_smoothers & SMOOTHERS.keys()
        return self.base.evidence(self.data.nominals) if changed else self.evidence

    @cached_property
    def seen(self) -> Array:
        raw = self.evidence.frequencies(RAW)
        seen: Array = (raw.object + raw.subject)[: self.size] > 0
        return seen

    @cached_property
    def in_sentence(self) -> Array:
        return np.isin(np.arange(self.size), list(self.evidence.readings.windows))

    @cached_property
    def overlap(self) -> str:
        """Why the figures may be too high, or ""."""
        if self.uses_stored:
            known = was_trained_on(self.base, self.evidence)
            source, remedy = "the model's training pairs", "the stored methods' figures may be too high; give --afresh"
            remedy += " to cross-validate them, or --train FILE"
        else:
            known = np.isin(self.pairs, self.all_pairs[self.size :])
            source, remedy = (
                f"the training pairs of {self.train_name}",
                "the figures may be too high; take them out of one file",
            )
        return (
            f"{self.name} overlaps {source} in {known.sum():,} of {self.size:,} rows: {remedy}" if known.any() else ""
        )

    def warn_of_overlap(self) -> None:
        if self.overlap:
            warnings.warn(self.overlap, NomdisambWarning, stacklevel=4)
