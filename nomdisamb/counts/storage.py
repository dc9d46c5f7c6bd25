"""The folder that counts are kept in. A relation's file is read when it is first needed."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from nomdisamb.counts.relations import TUPLE_RELATIONS, USAGES
from nomdisamb.counts.table import Table, from_planes, to_planes
from nomdisamb.io.arrays import (
    Array,
    load_header,
    narrowed,
    pack_strings,
    reading,
    require,
    save_arrays,
    save_json,
    unpack_strings,
)
from nomdisamb.io.atomic import atomic_folder, check_replaceable
from nomdisamb.io.derived import Unpacked, unpacked
from nomdisamb.io.word_index import WordIndex, index_arrays

FORMAT_VERSION = 1
HEADER = "counts.json"
_WORDS = "words.npz"
CONTENTS = frozenset({HEADER, _WORDS, *(f"{relation}.npz" for relation in TUPLE_RELATIONS)})


def _unpack_table(arrays: Mapping[str, Array], vocabulary_size: int, sizes: list[int]) -> dict[str, Array]:
    table = Table.from_arrays(arrays, vocabulary_size)
    require([len(table.keys), table.counts.sum()] == sizes, f"it does not match {HEADER}")
    return {"keys": table.keys, "counts": narrowed(table.counts)}


def _unpack_words(arrays: Mapping[str, Array], size: int) -> dict[str, Array]:
    index = index_arrays(arrays["words"])
    require(len(WordIndex(index)) == size, f"it does not match {HEADER}")
    return {"usage": _usage_of(arrays, size), **index}


class StoredTables(Mapping[str, Table]):
    """Their counts are in the narrowest type that holds them."""

    def __init__(self, folder: Path, sizes: dict[str, list[int]], words: Unpacked) -> None:
        self._folder, self._sizes, self._words = folder, sizes, words
        self._loaded: dict[str, tuple[Table, str]] = {}

    def _load(self, relation: str) -> tuple[Table, str]:
        if relation not in self._loaded:
            settings = self._words.arrays["usage"].shape[1], self._sizes[relation]
            arrays, fingerprint = unpacked(self._folder / f"{relation}.npz", _unpack_table, *settings)
            self._loaded.setdefault(relation, (Table(**arrays), fingerprint))
        return self._loaded[relation]

    def fingerprint(self, relations: Sequence[str]) -> str:
        tables = (f"{relation} {self._load(relation)[1] if relation in self else ''}" for relation in relations)
        return " ".join([self._words.fingerprint, *tables])

    def __getitem__(self, relation: str) -> Table:
        return self._load(relation)[0]

    def __contains__(self, relation: object) -> bool:
        return relation in self._sizes

    def __iter__(self) -> Iterator[str]:
        return iter(self._sizes)

    def __len__(self) -> int:
        return len(self._sizes)


def word_arrays(words: Sequence[str], usage: Array) -> dict[str, Array]:
    return {"words": pack_strings(words), "usage": to_planes(usage.ravel())}


def _usage_of(arrays: Mapping[str, Array], size: int) -> Array:
    usage = from_planes(arrays["usage"])
    require(usage.min(initial=0) >= 0, "a count is negative")
    return usage.reshape(len(USAGES), size)


def words_of(arrays: Mapping[str, Array]) -> tuple[list[str], Array]:
    words = unpack_strings(arrays["words"])
    return words, _usage_of(arrays, len(words))


def check_destination(folder: Path) -> None:
    check_replaceable(folder, HEADER, CONTENTS)


def _read_whole(folder: Path) -> None:
    tables = read(folder)[2]
    for relation in tables:
        tables[relation]


def write(folder: Path, words: Sequence[str], usage: Array, tables: Mapping[str, Table], about: dict[str, Any]) -> None:
    with atomic_folder(folder, HEADER, CONTENTS, _read_whole) as scratch:
        save_arrays(scratch / _WORDS, word_arrays(words, usage))
        for relation, table in tables.items():
            save_arrays(scratch / f"{relation}.npz", table.to_arrays())
        sizes = {relation: [len(table.keys), int(table.counts.sum())] for relation, table in tables.items()}
        save_json(scratch / HEADER, {"format_version": FORMAT_VERSION, **about, "words": len(words), "tables": sizes})


def read(folder: Path) -> tuple[WordIndex, Array, StoredTables, int, list[dict[str, Any]]]:
    header = load_header(folder, HEADER, "counts", FORMAT_VERSION)
    with reading(folder / HEADER):
        sizes, size, tokens, sources = dict(header["tables"]), header["words"], header["tokens"], header["sources"]
        require(set(sizes) <= set(TUPLE_RELATIONS), "it names an unknown relation")
        require(type(tokens) is int and all(type(source) is dict for source in sources), "its sources are malformed")
    words = unpacked(folder / _WORDS, _unpack_words, size)
    return WordIndex(words.arrays), words.arrays["usage"], StoredTables(folder, sizes, words), tokens, list(sources)
