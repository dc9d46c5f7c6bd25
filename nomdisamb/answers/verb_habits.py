"""What the counts say of a verb's slots: whether it needs an object, and whether people fill them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import INTRANSITIVE, TRANSITIVE
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon

_REMEMBERED = 100_000
# A slot is judged by its commonest nouns.
_NOUNS_READ = 50
_COLUMNS = [NOUN_CATEGORIES.index(name) for name in ("person", "group", "location")]
_MOSTLY_TRANSITIVE = 0.75
# Imagined uses, with people in the slot, that decide for a verb which is seldom seen.
_PRIOR_USES = 2


class Slot(NamedTuple):
    """How often it was seen filled, and the shares of its nouns that are people, groups and places."""

    uses: int
    people: float
    groups: float
    places: float


class VerbHabits:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts = lexicon, counts
        self.slot = lru_cache(_REMEMBERED)(self._slot)

    def _slot(self, verb: str, relation: str) -> Slot:
        nouns, counts = self._counts.table(relation).row(self._counts.ids([verb]).item())
        commonest = np.argsort(-counts, kind="stable")[:_NOUNS_READ]
        categories = self._lexicon.noun_categories([self._counts.words[noun] for noun in nouns[commonest].tolist()])
        totals = counts[commonest] @ categories
        totals[_COLUMNS[0]] += _PRIOR_USES
        return Slot(int(counts.sum()), *(totals[_COLUMNS] / totals.sum()).tolist())

    def needs_object(self, verb: str) -> bool:
        with_object, without = (self.slot(verb, relation).uses for relation in (TRANSITIVE, INTRANSITIVE))
        return with_object > _MOSTLY_TRANSITIVE * (with_object + without)
