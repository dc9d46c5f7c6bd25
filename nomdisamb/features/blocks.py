"""Columns of numbers for a network, laid out so that what depends on one word alone is worked out once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nomdisamb.io.arrays import Array
from nomdisamb.nominals.reading import Readings


class FeatureBlock(NamedTuple):
    """One source's columns, with a row for each argument, for each distinct modifier, and for each distinct head.

    If `rows` is given, in rising order, `pairs` is one matrix for those rows alone, and the others have zeros.
    """

    pairs: Sequence[Array] = ()
    modifiers: Sequence[Array] = ()
    heads: Sequence[Array] = ()
    rows: Array | None = None

    @classmethod
    def for_rows(cls, rows: Sequence[int], columns: Sequence[Array]) -> "FeatureBlock":
        return cls([side_by_side(len(rows), columns)], rows=np.array(rows, np.intp))

    def take(self, rows: Array, modifiers: Array, heads: Array) -> "FeatureBlock":
        """For a block that has every row."""
        return FeatureBlock(
            [part[rows] for part in self.pairs],
            [part[modifiers] for part in self.modifiers],
            [part[heads] for part in self.heads],
        )


def side_by_side(size: int, columns: Sequence[Array]) -> Array:
    parts = [part[:, None] if part.ndim == 1 else part for part in columns]
    return np.concatenate(parts, axis=1, dtype=np.float32) if parts else np.zeros((size, 0), np.float32)


class Features(NamedTuple):
    """A network's inputs are `pairs`, each of `sparse` (its rows and their values), `modifiers`, and `heads`.

    `sources` names the source of each input.
    """

    pairs: Array
    sparse: list[tuple[Array, Array]]
    modifiers: Array
    heads: Array
    modifier_rows: Array
    head_rows: Array
    sources: list[str]

    @classmethod
    def of_blocks(cls, readings: Readings, blocks: dict[str, FeatureBlock]) -> "Features":
        sources: list[str] = []

        def join(size: int, named: list[tuple[str, Array]]) -> Array:
            for name, part in named:
                sources.extend([name] * (part.shape[1] if part.ndim > 1 else 1))
            return side_by_side(size, [part for _, part in named])

        items = blocks.items()
        pairs = join(len(readings), [(name, part) for name, one in items if one.rows is None for part in one.pairs])
        sparse = [(one.rows, one.pairs[0]) for one in blocks.values() if one.rows is not None]
        for name, one in items:
            if one.rows is not None:
                sources += [name] * one.pairs[0].shape[1]
        modifiers = join(len(readings.modifiers), [(name, part) for name, one in items for part in one.modifiers])
        heads = join(len(readings.heads), [(name, part) for name, one in items for part in one.heads])
        return cls(pairs, sparse, modifiers, heads, readings.modifier_rows, readings.head_rows, sources)

    @classmethod
    def of_matrix(cls, matrix: Array, sources: list[str]) -> "Features":
        nothing, rows = np.zeros((1, 0), np.float32), np.zeros(len(matrix), np.intp)
        return cls(matrix.astype(np.float32), [], nothing, nothing, rows, rows, sources)

    def matrix(self) -> Array:
        spread = [np.zeros((len(self.pairs), values.shape[1]), np.float32) for _, values in self.sparse]
        for whole, (rows, values) in zip(spread, self.sparse, strict=True):
            whole[rows] = values
        return np.hstack([self.pairs, *spread, self.modifiers[self.modifier_rows], self.heads[self.head_rows]])


def flags(rows: Sequence[Sequence[str]], names: dict[str, int]) -> Array:
    """A column for each of `names`, with 1 in the rows that list it. Any other name is passed over."""
    matrix = np.zeros((len(rows), len(names)), np.float32)
    width = len(names)
    matrix.put([row * width + names[name] for row, own in enumerate(rows) for name in own if name in names], 1)
    return matrix


def numbered(*names: str) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}
