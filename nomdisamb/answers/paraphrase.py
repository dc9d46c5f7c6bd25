"""Says a compound as a short clause: "the police investigate", "someone collects waste"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nomdisamb.counts.counts import Counts
from nomdisamb.labels import ADJECTIVE, COMPOUND, OBJECT, SUBJECT
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.inflection import with_s
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nouns import ENOUGH_USES, MASS_NOUNS, NounClasses

_REMEMBERED = 100_000
_EDGE_PUNCTUATION = "\"'“”‘’,;:!?*=@"
_POSSESSIVE = re.compile(r"['’][sS]$")
_FIRST_LETTER = re.compile(r"(?<![^\s-])[a-z]")
# Shares of a noun's uses, which part "cars" from "the heart" and "milk".
_OFTEN_PLURAL, _SELDOM_PLURAL = 0.2, 0.06

_DEFINITE_CATEGORIES = ("group", "time")
_MASS_CATEGORIES = ("substance", "food", "state", "feeling", "attribute", "phenomenon", "process")
_COUNT_CATEGORIES = ("person", "animal", "body", "location", "object")
_PLURAL_IN_SENSE = frozenset({"police", "people", "cattle", "clergy", "personnel", "livestock", "poultry", "media"})
_TAKES_THE = frozenset(
    {"police", "clergy", "media", "sun", "moon", "earth", "internet", "web", "public", "environment"}
)
_NAMES_WITH_THE = re.compile(
    r"u\.?[sn]\.?|u\.?k\.?|usa|eu|ussr|fbi|cia|who|senate|pentagon|kremlin|navy|netherlands|philippines"
    r"|united (?:states|nations|kingdom)|.* (?:union|republic)"
)
_TITLES = frozenset(
    {"president", "minister", "secretary", "governor", "pope", "queen", "king", "commission", "council"}
)
_TIME_PREPOSITIONS = dict.fromkeys(("weekend", "night", "noon", "midnight", "dawn", "christmas", "easter"), "at") | {
    f"{day}day": "on" for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun", "week")
}
_SAME_IN_PLURAL = frozenset({"sheep", "deer", "fish", "aircraft", "spacecraft", "species", "series", "offspring"})
_IRREGULAR_PLURALS = {
    **{"child": "children", "person": "people", "foot": "feet", "tooth": "teeth", "goose": "geese", "ox": "oxen"},
    **{"mouse": "mice", "louse": "lice", "datum": "data", "bacterium": "bacteria", "criterion": "criteria"},
    **{"phenomenon": "phenomena", "mitochondrion": "mitochondria", "nucleus": "nuclei", "stimulus": "stimuli"},
    **{"fungus": "fungi", "locus": "loci", "larva": "larvae", "alga": "algae", "medium": "media", "life": "lives"},
}
_PLURAL_ENDINGS = (
    (re.compile(r"(?<!hu)(?<!ger)(?<!\bro)(?<!sha)man$"), "men"),
    (re.compile(r"(?<=[sx])is$"), "es"),
    (re.compile(r"(?:(?<=wi)|(?<=kni))fe$|(?:(?<=lea)|(?<=loa)|(?<=thie)|(?<=[ae]l)|(?<=wol))f$"), "ves"),
    (
        re.compile(r"(?<=o)(?<!hero)(?<!ato)(?<!echo)(?<!veto)(?<!quito)$|(?:(?<=stomach)|(?<=monarch)|(?<=epoch))$"),
        "s",
    ),
)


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


class _Phrase(NamedTuple):
    text: str
    is_plural: bool = False


def _plural(noun: str) -> str:
    if noun in _SAME_IN_PLURAL or noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS.get(noun, noun)
    for ending, replacement in _PLURAL_ENDINGS:
        if ending.search(noun):
            return ending.sub(replacement, noun, count=1)
    return with_s(noun)


class Paraphraser:
    """Chooses a modifier's case, article and number from the way the corpus uses it."""

    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._uses = lexicon, counts.uses
        self._phrase = lru_cache(_REMEMBERED)(self._noun_phrase)
        self._nouns = NounClasses(lexicon, counts)
        self._third_person = lru_cache(_REMEMBERED)(self._inflect)

    def paraphrase(self, modifier: str, verb: str, relation: str, preposition: str = "") -> str:
        """`modifier` is as written, and `verb` is a lemma. `preposition` serves the relation "other"."""
        text, is_plural = self._phrase(modifier)
        if relation == "subject":
            return f"{text} {verb if is_plural else self._third_person(verb)}"
        if relation == "object" or (preposition and verb.endswith(f" {preposition}")):
            return f"someone {self._third_person(verb)} {text}"
        if preposition in ("in", "on", "at", "for"):
            preposition = _TIME_PREPOSITIONS.get(text.rpartition(" ")[2].lower(), preposition)
        return f"someone {self._third_person(verb)} {preposition or 'in connection with'} {text}"

    def clause(self, verb: str, fillers: Iterable[Filler], *, fill_object: bool = False) -> str:
        """`verb` is a lemma. At most one filler is a subject, and one an object."""
        subject = _Phrase("someone")
        objects: list[str] = []
        others: list[str] = []
        for filler in fillers:
            if filler.construction in (COMPOUND, ADJECTIVE):
                phrase = self._phrase(filler.text)
            else:
                phrase = _Phrase(f"{filler.determiner} {filler.text}".strip(), bool(filler.is_plural))
            if filler.relation == SUBJECT:
                subject = phrase
            else:
                (objects if filler.relation == OBJECT else others).append(f"{filler.preposition} {phrase.text}".strip())
        if fill_object and not objects and self._lexicon.verb_frames([verb])[0, 0] > 0.9:
            objects = ["something"]
        return " ".join([subject.text, verb if subject.is_plural else self._third_person(verb), *objects, *others])

    def _inflect(self, verb: str) -> str:
        return self._lexicon.morphology.third_person(verb)

    def _noun_phrase(self, modifier: str) -> _Phrase:
        text = _POSSESSIVE.sub("", modifier.replace("_", " ").strip().strip(_EDGE_PUNCTUATION))
        *before, last = text.split() or ["something"]
        if not (plain := normalise(last)) or last == "something":
            return _Phrase(last)
        if behind := self._lexicon.noun_of_adjective(plain):
            *inside, last = behind.split()
            before = [*before, *inside] if not before or not inside else inside
            if self._nouns.is_name(last) or (inside and not modifier.islower()):
                return self._name(_FIRST_LETTER.sub(lambda letter: letter[0].upper(), " ".join([*before, last])))
        written = " ".join([*before, last])
        if self._nouns.is_name(last) or _NAMES_WITH_THE.fullmatch(written.lower()):
            return self._name(written)
        if before and last.istitle() and not before[0].islower():
            is_plural = self._lexicon.morphology.is_plural(normalise(last))
            return _Phrase(written if is_plural else f"the {written}", is_plural)
        return self._common([word if self._nouns.is_name(word) else word.lower() for word in before], last.lower())

    def _name(self, name: str) -> _Phrase:
        if _NAMES_WITH_THE.fullmatch(name.lower()) or name.lower() in _TITLES:
            return _Phrase(f"the {name}")
        last = name.rpartition(" ")[2]
        is_plural_acronym = len(last) > 2 and last.endswith("s") and last[-2].isupper()
        is_people = last.endswith(("ans", "ats", "ists")) and self._lexicon.morphology.is_plural(normalise(last))
        return _Phrase(name, is_plural_acronym or is_people)

    def _common(self, before: list[str], noun: str) -> _Phrase:
        morphology, plain = self._lexicon.morphology, normalise(noun)
        lemma, written = morphology.noun(plain), " ".join([*before, noun])
        if noun in _TAKES_THE:
            return _Phrase(f"the {written}", noun in _PLURAL_IN_SENSE)
        if noun in MASS_NOUNS or (noun.endswith("ics") and lemma == plain):
            return _Phrase(written)
        if noun in _PLURAL_IN_SENSE or noun in _SAME_IN_PLURAL or morphology.is_plural(plain):
            return _Phrase(written, True)
        as_noun = self._uses(lemma, "noun")
        is_definite, is_mass, is_count = (
            self._nouns.is_among(lemma, names) for names in (_DEFINITE_CATEGORIES, _MASS_CATEGORIES, _COUNT_CATEGORIES)
        )
        plural_share = self._uses(lemma, "plural") / as_noun if as_noun >= ENOUGH_USES else None
        if plural_share is None:
            return _Phrase(written if is_mass and not is_count else f"the {written}")
        if (
            not is_definite
            and noun[-1].isalpha()
            and (
                plural_share >= _OFTEN_PLURAL or (plural_share >= _SELDOM_PLURAL and self._nouns.is_name(noun.title()))
            )
        ):
            return _Phrase(" ".join([*before, _plural(noun)]), True)
        if as_noun * 4 < self._uses(lemma, "adjective"):
            return _Phrase(f"something {written}")
        is_bare = not is_definite and (is_mass or (plural_share < _SELDOM_PLURAL and not is_count))
        return _Phrase(written if is_bare else f"the {written}")
