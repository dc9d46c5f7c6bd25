"""A list of words kept as arrays, with a hash table that finds a word's number in place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Self, overload
from zlib import crc32

import numpy as np

from nomdisamb.io.arrays import Array, narrowed

_REMEMBERED_WORDS = 50_000
_PARTS = ("text", "word_starts", "by_bucket", "bucket_starts")


def index_arrays(packed: Array) -> dict[str, Array]:
    """What a `WordIndex` is made of, from what `pack_strings` gives."""
    content = packed.tobytes()
    content.decode()  # refuses a damaged file now, and not when a word is read
    return _index_arrays(content.split(b"\n")[:-1])


def _index_arrays(encoded: list[bytes]) -> dict[str, Array]:
    buckets = np.fromiter(map(crc32, encoded), np.int64, len(encoded)) % (len(encoded) + 1)
    return {
        "text": np.frombuffer(b"".join(encoded), np.uint8),
        "word_starts": narrowed(np.append(0, np.fromiter(map(len, encoded), np.int64, len(encoded)).cumsum())),
        "by_bucket": narrowed(buckets.argsort()),
        "bucket_starts": narrowed(np.bincount(buckets + 1, minlength=len(encoded) + 2).cumsum()),
    }


class _Numbers(dict[str, int]):
    """The numbers of the words that were asked for lately. Any other is searched for, and is -1 if it is not there."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._views = [arrays[part].data for part in _PARTS]

    def __missing__(self, word: str) -> int:
        text, word_starts, by_bucket, bucket_starts = self._views
        encoded = str(word).encode("utf-8", "surrogatepass")
        bucket = crc32(encoded) % len(word_starts)
        for number in by_bucket[bucket_starts[bucket] : bucket_starts[bucket + 1]]:
            if text[word_starts[number] : word_starts[number + 1]] == encoded:
                break
        else:
            number = -1
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        self[word] = number
        return number


class WordIndex(Sequence[str]):
    """`number(word)` is the word's place in the list, or -1.

    >>> index = WordIndex.of(["car", "café"])
    >>> index.numbers(["café", "boat"]).tolist(), index[0]
    ([1, -1], 'car')
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = {part: arrays[part] for part in _PARTS}
        self.number = _Numbers(arrays).__getitem__

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        if isinstance(words, cls):
            return words
        return cls(_index_arrays([word.encode("utf-8", "surrogatepass") for word in words]))

    def numbers(self, words: Iterable[str]) -> Array:
        return np.fromiter(map(self.number, words), np.int64)

    def __len__(self) -> int:
        return len(self._arrays["by_bucket"])

    def __iter__(self) -> Iterator[str]:
        text, starts = self._arrays["text"].tobytes(), self._arrays["word_starts"].data
        return (text[start:end].decode("utf-8", "surrogatepass") for start, end in pairwise(starts))

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[each] for each in number]
        start, end = self._arrays["word_starts"][number : number + 2]
        return self._arrays["text"][start:end].tobytes().decode("utf-8", "surrogatepass")

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.number(word) >= 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordIndex | list) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return WordIndex, (self._arrays,)
