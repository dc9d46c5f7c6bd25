"""Word-by-column tables: finding rows, and storing sparse ones compactly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from nomdisamb.io.arrays import Array, require

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def positions(words: Iterable[str]) -> dict[str, int]:
    return {word: position for position, word in enumerate(words)}


def find_rows(index: Mapping[str, int], words: Iterable[str]) -> Array:
    """Each word's position, or -1."""
    return np.fromiter(map(index.get, words, repeat(-1)), np.intp)


def _narrow(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))


def pattern_arrays(matrix: csr_array) -> dict[str, Array]:
    """Where a matrix's entries are."""
    return {"lengths": _narrow(np.diff(matrix.indptr)), "columns": _narrow(matrix.indices)}


def from_pattern(arrays: Mapping[str, Array], values: Array, shape: tuple[int, int]) -> csr_array:
    """Inside `reading`, the matrix that `pattern_arrays` described."""
    from scipy.sparse import csr_array

    lengths, columns = arrays["lengths"], arrays["columns"]
    require(lengths.dtype.kind == columns.dtype.kind == "u", "its positions are not whole numbers")
    require(lengths.shape == shape[:1] and lengths.max(initial=0) <= shape[1], "its rows do not match its words")
    require(columns.shape == values.shape == (lengths.sum(),), "its entries do not match its rows")
    require(not columns.size or columns.max() < shape[1], "an entry lies outside its columns")
    starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int32)], dtype=np.int32)
    matrix = csr_array((values, columns.astype(np.int32), starts), shape=shape)
    require(matrix.has_canonical_format, "its entries are repeated or out of order")
    return matrix
