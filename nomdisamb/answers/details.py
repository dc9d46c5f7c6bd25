"""What `--details` adds to an answer. Programs unpack the released tuples, so these are attributes and not fields."""

from typing import Any, NamedTuple, Self


class Details(NamedTuple):
    construction: str | None = None
    preposition: str | None = None
    verbal: float | None = None
    modifier_lemma: str | None = None
    head_lemma: str | None = None
    suffix: str | None = None
    kind: str | None = None


class Detailed:
    """Gives a named tuple each of `Details` as an attribute."""

    details = Details()

    def __getattr__(self, name: str) -> Any:
        if name not in Details._fields:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.details, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Details._fields]

    def with_details(self, details: Details) -> Self:
        self.details = details
        return self

    def _replace(self, **changes: Any) -> Self:
        replaced: Self = super()._replace(**changes)  # type: ignore[misc]
        return replaced.with_details(self.details)
