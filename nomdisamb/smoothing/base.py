"""The interface that every smoother has."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Self

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.lexicon import Lexicon


class Smoother(ABC):
    """Recreates the frequencies of pairs that the corpus has seldom or never. Give a `name` and write `frequencies`.

    As in scikit-learn, its settings are the arguments of `__init__` that it keeps under their own names. Work that
    depends only on the counts belongs in `counts_.shared`, where copies and later fits find it.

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
        return self

    @abstractmethod
    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        """One frequency, finite and not negative, for each pair of lemmas, whatever else is asked with it."""

    def frequencies_in(
        self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]
    ) -> list[Array]:
        """`frequencies` for each of the relations."""
        return [self.frequencies(predicates, relation, arguments) for relation in relations]

    def contributions(self, predicate: str, relation: str, argument: str) -> list[tuple[str, float]]:
        """The classes or words behind one frequency, largest first, each with its share: a fraction of 1."""
        return []

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings. With `deep`, also those of a setting that has its own, as `outer__inner`."""
        settings = {
            name: getattr(self, name) for name in inspect.signature(type(self)).parameters if hasattr(self, name)
        }
        for name, value in list(settings.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                settings |= {f"{name}__{inner}": setting for inner, setting in value.get_params().items()}
        return settings

    def set_params(self, **settings: Any) -> Self:
        """Change settings, named as `get_params` names them. Call `fit` afterwards."""
        for key in sorted(settings):  # "outer" comes before "outer__inner"
            if key not in (known := self.get_params()):
                raise InputError(f"{type(self).__name__} has no setting {key!r}: it has {', '.join(known) or 'none'}")
            name, _, inner = key.partition("__")
            if inner:
                getattr(self, name).set_params(**{inner: settings[key]})
            else:
                setattr(self, name, settings[key])
        return self

    def __sklearn_clone__(self) -> Self:
        """A copy without the counts. Copying keeps what `__init__` does not know of, such as a changed `name`."""
        clone = deepcopy(self)
        for name in ("counts_", "lexicon_"):
            vars(clone).pop(name, None)
        return clone

    def _ids(self, predicates: Sequence[str], arguments: Sequence[str]) -> tuple[Array, Array]:
        if not hasattr(self, "counts_"):
            raise InputError(f"the smoother {self.name!r} has no counts: call its fit(counts) first")
        if isinstance(predicates, str) or isinstance(arguments, str) or len(predicates) != len(arguments):
            raise InputError("predicates and arguments must be two lists of words, of the same length")
        return self.counts_.ids(predicates), self.counts_.ids(arguments)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        if type(state.get("lexicon_")) is Lexicon:
            state["lexicon_"] = Lexicon(state["lexicon_"].folder)
        return state

    def __repr__(self) -> str:
        settings = self.get_params(deep=False) | ({"name": self.name} if "name" in vars(self) else {})
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in settings.items())})"


class JointSmoother(Smoother):
    """A smoother that saves work by recreating several relations at once."""

    @abstractmethod
    def _recreate(
        self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]
    ) -> list[Array]: ...

    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        return self._recreate(predicates, [relation], arguments)[0]

    def frequencies_in(
        self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]
    ) -> list[Array]:
        if type(self).frequencies is not JointSmoother.frequencies:  # a subclass has its own
            return super().frequencies_in(predicates, relations, arguments)
        return self._recreate(predicates, relations, arguments)


def checked_frequencies(frequencies: Any, pairs: int, name: str) -> Array:
    """A smoother may be the user's own code."""
    found = np.asarray(frequencies, float)
    if found.shape != (pairs,) or not (np.isfinite(found).all() and (found >= 0).all()):
        raise InputError(f"the smoother {name!r} must give each pair one finite frequency that is not negative")
    return found


def shares(names: Sequence[str], parts: Array) -> list[tuple[str, float]]:
    total = np.sum(parts, dtype=float)
    found = [(name, float(part / total)) for name, part in zip(names, parts, strict=True) if part > 0]
    return sorted(found, key=lambda item: (-item[1], item[0]))
