"""A list of words kept as arrays, with a hash table that finds a word's number in place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Self, overload
from zlib import crc32

import numpy as np

from nomdisamb.io.arrays import Array, cells_of, narrowed

_REMEMBERED_WORDS = 20_000
# Up to this many words are found sooner one by one than by calls on arrays.
_FEW_WORDS = 100
_PARTS = ("text", "word_starts", "by_bucket", "bucket_starts")


def index_arrays(packed: Array) -> dict[str, Array]:
    """What a `WordIndex` is made of, from what `pack_strings` gives."""
    content = packed.tobytes()
    content.decode()  # refuses a damaged file now, and not when a word is read
    return _index_arrays(content.split(b"\n")[:-1])


def _encoded(words: Iterable[str]) -> list[bytes]:
    return [str(word).encode("utf-8", "surrogatepass") for word in words]


def _laid_out(encoded: list[bytes], buckets: int) -> tuple[Array, Array, Array]:
    """The words' bytes end to end, where each word starts, and each word's bucket."""
    starts = np.append(0, np.fromiter(map(len, encoded), np.int64, len(encoded)).cumsum())
    hashes = np.fromiter(map(crc32, encoded), np.int64, len(encoded))
    return np.frombuffer(b"".join(encoded), np.uint8), starts, hashes % buckets


def _index_arrays(encoded: list[bytes]) -> dict[str, Array]:
    text, starts, buckets = _laid_out(encoded, len(encoded) + 1)
    return {
        "text": text,
        "word_starts": narrowed(starts),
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
        return words if isinstance(words, cls) else cls(_index_arrays(_encoded(words)))

    def numbers(self, words: Iterable[str]) -> Array:
        listed = list(words)
        if len(listed) <= _FEW_WORDS:
            return np.fromiter(map(self.number, listed), np.int64)
        text, word_starts, by_bucket, bucket_starts = self._arrays.values()
        asked, asked_starts, buckets = _laid_out(_encoded(listed), len(word_starts))
        # Each word is compared with those in its bucket: first by length, and then byte by byte.
        places, sizes = cells_of(bucket_starts, buckets)
        rows, candidates = np.arange(len(listed)).repeat(sizes), by_bucket[places]
        as_long = np.diff(asked_starts)[rows] == word_starts[1:][candidates] - word_starts[candidates]
        rows, candidates = rows[as_long], candidates[as_long]
        (ours, lengths), (theirs, _) = cells_of(word_starts, candidates), cells_of(asked_starts, rows)
        is_same = np.ones(len(rows), bool)
        is_same[np.arange(len(rows)).repeat(lengths)[text[ours] != asked[theirs]]] = False
        found = np.full(len(listed), -1, np.int64)
        found[rows[is_same]] = candidates[is_same]
        return found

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
