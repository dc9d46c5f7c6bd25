"""Subsets of the smoothers, and context windows, compared by logistic regression on features that are made once."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from nomdisamb.errors import InputError
from nomdisamb.evaluation.experiment import IS_OBJECT, Outcome, Split
from nomdisamb.evaluation.methods import Methods, Step
from nomdisamb.features import sources
from nomdisamb.features.evidence import RAW
from nomdisamb.io.arrays import Array
from nomdisamb.methods.ripper import TOKENS, ContextWindow, window_attributes
from nomdisamb.nominals.window import MAX_WINDOW

LOGISTIC = "logistic"
MOST_SMOOTHERS = 8
NO_WINDOW = ContextWindow(0, 0)


def check_subsets(smoothers: Sequence[str]) -> None:
    if len(smoothers) > MOST_SMOOTHERS:
        raise InputError(f"{len(smoothers)} smoothers have too many combinations: give at most {MOST_SMOOTHERS}")


def _one_hot(values: Array) -> csr_array:
    """An empty value has no column."""
    rows = np.flatnonzero(values != "")
    distinct, columns = np.unique(values[rows], return_inverse=True)
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(values), len(distinct)))


class Combiner:
    """Every fit reads the raw counts and the kind of suffix; the smoothers and the window vary."""

    def __init__(self, methods: Methods) -> None:
        self._methods, self._experiment = methods, methods.experiment
        self._shares: dict[tuple[tuple[str, ...], ContextWindow], Array] = {}

    @cached_property
    def _numbers(self) -> dict[str, Array]:
        evidence = self._experiment.evidence
        names = (RAW, *self._experiment.smoothers)
        found = {name: sources.features(evidence, [name]).matrix().astype(float) for name in names}
        found[RAW] = np.column_stack([found[RAW], *(evidence.readings.kinds == kind for kind in ("agent", "patient"))])
        return {name: scale(columns) for name, columns in found.items()}

    @cached_property
    def _tokens(self) -> dict[tuple[str, str], csr_array]:
        evidence = self._experiment.evidence
        return {
            (tokens, place): _one_hot(values)
            for tokens in TOKENS
            for place, values in window_attributes(evidence, ContextWindow(MAX_WINDOW, MAX_WINDOW, tokens)).items()
        }

    def _fit(self, smoothers: tuple[str, ...], window: ContextWindow) -> Array:
        features = np.hstack([self._numbers[name] for name in (RAW, *smoothers)])
        sides = (("left", window.left), ("right", window.right))
        if words := [
            self._tokens[window.tokens, f"{side}{place + 1}"] for side, size in sides for place in range(size)
        ]:
            features = hstack([csr_array(features), *words], format="csr")

        def predict(split: Split) -> Array:
            learner = LogisticRegression(solver="newton-cg" if words else "newton-cholesky")
            learner.fit(features[split.two_way], self._experiment.codes[split.two_way] == IS_OBJECT)
            shares: Array = learner.predict_proba(features[split.scored])[:, 1]
            return shares

        return self._experiment.across(predict)

    def outcome(self, smoothers: tuple[str, ...], window: ContextWindow) -> Outcome:
        key = smoothers, window if self._experiment.evidence.readings.windows else NO_WINDOW
        if key not in self._shares:
            self._shares[key] = self._fit(*key)
        setting = "" if window == NO_WINDOW else f"left={window.left} right={window.right} {window.tokens}"
        outcome = self._methods.from_shares(LOGISTIC, self._shares[key], self._experiment.fitted)
        return outcome._replace(smoothers=smoothers, context=window != NO_WINDOW, setting=setting)

    def subset_steps(self) -> list[Step]:
        names = self._experiment.smoothers
        subsets = [subset for size in range(len(names)) for subset in combinations(names, size + 1)]
        return [partial(self.outcome, subset, window) for subset in subsets for window in (NO_WINDOW, ContextWindow())]

    def window_steps(self) -> list[Step]:
        sizes = range(1, MAX_WINDOW + 1)
        shapes = [(left * size, right * size) for left, right in ((1, 0), (0, 1), (1, 1)) for size in sizes]
        windows = [NO_WINDOW, *(ContextWindow(*shape, tokens) for tokens in TOKENS for shape in shapes)]
        return [partial(self.outcome, self._experiment.smoothers, window) for window in windows]
