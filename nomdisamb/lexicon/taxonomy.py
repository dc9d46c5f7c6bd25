"""Classes of nouns, for class-based smoothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array, pack_strings, require, save_arrays, unpack_strings
from nomdisamb.io.derived import unpacked
from nomdisamb.io.lazy import lazy_property
from nomdisamb.io.word_index import WordIndex, index_arrays
from nomdisamb.lexicon.rows import positions

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Pattern(NamedTuple):
    """Where the ones of a sparse matrix are, under scipy's names. Importing scipy would slow every start."""

    indptr: Array
    indices: Array


def _unpack(arrays: Mapping[str, Array]) -> dict[str, Array]:
    index, classes = index_arrays(arrays["words"]), unpack_strings(arrays["classes"])
    words = WordIndex(index)
    lengths, columns = arrays["lengths"], arrays["columns"]
    require(lengths.dtype.kind == columns.dtype.kind == "u", "its positions are not whole numbers")
    require(
        lengths.shape == (len(words),) and lengths.max(initial=0) <= len(classes), "its rows do not match its words"
    )
    require(columns.shape == (lengths.sum(),), "its entries do not match its rows")
    require(not columns.size or columns.max() < len(classes), "an entry lies outside its columns")
    require(lengths.all(), "a word has no class")
    starts, columns = np.append(0, lengths.astype(int).cumsum()).astype(np.int32), columns.astype(np.int32)
    rises = np.diff(columns, prepend=-1) > 0
    rises[starts[:-1]] = True
    require(rises.all(), "its entries are repeated or out of order")
    return {"classes": arrays["classes"], "starts": starts, "columns": columns, **index}


def _unsigned(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))


class Taxonomy:
    """Noun lemmas and their classes. `members` is a sparse 0/1 matrix, word by class; every word has a class.

    >>> taxonomy = Taxonomy.from_mapping({"dog": ["animal", "pet"], "wolf": ["animal"]})
    >>> taxonomy.rows(["wolf", "stone"]).tolist(), taxonomy.classes_of("dog")
    ([1, -1], ['animal', 'pet'])
    """

    def __init__(
        self, words: Sequence[str], classes: Sequence[str], members: csr_array | Pattern, fingerprint: str | None = None
    ) -> None:
        self.words, self.classes, self.fingerprint = WordIndex.of(words), classes, fingerprint
        self.pattern = Pattern(members.indptr, members.indices)

    @classmethod
    def from_mapping(cls, classes_by_word: Mapping[str, Iterable[str]]) -> Self:
        """Words and classes are sorted, and a word without a class is left out."""
        for word, names in classes_by_word.items():
            if isinstance(names, str):
                raise InputError(f"the classes of {word!r} are one string: give a list, such as [{names!r}]")
        listed = {word: own for word in sorted(classes_by_word) if (own := sorted(set(classes_by_word[word])))}
        column = positions(sorted({name for own in listed.values() for name in own}))
        for name in (*listed, *column):
            if "\n" in name:
                raise InputError(f"{name!r} holds a line break: remove it from the taxonomy's words and classes")
        columns = np.array([column[name] for own in listed.values() for name in own], np.int32)
        starts = np.cumsum([0, *map(len, listed.values())], dtype=np.int32)
        return cls(list(listed), list(column), Pattern(starts, columns))

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Read the .npz file that `save` wrote."""
        arrays, fingerprint = unpacked(Path(path), _unpack)
        members = Pattern(arrays["starts"], arrays["columns"])
        return cls(WordIndex(arrays), unpack_strings(arrays["classes"]), members, fingerprint)

    def save(self, path: Path | str) -> None:
        names = {"words": pack_strings(self.words), "classes": pack_strings(self.classes)}
        starts, columns = self.pattern
        save_arrays(Path(path), names | {"lengths": _unsigned(np.diff(starts)), "columns": _unsigned(columns)})

    @lazy_property
    def members(self) -> csr_array:
        from scipy.sparse import csr_array

        starts, columns = self.pattern
        shape = len(self.words), len(self.classes)
        return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape, copy=True)

    def rows(self, words: Iterable[str]) -> Array:
        """Each word's row in `members`, or -1."""
        return self.words.numbers(words)

    def classes_of(self, word: str) -> list[str]:
        row, (starts, columns) = self.words.number(word), self.pattern
        return [self.classes[column] for column in columns[starts[row] : starts[row + 1]]] if row >= 0 else []

    def __repr__(self) -> str:
        return f"<Taxonomy of {len(self.words):,} words in {len(self.classes):,} classes>"
