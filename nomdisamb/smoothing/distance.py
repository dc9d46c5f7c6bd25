"""Distance-weighted averaging over similar verbs: equation 21 of Lapata (2002)."""

from collections.abc import Sequence
from typing import Self

from nomdisamb.counts.counts import Counts
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.lexicon import Lexicon
from nomdisamb.smoothing.base import JointSmoother, shares
from nomdisamb.smoothing.neighbourhood import CONFUSION, JENSEN_SHANNON, Neighbourhood, check_settings


def context_relations(relation: str) -> tuple[str, ...]:
    """Verbs are compared by their subjects and objects together."""
    return (SUBJECT, OBJECT) if relation in (SUBJECT, OBJECT) else (relation,)


class DistanceSmoother(JointSmoother):
    neighbours: int

    @property
    def _measure(self) -> tuple[str, float]:
        return CONFUSION, 0

    def fit(self, counts: Counts, lexicon: Lexicon | None = None) -> Self:
        check_settings(self.neighbours, self._measure[1])
        return super().fit(counts, lexicon)

    def _neighbourhood(self, relation: str) -> Neighbourhood:
        settings = context_relations(relation), self.neighbours
        return self.counts_.shared((Neighbourhood, settings), lambda: Neighbourhood(self.counts_, *settings))

    def _recreate(self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]) -> list[Array]:
        verbs, nouns = self._ids(predicates, arguments)
        found: dict[str, Array] = {}
        for group in set(map(context_relations, relations)):
            asked = [relation for relation in group if relation in relations]
            sums = self._neighbourhood(asked[0]).sums(verbs, asked, nouns, *self._measure)
            found.update(zip(asked, sums, strict=True))
        return [found[relation] for relation in relations]

    def contributions(self, predicate: str, relation: str, argument: str) -> list[tuple[str, float]]:
        if not self.frequencies([predicate], relation, [argument])[0]:
            return []
        verbs, nouns = self._ids([predicate], [argument])
        near = self._neighbourhood(relation)
        places, counts = near.column(relation, nouns[0])
        weights = near.similarities(int(verbs[0]), *self._measure)
        return shares([self.counts_.index[verb] for verb in near.members[places]], weights[places] * counts)


class ConfusionSmoother(DistanceSmoother):
    """Adds up the noun's counts with the `neighbours` commonest verbs, each weighted by confusion probability.

    >>> seen = [("drink", "object", "tea", 2), ("sip", "object", "tea", 2), ("drink", "object", "milk", 2)]
    >>> ConfusionSmoother().fit(Counts.from_tuples(seen)).frequencies(["sip"], "object", ["milk"]).tolist()
    [0.5]
    """

    name = CONFUSION

    def __init__(self, neighbours: int = 2000) -> None:
        self.neighbours = neighbours


class JensenShannonSmoother(DistanceSmoother):
    """Adds up the noun's counts with the `neighbours` commonest verbs, each weighted by 10 ** (-beta * divergence).

    >>> seen = [("drink", "object", "tea", 2), ("sip", "object", "tea", 2), ("drink", "object", "milk", 2)]
    >>> smoother = JensenShannonSmoother(beta=1).fit(Counts.from_tuples(seen))
    >>> smoother.frequencies(["sip"], "object", ["milk"]).round(2).tolist()
    [1.22]
    """

    name = JENSEN_SHANNON

    def __init__(self, neighbours: int = 2000, beta: float = 5) -> None:
        self.neighbours, self.beta = neighbours, beta

    @property
    def _measure(self) -> tuple[str, float]:
        return JENSEN_SHANNON, self.beta
