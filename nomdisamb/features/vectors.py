"""Word vectors, kept as one byte a number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.counts.words import Words
from nomdisamb.io.arrays import Array, pack_strings, require, save_arrays
from nomdisamb.io.derived import let_go, unpacked
from nomdisamb.io.lazy import lazy_property
from nomdisamb.io.word_index import WordIndex, index_arrays

_LARGEST = 127


def unit_rows(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Array = vectors / np.maximum(lengths, 1e-9)[:, None]
    return scaled


def _unpack(arrays: Mapping[str, Array]) -> dict[str, Array]:
    index, vectors = index_arrays(arrays["words"]), arrays["vectors"]
    require(vectors.dtype == np.int8 and vectors.ndim == 2, "its vectors are not rows of bytes")
    require(len(WordIndex(index)) == len(vectors), "its words and vectors differ in number")
    return {"vectors": vectors, **index}


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors:
    """Only a vector's direction is kept. `fingerprint` is that of the file that they were loaded from."""

    words: Sequence[str]
    vectors: Array
    fingerprint: str | None = None

    @classmethod
    def quantised(cls, words: Sequence[str], vectors: Array) -> Self:
        peaks = np.maximum(np.abs(vectors).max(axis=1, keepdims=True, initial=0), 1e-9)
        return cls(list(words), np.rint(vectors / peaks * _LARGEST).astype(np.int8))

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays, fingerprint = unpacked(path, _unpack)
        return cls(WordIndex(arrays), arrays["vectors"], fingerprint)

    def save(self, path: Path) -> None:
        save_arrays(path, {"words": pack_strings(self.words), "vectors": self.vectors})

    @property
    def width(self) -> int:
        return int(self.vectors.shape[1])

    @lazy_property
    def _index(self) -> WordIndex:
        return WordIndex.of(self.words)

    def rows(self, words: Sequence[str]) -> Array:
        """Each word's row in `vectors`, or -1."""
        return words.looked_up(self.rows) if isinstance(words, Words) else self._index.numbers(words)

    def at(self, rows: Array) -> Array:
        """Unit vectors; zeros where the row is -1."""
        if not len(self.vectors):
            return np.zeros((len(rows), self.width), np.float32)
        found = self.vectors.take(rows, axis=0).astype(np.float32)
        found[rows < 0] = 0
        let_go(self.vectors, len(rows))
        return unit_rows(found)

    def of(self, words: Sequence[str]) -> Array:
        return self.at(self.rows(words))
