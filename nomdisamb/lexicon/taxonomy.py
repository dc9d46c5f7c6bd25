"""Classes of nouns, for class-based smoothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array, load_arrays, pack_strings, reading, save_arrays, unpack_strings
from nomdisamb.lexicon.rows import find_rows, from_pattern, pattern_arrays, positions

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False, repr=False)
class Taxonomy:
    """Noun lemmas and their classes. `members` is a sparse 0/1 matrix, word by class; every word has a class.

    >>> taxonomy = Taxonomy.from_mapping({"dog": ["animal", "pet"], "wolf": ["animal"]})
    >>> taxonomy.rows(["wolf", "stone"]).tolist(), taxonomy.classes_of("dog")
    ([1, -1], ['animal', 'pet'])
    """

    words: Sequence[str]
    classes: Sequence[str]
    members: csr_array

    @classmethod
    def from_mapping(cls, classes_by_word: Mapping[str, Iterable[str]]) -> Self:
        """Words and classes are sorted, and a word without a class is left out."""
        from scipy.sparse import csr_array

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
        members = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(listed), len(column)))
        return cls(list(listed), list(column), members)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Read the .npz file that `save` wrote."""
        arrays = load_arrays(Path(path))
        with reading(Path(path)):
            words, classes = unpack_strings(arrays["words"]), unpack_strings(arrays["classes"])
            members = from_pattern(arrays, np.ones(arrays["columns"].size, np.float32), (len(words), len(classes)))
            if not arrays["lengths"].all():
                raise ValueError("a word has no class")
            return cls(words, classes, members)

    def save(self, path: Path | str) -> None:
        names = {"words": pack_strings(self.words), "classes": pack_strings(self.classes)}
        save_arrays(Path(path), names | pattern_arrays(self.members))

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    def rows(self, words: Iterable[str]) -> Array:
        """Each word's row in `members`, or -1."""
        return find_rows(self._index, words)

    def classes_of(self, word: str) -> list[str]:
        row = self._index.get(word)
        if row is None:
            return []
        start, end = self.members.indptr[row : row + 2]
        return [self.classes[column] for column in self.members.indices[start:end]]

    def __repr__(self) -> str:
        return f"<Taxonomy of {len(self.words):,} words in {len(self.classes):,} classes>"
