"""A model: counts, lexicon and all that was learned, each part read when it is first needed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError, ModelError
from nomdisamb.features.evidence import Evidence
from nomdisamb.features.knowledge import Knowledge
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array, reading
from nomdisamb.io.folders import SHIPPED, locate
from nomdisamb.io.lazy import lazy_property
from nomdisamb.lexicon import Lexicon
from nomdisamb.methods.base import Method
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.methods.network import Network
from nomdisamb.methods.registry import METHOD_KINDS
from nomdisamb.model import storage
from nomdisamb.model.smoothers import settings_of, stored_smoother
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import fit_smoothers

ModelLike = str | os.PathLike[str]
_KNOWLEDGE_PARTS = ("lexicon", "counts", "encoder", "tuple_vectors")


class _Folder:
    """A stored model's parts, read once for all the models that are made from it."""

    def __init__(self, source: ModelLike) -> None:
        self.source, self.path = source, locate(source)
        self.header, self.checksum = storage.read_header(self.path), storage.checksum(self.path)
        self._parts: dict[str, Any] = {}

    def check(self, checksum: int) -> None:
        if checksum != self.checksum:
            raise ModelError(
                f"{self.path} has been trained again since this classifier was opened or pickled: "
                "load it afresh, and use save to keep a classifier"
            )

    def part(self, name: str) -> Any:
        if name not in self._parts:
            part = storage.PARTS[name]
            value = part.read(self.path / part.name)
            self.check(storage.checksum(self.path))
            self._parts.setdefault(name, value)
        return self._parts[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.source, self.checksum)


class Model:
    """It never changes: `replace` gives another model, with some parts that are not the folder's."""

    lexicon: Lexicon
    counts: Counts
    encoder: WordVectors
    tuple_vectors: TupleVectors
    gate: Network
    pair_hashes: Array

    def __init__(
        self, stored: _Folder, header: dict[str, Any], parts: dict[str, Any], smoothers: dict[str, Smoother]
    ) -> None:
        self.folder, self.header = stored.path, header
        self._stored, self._parts, self._given_smoothers = stored, parts, smoothers
        self._fitted_smoothers: dict[str, Smoother] = {}

    @staticmethod
    def load(folder: "ModelLike | Model" = SHIPPED) -> "Model":
        """The same object each time, until the folder is written again."""
        if isinstance(folder, Model):
            return folder
        if folder == SHIPPED:
            return _open(SHIPPED, None)
        header = locate(folder) / storage.HEADER
        status = header.stat() if header.is_file() else None
        return _open(header.parent, status and (status.st_ino, status.st_mtime_ns))

    def __getattr__(self, name: str) -> Any:
        if name not in storage.PARTS:
            raise AttributeError(name)
        return self._parts[name] if name in self._parts else self._stored.part(name)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.header is self._stored.header:
            return _unchanged, (self._stored,)
        return Model, (self._stored, self.header, self._parts, self._given_smoothers)

    def __deepcopy__(self, memo: object) -> "Model":
        return self

    def replace(
        self, header: Mapping[str, Any] | None = None, smoothers: Iterable[Smoother] = (), **parts: Any
    ) -> "Model":
        given = {smoother.name: smoother for smoother in smoothers}
        settings = {name: settings_of(smoother) for name, smoother in given.items()}
        changed = {**self.header, **(header or {}), "smoothers": self.header["smoothers"] | settings}
        model = Model(self._stored, changed, self._parts | parts, self._given_smoothers | given)
        if parts.keys().isdisjoint(_KNOWLEDGE_PARTS):
            model.knowledge = self.knowledge
        return model

    def with_counts(self, counts: Counts) -> "Model":
        return self.replace(counts=counts, tuple_vectors=TupleVectors.from_counts(counts, self.tuple_vectors))

    def with_methods(self, methods: Mapping[str, Method]) -> "Model":
        parts: dict[str, Any] = {}
        for name, method in methods.items():
            parts.setdefault(method.FILE, dict(self._methods_in(method.FILE)))[name] = method
        return self.replace(**parts)

    def _methods_in(self, file: str) -> dict[str, Method]:
        if file in self._parts:
            return cast(dict[str, Method], self._parts[file])
        return cast(dict[str, Method], self._stored.part(file)) if file in self._stored_files else {}

    @lazy_property
    def _stored_files(self) -> set[str]:
        return set(storage.stored_parts(self.folder))

    @property
    def methods(self) -> dict[str, Method]:
        return {name: method for kind in METHOD_KINDS for name, method in self._methods_in(kind.FILE).items()}

    @property
    def default_method(self) -> str:
        """The one that a classifier was saved with, or else the learned one."""
        if not (estimator := self.header.get("estimator")):
            return LEARNED
        with reading(self.folder / storage.HEADER):
            return str(estimator["settings"].get("method", LEARNED))

    def method(self, name: str | None = None) -> Method:
        name = self.default_method if name is None else name
        for kind in METHOD_KINDS:
            if isinstance(name, str) and name in (methods := self._methods_in(kind.FILE)):
                return methods[name]
        raise InputError(f"{name!r} is not a method: use one of {', '.join(self.methods)}")

    @property
    def learned(self) -> LearnedMethod:
        return cast(LearnedMethod, self.method(LEARNED))

    def smoother_setting(self, name: str) -> str | Smoother:
        """What an estimator would be given to get this model's smoother of that name."""
        if name in self._given_smoothers:
            return self._given_smoothers[name]
        return stored_smoother(name, self.header["smoothers"].get(name, {}), self.folder / storage.HEADER)

    def smoother(self, name: str) -> Smoother:
        if name not in self._fitted_smoothers:
            [self._fitted_smoothers[name]] = fit_smoothers([self.smoother_setting(name)], self.counts, self.lexicon)
        return self._fitted_smoothers[name]

    @lazy_property
    def knowledge(self) -> Knowledge:
        return Knowledge(*(getattr(self, part) for part in _KNOWLEDGE_PARTS))

    def evidence(self, nominals: Sequence[Nominal]) -> Evidence:
        return Evidence(self.knowledge.reader.read(nominals), self.knowledge, self.smoother)

    def save(self, folder: ModelLike) -> None:
        self._stored.check(storage.checksum(self.folder))
        storage.write(Path(folder), self.header, self._parts, self.folder)


@lru_cache(3)
def _open(source: ModelLike, version: object) -> Model:
    stored = _Folder(source)
    return Model(stored, stored.header, {}, {})


def _reopened(source: ModelLike, checksum: int) -> _Folder:
    stored = Model.load(source)._stored
    stored.check(checksum)
    return stored


def _unchanged(stored: _Folder) -> Model:
    """A worker is sent the model with every batch, and must find what it worked out for the last one."""
    return Model.load(stored.source)
