"""Subsets of the smoothers, and context windows, each tried with one learner."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from nomdisamb.errors import InputError
from nomdisamb.evaluation.experiment import IS_OBJECT, Experiment, Split
from nomdisamb.evaluation.trials import Step, Trial, from_probabilities
from nomdisamb.features.evidence import RAW
from nomdisamb.features.sources import features
from nomdisamb.io.arrays import Array
from nomdisamb.methods.ripper import TOKENS, ContextWindow, window_attributes
from nomdisamb.nominals.window import MAX_WINDOW

COMBINATIONS, WINDOWS = "combinations", "windows"
_MOST_SMOOTHERS = 8
_NO_WINDOW = ContextWindow(0, 0)

# Gives the trial of some smoothers and a window, for the table that is named.
Learner = Callable[[Experiment, str, tuple[str, ...], ContextWindow], Trial]


def _one_hot(values: Array) -> csr_array:
    """An empty value has no column."""
    rows = np.flatnonzero(values != "")
    distinct, columns = np.unique(values[rows], return_inverse=True)
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(values), len(distinct)))


def logistic(experiment: Experiment, table: str, smoothers: tuple[str, ...], window: ContextWindow) -> Trial:
    """It always reads the raw counts and the kind of suffix too."""
    evidence = experiment.evidence
    suffixes = (evidence.readings.kinds == kind for kind in ("agent", "patient"))
    inputs = scale(np.column_stack([features(evidence, (RAW, *smoothers)).matrix().astype(float), *suffixes]))
    if words := list(map(_one_hot, window_attributes(evidence, window).values())):
        inputs = hstack([csr_array(inputs), *words], format="csr")

    def predict(split: Split) -> Array:
        learner = LogisticRegression(solver="newton-cg" if words else "newton-cholesky")
        learner.fit(inputs[split.two_way], experiment.codes[split.two_way] == IS_OBJECT)
        probabilities: Array = learner.predict_proba(inputs[split.scored])
        return probabilities

    return from_probabilities(experiment, table, "logistic", experiment.across(predict), experiment.refused)


def _trials(
    learner: Learner, table: str, smoothers: tuple[str, ...], window: ContextWindow, experiment: Experiment
) -> list[Trial]:
    trial = learner(experiment, table, smoothers, window)
    return [trial._replace(smoothers=smoothers, context=window != _NO_WINDOW, setting=str(window))]


def subset_steps(learner: Learner, smoothers: Sequence[str], has_sentences: bool) -> list[Step]:
    if len(smoothers) > _MOST_SMOOTHERS:
        raise InputError(f"{len(smoothers)} smoothers have too many combinations: give at most {_MOST_SMOOTHERS}")
    subsets = [subset for size in range(len(smoothers)) for subset in combinations(smoothers, size + 1)]
    windows = (_NO_WINDOW, ContextWindow()) if has_sentences else (_NO_WINDOW,)
    return [partial(_trials, learner, COMBINATIONS, subset, window) for subset in subsets for window in windows]


def window_steps(learner: Learner, table: str, smoothers: tuple[str, ...]) -> list[Step]:
    sizes = range(1, MAX_WINDOW + 1)
    shapes = [(left * size, right * size) for left, right in ((1, 0), (0, 1), (1, 1)) for size in sizes]
    windows = [_NO_WINDOW, *(ContextWindow(*shape, tokens) for tokens in TOKENS for shape in shapes)]
    return [partial(_trials, learner, table, smoothers, window) for window in windows]
