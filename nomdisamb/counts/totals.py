"""How often each word was seen in each of some relations, with any other word."""

from collections.abc import Mapping, Sequence

import numpy as np

from nomdisamb.counts.table import Table
from nomdisamb.io.arrays import Array, narrowed
from nomdisamb.io.derived import let_go


def total_arrays(relations: Sequence[Sequence[Table]], size: int) -> dict[str, Array]:
    """Each relation is given as the tables that add up to it.

    Words with no total share a row of zeros. So does the id -1, which finds the last of the row numbers.
    """
    arrays = {}
    for side in ("predicates", "arguments"):
        totals = np.zeros((len(relations), size + 1), np.int64)
        for row, tables in zip(totals, relations, strict=True):
            for table in tables:
                np.add.at(row, getattr(table, side), table.counts.astype(np.int64))
        seen = totals.any(axis=0)
        arrays[f"{side}_rows"] = narrowed(np.cumsum(seen) * seen)
        arrays[side] = narrowed(totals.T[np.append(size, np.flatnonzero(seen))])
    return arrays | {"overall": totals.sum(axis=1)}


class Totals:
    """Each result has a row for each id and a column for each relation. The id -1 gets zeros.

    `overall` has each relation's grand total.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays, self.overall = arrays, arrays["overall"]

    def _of(self, side: str, ids: Array) -> Array:
        found = self._arrays[side].take(self._arrays[f"{side}_rows"][ids], axis=0).astype(np.int64)
        let_go(self._arrays[side], len(ids))
        return found

    def as_predicate(self, ids: Array) -> Array:
        return self._of("predicates", ids)

    def as_argument(self, ids: Array) -> Array:
        return self._of("arguments", ids)
