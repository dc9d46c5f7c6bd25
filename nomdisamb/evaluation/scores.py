"""The figures for one method's answers. Labels and answers are small integers."""

import numpy as np
from scipy.stats import binom

from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS

BINS, RESAMPLES = 10, 2000
CLASS_FIGURES = ("precision", "recall", "f1")


def confusion(gold: Array, answers: Array) -> Array:
    """A row for each relation, and a column for each relation and for refusals; the last row stays empty."""
    size = len(RELATIONS) + 1
    return np.bincount(gold * size + answers, minlength=size * size).reshape(size, size)


def kappa(first: Array, second: Array) -> float:
    """Cohen's. NaN if there are no rows, or if both always give the same one answer."""
    shares = confusion(first, second) / max(1, len(first))
    chance = shares.sum(axis=0) @ shares.sum(axis=1)
    return float((shares.trace() - chance) / (1 - chance)) if len(first) and chance < 1 else np.nan


def class_figures(gold: Array, answers: Array) -> dict[str, float]:
    """The means are over the classes that `gold` has. A class that is never answered has precision 0."""
    matrix = confusion(gold, answers)
    present = np.flatnonzero(matrix.sum(axis=1))
    right, truths, guesses = matrix.diagonal()[present], matrix.sum(axis=1)[present], matrix.sum(axis=0)[present]
    precision, recall, f1 = right / np.maximum(guesses, 1), right / truths, 2 * right / (truths + guesses)
    found = {"accuracy": right.sum() / len(gold), "balanced_accuracy": recall.mean(), "macro_f1": f1.mean()}
    for figure, values in zip(CLASS_FIGURES, (precision, recall, f1), strict=True):
        found |= {f"{RELATIONS[code]}_{figure}": value for code, value in zip(present, values, strict=True)}
    return found


def accuracy_interval(is_right: Array, pairs: Array, seed: int) -> tuple[float, float]:
    """The middle 95% of a bootstrap that draws whole pairs."""
    sizes, right = np.bincount(pairs), np.bincount(pairs, is_right).astype(int)
    # Pairs with as many rows and as many right answers are alike, so it is enough to draw how many of each kind.
    base = sizes.max() + 1
    kinds, counts = np.unique((sizes * base + right)[sizes > 0], return_counts=True)
    drawn = np.random.default_rng(seed).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    low, high = np.quantile((drawn @ (kinds % base)) / (drawn @ (kinds // base)), [0.025, 0.975])
    return low, high


def paired_test(is_right: Array, rival_is_right: Array, pairs: Array) -> float:
    """The two-sided sign test over pairs, which is McNemar's exact test where each pair has one row."""
    lead = np.bincount(pairs, is_right.astype(int) - rival_is_right)
    wins, losses = (lead > 0).sum(), (lead < 0).sum()
    return min(1.0, 2 * float(binom.cdf(min(wins, losses), wins + losses, 0.5)))


def calibration(confidence: Array, is_right: Array) -> tuple[Array, Array, Array]:
    """The rows, mean confidence and accuracy of each tenth of the scale that has any rows."""
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    sizes = np.bincount(bins)
    used = sizes > 0
    return (
        sizes[used],
        np.bincount(bins, confidence)[used] / sizes[used],
        np.bincount(bins, is_right)[used] / sizes[used],
    )


def calibration_error(confidence: Array, is_right: Array) -> float:
    sizes, stated, found = calibration(confidence, is_right)
    return float(sizes @ np.abs(stated - found) / sizes.sum()) if len(sizes) else np.nan
