"""Word-by-column tables: finding rows, and the cells of sparse ones."""

from collections.abc import Iterable, Mapping
from itertools import repeat

import numpy as np

from nomdisamb.io.arrays import Array


def positions(words: Iterable[str]) -> dict[str, int]:
    return {word: position for position, word in enumerate(words)}


def find_rows(index: Mapping[str, int], words: Iterable[str]) -> Array:
    """Each word's position, or -1."""
    return np.fromiter(map(index.get, words, repeat(-1)), np.intp)


def cells_of(starts: Array, rows: Array) -> tuple[Array, Array]:
    """For a table whose row r has the cells from starts[r] to starts[r + 1]: some rows' cells, and how many each has.

    >>> [part.tolist() for part in cells_of(np.array([0, 2, 3]), np.array([1, 0]))]
    [[2, 0, 1], [1, 2]]
    """
    ends = starts[1:][rows].astype(np.intp)
    sizes = ends - starts[rows]
    cells = (ends - sizes.cumsum()).repeat(sizes)
    cells += np.arange(len(cells))
    return cells, sizes
