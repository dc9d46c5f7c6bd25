"""A column of words that knows its distinct members, so that work on a word is done once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import overload

import numpy as np

from nomdisamb.io.arrays import Array


class Words(Sequence[str]):
    def __init__(self, distinct: list[str], places: Array) -> None:
        self.distinct, self.places = distinct, places
        self._found: dict[Callable[[list[str]], Array], Array] = {}

    @classmethod
    def of(cls, words: Iterable[str]) -> "Words":
        if isinstance(words, Words):
            return words
        listed = [words] if isinstance(words, str) else list(words)
        numbers = {word: number for number, word in enumerate(dict.fromkeys(listed))}
        return cls(list(numbers), np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed)))

    def take(self, rows: Array | slice) -> "Words":
        used, places = np.unique(self.places[rows], return_inverse=True)
        return Words([self.distinct[number] for number in used.tolist()], places)

    def repeated(self, rows: Array) -> "Words":
        """Like `take`, for rows that use most of the words: what was looked up for them is shared."""
        column = Words(self.distinct, self.places[rows])
        column._found = self._found
        return column

    def looked_up(self, find: Callable[[list[str]], Array]) -> Array:
        """`spread` for a method that always gives the same result, and so is called once."""
        if find not in self._found:
            self._found[find] = find(self.distinct)
        rows: Array = self._found[find][self.places]
        return rows

    def spread(self, compute: Callable[[list[str]], Array]) -> Array:
        """One row of `compute`'s result for each word of the column."""
        rows: Array = compute(self.distinct)[self.places]
        return rows

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[str]:
        return map(self.distinct.__getitem__, self.places.tolist())

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "Words": ...
    def __getitem__(self, index: int | slice) -> "str | Words":
        return self.take(index) if isinstance(index, slice) else self.distinct[int(self.places[index])]
