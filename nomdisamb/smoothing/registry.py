"""The smoothers that can be asked for by name."""

from collections.abc import Iterable
from copy import deepcopy

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError
from nomdisamb.lexicon import Lexicon
from nomdisamb.smoothing.backoff import BackoffSmoother
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.classes import RogetSmoother, WordNetSmoother
from nomdisamb.smoothing.distance import ConfusionSmoother, JensenShannonSmoother

_KINDS = (BackoffSmoother, WordNetSmoother, RogetSmoother, ConfusionSmoother, JensenShannonSmoother)
SMOOTHERS: dict[str, type[Smoother]] = {kind.name: kind for kind in _KINDS}
# These name the methods and columns that stand beside the smoothers.
_RESERVED = ("raw", "learned", "ripper")


def _new(smoother: object) -> Smoother:
    if isinstance(smoother, str) and smoother in SMOOTHERS:
        return SMOOTHERS[smoother]()
    if not isinstance(smoother, Smoother):
        raise InputError(f"{smoother!r} is not a smoother: use {', '.join(SMOOTHERS)}, or an instance of Smoother")
    name = getattr(smoother, "name", None)
    if not isinstance(name, str) or not name or name in _RESERVED:
        raise InputError(f"{type(smoother).__name__} needs a `name` of its own: any text but {', '.join(_RESERVED)}")
    return deepcopy(smoother)


def unfitted_smoothers(smoothers: str | Smoother | Iterable[str | Smoother]) -> list[Smoother]:
    listed = smoothers if isinstance(smoothers, Iterable) and not isinstance(smoothers, str) else [smoothers]
    made = [_new(smoother) for smoother in listed]
    columns = [smoother.name.replace("-", "_") for smoother in made]
    for smoother, column in zip(made, columns, strict=True):
        if columns.count(column) > 1:
            raise InputError(f"two smoothers are named {smoother.name!r}: leave one out, or set its `name`")
    return made


def fit_smoothers(
    smoothers: str | Smoother | Iterable[str | Smoother], counts: Counts, lexicon: Lexicon | None = None
) -> list[Smoother]:
    """Fitted smoothers, in the order given. Instances are copied, so the caller's own stay as they were.

    >>> fit_smoothers(["roget", ConfusionSmoother(neighbours=50)], Counts.from_tuples([]))
    [RogetSmoother(), ConfusionSmoother(neighbours=50)]
    """
    made = unfitted_smoothers(smoothers)
    for smoother in made:
        smoother.fit(counts, Lexicon.shipped() if lexicon is None else lexicon)
    return made
