"""Trains networks with scikit-learn."""

# Naming np.random in an annotation would else import it, which slows the start of every `label`.
from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nomdisamb.features.evidence import Evidence
from nomdisamb.features.sources import CONTEXT, WINDOW, features
from nomdisamb.io.arrays import Array
from nomdisamb.io.callbacks import Progress
from nomdisamb.methods.network import Network

# Hundreds of vector columns at full scale would drown the counts.
_VECTOR_SCALE = {"encoder": 2.0, "tuple vectors": 2.0}
_BATCH, _ROWS_AT_ONCE, _FEWEST_STEPS = 256, 16_384, 300


@dataclass(frozen=True)
class Recipe:
    """The shares say how often a row is shown, in an epoch, with its modifier unknown or without its sentence."""

    members: int = 3
    units: int = 256
    epochs: int = 16
    rate: float = 2e-3
    penalty: float = 0.2
    dropout: float = 0.2
    sparse_dropout: float = 0.05
    masked_share: float = 0.12
    bare_share: float = 0.15
    recapitalised_share: float = 0.04
    seed: int = 0


@dataclass(frozen=True)
class Examples:
    """Feature rows as they are and with the modifier masked, and how much of each class each row is.

    `columns` names each column's source, and `is_sparse` marks those that only some rows have.
    """

    seen: Array
    masked: Array
    targets: Array
    columns: Array
    is_sparse: Array
    sources: tuple[str, ...]

    @classmethod
    def of(cls, evidence: Evidence, sources: Sequence[str], targets: Array) -> Examples:
        """Rows with no weight are left out, once they have served as their neighbours' evidence."""
        seen, masked = features(evidence, sources), features(evidence.of(evidence.readings.masked()), sources)
        is_sparse, rows = np.zeros(len(seen.sources), bool), targets.any(axis=1)
        is_sparse[seen.pairs.shape[1] :][: sum(values.shape[1] for _, values in seen.sparse)] = True
        matrices = seen.matrix()[rows], masked.matrix()[rows]
        return cls(*matrices, targets[rows], np.array(seen.sources), is_sparse, tuple(sources))

    @staticmethod
    def joined(parts: Sequence[Examples]) -> Examples:
        stacked = {name: np.vstack([getattr(part, name) for part in parts]) for name in ("seen", "masked", "targets")}
        return replace(parts[0], **stacked)  # type: ignore[arg-type]

    def take(self, rows: Array) -> Examples:
        return replace(self, seen=self.seen[rows], masked=self.masked[rows], targets=self.targets[rows])


def one_hot(labels: Array, classes: Sequence[str], weights: Array) -> Array:
    targets: Array = (labels[:, None] == np.array(classes)) * weights[:, None].astype(np.float32)
    return targets


def _blurred(examples: Examples, rows: Array, start: Network, recipe: Recipe, random: np.random.Generator) -> Array:
    inputs, masked = examples.seen[rows], random.random(len(rows)) < recipe.masked_share
    inputs[masked] = examples.masked[rows[masked]]
    inputs[np.ix_(random.random(len(rows)) < recipe.bare_share, np.isin(examples.columns, (CONTEXT, WINDOW)))] = 0
    if len(spelling := np.flatnonzero(examples.columns == "spelling")):
        # People type "Data collection" and "ibm announcement".
        inputs[(random.random(len(rows)) < recipe.recapitalised_share) & ~masked, spelling[0]] = 1
        inputs[np.ix_(random.random(len(rows)) < recipe.recapitalised_share, spelling[:3])] = 0
    inputs -= start.mean
    # Most sparse columns are single cues, such as the preposition, which no other column could stand in for.
    dropout = np.where(examples.is_sparse, recipe.sparse_dropout, recipe.dropout).astype(np.float32)
    inputs *= 1 / (start.scale * (1 - dropout))
    inputs *= np.frombuffer(random.bytes(inputs.size), np.uint8).reshape(inputs.shape) >= (256 * dropout).astype("u1")
    return inputs


def _epoch(
    examples: Examples, start: Network, recipe: Recipe, random: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Each row is drawn about as often as its weight says, with a class drawn by its targets, and then blurred."""
    weights = examples.targets.sum(axis=1)
    rows = random.permutation(np.repeat(np.arange(len(weights)), (weights + random.random(len(weights))).astype(int)))
    drawn = random.random(len(rows)) * weights[rows]
    labels = np.minimum((drawn[:, None] >= examples.targets[rows].cumsum(axis=1)).sum(axis=1), len(start.classes) - 1)
    for part in np.array_split(np.arange(len(rows)), len(rows) // _ROWS_AT_ONCE + 1):
        yield _blurred(examples, rows[part], start, recipe, random), labels[part]


def _untrained(examples: Examples, classes: Sequence[str], recipe: Recipe, random: np.random.Generator) -> Network:
    spread = examples.seen.std(axis=0)
    # A rare yes-or-no cue would otherwise be blown up to many times the size of the rest.
    is_share = (examples.seen.min(axis=0) >= 0) & (examples.seen.max(axis=0) <= 1)
    scale = np.maximum(spread, np.where(is_share, 0.25, 0.02))
    scale *= np.array([_VECTOR_SCALE.get(source, 1.0) for source in examples.columns])
    # A source that a row lacks then gives zeros, so later training on such rows leaves its weights alone.
    mean = np.where(examples.is_sparse, 0, examples.seen.mean(axis=0))
    members, inputs, units = recipe.members, len(scale), recipe.units
    weights = (
        random.normal(0, inputs**-0.5, (members, inputs, units)) * (spread > 0)[:, None],
        np.zeros((members, units)),
        random.normal(0, units**-0.5, (members, units, len(classes))),
        np.zeros((members, len(classes))),
        np.zeros(len(classes)),
    )
    arrays = (part.astype(np.float32) for part in (mean, scale, *weights))
    return Network(tuple(classes), examples.sources, *arrays)  # type: ignore[arg-type]


class _Member:
    """One scikit-learn network that starts from given weights."""

    def __init__(self, start: Network, number: int, recipe: Recipe) -> None:
        from sklearn.neural_network import MLPClassifier

        self._classes = np.arange(len(start.classes))
        self.learner = MLPClassifier((start.hidden.shape[2],), alpha=recipe.penalty, shuffle=False, random_state=0)
        self.learner.set_params(learning_rate_init=recipe.rate)
        self.learner.partial_fit(np.zeros((1, len(start.mean)), np.float32), [0], classes=self._classes)
        output, bias = start.output[number], start.output_bias[number]
        if len(self._classes) == 2:
            # With two classes scikit-learn has one output: the second's logit less the first's.
            output, bias = np.diff(output, axis=1), np.diff(bias)
        self.learner.coefs_ = [start.hidden[number].copy(), output.copy()]
        self.learner.intercepts_ = [start.hidden_bias[number].copy(), bias.copy()]

    def learn(self, epoch: Iterator[tuple[Array, Array]], batch: int) -> list[Array]:
        """The weights after one epoch."""
        for inputs, labels in epoch:
            if len(labels):
                self.learner.set_params(batch_size=min(batch, len(labels))).partial_fit(inputs, labels)
        (hidden, output), (hidden_bias, bias) = self.learner.coefs_, self.learner.intercepts_
        if len(self._classes) == 2:
            output, bias = np.hstack([0 * output, output]), np.hstack([0 * bias, bias])
        return [part.copy() for part in (hidden, hidden_bias, output, bias)]


def train_network(
    examples: Examples,
    classes: Sequence[str],
    recipe: Recipe,
    start: Network | None = None,
    progress: Progress | None = None,
) -> Network:
    """Each member ends as the mean of its weights over the later epochs, which steadies it."""
    random = np.random.default_rng(recipe.seed)
    start = start or _untrained(examples, classes, recipe, random)
    size, epochs, count = int(examples.targets.sum() + 1), recipe.epochs, len(start.hidden)
    # Few rows make few steps, so then each epoch passes over them several times.
    passes = max(1, round(min(100, _FEWEST_STEPS / -(-size // _BATCH)) / epochs))
    examples = replace(examples, targets=examples.targets * passes)
    members = []
    for number in range(count):
        member, history = _Member(start, number, recipe), []
        for epoch in range(epochs):
            weights = member.learn(_epoch(examples, start, recipe, random), min(size, _BATCH))
            history += [weights] if epoch >= epochs // 2 else []
            if progress:
                progress(number * epochs + epoch + 1, count * epochs)
        members.append([np.mean(part, axis=0) for part in zip(*history, strict=True)])
    # Rounded as they are stored, so that a saved model answers exactly as it did.
    hidden, hidden_bias, output, bias = (np.array(part, np.float16).astype("f4") for part in zip(*members, strict=True))
    return replace(start, hidden=hidden, hidden_bias=hidden_bias, output=output, output_bias=bias)
