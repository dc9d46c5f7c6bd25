"""Says a nominalization as a short clause: "the police investigate", "Rome destroys Carthage"."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nomdisamb.answers.noun_phrases import REFLEXIVE, NounPhrases, Phrase, with_article
from nomdisamb.answers.preposition_tables import (
    HUMAN_ACTS,
    OWN_PREPOSITIONS,
    PREPOSITIONAL_VERBS,
    SCALAR_VERBS,
    STATES,
    UNFINISHED_VERBS,
)
from nomdisamb.answers.verb_habits import VerbHabits
from nomdisamb.counts.counts import Counts
from nomdisamb.labels import ADJECTIVE, COMPOUND, OBJECT, OTHER, POSSESSIVE, PREPOSITION, SUBJECT
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon

_REMEMBERED = 20_000
_UNSPECIFIED = "in connection with"
_PEOPLE, _OFTEN_A_PERSON = [NOUN_CATEGORIES.index("person"), NOUN_CATEGORIES.index("group")], 0.1
_SOMEONE, _SOMETHING = Phrase("someone"), Phrase("something")
# The doers that an adjective with no noun stands for. Any other stands for "parties": domestic parties.
_DOERS = {"foreign": Phrase("foreigners", True), "private": Phrase("the private sector")}


class Filler(NamedTuple):
    """One argument of a clause.

    `text` is as written, without its determiner, preposition or 's. `preposition` is the one that the verb takes for
    it. `determiner` is as written, and `is_plural` is None unless a parse has told. `written_head` is given for a head
    found in a text, where its capitals tell a title or a symbol.
    """

    text: str
    relation: str
    construction: str = COMPOUND
    preposition: str = ""
    determiner: str = ""
    is_plural: bool | None = None
    written_head: str = ""


class Paraphraser:
    """Words clauses, choosing articles, number and stand-ins from the way the corpus uses the words."""

    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._habits, phrases = lexicon, VerbHabits(lexicon, counts), NounPhrases(lexicon, counts)
        remembered = lru_cache(_REMEMBERED)
        self._from_modifier, self._as_written = remembered(phrases.from_modifier), remembered(phrases.as_written)
        self._out_of_title = phrases.out_of_title
        self._third_person = remembered(lexicon.morphology.third_person)
        self._object_inside = remembered(lexicon.object_inside)
        self._empty_subject = remembered(self._stand_in_for_subject)
        self._empty_object = remembered(self._stand_in_for_object)

    def clause(self, verb: str, fillers: Iterable[Filler], *, head: str = "") -> str:
        """`verb` is a lemma. At most one filler is a subject, and one an object.

        A verb that needs an object and has none gets "something" or "someone". `head` is the noun's lemma, which
        may tell the doer (inhibitor), hold the object (lawmaker), or negate (nonpayment).
        """
        subject, has_object = None, False
        inside = self._object_inside(head) if head else ""
        direct = self._from_modifier(inside, OBJECT, False) if inside else None
        rest: list[str] = []
        # The subject is read first, so that no other argument stands in for it.
        for filler in sorted(fillers, key=lambda one: one.relation != SUBJECT):
            phrase = self._phrase(filler, verb)
            if filler.relation == SUBJECT:
                subject = phrase
            elif filler.relation != OBJECT and not subject and self._is_origin(filler, phrase, verb, head):
                subject = Phrase(f"someone from {phrase.text}")
            elif filler.relation != OBJECT:
                rest.append(_adjunct(filler, phrase, verb))
            elif filler.preposition or inside:
                rest.insert(0, f"{_before_object(filler, phrase, verb, head)} {phrase.text}")
                has_object = True
            else:
                direct = phrase
        if verb in STATES and (subject or not direct):
            return _state(verb, subject or _SOMEONE, direct, rest)
        if not direct and not has_object:
            direct = self._empty_object(verb, head, rest[0].partition(" ")[0] if rest else "")
        subject = subject or self._empty_subject(verb, head, bool(direct), bool(direct and direct.is_bodily))
        if direct is REFLEXIVE and not subject.is_plural and not subject.text.startswith(_SOMEONE.text):
            direct = Phrase("itself")
        if head.startswith("non") and not verb.startswith("non"):
            predicate = f"{'do' if subject.is_plural else 'does'} not {_predicate(verb, direct, rest)}"
        else:
            predicate = _predicate(verb if subject.is_plural else self._third_person(verb), direct, rest)
        return f"{subject.as_subject or subject.text} {predicate}"

    def _is_origin(self, filler: Filler, phrase: Phrase, verb: str, head: str) -> bool:
        """A Russian writer is someone from Russia, wherever the writing is done."""
        is_from = filler.preposition == "from" and OWN_PREPOSITIONS.get(verb) != "from"
        is_place = (phrase.people and not phrase.is_plural) or (is_from and not (phrase.adverbial or phrase.adverb))
        if not (head and is_place) or filler.construction not in (COMPOUND, ADJECTIVE):
            return False
        is_doer = self._lexicon.denotation(head) == "agent" and verb not in STATES
        return is_doer and self._empty_subject(verb, head, False, False) is _SOMEONE

    def _phrase(self, filler: Filler, verb: str) -> Phrase:
        text, relation, construction, _, determiner, is_plural, written_head = filler
        if construction not in (COMPOUND, ADJECTIVE):
            return self._as_written(text, determiner, is_plural, construction == POSSESSIVE)
        text = self._out_of_title(text) if written_head.istitle() and relation != SUBJECT else text
        phrase = self._from_modifier(text, relation, construction == ADJECTIVE)
        if text.isupper() and written_head.islower() and phrase.text.islower():
            # A symbol may be spelled like a word: PER synthesis.
            return Phrase(text)
        if phrase.people and relation != OTHER and self._habits.prefers_people_to_places(verb, relation):
            return Phrase(phrase.people, True)
        if phrase.adjective and relation == SUBJECT and self._habits.is_done_by_people(verb, False, False):
            return _DOERS.get(phrase.adjective) or Phrase(f"{phrase.adjective} parties", True)
        return phrase

    def _stand_in_for_subject(self, verb: str, head: str, has_object: bool, object_is_bodily: bool) -> Phrase:
        derivation = self._lexicon.derivation(head) if head else None
        if derivation and derivation.kind == "agent" and (shares := self._lexicon.noun_categories([head])[0]).any():
            is_person = shares[_PEOPLE].sum() > (0 if verb in HUMAN_ACTS else _OFTEN_A_PERSON)
        else:
            is_person = self._habits.is_done_by_people(verb, has_object, object_is_bodily)
        return _SOMEONE if is_person else _SOMETHING

    def _stand_in_for_object(self, verb: str, head: str, next_word: str) -> Phrase | None:
        if verb in UNFINISHED_VERBS and next_word != PREPOSITIONAL_VERBS[verb]:
            return Phrase(f"{PREPOSITIONAL_VERBS[verb]} something")
        if verb in PREPOSITIONAL_VERBS or not self._habits.needs_object(verb):
            return None
        is_person = (head and self._lexicon.denotation(head) == "patient") or self._habits.is_done_to_people(verb)
        return _SOMEONE if is_person else _SOMETHING


def _adjunct(filler: Filler, phrase: Phrase, verb: str) -> str:
    preposition = _own_preposition(filler, phrase)
    is_needed = filler.construction == PREPOSITION or (verb in UNFINISHED_VERBS and phrase.bare)
    if phrase.adverbial and not is_needed:
        return phrase.adverbial
    if phrase.adverb and not preposition:
        return phrase.adverb
    if phrase.preposition:
        preposition = "by" if verb in SCALAR_VERBS or verb in ("extend", "delay") else phrase.preposition
    if phrase.bare and preposition == "by":
        return f"by {phrase.bare}"
    if phrase.bare and preposition == "as" and phrase.text != phrase.bare:
        return f"as {with_article(phrase.bare)}"
    return f"{preposition or _UNSPECIFIED} {phrase.text}"


def _own_preposition(filler: Filler, phrase: Phrase) -> str:
    """A possessor is no place: "our participants" do not participate in us."""
    is_person = filler.construction == POSSESSIVE and phrase.as_subject in ("I", "we", "you", "he", "she")
    return "for" if is_person and filler.preposition in ("in", "at") else filler.preposition


def _before_object(filler: Filler, phrase: Phrase, verb: str, head: str) -> str:
    if head == "dealer":
        return "in"
    return _own_preposition(filler, phrase) or ("of" if verb == "hold" else "for")


def _state(verb: str, subject: Phrase, direct: Phrase | None, rest: list[str]) -> str:
    participle, preposition = STATES[verb]
    who = subject.as_subject or subject.text
    copula = "am" if who == "I" else "are" if subject.is_plural else "is"
    return " ".join([who, copula, participle, *([preposition, direct.text] if direct else []), *rest])


def _predicate(verb: str, direct: Phrase | None, rest: list[str]) -> str:
    word, _, particle = verb.partition(" ")
    if not direct:
        # "flows in" and "into the lake" make "flows into the lake".
        is_repeated = particle and rest and rest[0].startswith((f"{particle} ", f"{particle}to "))
        return " ".join([word if is_repeated else verb, *rest])
    if particle and (direct.as_subject or direct in (_SOMEONE, _SOMETHING)):
        return " ".join([word, direct.text, particle, *rest])
    return " ".join([verb, direct.text, *rest])
