"""The interface that every smoother has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Self, TypeVar, cast

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.lexicon import Lexicon

_Value = TypeVar("_Value")


class Smoother(ABC):
    """Recreates the frequencies of pairs that the corpus has seldom or never. Give a `name` and write `frequencies`.

    >>> class AddOne(Smoother):
    ...     name = "add-one"
    ...
    ...     def frequencies(self, predicates, relation, arguments):
    ...         return self.counts_.frequencies(predicates, relation, arguments) + 1.0
    >>> smoother = AddOne().fit(Counts.from_tuples([("love", "object", "car", 3)]))
    >>> smoother.frequencies(["love", "love"], "object", ["car", "tax"]).tolist()
    [4.0, 1.0]
    """

    name: str
    counts_: Counts
    lexicon_: Lexicon

    def fit(self, counts: Counts, lexicon: Lexicon | None = None) -> Self:
        """Keep the counts and the lexicon (by default the shipped one) as `counts_` and `lexicon_`."""
        self.counts_ = counts
        self.lexicon_ = Lexicon.shipped() if lexicon is None else lexicon
        vars(self).pop("_smoother_cache", None)
        return self

    @abstractmethod
    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        """One frequency, finite and not negative, for each pair of lemmas, whatever else is asked with it."""

    def contributions(self, predicate: str, relation: str, argument: str) -> list[tuple[str, float]]:
        """The classes or words behind one frequency, largest first, each with its share: a fraction of 1."""
        return []

    def _cached(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        cache = vars(self).setdefault("_smoother_cache", {})
        if key not in cache:
            cache[key] = compute()
        return cast(_Value, cache[key])

    def _ids(self, predicates: Sequence[str], arguments: Sequence[str]) -> tuple[Array, Array]:
        if not hasattr(self, "counts_"):
            raise InputError(f"the smoother {self.name!r} has no counts: call its fit(counts) first")
        if isinstance(predicates, str) or isinstance(arguments, str) or len(predicates) != len(arguments):
            raise InputError("predicates and arguments must be two lists of words, of the same length")
        return self.counts_.ids(predicates), self.counts_.ids(arguments)

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_smoother_cache"}
        if type(state.get("lexicon_")) is Lexicon:
            state["lexicon_"] = Lexicon(state["lexicon_"].folder)
        return state

    def __repr__(self) -> str:
        settings = [f"{name}={value!r}" for name, value in vars(self).items() if "_" not in (name[0], name[-1])]
        return f"{type(self).__name__}({', '.join(settings)})"


def shares(names: Sequence[str], parts: Array) -> list[tuple[str, float]]:
    total = np.sum(parts, dtype=float)
    found = [(name, float(part / total)) for name, part in zip(names, parts, strict=True) if part > 0]
    return sorted(found, key=lambda item: (-item[1], item[0]))
