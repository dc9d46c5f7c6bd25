"""The folder that counts are kept in. A relation's file is read when it is first needed."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from threading import Lock
from typing import Any

from nomdisamb.counts.relations import TUPLE_RELATIONS, USAGES
from nomdisamb.counts.table import Table, from_planes, to_planes
from nomdisamb.io.arrays import (
    Array,
    load_arrays,
    load_header,
    pack_strings,
    reading,
    require,
    save_arrays,
    save_json,
    unpack_strings,
)
from nomdisamb.io.atomic import atomic_folder, check_replaceable

FORMAT_VERSION = 1
HEADER = "counts.json"
_WORDS = "words.npz"
CONTENTS = frozenset({HEADER, _WORDS, *(f"{relation}.npz" for relation in TUPLE_RELATIONS)})


class StoredTables(Mapping[str, Table]):
    def __init__(self, folder: Path, sizes: dict[str, list[int]], vocabulary_size: int) -> None:
        self._folder, self._sizes, self._vocabulary_size = folder, sizes, vocabulary_size
        self._loaded: dict[str, Table] = {}
        self._locks = {relation: Lock() for relation in sizes}

    def __getitem__(self, relation: str) -> Table:
        with self._locks[relation]:
            if relation not in self._loaded:
                self._loaded[relation] = self._read(relation)
        return self._loaded[relation]

    def _read(self, relation: str) -> Table:
        path = self._folder / f"{relation}.npz"
        with reading(path):
            table = Table.from_arrays(load_arrays(path), self._vocabulary_size)
            require([len(table.keys), table.counts.sum()] == self._sizes[relation], f"it does not match {HEADER}")
        return table

    def __contains__(self, relation: object) -> bool:
        return relation in self._sizes

    def __iter__(self) -> Iterator[str]:
        return iter(self._sizes)

    def __len__(self) -> int:
        return len(self._sizes)


def word_arrays(words: list[str], usage: Array) -> dict[str, Array]:
    return {"words": pack_strings(words), "usage": to_planes(usage.ravel())}


def words_of(arrays: Mapping[str, Array]) -> tuple[list[str], Array]:
    words, usage = unpack_strings(arrays["words"]), from_planes(arrays["usage"])
    require(usage.min(initial=0) >= 0, "a count is negative")
    return words, usage.reshape(len(USAGES), len(words))


def check_destination(folder: Path) -> None:
    check_replaceable(folder, HEADER, CONTENTS)


def _read_whole(folder: Path) -> None:
    tables = read(folder)[2]
    for relation in tables:
        tables._read(relation)


def write(folder: Path, words: list[str], usage: Array, tables: Mapping[str, Table], about: dict[str, Any]) -> None:
    with atomic_folder(folder, HEADER, CONTENTS, _read_whole) as scratch:
        save_arrays(scratch / _WORDS, word_arrays(words, usage))
        for relation, table in tables.items():
            save_arrays(scratch / f"{relation}.npz", table.to_arrays())
        sizes = {relation: [len(table.keys), int(table.counts.sum())] for relation, table in tables.items()}
        save_json(scratch / HEADER, {"format_version": FORMAT_VERSION, **about, "words": len(words), "tables": sizes})


def read(folder: Path) -> tuple[list[str], Array, StoredTables, int, list[dict[str, Any]]]:
    header = load_header(folder, HEADER, "counts", FORMAT_VERSION)
    with reading(folder / HEADER):
        sizes, size, tokens, sources = dict(header["tables"]), header["words"], header["tokens"], header["sources"]
        require(set(sizes) <= set(TUPLE_RELATIONS), "it names an unknown relation")
        require(type(tokens) is int and all(type(source) is dict for source in sources), "its sources are malformed")
    with reading(folder / _WORDS):
        words, usage = words_of(load_arrays(folder / _WORDS))
        require(len(words) == size, f"it does not match {HEADER}")
    return words, usage, StoredTables(folder, sizes, size), tokens, list(sources)
