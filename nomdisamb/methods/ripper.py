"""The 2002 paper's combination: Ripper's rules over the smoothers' decisions, the two words and their context."""

import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array, load_json, reading, require, save_json
from nomdisamb.labels import OBJECT
from nomdisamb.methods.base import Grounds, Lesson, Method, Settings, subject_or_object
from nomdisamb.methods.ratio import RatioMethod, RatioRule
from nomdisamb.nominals.window import MAX_WINDOW, rough_lemma, rough_tag

RIPPER = "ripper"
TOKENS = {"lemma": rough_lemma, "tag": rough_tag}
# Ripper's time grows with rows times values, and a value this rare would be pruned from any rule.
_MOST_ROWS, _FEWEST_USES = 6000, 4
_RARE = "(rare)"


class ContextWindow(NamedTuple):
    """How many words on each side are read, and whether as "lemma" or as "tag"."""

    left: int = 0
    right: int = 2
    tokens: str = "lemma"

    @classmethod
    def of(cls, given: Any) -> Self:
        try:
            window = cls(*given)
            valid = all(size in range(MAX_WINDOW + 1) for size in window[:2]) and window.tokens in TOKENS
        except TypeError:
            valid = False
        if not valid:
            raise InputError(
                f"the window is {given!r}: give (left, right) from 0 to {MAX_WINDOW}, then 'lemma' or 'tag'"
            )
        return cls(int(window.left), int(window.right), window.tokens)


def window_attributes(evidence: Evidence, window: ContextWindow) -> dict[str, Array]:
    read = cache(lambda token: TOKENS[window.tokens](token, evidence.knowledge.lexicon.morphology))
    columns = {}
    for side, size in (("left", window.left), ("right", window.right)):
        for place in range(size):
            column = columns[f"{side}{place + 1}"] = np.full(len(evidence), "", object)
            for row, found in evidence.readings.windows.items():
                tokens = getattr(found, side)
                column[row] = read(tokens[place]) if place < len(tokens) else ""
    return columns


def attributes(evidence: Evidence, rules: Mapping[str, RatioRule], window: ContextWindow) -> dict[str, Array]:
    """Columns of strings: each smoother's decision by its rule, the head and the modifier, and the window."""
    answers = np.array(["subject", "object"], object)
    columns = {name: answers[rule.is_object(evidence.for_ratio(name)).astype(int)] for name, rule in rules.items()}
    for name, words in (("head", evidence.readings.head_nouns), ("modifier", evidence.readings.nouns)):
        columns[name] = np.array(words.distinct, object)[words.places]
    return columns | window_attributes(evidence, window)


class Rule(NamedTuple):
    """`objects` and `subjects` count the training rows that this rule was the first to match."""

    conditions: dict[str, str]
    objects: int = 0
    subjects: int = 0

    def __str__(self) -> str:
        tests = " and ".join(f"{name} = {value or '(nothing)'}" for name, value in self.conditions.items())
        answer = "object" if self.objects >= self.subjects else "subject"
        return (
            f"{f'if {tests} then' if tests else 'otherwise'} {answer} ({self.objects} object, {self.subjects} subject)"
        )


def _learn(columns: Mapping[str, Array], is_rarer: Array, seed: int) -> list[Rule]:
    import pandas as pd
    import wittgenstein

    frame = {}
    for name, column in columns.items():
        uses = Counter(column.tolist())
        frame[name] = [value if uses[value] >= _FEWEST_USES else _RARE for value in column.tolist()]
    learner = wittgenstein.RIPPER(k=1, random_state=seed)
    with warnings.catch_warnings(record=True):  # wittgenstein goes round the filters
        learner.fit(pd.DataFrame(frame, dtype=object), is_rarer.astype(int), pos_class=1)
    found = [{str(test.feature): str(test.val) for test in rule.conds} for rule in learner.ruleset_.rules]
    return [Rule(dict(sorted(tests.items()))) for tests in found if tests and _RARE not in tests.values()]


@dataclass(frozen=True)
class RipperMethod(Method):
    """The first rule that matches decides, and the last matches everything. `ratios` give the smoothers' decisions."""

    name, FILE = RIPPER, "ripper.json"

    ratios: dict[str, RatioRule]
    window: ContextWindow
    rules: list[Rule]

    def __str__(self) -> str:
        return "\n".join(map(str, self.rules))

    def matches(self, columns: Mapping[str, Array]) -> Array:
        """The number of the rule that decides each row."""
        deciding = np.zeros(len(columns["head"]), np.intp)
        for number, rule in reversed(list(enumerate(self.rules))):
            holds = np.ones(len(deciding), bool)
            for name, value in rule.conditions.items():
                holds &= columns[name] == value
            deciding[holds] = number
        return deciding

    @classmethod
    def fit(cls, name: str, lesson: Lesson, settings: Settings) -> Self:
        """Rules are learned for the rarer class, as Ripper does. A row is repeated as its weight says."""
        window, random = (
            ContextWindow.of(settings.window if settings.context else (0, 0)),
            np.random.default_rng(settings.seed),
        )
        lesson = lesson.two_way(name)
        ratios = {source: RatioMethod.fit(source, lesson, settings).rule for source in settings.smoothers}
        repeats = lesson.weights / lesson.weights.mean() + np.random.default_rng(0).random(len(lesson.weights))
        rows = np.repeat(np.arange(len(repeats)), repeats.astype(int))
        columns = {name: column[rows] for name, column in attributes(lesson.evidence, ratios, window).items()}
        is_object, sample = lesson.labels[rows] == OBJECT, random.permutation(len(rows))[:_MOST_ROWS]
        is_rarer = is_object[sample] != (is_object.mean() >= 0.5)
        sampled = {name: column[sample] for name, column in columns.items()}
        learned = cls(ratios, window, [*(_learn(sampled, is_rarer, settings.seed) if is_rarer.any() else []), Rule({})])
        deciding = learned.matches(columns)
        counted = [
            Rule(rule.conditions, int(is_object[deciding == number].sum()), int((~is_object[deciding == number]).sum()))
            for number, rule in enumerate(learned.rules)
        ]
        return replace(learned, rules=[rule for rule in counted if rule.objects + rule.subjects or not rule.conditions])

    def _deciding(self, evidence: Evidence) -> Array:
        return self.matches(attributes(evidence, self.ratios, self.window))

    def probabilities(self, evidence: Evidence) -> Array:
        shares = np.array([(rule.objects + 1.001) / (rule.objects + rule.subjects + 2.001) for rule in self.rules])
        return subject_or_object(shares[self._deciding(evidence)])

    def grounds(self, evidence: Evidence) -> Grounds:
        left, right, _ = self.window
        read = [
            " ".join([*one.left[:left][::-1], "_", *one.right[:right]]) for one in evidence.readings.windows.values()
        ]
        return Grounds(list(self.ratios), read, rule=str(self.rules[self._deciding(evidence)[0]]))

    def fitted_attributes(self) -> dict[str, Any]:
        return {"rules_": self}

    def facts(self) -> dict[str, Any]:
        return {"ripper_rules": len(self.rules)}

    @classmethod
    def load(cls, path: Path) -> dict[str, Self]:
        with reading(path):
            stored = load_json(path)
            ratios = {name: RatioRule(**rule) for name, rule in stored["ratios"].items()}
            window, rules = ContextWindow.of(stored["window"]), [Rule(**rule) for rule in stored["rules"]]
            names = {*ratios, "head", "modifier"}
            names |= {f"{side}{place + 1}" for side in ("left", "right") for place in range(getattr(window, side))}
            require(rules[-1].conditions == {}, "its last rule has conditions")
            for tests, *counts in rules:
                require(
                    all(name in names and type(value) is str for name, value in tests.items()), "a rule is malformed"
                )
                require(all(type(count) is int and 0 <= count < 2**53 for count in counts), "a count is malformed")
        return {RIPPER: cls(ratios, window, rules)}

    @classmethod
    def save(cls, methods: Mapping[str, Self], path: Path) -> None:
        ripper = methods[RIPPER]
        ratios = {name: vars(rule) for name, rule in ripper.ratios.items()}
        save_json(path, {"ratios": ratios, "window": ripper.window, "rules": [rule._asdict() for rule in ripper.rules]})
