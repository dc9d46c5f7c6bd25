"""The default method: a network over every source of evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.features import construction
from nomdisamb.features.blocks import Features
from nomdisamb.features.context import ContextReader
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.features.sources import CONSTRUCTION, CONTEXT, SOURCES, WINDOW, features, sources_for
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT, OUTCOMES, SUBJECT
from nomdisamb.methods.base import Grounds, Lesson, Method, Settings
from nomdisamb.methods.learning import Examples, Recipe, one_hot, train_network
from nomdisamb.methods.network import Network

LEARNED = "learned"
_SHOWN_AS = {WINDOW: CONTEXT}


@dataclass(frozen=True)
class LearnedMethod(Method):
    name, FILE = LEARNED, "network.npz"

    network: Network

    @classmethod
    def fit(cls, name: str, lesson: Lesson, settings: Settings) -> Self:
        classes = [outcome for outcome in OUTCOMES if outcome in lesson.labels]
        if len(classes) < 2:
            raise InputError(f"the labels have only one class ({lesson.labels[0]}): training afresh needs at least two")
        sources = sources_for(lesson.evidence, settings.smoothers, settings.context)
        examples = Examples.of(lesson.evidence, sources, one_hot(lesson.labels, classes, lesson.weights))
        return cls(train_network(examples, classes, Recipe(seed=settings.seed), progress=settings.progress))

    @property
    def outcomes(self) -> Sequence[str]:
        return self.network.classes

    def probabilities(self, evidence: Evidence) -> Array:
        return self.network.read(evidence, OUTCOMES)

    def _pulls(self, evidence: Evidence) -> dict[str, float]:
        """Each source in turn is set to its mean over the training rows, or for the sentence to none."""
        network = self.network
        if not {SUBJECT, OBJECT} <= set(network.classes):
            return {}
        inputs = features(evidence, network.sources)
        shown = (
            _SHOWN_AS.get(name, name) if name in (RAW, *SOURCES) else "smoothed frequencies" for name in inputs.sources
        )
        groups, matrix = np.array(list(shown)), inputs.matrix()
        names = list(dict.fromkeys(groups.tolist()))
        neutral = np.where(groups == CONTEXT, 0, network.mean)
        rows = np.vstack([matrix, *(np.where(groups == name, neutral, matrix) for name in names)])
        logits = network.logits(Features.of_matrix(rows, inputs.sources)) / network.temperature
        odds = logits[:, network.classes.index(OBJECT)] - logits[:, network.classes.index(SUBJECT)]
        return dict(zip(names, (odds[0] - odds[1:]).tolist(), strict=True))

    def grounds(self, evidence: Evidence) -> Grounds:
        sources, readings = self.network.sources, evidence.readings
        cues = construction.cues(readings.arguments[0]) if CONSTRUCTION in sources else []
        if readings.windows and (CONTEXT in sources or WINDOW in sources):
            cues += evidence.knowledge.helper(ContextReader).cues(readings.windows[0])[1:]
        return Grounds(sources, cues if CONTEXT in sources or WINDOW in sources else None, self._pulls(evidence))

    @classmethod
    def load(cls, path: Path) -> dict[str, Self]:
        return {LEARNED: cls(Network.load(path, OUTCOMES))}

    @classmethod
    def save(cls, methods: Mapping[str, Self], path: Path) -> None:
        methods[LEARNED].network.save(path)
