"""Every estimate for a list of pairs: the counts, the 2001 paper's recreated frequencies, and the learned score."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.words import Words
from nomdisamb.errors import ModelError
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array
from nomdisamb.io.callbacks import Progress
from nomdisamb.lexicon import Lexicon
from nomdisamb.selectional import regression
from nomdisamb.selectional.features import Describer
from nomdisamb.selectional.pairs import PAIR_RELATIONS, Pair
from nomdisamb.smoothing.neighbourhood import MEASURES, Neighbourhood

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


class Scorer:
    def __init__(self, folder: Path) -> None:
        if not (folder / regression.FILE).is_file():
            raise ModelError(f"{folder} has no {regression.FILE}: give a model folder that `train` wrote")
        self._regression = regression.Regression.load(folder / regression.FILE)
        self.lexicon, self._encoder = Lexicon.load(folder / "lexicon"), WordVectors.load(folder / ENCODER)

    def score(
        self,
        pairs: list[Pair],
        counts: Counts,
        unseen: bool,
        neighbours: int,
        beta: float,
        progress: Progress | None,
    ) -> Scored:
        """`pairs` hold lemmas. `known` says which pairs have both their words in the counts, in those roles."""
        kept = counts.without(pairs) if unseen else counts
        describer, known, done = Describer(kept, self.lexicon, self._encoder), np.zeros(len(pairs), bool), 0
        whole = {TRUE_COUNT: counts, COUNT: kept} if unseen else {COUNT: counts}
        columns: dict[str, Array] = {name: np.zeros(len(pairs), np.int64) for name in whole}
        columns |= {name: np.zeros(len(pairs)) for name in ("wordnet", "roget", *_AVERAGES.values(), PLAUSIBILITY)}
        for rows, predicates, relation, nouns in by_relation(pairs):
            if progress:
                progress(done, len(pairs))
            for name, source in whole.items():
                columns[name][rows] = source.frequencies(predicates, relation, nouns)
            recreated, known[rows] = describer.class_frequencies(predicates, relation, nouns), True
            ids = kept.ids(predicates), kept.ids(nouns)
            for side, (words, others) in {"predicates": ids, "nouns": ids[::-1]}.items():
                near = Neighbourhood(kept, [relation], neighbours, of_arguments=side == "nouns")
                known[rows] &= np.append(near.totals, 0)[words] > 0
                averages = _averages(near, words, relation, others, beta)
                recreated |= {_AVERAGES[side, measure]: values for measure, values in averages.items()}
            for name, values in recreated.items():
                columns[name][rows] = _rounded(values)
            features = describer.describe(predicates, relation, nouns)
            columns[PLAUSIBILITY][rows] = self._regression.predict(features).round(3)
            done += len(rows)
        if progress:
            progress(done, len(pairs))
        return Scored(pairs, columns, known)
