"""Finds words' rows in tables."""

from collections.abc import Iterable, Mapping
from itertools import repeat

import numpy as np

from nomdisamb.io.arrays import Array


def positions(words: Iterable[str]) -> dict[str, int]:
    return {word: position for position, word in enumerate(words)}


def find_rows(index: Mapping[str, int], words: Iterable[str]) -> Array:
    """Each word's position, or -1."""
    return np.fromiter(map(index.get, words, repeat(-1)), np.intp)
