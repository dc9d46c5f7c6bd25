"""Back-off: equation 12 of Lapata (2002)."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.table import pair_keys
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.smoothing.base import Smoother

_LARGEST_DISCOUNTED = 5
_NOUN_TOTALS: WeakKeyDictionary[Counts, dict[str, Array]] = WeakKeyDictionary()


def _rival(relation: str) -> str:
    if relation not in (SUBJECT, OBJECT):
        raise InputError(f"back-off does not estimate {relation!r}: use {SUBJECT} or {OBJECT}")
    return SUBJECT if relation == OBJECT else OBJECT


def _noun_totals(counts: Counts) -> dict[str, Array]:
    """f(rel, n), with a last zero that the id -1 finds."""
    if counts not in _NOUN_TOTALS:
        _NOUN_TOTALS[counts] = {name: np.append(counts.matrix(name).sum(axis=0), 0.0) for name in (SUBJECT, OBJECT)}
    return _NOUN_TOTALS[counts]


def _backed_off(counts: Counts, relation: str, nouns: Array) -> Array:
    totals = _noun_totals(counts)
    rival, own = totals[_rival(relation)], totals[relation]
    everything = own.sum() + rival.sum()
    prior = np.full(len(nouns), own.sum() / everything if everything else 0.5)
    found: Array = np.divide(own[nouns], own[nouns] + rival[nouns], out=prior, where=own[nouns] > 0)
    return found


def backed_off(counts: Counts, relation: str, nouns: Sequence[str]) -> Array:
    """P(relation | noun), or P(relation) for a noun never seen in that relation."""
    return _backed_off(counts, relation, counts.ids(nouns))


def katz_discounts(counts: Counts) -> Array:
    """The share of a count of 0, 1, ... 6 or more that Good-Turing keeps; all of it, where too few tuples say."""
    top = _LARGEST_DISCOUNTED
    tables = [counts.matrix(name).data for name in (SUBJECT, OBJECT)]
    types = np.array([sum(np.count_nonzero(table == count) for table in tables) for count in range(top + 2)])
    seen = np.arange(1, top + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        reliable = (top + 1) * types[top + 1] / types[1]
        kept = ((seen + 1) * types[seen + 1] / (seen * types[seen]) - reliable) / (1 - reliable)
    return np.concatenate([[1.0], np.where((kept > 0) & (kept < 1), kept, 1.0), [1.0]])


class BackoffSmoother(Smoother):
    """P(relation | verb, noun), times the pair's count in both relations or else 1.

    >>> counts = Counts.from_tuples([("love", "object", "car", 3), ("skid", "subject", "car", 1)])
    >>> BackoffSmoother().fit(counts).frequencies(["sell"], "object", ["car"]).tolist()
    [0.75]
    """

    name = "backoff"

    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        verbs, nouns = self._ids(predicates, arguments)
        relations = relation, _rival(relation)
        keys, places = np.unique(pair_keys(verbs, nouns), return_inverse=True)  # sorted keys are found faster
        own, rival = (self.counts_.look_up(name, keys)[places] for name in relations)
        own_prior, rival_prior = (_backed_off(self.counts_, name, nouns) for name in relations)
        discounts = self._cached("discounts", lambda: katz_discounts(self.counts_))
        kept = discounts[np.minimum(own + rival, len(discounts) - 1)]
        # With two relations, alpha hands the unseen one all that the seen one gives up.
        found: Array = np.select(
            [(own > 0) & (rival > 0), own > 0, rival > 0],
            [own, own * kept, rival * (1 - kept)],
            own_prior / (own_prior + rival_prior),
        )
        return found
