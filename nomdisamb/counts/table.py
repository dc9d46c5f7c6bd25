"""One relation's counts, as sorted keys that each hold a predicate's id and an argument's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from nomdisamb.io.arrays import Array, require
from nomdisamb.io.derived import let_go

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ID_BITS = 32
_ID_MASK = (1 << _ID_BITS) - 1
MAX_COUNT = 10**15


def pair_keys(predicates: Array, arguments: Array) -> Array:
    """A key is negative, and so in no table, if either id is -1."""
    keys: Array = (predicates.astype(np.int64) << _ID_BITS) | arguments
    return keys


def to_planes(values: Array) -> Array:
    """One row for each byte of the numbers. High bytes are nearly all zero, so the rows compress well."""
    width = max(1, (int(values.max(initial=0)).bit_length() + 7) // 8)
    return np.ascontiguousarray(values.astype("<i8").view(np.uint8).reshape(-1, 8)[:, :width].T)


def from_planes(planes: Array) -> Array:
    require(planes.dtype == np.uint8 and planes.ndim == 2 and 1 <= len(planes) <= 8, "its numbers are not byte planes")
    values = np.zeros((planes.shape[1], 8), np.uint8)
    for byte, plane in enumerate(planes):
        values[:, byte] = plane
    return values.view("<i8").ravel()


class Table(NamedTuple):
    keys: Array
    counts: Array

    @classmethod
    def sum(cls, tables: Iterable[Table]) -> Self:
        """The parts may be unsorted and may repeat a key. Keys whose counts come to nothing are dropped."""
        parts = [*tables, EMPTY]
        keys = np.concatenate([part.keys for part in parts])
        order = np.argsort(keys, kind="stable")
        keys, counts = keys[order], np.concatenate([part.counts for part in parts])[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        totals = np.add.reduceat(counts, starts)
        return cls(keys[starts][totals > 0], totals[totals > 0])

    @property
    def predicates(self) -> Array:
        return self.keys >> _ID_BITS

    @property
    def arguments(self) -> Array:
        return self.keys & _ID_MASK

    def renumbered(self, new_ids: Array) -> Table:
        """The keys come back unsorted."""
        return Table(pair_keys(new_ids[self.predicates], new_ids[self.arguments]), self.counts)

    def look_up(self, keys: Array) -> Array:
        if not len(self.keys):
            return np.zeros(len(keys), np.int64)
        places = self.keys[:-1].searchsorted(keys)
        found: Array = self.counts[places] * (self.keys[places] == keys)
        let_go(self.keys, len(keys))
        return found

    def count_of(self, key: int) -> int:
        place = self.keys.searchsorted(key)
        return self.counts.item(place) if place < len(self.keys) and self.keys.item(place) == key else 0

    def row(self, predicate: int) -> tuple[Array, Array]:
        """The ids of a predicate's arguments, and their counts."""
        start, end = self.keys.searchsorted([predicate << _ID_BITS, (predicate + 1) << _ID_BITS])
        return self.keys[start:end] & _ID_MASK, self.counts[start:end]

    def matrix(self, size: int) -> csr_array:
        from scipy.sparse import csr_array

        ends = np.zeros(size + 1, np.int32 if len(self.keys) < 2**31 else np.int64)
        np.cumsum(np.bincount(self.predicates, minlength=size), out=ends[1:])
        return csr_array((self.counts.astype(np.float64), self.keys.astype(np.int32), ends), shape=(size, size))

    def to_arrays(self) -> dict[str, Array]:
        return {"gaps": to_planes(np.diff(self.keys, prepend=0)), "counts": to_planes(self.counts)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], size: int) -> Self:
        gaps, counts = from_planes(arrays["gaps"]), from_planes(arrays["counts"])
        require(len(gaps) == len(counts), "its arrays differ in length")
        if not len(gaps):
            return cls(gaps, counts)
        require(counts.min() > 0 and gaps[0] >= 0 and gaps[1:].min(initial=1) > 0, "its tuples are out of order")
        keys = np.cumsum(gaps, out=gaps)
        largest_id = keys.view("<u4").max()
        require(largest_id < size, "a tuple names a word that is not in the vocabulary")
        return cls(keys, counts)


EMPTY = Table(np.zeros(0, np.int64), np.zeros(0, np.int64))
