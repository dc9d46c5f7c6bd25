"""Adds up counts that have different vocabularies, in memory that grows with the result alone."""

from collections.abc import Mapping, Sequence

import numpy as np

from nomdisamb.counts.relations import USAGES
from nomdisamb.counts.table import Table
from nomdisamb.io.arrays import Array

_MIN_PENDING = 1 << 20


class Tally:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._usage = np.zeros((len(USAGES), 0), np.int64)
        self._parts: dict[str, list[Table]] = {}

    def add(self, words: Sequence[str], usage: Array, tables: Mapping[str, Table]) -> None:
        ids = np.array([self._ids.setdefault(word, len(self._ids)) for word in words], np.int64)
        if len(self._ids) > self._usage.shape[1]:
            self._usage = np.pad(self._usage, ((0, 0), (0, len(self._ids))))
        self._usage[:, ids] += usage
        for relation, table in tables.items():
            parts = self._parts.setdefault(relation, [])
            parts.append(table.renumbered(ids))
            if sum(len(part.keys) for part in parts[1:]) > max(_MIN_PENDING, len(parts[0].keys)):
                parts[:] = [Table.sum(parts)]

    def result(self) -> tuple[list[str], Array, dict[str, Table]]:
        """The words are numbered from the commonest down, whatever order the parts came in."""
        words, size = list(self._ids), len(self._ids)
        tables = {relation: Table.sum(parts) for relation, parts in sorted(self._parts.items())}
        weights = self._usage[:, :size].sum(axis=0)
        for table in tables.values():
            np.add.at(weights, table.predicates, table.counts)
            np.add.at(weights, table.arguments, table.counts)
        alphabetical = np.array(sorted(range(size), key=words.__getitem__), np.int64)
        order = alphabetical[np.argsort(-weights[alphabetical], kind="stable")]
        new_ids = np.argsort(order)
        order = order[: np.count_nonzero(weights)]
        tables = {name: Table.sum([table.renumbered(new_ids)]) for name, table in tables.items() if len(table.keys)}
        return [words[number] for number in order.tolist()], self._usage[:, order], tables
