"""Smoothing by word vectors: a predicate's typical argument."""

import numpy as np
from scipy import sparse

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.table import pair_keys
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array

_NOT_LOOKED_UP = -2


class Prototypes:
    """The mean vector of each predicate's arguments in one relation, worked out when first needed."""

    def __init__(self, counts: Counts, relation: str, vectors: WordVectors) -> None:
        self._table, self._words, self._vectors = counts.table(relation), counts.words, vectors
        self._rows_by_id = np.full(len(counts.words), _NOT_LOOKED_UP, np.int32)
        self._known: dict[int, Array] = {}

    def of(self, predicates: Array) -> Array:
        new = np.array([number for number in dict.fromkeys(predicates.tolist()) if number not in self._known], np.int64)
        if len(new):
            self._known.update(zip(new.tolist(), self._means(new), strict=True))
        return np.array([self._known[number] for number in predicates.tolist()]).reshape(-1, self._vectors.width)

    def _vector_rows(self, ids: Array) -> Array:
        new = np.unique(ids[self._rows_by_id[ids] == _NOT_LOOKED_UP])
        self._rows_by_id[new] = self._vectors.rows([self._words[number] for number in new.tolist()])
        rows: Array = self._rows_by_id[ids]
        return rows

    def _means(self, predicates: Array) -> Array:
        starts, ends = (self._table.keys.searchsorted(pair_keys(ids, 0 * ids)) for ids in (predicates, predicates + 1))
        owners = np.repeat(np.arange(len(predicates)), ends - starts)
        entries = np.arange(len(owners)) + (ends - np.cumsum(ends - starts))[owners]
        rows = self._vector_rows(self._table.keys[entries].astype(np.int32))
        entries, owners, rows = entries[rows >= 0], owners[rows >= 0], rows[rows >= 0]
        is_used = np.bincount(rows, minlength=len(self._vectors.words)) > 0
        used, columns = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[rows]
        weights = np.log1p(self._table.counts[entries]).astype(np.float32)
        firsts = owners.searchsorted(np.arange(len(predicates) + 1))
        matrix = sparse.csr_array((weights, columns, firsts), shape=(len(predicates), len(used)))
        # The constant shrinks the mean of a few arguments towards nothing.
        means: Array = (matrix @ self._vectors.at(used)) / (matrix.sum(axis=1)[:, None] + np.float32(2))
        return means
