"""How like a word is to each of the commonest words of its kind: equations 16 to 20 of Lapata (2002)."""

from collections.abc import Iterator, Sequence
from math import isfinite, log
from numbers import Integral, Real

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array, narrowed
from nomdisamb.io.derived import DerivedRows, derived
from nomdisamb.lexicon.rows import cells_of

CONFUSION, JENSEN_SHANNON = "confusion", "jensen-shannon"
MEASURES = (CONFUSION, JENSEN_SHANNON)
_REMEMBERED_CELLS = 5_000_000
_CHUNK_CELLS = 30_000


def check_settings(neighbours: object, beta: object = 0) -> None:
    if not isinstance(neighbours, Integral) or int(neighbours) < 1:
        raise InputError(f"neighbours is {neighbours!r}: use a whole number, 1 or more")
    if not isinstance(beta, Real) or not isfinite(beta) or beta < 0:
        raise InputError(f"beta is {beta!r}: use a number, 0 or more")


def _chunks(costs: Array) -> Iterator[slice]:
    """Runs of rows that each cost about `_CHUNK_CELLS`, and so stay in the processor's cache."""
    starts = np.flatnonzero(np.diff(np.cumsum(costs) // _CHUNK_CELLS, prepend=-1)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


def _tables(counts: Counts, relations: Sequence[str], size: int, of_arguments: bool) -> dict[str, Array]:
    """Two sparse tables: each word's frequency in its contexts, and each context's frequency with the members."""
    from scipy.sparse import hstack

    matrices = (counts.table(relation).matrix(len(counts.index)) for relation in relations)
    by_word = hstack([matrix.T.tocsr() if of_arguments else matrix for matrix in matrices], format="csr")
    totals = by_word.sum(axis=1)
    order = np.argsort(-totals, kind="stable")
    candidates = np.flatnonzero(totals >= max(totals[order[:size]].min(initial=np.inf), 1)).tolist()
    members = np.array(sorted(candidates, key=lambda word: (-totals[word], counts.index[word]))[:size], np.intp)
    by_context = by_word[members].astype(np.float32).T.tocsr()
    return {
        "totals": narrowed(totals),
        "ranks": narrowed(order.argsort()),
        "members": members,
        "word_starts": by_word.indptr,
        "word_contexts": by_word.indices,
        "word_frequencies": narrowed(by_word.data),
        "context_totals": narrowed(by_word.sum(axis=0)),
        "context_starts": by_context.indptr,
        "context_members": narrowed(by_context.indices),
        "context_frequencies": by_context.data,
        "context_probabilities": by_context.data / totals[members].astype(np.float32)[by_context.indices],
    }


class Neighbourhood:
    """The `size` commonest predicates of some relations (or their arguments), and any word's likeness to them.

    A context is a relation with the word at its other end. Words are given as ids of `counts`.
    """

    def __init__(self, counts: Counts, relations: Sequence[str], size: int, *, of_arguments: bool = False) -> None:
        check_settings(size)
        self._relations, self._vocabulary = list(relations), len(counts.index)
        sources = counts.fingerprint(*relations), int(size), of_arguments
        self._tables = derived(_tables, counts, relations, size, of_arguments, sources=sources)
        self.totals, self.members = self._tables["totals"], self._tables["members"]
        self._cached = DerivedRows(Neighbourhood, (len(MEASURES), len(self.members)), sources)
        self._remembered: dict[int, Array] = {}

    def _compare(self, word: int) -> Array:
        """Both measures at once, since most of the work is gathering the contexts that are shared."""
        tables, width = self._tables, len(self.members)
        span = slice(*tables["word_starts"][word : word + 2])
        contexts, counts = tables["word_contexts"][span], tables["word_frequencies"][span].astype(float)
        own = (counts / self.totals[word]).astype(np.float32)
        shares = (counts / tables["context_totals"][contexts]).astype(np.float32)
        starts, confusion, overlap = tables["context_starts"], np.zeros(width), np.zeros(width)
        for chunk in _chunks(starts[contexts + 1] - starts[contexts]):
            cells, sizes = cells_of(starts, contexts[chunk])
            members = tables["context_members"].take(cells).astype(np.intp)
            p, q = own[chunk].repeat(sizes), tables["context_probabilities"].take(cells)
            confusion += np.bincount(members, q * shares[chunk].repeat(sizes), width)
            # Each shared context takes half of this from J's greatest value.
            both = p + q
            overlap += np.bincount(members, p * np.log2(both / p) + q * np.log2(both / q), width)
        return np.array([confusion, np.maximum(1 - overlap / 2, 0) * log(2)], np.float32)

    def likeness(self, word: int) -> Array:
        """Pc(word | member) for each member, above J(word, member). The word must have been seen in these relations."""
        found = self._remembered.get(word)
        if found is None:
            if len(self._remembered) * len(self.members) > _REMEMBERED_CELLS:
                self._remembered = {}
            found = self._cached.row(self._tables["ranks"].item(word), lambda: self._compare(word))
            self._remembered[word] = found
        return found

    def similarities(self, word: int, measure: str, beta: float) -> Array:
        """Pc or W, for each member."""
        found = self.likeness(word)
        weights: Array = found[0] if measure == CONFUSION else np.exp(found[1] * -(float(beta) * log(10)))
        return weights

    def column(self, relation: str, other: int) -> tuple[Array, Array]:
        """The places in `members` of those seen with `other`, and how often each was."""
        context = other + self._relations.index(relation) * self._vocabulary
        span = slice(*self._tables["context_starts"][context : context + 2])
        return self._tables["context_members"][span], self._tables["context_frequencies"][span]

    def weighted_sums(
        self, words: Array, relation: str, others: Array, measure: str, beta: float, *, normalised: bool = False
    ) -> Array:
        """Equation 21; or, `normalised`, equations 8 and 9 of Lapata, Keller and McDonald (2001)."""
        starts = self._tables["context_starts"][self._relations.index(relation) * self._vocabulary :].data
        members = self._tables["context_members"]
        values = self._tables["context_probabilities" if normalised else "context_frequencies"]
        found, order, weighted = [0.0] * len(words), words.argsort(), -1
        for row, word, other in zip(order.tolist(), words[order].tolist(), others[order].tolist(), strict=True):
            if word < 0 or other < 0:
                continue
            if word != weighted:
                if not (total := self.totals.item(word)):
                    continue
                weighted, weights = word, self.similarities(word, measure, beta)
                if normalised and (whole := weights.sum(dtype=float)):
                    weights = weights * (total / whole)
            start, end = starts[other], starts[other + 1]
            if start < end:
                found[row] = values[start:end].dot(weights.take(members[start:end]))
        return np.array(found, float)
