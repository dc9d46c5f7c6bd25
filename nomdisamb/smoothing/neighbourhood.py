"""How like a word is to each of the commonest words of its kind: equations 16 to 20 of Lapata (2002)."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import isfinite, log
from numbers import Integral, Real
from weakref import WeakValueDictionary

import numpy as np
from scipy.sparse import csr_array, hstack

from nomdisamb.counting.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.files.arrays import Array

CONFUSION, JENSEN_SHANNON = "confusion", "jensen-shannon"
MEASURES = (CONFUSION, JENSEN_SHANNON)
_REMEMBERED_CELLS = 16_000_000
_CHUNK_CELLS = 200_000
_IN_USE: "WeakValueDictionary[tuple[Counts, tuple[str, ...], int], Neighbourhood]" = WeakValueDictionary()


def check_settings(neighbours: object, beta: object = 0) -> None:
    if not isinstance(neighbours, Integral) or int(neighbours) < 1:
        raise InputError(f"neighbours is {neighbours!r}: use a whole number, 1 or more")
    if not isinstance(beta, Real) or not isfinite(beta) or beta < 0:
        raise InputError(f"beta is {beta!r}: use a number, 0 or more")


def _chunks(costs: Array) -> Iterator[slice]:
    """Runs of rows that each cost about `_CHUNK_CELLS`, and so stay in the processor's cache."""
    starts = np.flatnonzero(np.diff(np.cumsum(costs) // _CHUNK_CELLS, prepend=-1)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


class Neighbourhood:
    """The `size` commonest predicates of some relations (or their arguments), and any word's likeness to them.

    A context is a relation with the word at its other end. Words are given as ids of `counts`.
    """

    @staticmethod
    def shared(counts: Counts, relations: tuple[str, ...], size: int) -> "Neighbourhood":
        """One object for all the smoothers that are in use with these counts and settings."""
        key = counts, relations, size
        return _IN_USE.get(key) or _IN_USE.setdefault(key, Neighbourhood(counts, relations, size))

    def __init__(self, counts: Counts, relations: Sequence[str], size: int, *, of_arguments: bool = False) -> None:
        check_settings(size)
        self._relations, self._vocabulary = list(relations), len(counts.words)
        matrices = map(counts.matrix, relations)
        self._matrices = [matrix.T.tocsr() if of_arguments else matrix for matrix in matrices]
        self.totals: Array = np.sum([matrix.sum(axis=1) for matrix in self._matrices], axis=0)
        least = np.sort(self.totals)[-size:].min(initial=np.inf)
        candidates = np.flatnonzero(self.totals >= max(least, 1)).tolist()
        ranked = sorted(candidates, key=lambda word: (-self.totals[word], counts.words[word]))
        self.members = np.array(ranked[:size], np.intp)
        remembered = lru_cache(max(1, _REMEMBERED_CELLS // max(1, len(self.members))))
        self.confusion, self.divergence = remembered(self._confusion), remembered(self._divergence)

    @cached_property
    def _frequencies(self) -> csr_array:
        """f(member, context), with a row for each context."""
        return hstack([matrix[self.members] for matrix in self._matrices], format="csr").T.tocsr()

    @cached_property
    def _probabilities(self) -> csr_array:
        """P(context | member), likewise."""
        found = self._frequencies
        data = (found.data / self.totals[self.members][found.indices]).astype(np.float32)
        return csr_array((data, found.indices, found.indptr), shape=found.shape)

    @cached_property
    def _context_totals(self) -> Array:
        return np.concatenate([matrix.sum(axis=0) for matrix in self._matrices])

    def _contexts(self, word: int) -> tuple[Array, Array]:
        contexts, counts = [], []
        for place, matrix in enumerate(self._matrices):
            cells = slice(matrix.indptr[word], matrix.indptr[word + 1])
            contexts.append(matrix.indices[cells] + place * self._vocabulary)
            counts.append(matrix.data[cells])
        return np.concatenate(contexts), np.concatenate(counts)

    def _confusion(self, word: int) -> Array:
        """Pc(word | member), for each member."""
        contexts, counts = self._contexts(word)
        row: Array = (counts / self._context_totals[contexts]).astype(np.float32) @ self._probabilities[contexts]
        return row

    def _divergence(self, word: int) -> Array:
        """J(word, member), for each member. Only shared contexts take anything from its greatest value, log 2."""
        contexts, counts = self._contexts(word)
        own = (counts / self.totals[word]).astype(np.float32)
        shared = self._probabilities[contexts]
        ratio = shared.data / np.repeat(own, np.diff(shared.indptr))
        shared.data = np.log1p(ratio) + ratio * np.log1p(1 / ratio)
        row: Array = np.maximum(log(2) - own @ shared / 2, 0)
        return row

    def similarities(self, words: Array, measure: str, beta: float) -> Array:
        """Pc or W: a row for each word, a column for each member."""
        if measure == CONFUSION:
            return np.stack([self.confusion(word) for word in words.tolist()])
        rows: Array = np.exp(np.stack([self.divergence(word) for word in words.tolist()]) * -(float(beta) * log(10)))
        return rows

    def column(self, relation: str, other: int) -> tuple[Array, Array]:
        """The places in `members` of those seen with `other`, and how often each was."""
        found = self._frequencies[[other + self._relations.index(relation) * self._vocabulary]]
        return found.indices, found.data

    def weighted_sums(
        self, words: Array, relation: str, others: Array, measure: str, beta: float, *, normalised: bool = False
    ) -> Array:
        """Equation 21; or, `normalised`, equations 8 and 9 of Lapata, Keller and McDonald (2001)."""
        table = self._probabilities if normalised else self._frequencies
        known = np.flatnonzero((words >= 0) & (others >= 0))
        known = known[self.totals[words[known]] > 0]
        known = known[np.argsort(words[known])]
        contexts = others[known] + self._relations.index(relation) * self._vocabulary
        sizes, width = table.indptr[contexts + 1] - table.indptr[contexts], len(self.members)
        found = np.zeros(len(words))
        for chunk in _chunks(sizes + width * (np.diff(words[known], prepend=-1) > 0)):
            rows = known[chunk]
            distinct, places = np.unique(words[rows], return_inverse=True)
            weights = self.similarities(distinct, measure, beta)
            columns = table[contexts[chunk]]
            # Each pair's column is shifted to face its own word's row of weights.
            shifted = columns.indices + np.repeat((places * width).astype(np.int32), sizes[chunk])
            facing = csr_array((columns.data, shifted, columns.indptr), shape=(len(rows), weights.size))
            found[rows] = facing @ weights.ravel()
            if normalised:
                sums = weights.sum(axis=1, dtype=float)
                found[rows] *= (self.totals[distinct] / np.where(sums > 0, sums, np.inf))[places]
        return found
