"""The kinds of method."""

from collections.abc import Sequence

from nomdisamb.errors import InputError
from nomdisamb.methods.base import Method
from nomdisamb.methods.learned import LearnedMethod
from nomdisamb.methods.ratio import RatioMethod
from nomdisamb.methods.ripper import RipperMethod

METHOD_KINDS: list[type[Method]] = [LearnedMethod, RipperMethod, RatioMethod]


def method_kinds(smoothers: Sequence[str]) -> dict[str, type[Method]]:
    """By the name of each method that these smoothers allow."""
    return {name: kind for kind in METHOD_KINDS for name in kind.names(smoothers)}


def kind_of(method: object, smoothers: Sequence[str]) -> type[Method]:
    kinds = method_kinds(smoothers)
    if not isinstance(method, str) or method not in kinds:
        raise InputError(f"{method!r} is not a method: use one of {', '.join(kinds)}")
    return kinds[method]
