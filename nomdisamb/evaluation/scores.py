"""The figures for one method's answers. Labels and answers are small integers, and `pairs` number the rows' pairs."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import binom
from sklearn import metrics

from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS

CLASS_FIGURES = ("precision", "recall", "f1")
_BINS, _Z_95, _LEVEL = 10, 1.959964, 0.05


def kappa(first: Array, second: Array) -> float:
    """Cohen's. NaN if there are no rows, or if both always give the same one answer."""
    return float(metrics.cohen_kappa_score(first, second)) if len(np.union1d(first, second)) > 1 else np.nan


def class_figures(gold: Array, answers: Array) -> dict[str, float]:
    """The means are over the classes that `gold` has. A class that is never answered has precision 0."""
    present = np.unique(gold)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(gold, answers, labels=present, zero_division=0)
    found = {"accuracy": np.mean(gold == answers), "balanced_accuracy": recall.mean(), "macro_f1": f1.mean()}
    for figure, values in zip(CLASS_FIGURES, (precision, recall, f1), strict=True):
        found |= {f"{RELATIONS[code]}_{figure}": value for code, value in zip(present, values, strict=True)}
    return found


def accuracy_interval(is_right: Array, pairs: Array) -> tuple[float, float]:
    """Wilson's 95% interval. The rows of one pair are not independent, so it takes Kish's effective number of rows."""
    accuracy, rows = is_right.mean(), len(pairs) ** 2 / np.sum(np.bincount(pairs) ** 2)
    pull = _Z_95**2 / rows
    centre, reach = accuracy + pull / 2, np.sqrt(pull * accuracy * (1 - accuracy) + pull**2 / 4)
    return max(0.0, (centre - reach) / (1 + pull)), (centre + reach) / (1 + pull)


def paired_test(is_right: Array, rival_is_right: Array, pairs: Array) -> float:
    """The two-sided sign test over pairs, which is McNemar's exact test where each pair has one row."""
    lead = np.bincount(pairs, is_right.astype(int) - rival_is_right)
    wins, losses = (lead > 0).sum(), (lead < 0).sum()
    return min(1.0, 2 * float(binom.cdf(min(wins, losses), wins + losses, 0.5)))


def significant(p_values: Sequence[float]) -> Array:
    """Which tests pass at 5% after Holm's correction for their number."""
    order, passed = np.argsort(p_values), np.zeros(len(p_values), bool)
    passed[order] = np.logical_and.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1) <= _LEVEL)
    return passed


def calibration(confidence: Array, is_right: Array) -> tuple[Array, Array, Array]:
    """The rows, mean confidence and accuracy of each tenth of the scale that has any rows."""
    _, bins = np.unique(np.minimum((confidence * _BINS).astype(int), _BINS - 1), return_inverse=True)
    sizes = np.bincount(bins)
    return sizes, np.bincount(bins, confidence) / sizes, np.bincount(bins, is_right) / sizes


def calibration_error(confidence: Array, is_right: Array) -> float:
    sizes, stated, found = calibration(confidence, is_right)
    return float(sizes @ np.abs(stated - found) / sizes.sum()) if len(sizes) else np.nan
