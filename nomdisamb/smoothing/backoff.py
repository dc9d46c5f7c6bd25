"""Back-off: equation 12 of Lapata (2002)."""

from collections.abc import Sequence

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.table import pair_keys
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.io.derived import derived
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.smoothing.base import JointSmoother

_LARGEST_DISCOUNTED = 5
_RELATIONS = (SUBJECT, OBJECT)


def _column(relation: str) -> int:
    if relation not in _RELATIONS:
        raise InputError(f"back-off does not estimate {relation!r}: use {SUBJECT} or {OBJECT}")
    return _RELATIONS.index(relation)


def _backed_off(counts: Counts, nouns: Array) -> Array:
    """A column for each of the two relations."""
    totals = counts.totals(*_RELATIONS)
    seen, everything = totals.as_argument(nouns), sum(totals.overall.tolist())
    prior = totals.overall / everything if everything else 0.5
    return np.where(seen, seen / np.maximum(seen + seen[:, ::-1], 1), prior)


def backed_off(counts: Counts, relation: str, nouns: Sequence[str]) -> Array:
    """P(relation | noun), or P(relation) for a noun never seen in that relation."""
    return _backed_off(counts, counts.ids(nouns))[:, _column(relation)]


def katz_discounts(counts: Counts) -> Array:
    """The share of a count of 0, 1, ... 6 or more that Good-Turing keeps; all of it, where too few tuples say."""
    top = _LARGEST_DISCOUNTED
    tables = [counts.fresh_matrix(name).data for name in _RELATIONS]
    types = np.array([sum(np.count_nonzero(table == count) for table in tables) for count in range(top + 2)])
    seen = np.arange(1, top + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        reliable = (top + 1) * types[top + 1] / types[1]
        kept = ((seen + 1) * types[seen + 1] / (seen * types[seen]) - reliable) / (1 - reliable)
    return np.concatenate([[1.0], np.where((kept > 0) & (kept < 1), kept, 1.0), [1.0]])


def _discount_arrays(counts: Counts) -> dict[str, Array]:
    return {"kept": katz_discounts(counts)}


def _kept_shares(counts: Counts, seen_wins: bool) -> Array:
    kept = derived(_discount_arrays, counts, sources=(counts.fingerprint(*_RELATIONS),))["kept"].copy()
    for count in range(_LARGEST_DISCOUNTED, 0, -1):
        if seen_wins and kept[count] <= 0.5:
            kept[count] = kept[count + 1]
    return kept


class BackoffSmoother(JointSmoother):
    """P(relation | verb, noun), times the pair's count in both relations or else 1.

    A pair seen in one relation gives the other what Good-Turing takes from its count. For a count of 1 that is
    usually more than half. With `seen_wins`, such a count is discounted only as much as the next higher one.

    >>> counts = Counts.from_tuples([("love", "object", "car", 3), ("skid", "subject", "car", 1)])
    >>> BackoffSmoother().fit(counts).frequencies(["sell"], "object", ["car"]).tolist()
    [0.75]
    """

    name = "backoff"
    seen_wins = True  # for subclasses that do not call __init__

    def __init__(self, seen_wins: bool = True) -> None:
        self.seen_wins = seen_wins

    def _recreate(self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]) -> list[Array]:
        (verbs, nouns), counts = self._ids(predicates, arguments), self.counts_
        own, priors = counts.look_up_each(_RELATIONS, pair_keys(verbs, nouns)), _backed_off(counts, nouns)
        rival = own[:, ::-1]
        shares = counts.shared(("kept shares", self.seen_wins), lambda: _kept_shares(counts, self.seen_wins))
        kept = shares.take(own + rival, mode="clip")
        # With two relations, alpha hands the unseen one all that the seen one gives up.
        if_unseen = np.where(rival, rival * (1 - kept), priors / (priors + priors[:, ::-1]))
        found = np.where(own, np.where(rival, own, own * kept), if_unseen)
        return [found[:, _column(relation)] for relation in relations]
