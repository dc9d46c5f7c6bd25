"""Word vectors, kept as one byte a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.counts.words import Words
from nomdisamb.io.arrays import Array, load_arrays, pack_strings, reading, require, save_arrays, unpack_strings
from nomdisamb.lexicon.rows import find_rows, positions

_LARGEST = 127


def unit_rows(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Array = vectors / np.maximum(lengths, 1e-9)[:, None]
    return scaled


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors:
    """Only a vector's direction is kept."""

    words: Sequence[str]
    vectors: Array

    @classmethod
    def quantised(cls, words: Sequence[str], vectors: Array) -> Self:
        peaks = np.maximum(np.abs(vectors).max(axis=1, keepdims=True, initial=0), 1e-9)
        return cls(list(words), np.rint(vectors / peaks * _LARGEST).astype(np.int8))

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        with reading(path):
            words, vectors = unpack_strings(arrays["words"]), arrays["vectors"]
            require(vectors.dtype == np.int8 and vectors.ndim == 2, "its vectors are not rows of bytes")
            require(len(words) == len(vectors), "its words and vectors differ in number")
            return cls(words, vectors)

    def save(self, path: Path) -> None:
        save_arrays(path, {"words": pack_strings(self.words), "vectors": self.vectors})

    @property
    def width(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    def rows(self, words: Sequence[str]) -> Array:
        """Each word's row in `vectors`, or -1."""
        return words.looked_up(self.rows) if isinstance(words, Words) else find_rows(self._index, words)

    def at(self, rows: Array) -> Array:
        """Unit vectors; zeros where the row is -1."""
        found = np.zeros((len(rows), self.width), np.float32)
        found[rows >= 0] = self.vectors[rows[rows >= 0]]
        return unit_rows(found)

    def of(self, words: Sequence[str]) -> Array:
        return self.at(self.rows(words))
