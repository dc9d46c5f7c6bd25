"""Learns the plausibility score from pairs that people rated from 0 to 10."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import USAGES
from nomdisamb.counts.table import Table
from nomdisamb.errors import InputError
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.numbers import read_decimal
from nomdisamb.io.tables import open_table
from nomdisamb.lexicon import Lexicon
from nomdisamb.selectional.features import Describer
from nomdisamb.selectional.pairs import LAYOUT, PAIR_RELATIONS, Pair, PairReader
from nomdisamb.selectional.regression import FILE, HIGHEST, Regression
from nomdisamb.selectional.scoring import ENCODER, by_relation

_FOLDS = 5
# Samples of the corpus stand for rarer words and smaller corpora. Each share has its weight in training.
_SAMPLES = {1.0: 1.0, 0.1: 0.3, 0.01: 0.1}
# A common pair, once removed, is unlike any pair that is truly unseen, so it weighs less.
_COMMON, _REMOVED_COMMON_WEIGHT = 4, 0.3


class View(NamedTuple):
    """The rated pairs as one set of counts describes them."""

    name: str
    features: dict[str, Array]
    importance: Array


def _sample(counts: Counts, share: float) -> Counts:
    random, tables = np.random.default_rng(0), {}
    for relation in PAIR_RELATIONS:
        keys, found = counts.table(relation)
        tables[relation] = Table.sum([Table(keys, random.binomial(found, share))])
    return Counts(counts.words, np.array([counts.usage(kind) for kind in USAGES]), tables)


def _described(pairs: list[Pair], describer: Describer) -> dict[str, Array]:
    features: dict[str, Array] = {}
    for rows, predicates, relation, nouns in by_relation(pairs):
        for name, values in describer.describe(predicates, relation, nouns).items():
            features.setdefault(name, np.zeros(len(pairs)))[rows] = values
    return features


def views_of(pairs: list[Pair], counts: Counts, lexicon: Lexicon, encoder: WordVectors) -> Iterator[View]:
    for share, weight in _SAMPLES.items():
        sample = _sample(counts, share)
        whole = _described(pairs, Describer(sample, lexicon, encoder))
        yield View(f"{share:.0%} of the counts", whole, np.full(len(pairs), weight))
        removed = _described(pairs, Describer(sample.without(pairs), lexicon, encoder))
        importance = whole["seen"] * np.where(whole["count"] < np.log1p(_COMMON), 1, _REMOVED_COMMON_WEIGHT)
        yield View(f"{share:.0%} of the counts, pairs removed", removed, weight * importance)


def _fit(views: list[View], ratings: Array, rows: Array) -> Regression:
    used = [(view, rows & (view.importance > 0)) for view in views]
    features = {name: np.concatenate([view.features[name][own] for view, own in used]) for name in views[0].features}
    importance = np.concatenate([view.importance[own] for view, own in used])
    return Regression.fit(features, np.concatenate([ratings[own] for _, own in used]), importance)


def held_out_scores(pairs: list[Pair], views: list[View], ratings: Array) -> Array:
    """For each view, each pair's score from a model that saw no rating of its predicate, in any relation."""
    folds = np.unique([pair.predicate for pair in pairs], return_inverse=True)[1] % _FOLDS
    scores = np.zeros((len(views), len(pairs)))
    for fold in range(_FOLDS):
        model = _fit(views, ratings, folds != fold)
        scores[:, folds == fold] = [model.predict(view.features)[folds == fold] for view in views]
    return scores


def fit_plausibility(rated: Path, folder: Path) -> dict[str, dict[str, float]]:
    """Write the score into a model folder that has counts, lexicon and encoder. Returns held-out Spearman figures."""
    from scipy.stats import spearmanr

    counts, lexicon, encoder = Counts.load(folder), Lexicon.load(folder / "lexicon"), WordVectors.load(folder / ENCODER)
    with open_table(rated, LAYOUT, ReadOptions()) as sheet:
        batch = sheet.whole()
    reader = PairReader(counts, lexicon.morphology)
    pairs = reader.lemmas(reader.read(batch, None))
    ratings = np.array([read_decimal(text, batch.place(row)) for row, text in enumerate(batch.column("rating"))])
    if len({pair.predicate for pair in pairs}) < _FOLDS or not ((ratings >= 0) & (ratings <= HIGHEST)).all():
        raise InputError(f"{rated} cannot train the score: rate every row from 0 to {HIGHEST}, over many predicates")
    views = list(views_of(pairs, counts, lexicon, encoder))
    _fit(views, ratings, np.ones(len(pairs), bool)).save(folder / FILE)
    scores, relations = held_out_scores(pairs, views, ratings), np.array([pair.relation for pair in pairs])
    subsets = [(view.name, found, np.ones(len(pairs), bool)) for view, found in zip(views, scores, strict=True)]
    subsets.append(("pairs that the counts lack", scores[0], views[0].features["seen"] == 0))
    return {
        name: {
            relation: float(spearmanr(found[own], ratings[own]).statistic)
            for relation in PAIR_RELATIONS
            if (own := rows & (relations == relation)).any()
        }
        for name, found, rows in subsets
    }
