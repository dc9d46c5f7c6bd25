"""Each method's answers: the baselines, the RA rule with each smoother, Ripper and the learned model."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import cast

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.evaluation.experiment import IS_OBJECT, IS_OTHER, IS_SUBJECT, REFUSED, STORED, Experiment, Outcome, Split
from nomdisamb.features.evidence import RAW, Evidence, RatioEvidence
from nomdisamb.features.sources import CONTEXT, SOURCES, WINDOW
from nomdisamb.io.arrays import Array
from nomdisamb.labels import NONE, VERBAL
from nomdisamb.methods.base import Lesson, Settings
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.methods.ratio import RatioMethod, RatioRule
from nomdisamb.methods.ripper import RIPPER, RipperMethod
from nomdisamb.model import training, verdicts
from nomdisamb.model.model import Model

MAJORITY, HEAD_MAJORITY, SUFFIX_RULE = BASELINES = "majority", "head-majority", "suffix-rule"
NO_SUFFIX = "-no-suffix"

Step = Callable[[], Outcome]


def method_names(smoothers: Sequence[str]) -> list[str]:
    ratios = [name + ending for name in (RAW, *smoothers) for ending in (NO_SUFFIX, "")]
    names = [*BASELINES, *ratios, RIPPER, LEARNED]
    if taken := [name for name in smoothers if names.count(name) > 1]:
        raise InputError(f"a smoother is named {taken[0]!r}, as another method is: set its `name`")
    return names


class Methods:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._settings = Settings(experiment.smoothers, seed=experiment.seed)
        self._rules: dict[tuple[str, bool], list[RatioRule]] = {}

    def steps(self) -> list[Step]:
        """In the order of `method_names`."""
        names = (RAW, *self.experiment.smoothers)
        ratios = [partial(self.ratio, name, suffix_rule) for name in names for suffix_rule in (False, True)]
        return [self.majority, self.head_majority, self.suffix_rule, *ratios, self.ripper, self.learned]

    def three_way_steps(self) -> list[Step]:
        return [partial(step, other=True) for step in (self.majority, self.head_majority, self.learned)]

    def _tally(self, split: Split, other: bool) -> Array:
        """Rows of each class, in which a tie goes to object."""
        rows = split.taught if other else split.two_way
        tally: Array = (
            np.bincount(self.experiment.codes[rows], minlength=REFUSED) + (np.arange(REFUSED) == IS_OBJECT) / 2
        )
        return tally

    def majority(self, other: bool = False) -> Outcome:
        answers = self.experiment.across(lambda split: np.full(len(split.scored), self._tally(split, other).argmax()))
        return Outcome(MAJORITY, answers, np.ones(len(answers), bool), self.experiment.fitted)

    def head_majority(self, other: bool = False) -> Outcome:
        codes, heads = self.experiment.codes, self.experiment.evidence.readings.head_nouns

        def votes(split: Split) -> Array:
            rows, overall = split.taught if other else split.two_way, self._tally(split, other)
            # Less than one vote, which settles ties and new heads.
            tally = np.tile(overall / overall.sum(), (len(heads.distinct), 1))
            np.add.at(tally, (heads.places[rows], codes[rows]), 1)
            return tally[heads.places[split.scored]]

        found = self.experiment.across(votes)
        return Outcome(HEAD_MAJORITY, found.argmax(axis=1), found.max(axis=1) >= 1, self.experiment.fitted)

    def suffix_rule(self) -> Outcome:
        kinds = self.experiment.evidence.readings.kinds[: self.experiment.size]
        covered = RatioRule().by_suffix(kinds)
        answers = np.where(covered, np.where(kinds == "agent", IS_OBJECT, IS_SUBJECT), self.majority().answers)
        return Outcome(SUFFIX_RULE, answers, covered, self.experiment.fitted)

    @cached_property
    def _gates(self) -> list[Model | None]:
        """Afresh, only rows labelled none can teach that a head with a verb is no nominalization."""
        experiment = self.experiment
        data, evidence = experiment.data, experiment.evidence

        def fit(split: Split) -> Model | None:
            rows = split.taught
            if not ((data.labels[rows] == NONE) & (evidence.readings.kinds[rows] != "")).any():
                return None
            lesson = Lesson(evidence, np.where(data.labels == NONE, NONE, VERBAL), data.weights)
            return experiment.model.replace(gate=training.fit_gate(lesson.take(rows)))

        return [experiment.base if experiment.uses_stored else fit(split) for split in experiment.splits]

    def _refusals(self, evidence: Evidence) -> Array:
        found = []
        for split, model in zip(self.experiment.splits, self._gates, strict=True):
            part = evidence.take(split.scored)
            found.append(verdicts.refused(model, part) if model else np.array(part.readings.problems) != "")
        return self.experiment.held_out(found)

    @cached_property
    def refused(self) -> Array:
        return self._refusals(self.experiment.evidence)

    def from_shares(self, method: str, object_shares: Array, fitted: str) -> Outcome:
        answers = np.where(self.refused, REFUSED, np.where(object_shares > 0.5, IS_OBJECT, IS_SUBJECT))
        return Outcome(method, answers, ~self.refused, fitted, confidence=np.maximum(object_shares, 1 - object_shares))

    def tune(self, evidence: RatioEvidence, rule: RatioRule) -> list[RatioRule]:
        """A rule for each split."""
        is_object = self.experiment.codes == IS_OBJECT
        return [
            rule.tuned(evidence.take(split.two_way), is_object[split.two_way], np.ones(len(split.two_way)))
            for split in self.experiment.splits
        ]

    def rules(self, name: str, suffix_rule: bool = True) -> list[RatioRule]:
        if (name, suffix_rule) not in self._rules:
            evidence = self.experiment.evidence.for_ratio(name)
            self._rules[name, suffix_rule] = self.tune(evidence, RatioRule(suffix_rule=suffix_rule))
        return self._rules[name, suffix_rule]

    def by_rules(self, name: str, evidence: RatioEvidence, rules: Sequence[RatioRule]) -> Outcome:
        experiment = self.experiment
        parts = [(rule, evidence.take(split.scored)) for rule, split in zip(rules, experiment.splits, strict=True)]
        shares = experiment.held_out([rule.object_share(part) for rule, part in parts])
        decided = [~np.isnan(rule.frequencies(part).ra) | rule.by_suffix(part.kinds) for rule, part in parts]
        outcome = self.from_shares(name, shares, experiment.fitted)
        return outcome._replace(
            covered=outcome.covered & experiment.held_out(decided), smoothers=() if name == RAW else (name,)
        )

    def ratio(self, name: str, suffix_rule: bool) -> Outcome:
        experiment = self.experiment
        method = experiment.base.methods.get(name) if experiment.uses_stored else None
        stored = method.rule if isinstance(method, RatioMethod) else None
        if name in experiment.own_smoothers or (stored and stored.suffix_rule != suffix_rule):
            stored = None
        rules = [stored] * len(experiment.splits) if stored else self.rules(name, suffix_rule)
        settings = {f"j={rule.j:g}" + ("" if name == RAW else f" k={rule.k:g}") for rule in rules}
        return self.by_rules(name, experiment.evidence.for_ratio(name), rules)._replace(
            method=name if suffix_rule else name + NO_SUFFIX,
            fitted=STORED if stored else experiment.fitted,
            setting=settings.pop() if len(settings) == 1 else "",
        )

    def ripper(self) -> Outcome:
        experiment = self.experiment
        if experiment.uses_stored:
            rules = cast(RipperMethod, experiment.base.method(RIPPER))
            outcome = self.from_shares(RIPPER, rules.probabilities(experiment.stored_evidence)[:, IS_OBJECT], STORED)
        else:
            shares = []
            for split in experiment.splits:
                rules = RipperMethod.fit(RIPPER, self._lesson(split), self._settings)
                shares.append(rules.probabilities(experiment.evidence.take(split.scored))[:, IS_OBJECT])
            outcome = self.from_shares(RIPPER, experiment.held_out(shares), experiment.fitted)
        return outcome._replace(smoothers=tuple(rules.ratios), context=any(rules.window[:2]))

    @cached_property
    def _learners(self) -> list[Model]:
        experiment = self.experiment
        if experiment.uses_stored:
            return [experiment.base] * len(experiment.splits)
        fitted = (LearnedMethod.fit(LEARNED, self._lesson(split), self._settings) for split in experiment.splits)
        return [experiment.model.with_methods({LEARNED: method}) for method in fitted]

    def _lesson(self, split: Split) -> Lesson:
        data = self.experiment.data
        return Lesson(self.experiment.evidence, data.labels, data.weights).take(split.taught)

    def learned(self, other: bool = False, masked: bool = False) -> Outcome:
        experiment, refused = self.experiment, self.refused
        evidence = experiment.stored_evidence if experiment.uses_stored else experiment.evidence
        if masked:
            evidence = evidence.of(evidence.readings.masked())
            refused = self._refusals(evidence)
        parts = zip(self._learners, experiment.splits, strict=True)
        found = experiment.held_out(
            [verdicts.probabilities(model, evidence.take(split.scored), model.learned, other) for model, split in parts]
        )
        answers = np.where(refused, IS_OTHER if other else REFUSED, found.argmax(axis=1))
        sources = self._learners[0].learned.network.sources
        smoothers = tuple(name for name in sources if name not in (RAW, *SOURCES))
        fitted = STORED if experiment.uses_stored else experiment.fitted
        confidence = np.where(refused, 1.0, found.max(axis=1))
        return Outcome(
            LEARNED,
            answers,
            ~refused,
            fitted,
            smoothers,
            CONTEXT in sources or WINDOW in sources,
            confidence=confidence,
        )
