"""The interface of every way to decide a relation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array, load_json, reading, save_json
from nomdisamb.io.callbacks import Progress
from nomdisamb.labels import OBJECT, OUTCOMES, SUBJECT
from nomdisamb.smoothing.registry import SMOOTHERS


class Lesson(NamedTuple):
    """What a method learns from: a label and a weight for each row of the evidence."""

    evidence: Evidence
    labels: Array
    weights: Array

    def take(self, rows: Array) -> "Lesson":
        return Lesson(self.evidence.take(rows), self.labels[rows], self.weights[rows])

    def two_way(self, method: str) -> "Lesson":
        """The subject and object rows that have any weight."""
        kept = np.isin(self.labels, (SUBJECT, OBJECT)) & (self.weights > 0)
        if not kept.any():
            raise InputError(f"the method {method!r} tells subject from object: the labels need both")
        return self if kept.all() else self.take(np.flatnonzero(kept))


@dataclass(frozen=True)
class Settings:
    """The classifier's parameters. Each method reads those that concern it."""

    smoothers: tuple[str, ...] = tuple(SMOOTHERS)
    context: bool = True
    window: Any = (0, 2, "lemma")
    j: float | None = None
    k: float | None = None
    replace: str = "both"
    suffix_rule: bool = True
    seed: int = 0
    progress: Progress | None = None


class Grounds(NamedTuple):
    """What decided one row: the sources and the context read, how far each source pulled, or the rule that applied."""

    sources: Sequence[str] = ()
    context: Sequence[str] | None = None
    pulls: Mapping[str, float] = {}
    rule: str = ""


class Method(ABC):
    """Give a `name` and a `FILE`, and write `fit` and `probabilities`.

    A method that is a dataclass of plain values needs no `save` or `load` of its own.
    """

    name: ClassVar[str]
    FILE: ClassVar[str]
    # Changes to the settings that `evaluate` also tries, by the ending that each gives to the method's name.
    VARIANTS: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    @classmethod
    def names(cls, smoothers: Sequence[str]) -> Sequence[str]:
        """The names that users ask for this kind of method by."""
        return (cls.name,)

    @classmethod
    @abstractmethod
    def fit(cls, name: str, lesson: Lesson, settings: Settings) -> Self: ...

    @abstractmethod
    def probabilities(self, evidence: Evidence) -> Array:
        """A column for each of `OUTCOMES`."""

    @property
    def outcomes(self) -> Sequence[str]:
        """The answers that it can give. The network supplies the probability of any other."""
        return SUBJECT, OBJECT

    def grounds(self, evidence: Evidence) -> Grounds:
        """For `explain`, which gives evidence of one row."""
        return Grounds()

    def notes(self, evidence: Evidence) -> Iterable[tuple[int, str]]:
        """What a user should be told about some rows."""
        return ()

    def covers(self, evidence: Evidence) -> Array:
        """The rows that it decides from its own evidence, and not by a default."""
        return np.ones(len(evidence), bool)

    @property
    def tuning(self) -> str:
        """The values that `fit` chose, in a few characters, for `evaluate`."""
        return ""

    def fitted_attributes(self) -> dict[str, Any]:
        """What a fitted scikit-learn classifier shows of it."""
        return {}

    def facts(self) -> dict[str, Any]:
        """What `info` lists of it."""
        return {}

    @classmethod
    def load(cls, path: Path) -> dict[str, Self]:
        with reading(path):
            return {name: cls(**fields) for name, fields in load_json(path).items()}

    @classmethod
    def save(cls, methods: Mapping[str, Self], path: Path) -> None:
        """All of a model's methods of this kind, by name."""
        save_json(path, {name: vars(method) for name, method in methods.items()})


def subject_or_object(object_share: Array) -> Array:
    """`Method.probabilities` for a method that knows only these two."""
    found = np.zeros((len(object_share), len(OUTCOMES)))
    found[:, OUTCOMES.index(SUBJECT)], found[:, OUTCOMES.index(OBJECT)] = 1 - object_share, object_share
    return found
