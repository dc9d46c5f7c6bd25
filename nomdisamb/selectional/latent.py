"""A latent space of nouns and predicates. It is fitted to the counts in use, so a removed pair leaves no trace."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from nomdisamb.features.vectors import unit_rows
from nomdisamb.io.arrays import Array

_WIDTH, _SPARE_AXES, _ROUNDS = 100, 28, 3
_CONTEXTS_A_RELATION, _FITTED_NOUNS = 2000, 10_000


def commonest(totals: Array, size: int) -> Array:
    used = np.flatnonzero(totals)
    return used[np.argsort(-totals[used], kind="stable")[:size]]


def damped(matrix: csr_array) -> csr_array:
    """log(1 + count), which keeps one fixed phrase from standing for a whole word."""
    return csr_array((np.log1p(matrix.data), matrix.indices, matrix.indptr), shape=matrix.shape)


def _association(matrix: csr_array) -> csr_array:
    """log(1 + seen / expected): pointwise mutual information, but zero where the count is."""
    seen = damped(matrix)
    expected = np.repeat(seen.sum(axis=1), np.diff(seen.indptr)) * seen.sum(axis=0)[seen.indices]
    seen.data = np.log1p(seen.data * seen.data.sum() / expected).astype(np.float32)
    return seen


def _orthonormal(columns: Array) -> tuple[Array, Array]:
    """The turn that makes the columns orthogonal, and their lengths after it, the longest first."""
    squares, turn = np.linalg.eigh(columns.T.astype(float) @ columns)
    kept = np.flatnonzero(squares > 1e-8 * squares.max(initial=0))[::-1]
    return turn[:, kept].astype(np.float32), np.sqrt(squares[kept]).astype(np.float32)


def _axes(table: csr_array) -> Array:
    """A randomised singular value decomposition (Halko et al. 2011), less the first axis, which is mere frequency."""
    table = diags_array((table * table).sum(axis=1) ** -0.5) @ table
    basis = np.random.default_rng(0).standard_normal((table.shape[1], _WIDTH + _SPARE_AXES), np.float32)
    for _ in range(_ROUNDS):
        basis = table.T @ (table @ basis)
        turn, lengths = _orthonormal(basis)
        basis = basis @ turn / lengths
    turn, values = _orthonormal(table @ basis)
    axes: Array = (basis @ turn / np.sqrt(values))[:, 1 : _WIDTH + 1]
    return np.ascontiguousarray(axes)


class LatentSpace:
    """A noun is placed by the predicates it has in all the relations, and a predicate by its nouns in one."""

    def __init__(self, matrices: Mapping[str, csr_array]) -> None:
        self._associations = {relation: _association(matrix) for relation, matrix in matrices.items()}
        contexts = [rows[commonest(np.diff(rows.indptr), _CONTEXTS_A_RELATION)] for rows in self._associations.values()]
        by_noun = vstack(contexts, format="csr").T.tocsr()
        ranked = commonest(np.diff(by_noun.indptr), by_noun.shape[0])
        self._by_noun, self._axes = by_noun, _axes(by_noun[ranked[:_FITTED_NOUNS]])
        self._placed = ranked[: 3 * _FITTED_NOUNS]
        self._placed_vectors = self.nouns(self._placed)

    def nouns(self, ids: Array) -> Array:
        return unit_rows(self._by_noun[ids] @ self._axes)

    def predicates(self, relation: str, ids: Array) -> Array:
        """How the predicate's nouns differ from those of the relation as a whole."""
        table = self._associations[relation]
        usual = table.sum(axis=0)[self._placed]
        centre = usual @ self._placed_vectors / max(usual.sum(), 1)
        return unit_rows(table[ids][:, self._placed] @ (self._placed_vectors - centre))
