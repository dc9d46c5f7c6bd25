"""Makes a noun phrase of an argument: "cars" of the "car" in "car lover", and "he" of "his"."""

import re
import unicodedata
from typing import NamedTuple

from nomdisamb.answers import noun_tables as tables
from nomdisamb.answers.preposition_tables import AMOUNTS, DEICTIC_TIMES, ORDINALS, SET_PHRASES, STAGES, TIMES
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import VERB_PREPOSITIONS
from nomdisamb.labels import OTHER, SUBJECT
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.inflection import SAME_IN_PLURAL, plural
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nouns import ENOUGH_USES, NounClasses

_EDGE_PUNCTUATION = "\"'“”‘’,;:!?*=@ "
_POSSESSIVE = ("'s", "’s", "'S", "’S")
_COORDINATOR = re.compile(r"(,? (?:and|or|and/or) |, )")
_AFTER_THE_NOUN = re.compile(rf" (?:{'|'.join(VERB_PREPOSITIONS)}|that|which|who|such|including) | \(")
_NUMBER = re.compile(r"[$£€]?[0-9][0-9.,/]*%?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty")
_IN_CELLS = ("gene", "genome", "protein", "cell", "dna", "rna", "receptor", "enzyme", "kinase", "some", "kine", "actin")
_GENE_SYMBOL = re.compile(r"[a-z]+-?[0-9]+[a-z]?")
_HYPHENATED = re.compile(r"(?!self|anti|post)([A-Za-z][a-z]{2,})-[a-z]{3,}")
_PLURAL_DETERMINERS = frozenset({"these", "those", "both", "many", "several", "few"})
_POINTING = frozenset({"last", "next", "this", "that", "each", "every"})
_BARE_TIMES = TIMES.keys() - {"weekend", "weekday", "morning", "afternoon", "evening", "century", "quarter", "fall"}
_COUNTABLE = frozenset({"person", "animal", "artifact", "plant", "location", "object", "body", "group", "time"})
_ONE_OF_A_KIND = frozenset({"person", "location", "object", "body", "group"})
# The share of a noun's uses that are plural, from which it is taken to be countable: for a thing, and for the rest.
_PLURAL_THING, _PLURAL_IDEA = 0.08, 0.2
_PLURAL_PEOPLE = 0.5
_MOSTLY_ADJECTIVE = 4
_ILLNESSES = frozenset({"disease", "cancer", "illness", "failure", "syndrome", "infection", "disorder"})
_CURRENCIES = frozenset({"dollar", "euro", "franc", "lira", "peso", "rupee", "yen", "yuan"})
_UNCHANGING_UNITS = frozenset({"percent", "pct", "yen", "yuan", "fold", "mln"})
_DATE = re.compile(r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? [0-9]{1,2}(?:st|nd|rd|th)?")
_OWN_PREPOSITION = re.compile(r"(?:in|on|off|at|out-of)-[a-z-]+")
_JOINED_PHRASE = re.compile(r"(?:above|after|before|below|per)-[a-z]+|([a-z]+)-(?:by|on|over|to)-\1")
_LEVEL_OR_TERM = re.compile(r"([a-z]+)[- ](level|term)")
# A passage may end inside a quotation or a bracket.
_STRAY_MARKS = re.compile(r'^([^"“”]*)["“”]([^"“”]*)$|^([^()]*?) ?\([^()]*$')


class Phrase(NamedTuple):
    """A noun phrase. The fields after `is_plural` are other ways to say it, where it has any."""

    text: str
    is_plural: bool = False
    as_subject: str = ""  # "he" for "him"
    bare: str = ""  # "car" for "cars", as in "by car"
    people: str = ""  # "Europeans" for "Europe"
    adverbial: str = ""  # "last year" for itself, whatever the preposition
    adverb: str = ""  # "genetically" for "genes", if there is no preposition
    is_bodily: bool = False
    preposition: str = ""  # "for" for "two years", which needs no guess
    adjective: str = ""  # "foreign" for "something foreign"


REFLEXIVE = Phrase("themselves", True, as_subject="they")


def _is_bodily(lemma: str, category: str) -> bool:
    return category == "body" or lemma.endswith(_IN_CELLS) or bool(_GENE_SYMBOL.fullmatch(lemma))


def _people(adjective: str) -> str:
    if adjective.endswith(("an", "i", "eek")):
        return f"{adjective}s"
    return f"the {adjective}" if adjective.endswith(("ese", "ish", "ch", "ss")) else ""


class NounPhrases:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._uses = lexicon, counts.uses
        self._is_name = NounClasses(lexicon, counts).is_name

    def as_written(self, text: str, determiner: str, is_plural: bool | None, may_open_sentence: bool) -> Phrase:
        """For an argument that is a noun phrase already."""
        text, determiner = " ".join(_STRAY_MARKS.sub(r"\1\2\3", text).split()) or "something", determiner.lower()
        if not determiner and text.lower() in tables.PRONOUNS and (len(text) == 1 or not text.isupper()):
            as_subject, as_object, is_plural = tables.PRONOUNS[text.lower()]
            return Phrase(as_object, is_plural, as_subject)
        if may_open_sentence and not determiner and self._has_needless_capital(text):
            text = text[0].lower() + text[1:]
        core = _AFTER_THE_NOUN.split(text, maxsplit=1)[0]
        last, whole = core.rpartition(" ")[2], f"{determiner} {text}".lstrip()
        if " and " in core or last in tables.PLURAL_IN_SENSE or determiner in _PLURAL_DETERMINERS:
            is_plural = True
        elif is_plural is None or core.endswith(tables.SINGULAR_NAMES):
            is_plural = self._names_several(core) if self._is_name(last) else self._is_plural(last)
        lemma = self._lexicon.morphology.noun(normalise(last))
        adverbial = whole if self._needs_no_preposition(whole) else ""
        return Phrase(
            whole, is_plural, adverbial=adverbial, is_bodily=_is_bodily(lemma, self._lexicon.noun_category(lemma))
        )

    def _has_needless_capital(self, text: str) -> bool:
        first, *rest = text.split()
        if not first[0].isupper() or not first[1:].islower() or (rest and rest[0][0].isupper()):
            return False
        if rest:
            return not self._is_name(first) or self._is_plain_adjective(first.lower())
        # A countable noun cannot stand alone in the singular, so "Hall's" is a name.
        plain = normalise(first)
        is_countable = plain not in tables.MASS and self._plural_share(plain) >= _PLURAL_THING
        return not self._is_name(first) and (self._is_plural(first) or not is_countable)

    def _is_plain_adjective(self, word: str) -> bool:
        """Whether the word is mostly an adjective, and not that of a place or a people."""
        morphology = self._lexicon.morphology
        if not morphology.is_adjective(word):
            return False
        lemma = morphology.noun(word)
        # In a title an adjective is tagged as a noun.
        as_noun = self._uses(lemma, "noun") - (0 if _people(word) else self._uses(lemma, "capitalised"))
        if morphology.is_noun(lemma) and self._uses(word, "adjective") <= _MOSTLY_ADJECTIVE * as_noun:
            return False
        behind = self._lexicon.noun_of_adjective(word)
        return not (behind and self._is_name(behind.rpartition(" ")[2]))

    def _needs_no_preposition(self, text: str) -> bool:
        first, *rest = text.lower().split()
        if first in DEICTIC_TIMES:
            return True
        return first in _POINTING and bool(rest) and self._lexicon.noun_category(rest[-1]) == "time"

    def _is_plural(self, word: str) -> bool:
        return self._lexicon.morphology.is_plural(normalise(word))

    def out_of_title(self, modifier: str) -> str:
        """A title has capitals on its common words too. They go, unless the modifier has a name in it."""
        words = modifier.split() or [""]
        has_name = any(not word.istitle() or self._keeps_its_case(word, "") for word in words)
        is_institution = words[-1].lower() in tables.NAMES_WITH_THE | tables.INSTITUTIONS
        return modifier if has_name or is_institution else modifier.lower()

    def from_modifier(self, modifier: str, relation: str, is_adjective: bool) -> Phrase:
        """For the first part of a compound, which has no article or number of its own."""
        text = " ".join(unicodedata.normalize("NFC", modifier).replace("_", " ").split()).strip(_EDGE_PUNCTUATION)
        text = text[:-2] if text.endswith(_POSSESSIVE) else text
        parts = _COORDINATOR.split(text) if " " in text else [text]
        # A name may have "and" in it: the Food and Drug Administration.
        if len(parts) == 1 or text.rpartition(" ")[2].lower() in tables.INSTITUTIONS:
            return self._single(text, relation, is_adjective)
        phrases = [self._single(part, relation, is_adjective) for part in parts[::2]]
        text, adverbial = (
            "".join(word + link for word, link in zip(words, [*parts[1::2], ""], strict=True)) if all(words) else ""
            for words in ([one.text for one in phrases], [one.adverbial or one.adverb for one in phrases])
        )
        return Phrase(text, "and" in parts[-2] or phrases[-1].is_plural, adverbial=adverbial)

    def _single(self, text: str, relation: str, is_adjective: bool) -> Phrase:
        *before, last = self._unhyphenated(text).split() or ["something"]
        if not (plain := normalise(last)) or plain == "something":
            return Phrase(last)
        if plain == "self" and not before:
            return REFLEXIVE
        if plain in DEICTIC_TIMES or (before and self._needs_no_preposition(text)):
            return Phrase(text.lower(), adverbial=text.lower())
        if relation == OTHER and (fixed := _set_phrase(text)):
            return fixed
        if (before or "-" in last) and (measure := self._measure(text)):
            return measure
        if behind := self._lexicon.noun_of_adjective(plain):
            return self._from_adjective(before, plain, behind, relation)
        if not before and last[1:].islower():
            is_name = not last.islower() and not is_adjective and self._is_name(last)
            # Titles make an adjective look like a name (Advanced Study), but a firm may bear one (Sharp).
            is_also_noun = self._lexicon.morphology.is_noun(plain) and not self._adverbial(plain)
            is_name = is_name and (relation == SUBJECT or is_also_noun or bool(_people(plain)))
            describes = not is_name and plain not in tables.DEFINITE and self._is_plain_adjective(plain)
            if relation == OTHER and (is_adjective or describes or plain in tables.ADVERBIALS):
                return Phrase(f"something {plain}", adverbial=self._adverbial(plain) or f"in {with_article(plain)} way")
            if describes:
                return Phrase(f"something {plain}", adjective=plain)
        return self._noun(before, last, plain, relation)

    def _unhyphenated(self, text: str) -> str:
        """Two nouns are hyphenated only because they modify a third: "credit-card use"."""
        if not (pair := _HYPHENATED.fullmatch(text)) or self._is_name(pair[1]):
            return text
        text, is_noun = text.lower(), self._lexicon.morphology.is_noun
        is_phrase = all(is_noun(self._lexicon.morphology.noun(word)) for word in text.split("-"))
        return text.replace("-", " ") if is_phrase and text not in tables.ADVERBIALS and not is_noun(text) else text

    def _measure(self, text: str) -> Phrase | None:
        """A number and its unit: "two-year" becomes "two years"."""
        number, *rest = text.lower().replace("-", " ").split() or [""]
        if len(rest) != 1 or not _NUMBER.fullmatch(number):
            return None
        [unit] = rest
        if unit not in AMOUNTS and self._lexicon.noun_category(unit) not in ("time", "quantity"):
            return None
        is_counted = number not in ("one", "1") and self._plural_share(unit) >= _PLURAL_IDEA
        takes_s = is_counted and number[0].isalnum() and unit not in _UNCHANGING_UNITS
        is_duration = unit not in AMOUNTS and self._lexicon.noun_category(unit) == "time"
        return Phrase(f"{number} {plural(unit) if takes_s else unit}", is_counted, preposition="for" * is_duration)

    def _adverbial(self, adjective: str) -> str:
        return tables.ADVERBIALS.get(adjective) or self._lexicon.adverb(adjective) or ""

    def _from_adjective(self, before: list[str], adjective: str, noun: str, relation: str) -> Phrase:
        *inside, last = noun.split()
        category = self._lexicon.noun_category(noun)
        is_place = category == "location" and not self._uses(last, "lowercase")
        is_name = is_place or self._is_name(last.title() if _people(adjective) else last)
        if not is_name and not (inside and category == "location") and last not in tables.NAMES_WITH_THE:
            phrase = self._noun([*before, *inside], last, last, relation)
            return phrase if before or category == "person" else phrase._replace(adverb=self._adverbial(adjective))
        name = " ".join([*before, noun]).title()
        return self._name(name)._replace(people=_people(" ".join([*before, adjective]).title()))

    def _noun(self, before: list[str], last: str, plain: str, relation: str) -> Phrase:
        is_title = bool(before) and last.istitle() and not before[0].islower()
        is_initials = not last.islower() and plain.replace(".", "") in tables.NAMES_WITH_THE
        if is_title or is_initials or self._is_name(last):
            return self._name(" ".join([*before, last]))
        before = [word if self._keeps_its_case(word, last) else word.lower() for word in before]
        return self._common(before, last.lower(), plain, relation)

    def _keeps_its_case(self, word: str, last: str) -> bool:
        if word.islower() or (word.isupper() and not last.isupper()):
            return True
        return self._is_name(word) and not self._is_plain_adjective(word.lower())

    def _name(self, name: str) -> Phrase:
        last = name.rpartition(" ")[2].lower()
        if last.replace(".", "") in tables.NAMES_WITH_THE or last in tables.INSTITUTIONS:
            return Phrase(f"the {name}")
        if name.istitle() and self._is_a_people(last):
            return Phrase(plural(name), True)
        return Phrase(name, self._names_several(name), is_bodily=_is_bodily(last, ""))

    def _is_a_people(self, lemma: str) -> bool:
        return self._plural_share(lemma) >= _PLURAL_PEOPLE and self._lexicon.noun_category(lemma) == "person"

    def _names_several(self, name: str) -> bool:
        """True of "NGOs" and "Democrats", but not of "Athens" or "General Motors"."""
        last = name.rpartition(" ")[2]
        if not last.endswith("s") or name.endswith(tables.SINGULAR_NAMES):
            return False
        return last[-2:-1].isupper() or (self._is_plural(last) and self._is_a_people(last[:-1].lower()))

    def _plural_share(self, lemma: str) -> float:
        """Of its uses as a common noun: a name is seldom plural, and says nothing of the noun that it is spelled as."""
        uses = self._uses(lemma, "noun")
        return self._uses(lemma, "plural") / max(uses - self._uses(lemma, "capitalised"), uses / 3, ENOUGH_USES)

    def _common(self, before: list[str], noun: str, plain: str, relation: str) -> Phrase:
        lemma, written = self._lexicon.morphology.noun(plain), " ".join([*before, noun])
        category = self._lexicon.noun_category(lemma)
        is_plural = plain in tables.PLURAL_IN_SENSE or plain in SAME_IN_PLURAL or plain.endswith("ings")
        is_plural = is_plural or (lemma != plain and self._is_plural(plain))
        text = written
        is_mass = (plain if is_plural else lemma) in tables.MASS or (plain in _ILLNESSES and bool(before))
        is_currency = plain in _CURRENCIES and not before
        if plain in tables.DEFINITE or is_currency or (relation == SUBJECT and plain in tables.DEFINITE_AS_SUBJECT):
            text, is_plural = f"the {written}", is_plural and not is_currency
        elif plain == "business" and relation == SUBJECT:
            text, is_plural = f"{written}es", True
        elif is_mass or plain in _BARE_TIMES or plain.endswith("ics"):
            is_plural = False
        elif not is_plural and noun[-1].isalpha():
            is_countable = self._plural_share(lemma) >= (_PLURAL_THING if category in _COUNTABLE else _PLURAL_IDEA)
            is_rare_thing = category in _COUNTABLE and self._uses(lemma, "noun") < ENOUGH_USES
            if is_countable and plain not in TIMES:
                text, is_plural = " ".join([*before, plural(noun)]), True
            elif is_rare_thing or plain in TIMES or (category in _ONE_OF_A_KIND and not plain.endswith("in")):
                text = f"the {written}"
        return Phrase(text, is_plural, bare=written, is_bodily=_is_bodily(lemma, category))


def _set_phrase(modifier: str) -> Phrase | None:
    """For a modifier that says when, where or how in the same words with any verb."""
    text = modifier.lower()
    first, _, rest = text.replace("-", " ").partition(" ")
    if text in SET_PHRASES:
        adverbial = SET_PHRASES[text]
    elif _DATE.fullmatch(text):
        adverbial = f"on {modifier}"
    elif first in ORDINALS and rest in STAGES:
        adverbial = f"in the {first} {rest}"
    elif _OWN_PREPOSITION.fullmatch(text):
        adverbial = text
    elif _JOINED_PHRASE.fullmatch(text):
        adverbial = text.replace("-", " ")
    elif first == "cross" and rest.isalpha():
        adverbial = f"across {plural(rest)}"
    elif found := _LEVEL_OR_TERM.fullmatch(text):
        adverbial = f"{'at' if found[2] == 'level' else 'in'} the {found[1]} {found[2]}"
    else:
        return None
    return Phrase(text, adverbial=adverbial)


def with_article(words: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?!ni|s|t)|hour', words) else 'a'} {words}"
