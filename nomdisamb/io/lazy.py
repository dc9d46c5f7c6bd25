"""A property that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

_Value = TypeVar("_Value")


class lazy_property(Generic[_Value]):
    """`functools.cached_property` without the lock that it takes in Python 3.11, which a fork can leave held.

    Two threads may both work the value out. Both then get the one that was finished first.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            return cast(_Value, self)
        return cast(_Value, vars(instance).setdefault(self._compute.__name__, self._compute(instance)))
