"""How like a word is to each of the commonest words of its kind: equations 16 to 20 of Lapata (2002)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import isfinite, log
from numbers import Integral, Real

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array, cells_of, narrowed
from nomdisamb.io.derived import DerivedRows, derived, let_go

Weigh = Callable[[int], Array]

CONFUSION, JENSEN_SHANNON = "confusion", "jensen-shannon"
MEASURES = (CONFUSION, JENSEN_SHANNON)
_REMEMBERED_CELLS = 4_000_000
_COMPARED_AT_ONCE, _SUMMED_AT_ONCE = 30_000, 300_000
# J is kept as W for the paper's beta, so that the usual weights need no arithmetic.
_KEPT_BETA = 5
# Up to this many pairs are done one by one, which spares a short run the import of scipy.
_FEW_PAIRS = 200


def check_settings(neighbours: object, beta: object = 0) -> None:
    if not isinstance(neighbours, Integral) or int(neighbours) < 1:
        raise InputError(f"neighbours is {neighbours!r}: use a whole number, 1 or more")
    if not isinstance(beta, Real) or not isfinite(beta) or beta < 0:
        raise InputError(f"beta is {beta!r}: use a number, 0 or more")


def _chunks(costs: Array, limit: int) -> Iterator[slice]:
    """Runs of rows that each cost about `limit`, and so stay in the processor's cache."""
    starts = np.flatnonzero(np.diff(np.cumsum(costs) // limit, prepend=-1)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


def _tables(counts: Counts, relations: Sequence[str], size: int, of_arguments: bool) -> dict[str, Array]:
    """Two sparse tables: each word's frequency in its contexts, and each context's frequency with the members."""
    from scipy.sparse import hstack

    matrices = map(counts.fresh_matrix, relations)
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
        "context_members": by_context.indices,
        "context_frequencies": by_context.data,
        "context_probabilities": by_context.data / totals[members].astype(np.float32)[by_context.indices],
    }


def _compare(tables: Mapping[str, Array], word: int) -> Array:
    """Both measures at once, since most of the work is gathering the contexts that are shared."""
    width = len(tables["members"])
    span = slice(*tables["word_starts"][word : word + 2])
    contexts, counts = tables["word_contexts"][span], tables["word_frequencies"][span].astype(float)
    own = (counts / tables["totals"][word]).astype(np.float32)
    shares = (counts / tables["context_totals"][contexts]).astype(np.float32)
    starts, confusion, overlap = tables["context_starts"], np.zeros(width), np.zeros(width)
    for chunk in _chunks(starts[contexts + 1] - starts[contexts], _COMPARED_AT_ONCE):
        cells, sizes = cells_of(starts, contexts[chunk])
        members = tables["context_members"].take(cells).astype(np.intp)
        p, q = own[chunk].repeat(sizes), tables["context_probabilities"].take(cells)
        confusion += np.bincount(members, q * shares[chunk].repeat(sizes), width)
        # Each shared context takes half of this from J's greatest value.
        both = p + q
        overlap += np.bincount(members, p * np.log2(both / p) + q * np.log2(both / q), width)
    divergence = np.maximum(1 - overlap / 2, 0) * log(2)
    return np.array([confusion, 10 ** (-_KEPT_BETA * divergence)], np.float32)


def _likeness(tables: Mapping[str, Array], rows: DerivedRows, word: int) -> Array:
    return rows.row(tables["ranks"].item(word), lambda: _compare(tables, word))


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
        rows = DerivedRows(Neighbourhood, (len(MEASURES), len(self.members)), sources)
        remembered = lru_cache(_REMEMBERED_CELLS // max(1, len(self.members)))
        self._likeness = remembered(partial(_likeness, self._tables, rows))

    def similarities(self, word: int, measure: str, beta: float) -> Array:
        """Pc(word | member) or W(word, member), for each member. The word must have been seen in these relations."""
        weights: Array = self._likeness(word)[MEASURES.index(measure)]
        return weights if measure == CONFUSION or beta == _KEPT_BETA else weights ** (float(beta) / _KEPT_BETA)

    def divergences(self, word: int) -> Array:
        """J(word, member), likewise."""
        found: Array = np.log10(1 / self.similarities(word, JENSEN_SHANNON, _KEPT_BETA).astype(float)) / _KEPT_BETA
        return found

    def column(self, relation: str, other: int) -> tuple[Array, Array]:
        """The places in `members` of those seen with `other`, and how often each was."""
        context = other + self._relations.index(relation) * self._vocabulary
        span = slice(*self._tables["context_starts"][context : context + 2])
        return self._tables["context_members"][span], self._tables["context_frequencies"][span]

    def _sums_of_few(self, words: Array, offsets: list[int], others: Array, values: Array, weigh: Weigh) -> Array:
        starts, members = self._tables["context_starts"], self._tables["context_members"]
        found = np.zeros((len(offsets), len(words)))
        for pair, (word, other) in enumerate(zip(words.tolist(), others.tolist(), strict=True)):
            if min(word, other) >= 0 and self.totals.item(word):
                weights = weigh(word).astype(float)
                for row, offset in enumerate(offsets):
                    span = slice(starts.item(offset + other), starts.item(offset + other + 1))
                    found[row, pair] = weights.take(members[span]).dot(values[span])
        return found

    def _sums_of_many(self, words: Array, offsets: list[int], others: Array, values: Array, weigh: Weigh) -> Array:
        from scipy.sparse import csr_array

        starts, width = self._tables["context_starts"], len(self.members)
        table = csr_array((values, self._tables["context_members"], starts), shape=(len(starts) - 1, width))
        known = np.flatnonzero((words >= 0) & (others >= 0))
        known = known[self.totals[words[known]] > 0]
        known = known[words[known].argsort()]
        contexts, is_first = others[known, None] + np.array(offsets), np.diff(words[known], prepend=-1) > 0
        sizes, found = (starts[contexts + 1] - starts[contexts]).sum(axis=1), np.zeros((len(words), len(offsets)))
        for chunk in _chunks(sizes + width * is_first, _SUMMED_AT_ONCE):
            distinct, places = np.unique(words[known[chunk]], return_inverse=True)
            # numpy would give up the interpreter's lock for each row that it joined, and wait to get it back.
            weights = np.frombuffer(b"".join([weigh(word).data for word in distinct.tolist()]), np.float32).astype(
                float
            )
            columns = table[contexts[chunk].ravel()]
            # Each pair's columns are shifted to face its own word's weights.
            shifted = columns.indices + (places * width).astype(np.int32).repeat(sizes[chunk])
            facing = csr_array((columns.data, shifted, columns.indptr), shape=(columns.shape[0], len(weights)))
            found[known[chunk]] = (facing @ weights).reshape(-1, len(offsets))
        let_go(values, len(words))
        return found.T

    def sums(
        self, words: Array, relations: Sequence[str], others: Array, measure: str, beta: float, of: str = "frequencies"
    ) -> Array:
        """Equation 21, with a row for each relation. It adds up the members' "frequencies" or "probabilities"."""
        offsets = [self._relations.index(relation) * self._vocabulary for relation in relations]
        add_up = self._sums_of_few if len(words) <= _FEW_PAIRS else self._sums_of_many
        weigh = partial(self.similarities, measure=measure, beta=beta)
        # The two ways add in different orders, which shows only beyond the precision of float32.
        return add_up(words, offsets, others, self._tables[f"context_{of}"], weigh).astype(np.float32).astype(float)

    def weighted_sums(
        self, words: Array, relation: str, others: Array, measure: str, beta: float, *, normalised: bool = False
    ) -> Array:
        """Equation 21; or, `normalised`, equations 8 and 9 of Lapata, Keller and McDonald (2001)."""
        summed = "probabilities" if normalised else "frequencies"
        found: Array = self.sums(words, [relation], others, measure, beta, summed)[0]
        if normalised:
            distinct, places = np.unique(words[found > 0], return_inverse=True)
            wholes = [self.similarities(word, measure, beta).sum(dtype=float) for word in distinct.tolist()]
            found[found > 0] *= (self.totals[distinct] / wholes)[places]
        return found
