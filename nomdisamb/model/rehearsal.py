"""Trains a network further. It also rehearses its own answers to phrases from the counts, so as not to forget."""

from collections.abc import Iterator

import numpy as np

from nomdisamb.counts import relations
from nomdisamb.errors import InputError
from nomdisamb.features.sources import CONSTRUCTION, features
from nomdisamb.io.callbacks import Progress
from nomdisamb.labels import BY, COMPOUND, OF, POSSESSIVE, PREPOSITION
from nomdisamb.methods.base import Lesson
from nomdisamb.methods.learning import Examples, Recipe, one_hot, train_network
from nomdisamb.methods.network import Network, softmax
from nomdisamb.model.model import Model
from nomdisamb.nominals.nominal import Argument, Nominal

_COMPOUNDS, _PHRASES_OF_A_KIND = 12_000, 800
_LEAST_SHARE, _MOST_WEIGHT = 0.15, 20
_FRAMES = ("{}", "The {} was reported.", "The {} of the plan ended.", "The {} by the board ended.", "Their {} in May.")
_PHRASES = {
    relations.POSSESSIVE: Argument("", POSSESSIVE),
    "noun-of": Argument("", OF, "of"),
    "noun-by": Argument("", BY, "by"),
    **{f"noun-{word}": Argument("", PREPOSITION, word) for word in ("in", "for")},
}


def _drawn(model: Model, relation: str, like: Argument, size: int, random: np.random.Generator) -> Iterator[Nominal]:
    """Commoner pairs are likelier. Some compounds are put in a made-up sentence."""
    table, words = model.counts.table(relation), model.counts.words
    rows = np.argsort(random.exponential(size=len(table.keys)) / np.log1p(table.counts.astype(float)) ** 2)[: 3 * size]
    pairs = zip(table.predicates[rows].tolist(), table.arguments[rows].tolist(), strict=True)
    for head, noun in [(words[head], words[noun]) for head, noun in pairs if model.lexicon.derivation(words[head])][
        :size
    ]:
        frame = (
            _FRAMES[random.integers(len(_FRAMES))] if like.construction == COMPOUND and random.random() < 0.4 else ""
        )
        yield Nominal(head, (like._replace(text=noun),), frame.format(f"{noun} {head}"))


def _rehearsed(model: Model, start: Network, taught: Lesson, seed: int) -> list[Nominal]:
    """None is a pair that is being taught."""
    random = np.random.default_rng(seed)
    nominals = list(_drawn(model, relations.COMPOUND, Argument(""), _COMPOUNDS, random))
    for relation, like in _PHRASES.items() if CONSTRUCTION in start.sources else ():
        nominals += _drawn(model, relation, like, _PHRASES_OF_A_KIND, random)
    is_taught = np.isin(model.evidence(nominals).readings.pair_hashes(), taught.evidence.readings.pair_hashes())
    return [nominal for nominal, taught_too in zip(nominals, is_taught, strict=True) if not taught_too]


def train_further(model: Model, start: Network, taught: Lesson, seed: int, progress: Progress | None) -> Network:
    if unknown := sorted(set(taught.labels.tolist()) - set(start.classes)):
        raise InputError(f"the base model does not know the label {unknown[0]}: train afresh, with --base none")
    rehearsed = model.evidence(_rehearsed(model, start, taught, seed))
    weight = np.clip(_LEAST_SHARE * len(rehearsed) / taught.weights.sum(), 1, _MOST_WEIGHT)
    parts = [
        Examples.of(taught.evidence, start.sources, one_hot(taught.labels, start.classes, taught.weights * weight))
    ]
    if len(rehearsed):
        parts.append(Examples.of(rehearsed, start.sources, softmax(start.logits(features(rehearsed, start.sources)))))
    # With no penalty, the weights of evidence that these rows lack stay as they are.
    recipe = Recipe(epochs=8, rate=5e-4, penalty=0, seed=seed)
    return train_network(Examples.joined(parts), start.classes, recipe, start, progress)
