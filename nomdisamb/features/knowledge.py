"""The word knowledge that features are made from, and all that is worked out from it and kept."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from nomdisamb.counts.counts import Counts
from nomdisamb.features.prototypes import Prototypes
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.lazy import lazy_property
from nomdisamb.lexicon import Lexicon
from nomdisamb.nominals.reading import Reader

_Helper = TypeVar("_Helper")


@dataclass(eq=False, repr=False)
class Knowledge:
    lexicon: Lexicon
    counts: Counts
    encoder: WordVectors
    tuple_vectors: TupleVectors
    _helpers: dict[object, object] = field(default_factory=dict)

    @lazy_property
    def reader(self) -> Reader:
        return Reader(self.lexicon, self.counts)

    def prototypes(self, relation: str) -> Prototypes:
        return Prototypes(self.counts, relation, self.tuple_vectors.nouns)

    def helper(self, kind: Callable[[Lexicon, Counts], _Helper]) -> _Helper:
        """The one instance of a class that remembers what it has worked out from the lexicon and the counts."""
        if kind not in self._helpers:
            self._helpers.setdefault(kind, kind(self.lexicon, self.counts))
        return cast(_Helper, self._helpers[kind])
