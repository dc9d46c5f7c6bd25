"""How like a word is to each of the commonest words of its kind: equations 16 to 20 of Lapata (2002)."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from math import isfinite, log
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array

CONFUSION, JENSEN_SHANNON = "confusion", "jensen-shannon"
MEASURES = (CONFUSION, JENSEN_SHANNON)
_REMEMBERED_CELLS = 12_000_000
_CHUNK_CELLS = 300_000
_FEW_WORDS, _THREADS = 8, min(4, os.cpu_count() or 1)


def check_settings(neighbours: object, beta: object = 0) -> None:
    if not isinstance(neighbours, Integral) or int(neighbours) < 1:
        raise InputError(f"neighbours is {neighbours!r}: use a whole number, 1 or more")
    if not isinstance(beta, Real) or not isfinite(beta) or beta < 0:
        raise InputError(f"beta is {beta!r}: use a number, 0 or more")


def _chunks(costs: Array) -> Iterator[slice]:
    """Runs of rows that each cost about `_CHUNK_CELLS`, and so stay in the processor's cache."""
    starts = np.flatnonzero(np.diff(np.cumsum(costs) // _CHUNK_CELLS, prepend=-1)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


class Likeness(NamedTuple):
    """Pc(word | member) and J(word, member), for each member."""

    confusion: Array
    divergence: Array


class Neighbourhood:
    """The `size` commonest predicates of some relations (or their arguments), and any word's likeness to them.

    A context is a relation with the word at its other end. Words are given as ids of `counts`.
    """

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
        self._remembered: dict[int, Likeness] = {}

    @cached_property
    def _frequencies(self) -> csr_array:
        """f(member, context), with a row for each context."""
        parts = [matrix[self.members] for matrix in self._matrices]
        for part in parts:
            part.data = part.data.astype(np.float32)
        return vstack([part.T.tocsr() for part in parts], format="csr")

    @cached_property
    def _probabilities(self) -> csr_array:
        """P(context | member), likewise."""
        found = self._frequencies
        data = found.data / self.totals[self.members].astype(np.float32)[found.indices]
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

    def _compare(self, word: int) -> Likeness:
        """Both measures at once, since most of the work is gathering the contexts that are shared."""
        contexts, counts = self._contexts(word)
        own = (counts / self.totals[word]).astype(np.float32)
        shares = (counts / self._context_totals[contexts]).astype(np.float32)
        table = self._probabilities
        sizes = table.indptr[contexts + 1] - table.indptr[contexts]
        confusion, overlap = (np.zeros(len(self.members), np.float32) for _ in MEASURES)
        for chunk in _chunks(sizes) if sizes.sum() > _CHUNK_CELLS else [slice(None)]:
            shared = table[contexts[chunk]].T
            confusion += shared @ shares[chunk]
            # With r = q / p, each shared context takes p * ((1 + r) log(1 + r) - r log r) / 2 from J's greatest value.
            ratio = shared.data
            ratio /= np.repeat(own[chunk], sizes[chunk])
            taken = ratio * np.log2(ratio)
            ratio += 1
            ratio *= np.log2(ratio)
            ratio -= taken
            overlap += shared @ own[chunk]
        return Likeness(confusion, np.maximum(1 - overlap / 2, 0) * log(2))

    def likenesses(self, words: Array) -> list[Likeness]:
        """Remembered while there is room. The words must have been seen in these relations."""
        wanted, remembered = words.tolist(), self._remembered
        missing = [word for word in wanted if word not in remembered]
        if len(missing) > _FEW_WORDS:
            first = self._compare(missing[0])  # makes the tables, which the threads then only read
            with ThreadPoolExecutor(_THREADS) as pool:
                remembered.update(zip(missing, [first, *pool.map(self._compare, missing[1:])], strict=True))
        else:
            remembered.update({word: self._compare(word) for word in missing})
        if len(remembered) * len(self.members) > _REMEMBERED_CELLS:
            self._remembered = {}
        return [remembered[word] for word in wanted]

    def similarities(self, words: Array, measure: str, beta: float) -> Array:
        """Pc or W: a row for each word, a column for each member."""
        found = self.likenesses(words)
        if measure == CONFUSION:
            return np.array([likeness.confusion for likeness in found])
        rows = np.array([likeness.divergence for likeness in found])
        rows *= -(float(beta) * log(10))
        np.exp(rows, out=rows)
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
        is_first = np.diff(words[known], prepend=-1) > 0
        if is_first.sum() * width <= _REMEMBERED_CELLS // 2:
            self.likenesses(words[known[is_first]])  # the threads share one long list better than many short ones
        for chunk in _chunks(sizes + width * is_first):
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
