"""Says a nominalization as a short clause: "the police investigate", "Rome destroys Carthage"."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nomdisamb.answers.noun_phrases import NounPhrases, Phrase, with_article
from nomdisamb.answers.preposition_tables import PREPOSITIONAL_VERBS, TIMES, UNFINISHED_VERBS
from nomdisamb.answers.verb_habits import VerbHabits
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import INTRANSITIVE, TRANSITIVE
from nomdisamb.labels import ADJECTIVE, COMPOUND, OBJECT, POSSESSIVE, PREPOSITION, SUBJECT
from nomdisamb.lexicon import Lexicon

_REMEMBERED = 100_000
# The share of a verb's subjects that must be people, groups or places for an empty one to be "someone": when the verb
# has an object, when it has none, and when the object is a part of the body, which is seldom acted on by people.
_SOMEONE_ACTS, _SOMEONE_ALONE, _SOMEONE_IN_THE_BODY = 0.15, 0.35, 0.5
_MOSTLY_PEOPLE = 0.5
# Europeans settle, but America invades: a slot takes a country's people if it has this many people for each place.
_PEOPLE_PER_PLACE, _OFTEN_PEOPLE = 5, 0.3


class Filler(NamedTuple):
    """One argument of a clause.

    `text` is as written, without its determiner, preposition or 's. `preposition` is the one that the verb takes for
    it. `determiner` is as written, and `is_plural` is None unless a parse has told.
    """

    text: str
    relation: str
    construction: str = COMPOUND
    preposition: str = ""
    determiner: str = ""
    is_plural: bool | None = None


class Paraphraser:
    """Words clauses, choosing articles, number and stand-ins from the way the corpus uses the words."""

    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        phrases, self._habits = NounPhrases(lexicon, counts), VerbHabits(lexicon, counts)
        self._from_modifier = lru_cache(_REMEMBERED)(phrases.from_modifier)
        self._as_written = lru_cache(_REMEMBERED)(phrases.as_written)
        self._third_person = lru_cache(_REMEMBERED)(lambda verb: lexicon.morphology.third_person(verb))
        self._empty_subject = lru_cache(_REMEMBERED)(self._stand_in_for_subject)

    def paraphrase(self, modifier: str, verb: str, relation: str, preposition: str = "") -> str:
        preposition = preposition and TIMES.get(modifier.lower(), preposition)
        return self.clause(verb, [Filler(modifier, relation, COMPOUND, preposition)])

    def clause(self, verb: str, fillers: Iterable[Filler], *, fill_object: bool = False) -> str:
        """`verb` is a lemma. At most one filler is a subject, and one an object.

        With `fill_object`, a verb that needs an object and has none gets "something" or "someone".
        """
        subject = direct = None
        rest: list[str] = []
        for filler in fillers:
            phrase = self._phrase(filler, verb)
            if filler.relation == SUBJECT:
                subject = phrase
            elif filler.relation != OBJECT:
                rest.append(_adjunct(filler, phrase, verb))
            elif filler.preposition:
                rest.insert(0, f"{filler.preposition} {phrase.text}")
                fill_object = False
            else:
                direct = phrase
        if fill_object and not direct:
            direct = self._stand_in_for_object(verb, rest)
        subject = subject or self._empty_subject(verb, bool(direct), bool(direct and direct.is_bodily))
        predicate = _predicate(verb if subject.is_plural else self._third_person(verb), direct, rest)
        return f"{subject.as_subject or subject.text} {predicate}"

    def _phrase(self, filler: Filler, verb: str) -> Phrase:
        text, relation, construction, _, determiner, is_plural = filler
        if construction not in (COMPOUND, ADJECTIVE):
            return self._as_written(text, determiner, is_plural, construction == POSSESSIVE)
        phrase = self._from_modifier(text)
        if phrase.people and relation in (SUBJECT, OBJECT) and self._takes_people(verb, relation):
            return Phrase(phrase.people, True)
        return phrase

    def _takes_people(self, verb: str, relation: str) -> bool:
        slot = self._habits.slot(verb, OBJECT if relation == OBJECT else self._subject_slot(verb))
        return slot.people > max(_OFTEN_PEOPLE, _PEOPLE_PER_PLACE * slot.places)

    def _subject_slot(self, verb: str) -> str:
        return TRANSITIVE if self._habits.needs_object(verb) else INTRANSITIVE

    def _stand_in_for_subject(self, verb: str, has_object: bool, is_bodily: bool) -> Phrase:
        relation = TRANSITIVE if has_object else self._subject_slot(verb)
        least = _SOMEONE_IN_THE_BODY if is_bodily else _SOMEONE_ACTS if relation == TRANSITIVE else _SOMEONE_ALONE
        slot = self._habits.slot(verb, relation)
        return Phrase("someone" if slot.people + slot.groups + slot.places >= least else "something")

    def _stand_in_for_object(self, verb: str, rest: list[str]) -> Phrase | None:
        if verb in UNFINISHED_VERBS and not any(words.startswith(f"{PREPOSITIONAL_VERBS[verb]} ") for words in rest):
            return Phrase(f"{PREPOSITIONAL_VERBS[verb]} something")
        if verb in PREPOSITIONAL_VERBS or not self._habits.needs_object(verb):
            return None
        return Phrase("someone" if self._habits.slot(verb, OBJECT).people > _MOSTLY_PEOPLE else "something")


def _adjunct(filler: Filler, phrase: Phrase, verb: str) -> str:
    preposition = filler.preposition
    is_needed = filler.construction == PREPOSITION or (verb in UNFINISHED_VERBS and phrase.bare)
    if phrase.adverbial and not is_needed:
        return phrase.adverbial
    if phrase.bare and preposition == "by":
        return f"by {phrase.bare}"
    if phrase.bare and preposition == "as" and phrase.text != phrase.bare:
        return f"as {with_article(phrase.bare)}"
    return f"{preposition or 'in connection with'} {phrase.text}"


def _predicate(verb: str, direct: Phrase | None, rest: list[str]) -> str:
    word, _, particle = verb.partition(" ")
    if not direct:
        # "flows in" and "into the lake" make "flows into the lake".
        is_repeated = particle and rest and rest[0].startswith((f"{particle} ", f"{particle}to "))
        return " ".join([word if is_repeated else verb, *rest])
    if particle and direct.as_subject:
        return " ".join([word, direct.text, particle, *rest])
    return " ".join([verb, direct.text, *rest])
