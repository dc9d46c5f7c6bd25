"""Correlates each estimate with people's ratings, and with the counts that were removed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.selectional.pairs import PAIR_RELATIONS
from nomdisamb.selectional.scoring import COUNT, PLAUSIBILITY, TRUE_COUNT, Scored

RATING, ALL = "rating", "all"
COLUMNS = [
    *("against", "relation", "estimate", "pairs"),
    *(f"{name}{end}" for name in ("pearson", "spearman") for end in ("", "_low", "_high")),
]
_FEWEST_PAIRS = 4
_Z_95 = 1.959964


def on_log_scale(frequencies: Array) -> Array:
    """A zero is taken as half the smallest frequency above zero.

    >>> on_log_scale(np.array([0, 2, 100])).round(1).tolist()
    [0.0, 0.3, 2.0]
    """
    positive = frequencies[frequencies > 0]
    logs: Array = np.log10(np.maximum(frequencies, positive.min() / 2 if len(positive) else 1))
    return logs


def _with_interval(r: float, variance: float) -> list[float]:
    centre, reach = np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12)), _Z_95 * np.sqrt(variance)
    return [round(float(value), 4) for value in (r, np.tanh(centre - reach), np.tanh(centre + reach))]


class Comparison(NamedTuple):
    against: str
    relation: str
    estimate: str
    values: Array
    truth: Array

    def row(self) -> list[Any]:
        """Intervals are Fisher's, with Bonett and Wright's (2000) variance for Spearman. A constant has no figures."""
        from scipy.stats import pearsonr, spearmanr

        size, figures = len(self.truth), [np.nan] * 6
        if size >= _FEWEST_PAIRS and np.ptp(self.values) and np.ptp(self.truth):
            r, rho = pearsonr(self.values, self.truth).statistic, spearmanr(self.values, self.truth).statistic
            figures = _with_interval(r, 1 / (size - 3)) + _with_interval(rho, (1 + rho**2 / 2) / (size - 3))
        return [self.against, self.relation, self.estimate, size, *figures]


def _against(against: str, truth: Array, usable: Array, scored: Scored) -> Iterator[Comparison]:
    relations = np.array([pair.relation for pair in scored.pairs])
    groups = {name: rows for name in PAIR_RELATIONS if (rows := usable & (relations == name)).any()}
    left_out = {against, COUNT} if TRUE_COUNT in scored.columns else {against}
    for relation, rows in (groups | {ALL: usable} if len(groups) > 1 else groups).items():
        for name, values in scored.columns.items():
            if name not in left_out:
                scaled = values[rows] if name == PLAUSIBILITY else on_log_scale(values[rows])
                yield Comparison(against, relation, name, scaled, truth[rows])


def comparisons(scored: Scored, ratings: Array, table: str) -> list[Comparison]:
    """Rows that lack a rating or a word stay out of the first comparison; unseen pairs, out of the second."""
    found: list[Comparison] = []
    whole = np.array([bool(pair.predicate and pair.argument) for pair in scored.pairs], bool)
    rated, true_counts = whole & ~np.isnan(ratings), scored.columns.get(TRUE_COUNT, np.zeros(0))
    if rated.sum() >= _FEWEST_PAIRS:
        if not np.ptp(ratings[rated]):
            raise InputError(f"{table}: every rating is the same, so nothing can correlate: check --rating-column")
        found += _against(RATING, ratings, rated, scored)
    if np.count_nonzero(true_counts) >= _FEWEST_PAIRS:
        found += _against(TRUE_COUNT, on_log_scale(true_counts), true_counts > 0, scored)
    if not found:
        raise InputError(
            f"{table}: {rated.sum()} row(s) have a rating, and a correlation needs {_FEWEST_PAIRS}: add a rating "
            "column or name it with --rating-column; or give --unseen and pairs that the corpus has"
        )
    return found
