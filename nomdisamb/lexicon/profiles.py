"""Each word's senses, summed up as shares of a few columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.io.arrays import Array, load_arrays, reading, require, save_arrays

_FULL = 255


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
        arrays = load_arrays(path)
        with reading(path):
            table = arrays["shares"]
            require(table.dtype == np.uint8 and table.shape == shape, "it does not match the lexicon's words")
            return cls(table)

    def save(self, path: Path) -> None:
        save_arrays(path, {"shares": self.table})

    def shares(self, rows: Array) -> Array:
        """Zeros where the row is -1."""
        shares = np.zeros((len(rows), self.table.shape[1]), np.float32)
        known = rows >= 0
        shares[known] = self.table[rows[known]] / np.float32(_FULL)
        return shares
