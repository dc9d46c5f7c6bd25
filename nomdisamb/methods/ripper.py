"""The 2002 paper's combination: Ripper's rules over the smoothers' decisions, the two words and their context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array, load_json, reading, require, save_json
from nomdisamb.labels import OBJECT
from nomdisamb.methods.base import Grounds, Lesson, Method, Settings, subject_or_object
from nomdisamb.methods.induction import learn_rules
from nomdisamb.methods.ratio import RatioMethod, RatioRule
from nomdisamb.nominals.window import MAX_WINDOW, rough_lemma, rough_tag

RIPPER = "ripper"
TOKENS = {"lemma": rough_lemma, "tag": rough_tag}
_WORDS = ("head", "modifier")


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

    @classmethod
    def asked_for(cls, settings: Settings) -> Self:
        return cls.of(settings.window if settings.context else (0, 0))

    @property
    def places(self) -> dict[str, tuple[str, int]]:
        """Each word's side and distance, by the name that rules know it by."""
        sides = {"left": self.left, "right": self.right}
        return {f"{side}{place + 1}": (side, place) for side, size in sides.items() for place in range(size)}

    def __str__(self) -> str:
        return f"left={self.left} right={self.right} {self.tokens}" if self.places else ""


def window_attributes(evidence: Evidence, window: ContextWindow) -> dict[str, Array]:
    read = cache(lambda token: TOKENS[window.tokens](token, evidence.knowledge.lexicon.morphology))
    columns = {name: np.full(len(evidence), "", object) for name in window.places}
    for name, (side, place) in window.places.items():
        for row, found in evidence.readings.windows.items():
            if place < len(tokens := getattr(found, side)):
                columns[name][row] = read(tokens[place])
    return columns


def attributes(evidence: Evidence, rules: Mapping[str, RatioRule], window: ContextWindow) -> dict[str, Array]:
    """Columns of strings: each smoother's decision by its rule, the head and the modifier, and the window."""
    answers = np.array(["subject", "object"], object)
    columns = {name: answers[rule.is_object(evidence.for_ratio(name)).astype(int)] for name, rule in rules.items()}
    for name, words in zip(_WORDS, (evidence.readings.head_nouns, evidence.readings.nouns), strict=True):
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


def _first_match(rules: Sequence[Rule], columns: Mapping[str, Array]) -> Array:
    """The number of the rule that decides each row."""
    deciding = np.zeros(len(columns["head"]), np.intp)
    for number, rule in reversed(list(enumerate(rules))):
        holds = np.ones(len(deciding), bool)
        for name, value in rule.conditions.items():
            holds &= columns[name] == value
        deciding[holds] = number
    return deciding


@dataclass(frozen=True)
class RipperMethod(Method):
    """The first rule that matches decides, and the last matches everything. `ratios` give the smoothers' decisions."""

    name, FILE = RIPPER, "ripper.json"

    ratios: dict[str, RatioRule]
    window: ContextWindow
    rules: list[Rule]

    def __str__(self) -> str:
        return "\n".join(map(str, self.rules))

    @classmethod
    def fit(cls, name: str, lesson: Lesson, settings: Settings) -> Self:
        """Rules are learned for the rarer class, as Ripper does."""
        window, lesson = ContextWindow.asked_for(settings), lesson.two_way(name)
        if taken := [source for source in settings.smoothers if source in (*_WORDS, *window.places)]:
            raise InputError(f"a smoother is named {taken[0]!r}, as a word in Ripper's rules is: set its `name`")
        ratios = {source: RatioMethod.fit(source, lesson, settings).rule for source in settings.smoothers}
        columns = attributes(lesson.evidence, ratios, window)
        is_object, weights = lesson.labels == OBJECT, lesson.weights / lesson.weights.mean()
        is_rarer = is_object != (np.average(is_object, weights=weights) >= 0.5)
        rules = [*map(Rule, learn_rules(columns, is_rarer, weights, settings.seed)), Rule({})]
        deciding = _first_match(rules, columns)
        objects, subjects = (np.bincount(deciding, weights * rows, len(rules)) for rows in (is_object, ~is_object))
        counted = zip(rules, map(round, objects.tolist()), map(round, subjects.tolist()), strict=True)
        return cls(ratios, window, [Rule(rule.conditions, *counts) for rule, *counts in counted])

    def _deciding(self, evidence: Evidence) -> Array:
        return _first_match(self.rules, attributes(evidence, self.ratios, self.window))

    def probabilities(self, evidence: Evidence) -> Array:
        shares = np.array([(rule.objects + 1.001) / (rule.objects + rule.subjects + 2.001) for rule in self.rules])
        return subject_or_object(shares[self._deciding(evidence)])

    def grounds(self, evidence: Evidence) -> Grounds:
        (left, right, _), rule = self.window, self.rules[self._deciding(evidence)[0]]
        read = [
            " ".join([*one.left[:left][::-1], "_", *one.right[:right]]) for one in evidence.readings.windows.values()
        ]
        return Grounds(list(self.ratios), read if self.window.places else None, rule=str(rule))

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
            names = {*ratios, *_WORDS, *window.places}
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
