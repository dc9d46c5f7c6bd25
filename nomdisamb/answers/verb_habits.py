"""What the counts say of a verb's slots: whether it needs an object, and whether people fill them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nomdisamb.answers.preposition_tables import COMPLETE_ALONE, HUMAN_ACTS, INCOMPLETE_ALONE, NATURAL_ACTS
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import INTRANSITIVE, TRANSITIVE
from nomdisamb.labels import OBJECT
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon

_REMEMBERED = 20_000
# A slot is judged by its commonest nouns, and by a few imagined people, who decide for a verb that is seldom seen.
_NOUNS_READ, _IMAGINED_PEOPLE = 50, 1
_COLUMNS = [NOUN_CATEGORIES.index(name) for name in ("person", "group", "location")]
# Shares of a verb's uses that have an object.
_NEEDS_OBJECT, _OFTEN_HAS_OBJECT = 0.75, 0.6
_OFTEN = 100
_MOSTLY_PEOPLE = 0.5
# Europeans settle, but America invades: a slot takes a country's people if it has this many people for each place.
_PEOPLE_PER_PLACE, _OFTEN_PEOPLE = 12, 0.15


class _Bar(NamedTuple):
    """People do the act if they, or they with groups and places, are this share of its subjects.

    So they do if it has under this many subjects for each object. That is because what people do is often said in the
    passive or with "we", and neither is counted as a subject.
    """

    people: float
    with_groups: float
    subjects_per_object: float


_WITHOUT_OBJECT, _WITH_OBJECT, _IN_THE_BODY = _Bar(0.08, 0.4, 0), _Bar(0.08, 0.18, 0.45), _Bar(0.3, 0.5, 0.35)


class _Slot(NamedTuple):
    """The shares of its nouns that are people, groups and places."""

    people: float
    groups: float
    places: float


class VerbHabits:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts = lexicon, counts
        self._slot = lru_cache(_REMEMBERED)(self._read_slot)
        self._word: Callable[[int], str] = lru_cache(_REMEMBERED)(lambda number: counts.index[number])
        self._uses = lru_cache(_REMEMBERED)(self._count_uses)

    def _count_uses(self, verb: str, relation: str) -> int:
        return int(self._counts.arguments_of(verb, relation)[1].sum())

    def _read_slot(self, verb: str, relation: str) -> _Slot:
        nouns, counts = self._counts.arguments_of(verb, relation)
        commonest = np.argsort(-counts, kind="stable")[:_NOUNS_READ]
        categories = self._lexicon.noun_categories(map(self._word, nouns[commonest].tolist()))
        totals = counts[commonest] @ categories
        totals[_COLUMNS[0]] += _IMAGINED_PEOPLE
        return _Slot(*(totals[_COLUMNS] / totals.sum()).tolist())

    def _transitivity(self, verb: str) -> float:
        with_object = self._uses(verb, TRANSITIVE)
        return with_object / max(1, with_object + self._uses(verb, INTRANSITIVE))

    def _usual_subjects(self, verb: str) -> str:
        return TRANSITIVE if self._transitivity(verb) > _OFTEN_HAS_OBJECT else INTRANSITIVE

    def needs_object(self, verb: str) -> bool:
        return verb in INCOMPLETE_ALONE or (verb not in COMPLETE_ALONE and self._transitivity(verb) > _NEEDS_OBJECT)

    def is_done_by_people(self, verb: str, has_object: bool, object_is_bodily: bool) -> bool:
        if verb in NATURAL_ACTS or (verb in HUMAN_ACTS and not object_is_bodily):
            return verb in HUMAN_ACTS
        if " " in verb and self._counts.uses(verb, "verb") < _OFTEN:
            verb = self._lexicon.simple_verb(verb)
        relation = TRANSITIVE if has_object else self._usual_subjects(verb)
        bar = _IN_THE_BODY if object_is_bodily else _WITH_OBJECT if relation == TRANSITIVE else _WITHOUT_OBJECT
        if self._uses(verb, TRANSITIVE) < bar.subjects_per_object * self._uses(verb, OBJECT):
            return True
        slot = self._slot(verb, relation)
        return slot.people >= bar.people or sum(slot) >= bar.with_groups

    def is_done_to_people(self, verb: str) -> bool:
        return self._uses(verb, OBJECT) > 0 and self._slot(verb, OBJECT).people > _MOSTLY_PEOPLE

    def prefers_people_to_places(self, verb: str, relation: str) -> bool:
        slot = self._slot(verb, OBJECT if relation == OBJECT else self._usual_subjects(verb))
        return slot.people > max(_OFTEN_PEOPLE, _PEOPLE_PER_PLACE * slot.places)
