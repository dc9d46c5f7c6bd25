"""Every estimate for a list of pairs: the counts, the 2001 paper's recreated frequencies, and the learned score."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.words import Words
from nomdisamb.errors import InputError, ModelError
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array
from nomdisamb.io.callbacks import Progress
from nomdisamb.lexicon import Lexicon
from nomdisamb.selectional import regression
from nomdisamb.selectional.features import CLASS_SMOOTHERS, Describer
from nomdisamb.selectional.pairs import LAYOUT, PAIR_RELATIONS, Pair
from nomdisamb.smoothing.base import Smoother, checked_frequencies
from nomdisamb.smoothing.neighbourhood import MEASURES, Neighbourhood, check_settings
from nomdisamb.smoothing.registry import fit_smoothers, unfitted_smoothers

TRUE_COUNT, COUNT, PLAUSIBILITY = "true_count", "count", "plausibility"
NEIGHBOURS, BETA = 2000, 0.5
ENCODER = "encoder.npz"
_AVERAGES = {
    (side, measure): f"{measure.replace('-', '_')}_{side}" for side in ("predicates", "nouns") for measure in MEASURES
}
# The words of a batch fit in a neighbourhood's memory, so the second measure finds them there.
_BATCH = 5000


class Scored(NamedTuple):
    pairs: list[Pair]
    columns: dict[str, Array]
    known: Array


def by_relation(pairs: list[Pair]) -> Iterator[tuple[Array, Words, str, Words]]:
    """Each relation's row numbers, predicates, name and nouns."""
    for relation in PAIR_RELATIONS:
        if rows := [row for row, pair in enumerate(pairs) if pair.relation == relation]:
            predicates, _, nouns = zip(*map(pairs.__getitem__, rows), strict=True)
            yield np.array(rows), Words.of(predicates), relation, Words.of(nouns)


def _averages(near: Neighbourhood, words: Array, relation: str, others: Array, beta: float) -> dict[str, Array]:
    found, order = {measure: np.zeros(len(words)) for measure in MEASURES}, np.argsort(words)
    for rows in np.split(order, range(_BATCH, len(order), _BATCH)):
        for measure, values in found.items():
            values[rows] = near.weighted_sums(words[rows], relation, others[rows], measure, beta, normalised=True)
    return found


def _rounded(frequencies: Array) -> Array:
    return np.array([float(f"{value:.5g}") for value in frequencies.tolist()])


def _column(smoother: Smoother) -> str:
    column = smoother.name.replace("-", "_")
    if column in (TRUE_COUNT, COUNT, PLAUSIBILITY, *_AVERAGES.values(), *LAYOUT.names):
        raise InputError(f"a smoother is named {smoother.name!r}, as another column is: set its `name`")
    return column


class Scorer:
    """`smoothers` add columns, but one that is named as a class-based estimate takes its place."""

    def __init__(self, folder: Path, smoothers: Sequence[Smoother], neighbours: int, beta: float) -> None:
        check_settings(neighbours, beta)
        if not (folder / regression.FILE).is_file():
            raise ModelError(f"{folder} has no {regression.FILE}: give a model folder that `train` wrote")
        self._regression = regression.Regression.load(folder / regression.FILE)
        self.lexicon, self._encoder = Lexicon.load(folder / "lexicon"), WordVectors.load(folder / ENCODER)
        self._smoothers = {_column(one): one for one in (*unfitted_smoothers(CLASS_SMOOTHERS), *smoothers)}
        self._neighbours, self._beta = neighbours, beta

    def score(self, pairs: list[Pair], counts: Counts, unseen: bool, progress: Progress | None) -> Scored:
        """`pairs` hold lemmas. `known` says which pairs have both their words in the counts, in those roles."""
        kept = counts.without(pairs) if unseen else counts
        describer, known, done = Describer(kept, self.lexicon, self._encoder), np.ones(len(pairs), bool), 0
        smoothers = fit_smoothers(self._smoothers.values(), kept, self.lexicon)
        whole = {TRUE_COUNT: counts, COUNT: kept} if unseen else {COUNT: counts}
        columns: dict[str, Array] = {name: np.zeros(len(pairs), np.int64) for name in whole}
        estimates = (*CLASS_SMOOTHERS, *_AVERAGES.values(), PLAUSIBILITY, *self._smoothers)
        columns |= {name: np.zeros(len(pairs)) for name in estimates}
        for rows, predicates, relation, nouns in by_relation(pairs):
            if progress:
                progress(done, len(pairs))
            for name, source in whole.items():
                columns[name][rows] = source.frequencies(predicates, relation, nouns)
            for name, smoother in zip(self._smoothers, smoothers, strict=True):
                recreated = smoother.frequencies(predicates, relation, nouns)
                columns[name][rows] = _rounded(checked_frequencies(recreated, len(rows), smoother.name))
            ids = kept.ids(predicates), kept.ids(nouns)
            for side, (words, others) in {"predicates": ids, "nouns": ids[::-1]}.items():
                near = Neighbourhood(kept, [relation], self._neighbours, of_arguments=side == "nouns")
                known[rows] &= np.append(near.totals, 0)[words] > 0
                for measure, values in _averages(near, words, relation, others, self._beta).items():
                    columns[_AVERAGES[side, measure]][rows] = _rounded(values)
            features = describer.describe(predicates, relation, nouns)
            columns[PLAUSIBILITY][rows] = self._regression.predict(features).round(3)
            done += len(rows)
        if progress:
            progress(done, len(pairs))
        return Scored(pairs, columns, known)
