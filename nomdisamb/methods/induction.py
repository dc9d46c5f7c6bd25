"""RIPPER (Cohen 1995): learns rules for one class from columns of symbols, with a weight for each row."""

from collections.abc import Mapping, Sequence
from math import lgamma, log, log2

import numpy as np

from nomdisamb.io.arrays import Array

# A condition is the number of one value in one column. A rule is the conditions that must all hold.
_Rule = tuple[int, ...]

_GROWING_SHARE, _SPARE_BITS = 2 / 3, 64
# A rule must rest on more than one row.
_LEAST_SUPPORT = 1.5


def _bits_to_choose(total: float, chosen: float) -> float:
    return (lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)) / log(2)


class _Learner:
    """Sets of rows are arrays of booleans."""

    def __init__(self, columns: Mapping[str, Array], is_positive: Array, weights: Array, seed: int) -> None:
        numbers: dict[tuple[str, str], int] = {}
        self._table = np.array(
            [[numbers.setdefault((name, value), len(numbers)) for value in column] for name, column in columns.items()]
        )
        self.conditions, self._column_of = list(numbers), [list(columns).index(name) for name, _ in numbers]
        self._is_positive, self._random = is_positive, np.random.default_rng(seed)
        self._weights = np.array([weights * is_positive, weights * ~is_positive])

    def _holds(self, rule: _Rule) -> Array:
        rows = np.ones(len(self._is_positive), bool)
        for condition in rule:
            rows &= self._table[self._column_of[condition]] == condition
        return rows

    def _any_holds(self, rules: Sequence[_Rule]) -> Array:
        rows = np.zeros(len(self._is_positive), bool)
        for rule in rules:
            rows |= self._holds(rule)
        return rows

    def _tally(self, rows: Array) -> Array:
        """The weight of the positive rows among them, and of the negative ones."""
        tally: Array = self._weights @ rows
        return tally

    def _bits(self, rules: Sequence[_Rule]) -> float:
        """The description length of the rules and of their mistakes. A rule's bits are halved, as Cohen does."""
        theory = sum(log2(len(rule) + 1) + _bits_to_choose(len(self.conditions), len(rule)) for rule in rules) / 2
        covered = self._any_holds(rules)
        (right, wrong), (missed, passed) = self._tally(covered), self._tally(~covered)
        return theory + _bits_to_choose(right + wrong, wrong) + _bits_to_choose(missed + passed, missed)

    def _split(self, rows: Array) -> tuple[Array, Array]:
        """Rows to grow a rule on, and rows to prune it on, with each class divided alike."""
        growing = np.zeros_like(rows)
        for members in map(np.flatnonzero, (rows & self._is_positive, rows & ~self._is_positive)):
            growing[self._random.permutation(members)[: round(len(members) * _GROWING_SHARE)]] = True
        return growing, rows & ~growing

    def _grown(self, rule: _Rule, rows: Array) -> _Rule:
        """Add the condition with the most FOIL gain, for as long as any has some."""
        while (tally := self._tally(rows := rows & self._holds(rule))).all():
            met, width = self._table[:, rows].ravel(), len(self._table)
            positive, negative = (np.bincount(met, np.tile(weights[rows], width)) for weights in self._weights)
            useful = np.flatnonzero(positive >= _LEAST_SUPPORT)
            precision = positive[useful] / (positive[useful] + negative[useful])
            gains = (positive[useful] * np.log2(precision * tally.sum() / tally[0])).round(9)
            if gains.max(initial=0) <= 0:
                break
            rule = (*rule, int(useful[gains.argmax()]))
        return rule

    def _pruned(self, rule: _Rule, rows: Array, for_accuracy: bool = False) -> _Rule:
        """The start of the rule that is most precise on the rows, or that makes fewest mistakes on them."""

        def worth(start: _Rule) -> float:
            right, wrong = self._tally(rows & self._holds(start))
            return float(right - wrong if for_accuracy else (right + 1) / (right + wrong + 2))

        return max((rule[: size + 1] for size in range(len(rule))), key=worth, default=rule)

    def extended(self, rules: list[_Rule]) -> list[_Rule]:
        """Add rules for the positive rows that are left, then drop each rule that lengthens the description."""
        least = self._bits(rules)
        while self._tally(left := ~self._any_holds(rules))[0]:
            growing, pruning = self._split(left)
            rule = self._pruned(self._grown((), growing), pruning)
            bits, (right, wrong) = self._bits([*rules, rule]), self._tally(left & self._holds(rule))
            if not rule or wrong >= right or bits > least + _SPARE_BITS:
                break
            rules, least = [*rules, rule], min(least, bits)
        for place in reversed(range(len(rules))):
            rules = min(rules[:place] + rules[place + 1 :], rules, key=self._bits)
        return rules

    def optimised(self, rules: list[_Rule]) -> list[_Rule]:
        """Set each rule against a new one and a longer one, and keep whichever gives the shortest description."""
        for place in range(len(rules)):
            before, rule, after = rules[:place], rules[place], rules[place + 1 :]
            growing, pruning = self._split(~self._any_holds(before + after))
            rivals = [self._pruned(self._grown(start, growing), pruning, for_accuracy=True) for start in ((), rule)]
            rules = min(([*before, one, *after] for one in (rule, *rivals) if one), key=self._bits)
        return rules


def learn_rules(columns: Mapping[str, Array], is_positive: Array, weights: Array, seed: int) -> list[dict[str, str]]:
    """Each rule gives the values that some columns must have. A weight of 1 stands for one row."""
    learner = _Learner(columns, is_positive, weights, seed)
    rules = learner.extended(learner.optimised(learner.extended([])))
    return [dict(sorted(learner.conditions[condition] for condition in rule)) for rule in rules]
