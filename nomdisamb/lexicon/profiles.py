"""Each word's senses, summed up as shares of a few columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.io.arrays import Array, require, save_arrays
from nomdisamb.io.derived import unpacked

_FULL = 255


def _unpack(arrays: Mapping[str, Array], shape: tuple[int, int]) -> dict[str, Array]:
    table = arrays["shares"]
    require(table.dtype == np.uint8 and table.shape == shape, "it does not match the lexicon's words")
    return {"shares": table}


@dataclass(frozen=True, eq=False, repr=False)
class Profiles:
    """Shares in 255ths. The rows are those of a word list that is kept elsewhere."""

    table: Array

    @classmethod
    def from_shares(cls, rows: Iterable[Mapping[str, float]], columns: tuple[str, ...]) -> Self:
        shares = np.array([[row.get(column, 0) for column in columns] for row in rows]).reshape(-1, len(columns))
        return cls(np.rint(shares * _FULL).astype(np.uint8))

    @classmethod
    def load(cls, path: Path, shape: tuple[int, int]) -> Self:
        return cls(unpacked(path, _unpack, shape).arrays["shares"])

    def save(self, path: Path) -> None:
        save_arrays(path, {"shares": self.table})

    def shares(self, rows: Array) -> Array:
        """Zeros where the row is -1."""
        if not len(self.table):
            return np.zeros((len(rows), self.table.shape[1]), np.float32)
        shares: Array = self.table.take(rows, axis=0) / np.float32(_FULL)
        shares[rows < 0] = 0
        return shares
