"""Smoothing by word vectors: a predicate's typical argument."""

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array, narrowed
from nomdisamb.io.derived import derived, let_go


def _means(counts: Counts, relation: str, vectors: WordVectors) -> dict[str, Array]:
    """Ids without arguments share a first row of zeros. So does -1, which finds the last of the row numbers."""
    ids = counts.ids(vectors.words)
    pairs = counts.fresh_matrix(relation)[:, ids[ids >= 0]]
    seen = np.append(np.diff(pairs.indptr) > 0, False)
    weights = pairs[np.flatnonzero(seen)].log1p().astype(np.float32)
    # The constant shrinks the mean of a few arguments towards nothing.
    means = (weights @ vectors.at(np.flatnonzero(ids >= 0))) / (weights.sum(axis=1)[:, None] + np.float32(2))
    return {"rows": narrowed(seen.cumsum() * seen), "means": np.pad(means, ((1, 0), (0, 0)))}


class Prototypes:
    """The mean vector of each predicate's arguments in one relation."""

    def __init__(self, counts: Counts, relation: str, vectors: WordVectors) -> None:
        sources = counts.fingerprint(relation), vectors.fingerprint
        self._arrays = counts.shared(
            (Prototypes, relation, vectors.fingerprint or vectors),
            lambda: derived(_means, counts, relation, vectors, sources=sources),
        )

    def of(self, predicates: Array) -> Array:
        means = self._arrays["means"].take(self._arrays["rows"][predicates], axis=0)
        let_go(self._arrays["means"], len(predicates))
        return means
