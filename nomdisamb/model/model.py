"""A model: counts, lexicon and all that was learned, each part read when it is first needed."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.errors import InputError, ModelError
from nomdisamb.features.evidence import Evidence
from nomdisamb.features.features import Featurizer
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array, reading
from nomdisamb.io.folders import SHIPPED, locate
from nomdisamb.labels import NONE, RELATIONS
from nomdisamb.lexicon import Lexicon
from nomdisamb.methods.network import Network
from nomdisamb.methods.ratio import RatioRule
from nomdisamb.methods.ripper import RuleList
from nomdisamb.model import storage
from nomdisamb.nominals.reading import Reader, Readings
from nomdisamb.nominals.typed import Compound
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, fit_smoothers

LEARNED, RIPPER = "learned", "ripper"
BATCH = 10_000
ModelLike = str | os.PathLike[str]


def pair_hashes(readings: Readings) -> Array:
    """A number for each compound's pair of lemmas, from which the words cannot be read back."""
    pairs = (f"{noun}\t{head}" for noun, head in zip(readings.nouns, readings.head_nouns, strict=True))
    return np.frombuffer(b"".join(hashlib.blake2b(pair.encode(), digest_size=8).digest() for pair in pairs), "<u8")


class Model:
    """It never changes: `replace` gives another model, with some parts that are not the folder's."""

    lexicon: Lexicon
    counts: Counts
    encoder: WordVectors
    tuple_vectors: TupleVectors
    network: Network
    gate: Network
    ratios: dict[str, RatioRule]
    ripper: RuleList
    pair_hashes: Array

    def __init__(
        self,
        source: ModelLike,
        header: dict[str, Any],
        parts: Mapping[str, Any] | None = None,
        smoothers: Mapping[str, Smoother] | None = None,
    ) -> None:
        self.folder, self.header = locate(source), header
        self._source = SHIPPED if source == SHIPPED else self.folder
        self._parts, self._given_smoothers = dict(parts or {}), dict(smoothers or {})
        self._smoothers: dict[str, Smoother] = {}
        self._original: Model | None = None

    @staticmethod
    def load(folder: "ModelLike | Model" = SHIPPED) -> "Model":
        """The same object each time, until the folder is written again."""
        if isinstance(folder, Model):
            return folder
        header = locate(folder) / storage.HEADER
        status = header.stat() if header.is_file() else None
        return _open(SHIPPED if folder == SHIPPED else header.parent, status and (status.st_ino, status.st_mtime_ns))

    def __getattr__(self, name: str) -> Any:
        if name not in storage.PARTS:
            raise AttributeError(name)
        part = storage.PARTS[name]
        if name in self._parts:
            value = self._parts[name]
        else:
            value = getattr(self._original, name) if self._original else part.read(self.folder / part.name)
        setattr(self, name, value)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return _revive, (self._source, self.header, self._parts, self._given_smoothers)

    def __deepcopy__(self, memo: object) -> "Model":
        return self

    def replace(
        self, header: Mapping[str, Any] | None = None, smoothers: Iterable[Smoother] = (), **parts: Any
    ) -> "Model":
        given = {smoother.name: smoother for smoother in smoothers}
        settings = {name: settings_of(smoother) for name, smoother in given.items()}
        changed = {**self.header, **(header or {}), "smoothers": self.header["smoothers"] | settings}
        model = Model(self._source, changed, self._parts | parts, self._given_smoothers | given)
        model._original = self._original or self
        if not parts.keys() & {"lexicon", "counts", "encoder", "tuple_vectors"}:
            # What has been worked out from the counts still holds.
            kept = {name for name in self._smoothers if name not in given or self._is_stock(given[name])}
            model._smoothers = {name: self._smoothers[name] for name in kept} if given else self._smoothers
            model.reader, model.featurizer = self.reader, self.featurizer
        return model

    def _is_stock(self, smoother: Smoother) -> bool:
        fitted = self._smoothers[smoother.name]
        return type(fitted) is type(smoother) is SMOOTHERS.get(smoother.name) and settings_of(fitted) == settings_of(
            smoother
        )

    def with_counts(self, counts: Counts) -> "Model":
        return self.replace(counts=counts, tuple_vectors=TupleVectors.from_counts(counts, self.tuple_vectors))

    def save(self, folder: ModelLike) -> None:
        storage.write(Path(folder), self.header, self._parts, self.folder)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.lexicon, self.counts)

    @cached_property
    def featurizer(self) -> Featurizer:
        return Featurizer(self.lexicon, self.counts, self.encoder, self.tuple_vectors)

    def smoother_setting(self, name: str) -> str | Smoother:
        """What an estimator would be given to get this model's smoother of that name."""
        settings = self.header["smoothers"].get(name, {})
        if name in self._given_smoothers:
            return self._given_smoothers[name]
        if name not in SMOOTHERS or "class" in settings:
            raise ModelError(
                f"{self.folder} needs the smoother {name!r}, which is not one of ours: "
                "open it in Python with NominalizationClassifier.load(folder, smoothers=[an instance])"
            )
        with reading(self.folder / storage.HEADER):
            smoother = SMOOTHERS[name](**settings)
        return name if settings_of(smoother) == settings_of(SMOOTHERS[name]()) else smoother

    def smoother(self, name: str) -> Smoother:
        if name not in self._smoothers:
            [self._smoothers[name]] = fit_smoothers([self.smoother_setting(name)], self.counts, self.lexicon)
        return self._smoothers[name]

    def evidence(self, compounds: Sequence[Compound]) -> Evidence:
        return Evidence(self.reader.read(compounds), self.counts, self.smoother)

    def batches(self, compounds: Sequence[Compound]) -> Iterator[Evidence]:
        return (self.evidence(compounds[start : start + BATCH]) for start in range(0, len(compounds), BATCH))

    def check_method(self, method: str | None) -> str:
        """None stands for the method that an estimator was saved with, and else for the learned one."""
        if method is None:
            with reading(self.folder / storage.HEADER):
                method = str((self.header.get("estimator") or {"settings": {}})["settings"].get("method", LEARNED))
        if method not in (LEARNED, RIPPER) and method not in self.ratios:
            raise InputError(f"{method!r} is not a method: use one of {', '.join([LEARNED, RIPPER, *self.ratios])}")
        return method

    def _learned(self, evidence: Evidence) -> Array:
        found = np.zeros((len(evidence), len(RELATIONS)))
        features = self.featurizer.features(evidence, self.network.sources)
        found[:, [RELATIONS.index(name) for name in self.network.classes]] = self.network.probabilities(features)
        return found

    def probabilities(self, evidence: Evidence, method: str = LEARNED, other: bool = True) -> Array:
        """A column for each of `RELATIONS`. The paper's methods share out what the network does not give to other."""
        self.check_method(method)
        if not len(evidence):
            return np.zeros((0, len(RELATIONS)))
        learned = self._learned(evidence) if other or method == LEARNED else np.zeros((len(evidence), len(RELATIONS)))
        if method == LEARNED:
            share = (learned[:, 1] + 1e-300) / (learned[:, :2].sum(axis=1) + 2e-300)
        elif method == RIPPER:
            share = self.ripper.object_share(evidence, self.lexicon.morphology)
        else:
            share = self.ratios[method].object_share(evidence.for_ratio(method))
        neither = np.minimum(learned[:, 2], 1 - 1e-12) * other
        return np.column_stack([(1 - neither) * (1 - share), (1 - neither) * share, neither])

    def doubts(self, evidence: Evidence) -> Array:
        """The gate's probability that each compound is no nominalization."""
        found = self.gate.probabilities(self.featurizer.features(evidence, self.gate.sources))
        return found[:, self.gate.classes.index(NONE)]

    def refusals(self, evidence: Evidence) -> list[str]:
        """For each compound, why it gets no relation, or ""."""
        readings = evidence.readings
        if not len(readings):
            return []
        is_plain = (self.doubts(evidence) > 0.5).tolist()
        reasons = []
        for row, place, plain in zip(
            readings.modifier_rows.tolist(), readings.head_rows.tolist(), is_plain, strict=True
        ):
            modifier, head = readings.modifiers[row], readings.heads[place]
            reason = (head.problem if not head.noun else "") or modifier.problem or head.problem
            if plain and not reason and not head.is_given:
                reason = f"not a nominalization: {head.noun} is a plain noun here"
            reasons.append(reason)
        return reasons

    def was_trained_on(self, readings: Readings) -> Array:
        return np.isin(pair_hashes(readings), self.pair_hashes)


def settings_of(smoother: Smoother) -> dict[str, Any]:
    """One of ours is stored as its arguments. A user's own is code, so only its class's name is."""
    if type(smoother) is not SMOOTHERS.get(smoother.name):
        return {"class": type(smoother).__qualname__}
    return {
        name: np.asarray(getattr(smoother, name)).item() for name in ("neighbours", "beta") if hasattr(smoother, name)
    }


@lru_cache(3)
def _open(source: ModelLike, version: object) -> Model:
    return Model(source, storage.read_header(locate(source)))


def _revive(source: ModelLike, header: dict[str, Any], parts: dict[str, Any], smoothers: dict[str, Smoother]) -> Model:
    model = Model(source, header, parts, smoothers)
    model._original = Model.load(source)
    return model
