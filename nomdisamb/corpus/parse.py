"""Dependency parses as parallel lists, whatever produced them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO

import numpy as np

_TEXT_COLUMNS = ("words", "tags", "deps", "lemmas")


@dataclass
class Parse:
    """Any number of sentences, one entry a token in every list.

    `tags` are Penn Treebank tags. `deps` are spaCy's labels or Universal Dependencies.
    `heads` index these lists, and a root is its own head. A lemma is empty where the source gave none.
    """

    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    deps: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    space_after: list[bool] = field(default_factory=list)
    starts_sentence: list[bool] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.words)

    def extend(self, other: "Parse") -> None:
        shift = len(self)
        for column in (*_TEXT_COLUMNS, "space_after", "starts_sentence"):
            getattr(self, column).extend(getattr(other, column))
        self.heads.extend(head + shift for head in other.heads)

    @classmethod
    def joined(cls, parses: Iterable["Parse"]) -> "Parse":
        whole = cls()
        for parse in parses:
            whole.extend(parse)
        return whole

    def save(self, file: IO[bytes]) -> None:
        texts = [text for column in _TEXT_COLUMNS for text in getattr(self, column)]
        ids = {text: number for number, text in enumerate(dict.fromkeys(texts))}
        np.savez_compressed(
            file,
            strings=np.frombuffer("".join(ids).encode("utf-8", "surrogatepass"), np.uint8),
            lengths=np.array([len(text) for text in ids], np.int32),
            columns=np.fromiter(map(ids.get, texts), np.int32).reshape(len(_TEXT_COLUMNS), -1),
            head_offsets=(np.array(self.heads) - np.arange(len(self))).astype(np.int32),
            flags=np.array([self.space_after, self.starts_sentence], bool),
        )

    @classmethod
    def load(cls, file: IO[bytes]) -> "Parse":
        with np.load(file) as arrays:
            joined, ends = arrays["strings"].tobytes().decode("utf-8", "surrogatepass"), arrays["lengths"].cumsum()
            strings = np.array([joined[a:b] for a, b in zip([0, *ends], ends, strict=False)], object)
            words, tags, deps, lemmas = strings[arrays["columns"]].tolist()
            heads = (arrays["head_offsets"] + np.arange(len(words))).tolist()
            return cls(words, tags, deps, lemmas, heads, *arrays["flags"].tolist())


def text_of(parse: Parse, tokens: range) -> str:
    return "".join([parse.words[token] + " " * parse.space_after[token] for token in tokens])


def token_starts(parse: Parse, text: str) -> list[int] | None:
    """Where each token is in the text, whatever white space parts them; None if one is not there."""
    starts, end = [], 0
    for word in parse.words:
        start = text.find(word, end)
        if start < 0:
            return None
        starts.append(start)
        end = start + len(word)
    return starts
