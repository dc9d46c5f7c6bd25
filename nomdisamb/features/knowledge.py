"""The word knowledge that features are made from, and all that is worked out from it and kept."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from nomdisamb.counts.counts import Counts
from nomdisamb.features.prototypes import Prototypes
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.lazy import lazy_property
from nomdisamb.lexicon import Lexicon
from nomdisamb.nominals.reading import Reader

_Value = TypeVar("_Value")


@dataclass(eq=False, repr=False)
class Knowledge:
    lexicon: Lexicon
    counts: Counts
    encoder: WordVectors
    tuple_vectors: TupleVectors
    _shared: dict[Hashable, object] = field(default_factory=dict)

    @lazy_property
    def reader(self) -> Reader:
        return Reader(self.lexicon, self.counts)

    def shared(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """What `compute` gives, worked out once for all who ask under the same key."""
        if key not in self._shared:
            self._shared.setdefault(key, compute())
        return cast(_Value, self._shared[key])

    def prototypes(self, relation: str) -> Prototypes:
        return self.shared((Prototypes, relation), lambda: Prototypes(self.counts, relation, self.tuple_vectors.nouns))

    def helper(self, kind: Callable[[Lexicon, Counts], _Value]) -> _Value:
        """The one instance of a class that remembers what it has worked out from the lexicon and the counts."""
        return self.shared(kind, lambda: kind(self.lexicon, self.counts))
