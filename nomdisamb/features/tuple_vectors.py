"""Word vectors from the counts: positive pointwise mutual information, reduced by a singular value decomposition."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import ADJECTIVE, COMPOUND, INTRANSITIVE, TRANSITIVE
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import reading, require
from nomdisamb.labels import OBJECT

if TYPE_CHECKING:
    from scipy import sparse

WIDTH = 64
_CONTEXTS_A_RELATION, _FEWEST_TUPLES, _MOST_WORDS = 1500, 8, 40_000
# For each kind of word: the relations that describe it, and whether it is their predicate.
_DESCRIPTIONS = {
    "noun": [(name, False) for name in (OBJECT, TRANSITIVE, INTRANSITIVE, ADJECTIVE, COMPOUND, "noun-of")],
    "verb": [(name, True) for name in (OBJECT, TRANSITIVE, INTRANSITIVE)],
}


def _by_word(counts: Counts, kind: str) -> dict[str, sparse.csr_array]:
    return {name: counts.matrix(name) if own else counts.matrix(name).T.tocsr() for name, own in _DESCRIPTIONS[kind]}


def _association(counts: Counts, kind: str, contexts: Sequence[str]) -> tuple[list[str], sparse.csr_array]:
    """The commonest words, and their PPMI with each context, which is written "relation word"."""
    from scipy import sparse

    size, parts = len(counts.index), []
    for relation, matrix in _by_word(counts, kind).items():
        own = [
            (column, name.partition(" ")[2]) for column, name in enumerate(contexts) if name.startswith(f"{relation} ")
        ]
        ids, columns = counts.ids([word for _, word in own]), np.array([column for column, _ in own], np.intp)
        known = ids >= 0
        picker = sparse.csr_array((np.ones(known.sum()), (ids[known], columns[known])), shape=(size, len(contexts)))
        parts.append(matrix @ picker)
    table = sum(parts[1:], parts[0])
    table.data = np.log1p(table.data)
    rows = np.flatnonzero(np.diff(table.indptr) >= _FEWEST_TUPLES)[:_MOST_WORDS]
    table = table[rows].tocoo()
    by_row, by_column = table.sum(axis=1), table.sum(axis=0) ** 0.75
    table.data = np.maximum(0, np.log(table.data * by_column.sum() / (by_row[table.row] * by_column[table.col])))
    return [counts.words[row] for row in rows], table.tocsr()


def _basis(counts: Counts, kind: str) -> WordVectors:
    from scipy import sparse
    from sklearn.utils.extmath import randomized_svd

    contexts = [
        f"{relation} {counts.words[column]}"
        for relation, matrix in _by_word(counts, kind).items()
        for column in np.argsort(-matrix.sum(axis=0), kind="stable")[:_CONTEXTS_A_RELATION]
    ]
    table = _association(counts, kind, contexts)[1]
    axes = np.zeros((len(contexts), WIDTH))
    if table.nnz:
        lengths = np.sqrt(np.maximum((table * table).sum(axis=1), 1e-9))
        _, values, found = randomized_svd(sparse.diags_array(lengths**-1) @ table, WIDTH, random_state=0)
        axes[:, : len(values)] = found.T / np.sqrt(np.maximum(values, 1e-9))
    return WordVectors(contexts, np.rint(axes / max(np.abs(axes).max(initial=0), 1e-9) * 127).astype(np.int8))


def _folded_in(counts: Counts, kind: str, basis: WordVectors) -> WordVectors:
    words, table = _association(counts, kind, basis.words)
    return WordVectors.quantised(words, table @ basis.vectors.astype(np.float64))


@dataclass(frozen=True, eq=False, repr=False)
class TupleVectors:
    """The bases are kept so that other counts give vectors in the same space, which a trained network can read."""

    nouns: WordVectors
    verbs: WordVectors
    noun_basis: WordVectors
    verb_basis: WordVectors

    @classmethod
    def from_counts(cls, counts: Counts, like: TupleVectors | None = None) -> Self:
        nouns = like.noun_basis if like else _basis(counts, "noun")
        verbs = like.verb_basis if like else _basis(counts, "verb")
        return cls(_folded_in(counts, "noun", nouns), _folded_in(counts, "verb", verbs), nouns, verbs)

    @classmethod
    def load(cls, folder: Path) -> Self:
        parts = [WordVectors.load(folder / f"{name}.npz") for name in cls.__dataclass_fields__]
        with reading(folder):
            require(all(part.width == WIDTH for part in parts), "its vectors differ in width")
        return cls(*parts)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for name, part in vars(self).items():
            part.save(folder / f"{name}.npz")
