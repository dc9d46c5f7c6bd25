"""Tries any `Method` on an experiment's rows, as it is stored or fitted afresh."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nomdisamb.evaluation.experiment import IS_OTHER, REFUSED, STORED, Experiment
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.features.sources import SOURCES
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OTHER
from nomdisamb.methods.base import Method
from nomdisamb.model import verdicts

METHODS, MASKED, THREE_WAY = "methods", "masked", "three-way"


class Trial(NamedTuple):
    """One method's answer for each scored row. `covered` marks those that it gave from its own evidence."""

    table: str
    method: str
    answers: Array
    covered: Array
    fitted: str
    smoothers: tuple[str, ...] = ()
    context: bool = False
    setting: str = ""
    confidence: Array | None = None


# A piece of work that a worker process can be given.
Step = Callable[[Experiment], list[Trial]]


class Contender(NamedTuple):
    """A method of some kind, with one of that kind's `VARIANTS` or none."""

    kind: type[Method]
    method: str
    variant: str

    @property
    def name(self) -> str:
        return self.method + self.variant


def contenders(kinds: Iterable[type[Method]], smoothers: Sequence[str]) -> list[Contender]:
    return [
        Contender(kind, name, variant)
        for kind in kinds
        for name in kind.names(smoothers)
        for variant in (*kind.VARIANTS, "")
    ]


def from_probabilities(experiment: Experiment, table: str, name: str, probabilities: Array, refused: Array) -> Trial:
    answers = np.where(refused, IS_OTHER if table == THREE_WAY else REFUSED, probabilities.argmax(axis=1))
    confidence = np.where(refused, 1.0, probabilities.max(axis=1))
    return Trial(table, name, answers, ~refused, experiment.fitted, confidence=confidence)


def trial_of(experiment: Experiment, table: str, name: str, methods: Sequence[Method], evidence: Evidence) -> Trial:
    """`methods` has one for each split."""
    refused = experiment.refused
    if table == MASKED:
        evidence = evidence.of(evidence.readings.masked())
        refused = experiment.refusals(evidence)
    probabilities, covered = [], []
    for method, split in zip(methods, experiment.splits, strict=True):
        held, other = evidence.take(split.scored), table == THREE_WAY and OTHER in method.outcomes
        probabilities.append(verdicts.probabilities(experiment.base, held, method, other))
        covered.append(method.covers(held))
    trial = from_probabilities(experiment, table, name, experiment.held_out(probabilities), refused)
    grounds, tunings = methods[0].grounds(evidence.take(np.arange(1))), {method.tuning for method in methods}
    return trial._replace(
        covered=trial.covered & experiment.held_out(covered),
        smoothers=tuple(source for source in grounds.sources if source not in (RAW, *SOURCES)),
        context=grounds.context is not None,
        setting=tunings.pop() if len(tunings) == 1 else "",
    )


def method_trials(contender: Contender, experiment: Experiment) -> list[Trial]:
    """A method that reads more than frequencies is also tried with the modifier masked, and with the answer other."""
    kind, name, variant = contender
    may_be_stored = experiment.uses_stored and not variant and name not in (one.name for one in experiment.own)
    if stored := (experiment.base.methods.get(name) if may_be_stored else None):
        methods, evidence, fitted = [stored] * len(experiment.splits), experiment.stored_evidence, STORED
    else:
        settings = replace(experiment.settings, **kind.VARIANTS.get(variant, {}))
        evidence, fitted = experiment.evidence, experiment.fitted
        methods = [kind.fit(name, experiment.lesson(split.taught, evidence), settings) for split in experiment.splits]
    reads_words = not SOURCES.keys().isdisjoint(methods[0].grounds(evidence.take(np.arange(1))).sources)
    is_three_way = IS_OTHER in experiment.gold and (reads_words or OTHER in methods[0].outcomes)
    tables = [METHODS, *[MASKED] * reads_words, *[THREE_WAY] * is_three_way]
    return [trial_of(experiment, table, contender.name, methods, evidence)._replace(fitted=fitted) for table in tables]
