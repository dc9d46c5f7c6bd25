"""Makes a noun phrase of an argument: "cars" of the "car" in "car lover", and "he" of "his"."""

import re
from typing import NamedTuple

from nomdisamb.answers import noun_tables as tables
from nomdisamb.answers.preposition_tables import AMOUNTS, DEICTIC_TIMES, TIMES
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import VERB_PREPOSITIONS
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.inflection import SAME_IN_PLURAL, plural
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nouns import ENOUGH_USES, NounClasses

_EDGE_PUNCTUATION = "\"'“”‘’,;:!?*=@ "
_POSSESSIVE = ("'s", "’s", "'S", "’S")
_COORDINATOR = re.compile(r"(,? (?:and|or|and/or) |, )")
_AFTER_THE_NOUN = re.compile(rf" (?:{'|'.join(VERB_PREPOSITIONS)}|that|which|who|such|including) | \(")
_NUMBER = re.compile(r"[$£€]?[0-9][0-9.,/]*%?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty")
_MOLECULE = re.compile(r"(?:gene|genome|protein|cell|[dr]na|receptor|enzyme|ase|some|kine|actin|[a-z]-?[0-9]+[a-z]?)$")
_PLURAL_DETERMINERS = frozenset({"these", "those", "both", "many", "several", "few"})
_POINTING = frozenset({"last", "next", "this", "that", "each", "every"})
_BARE_TIMES = TIMES.keys() - {"weekend", "weekday", "morning", "afternoon", "evening", "century", "quarter", "fall"}
_COUNTABLE = frozenset({"person", "animal", "artifact", "plant", "location", "object", "body", "group", "time"})
_ONE_OF_A_KIND = frozenset({"person", "location", "object", "body", "group", "time"})
# The share of a noun's uses that are plural, from which it is taken to be countable: for a thing, and for the rest.
_PLURAL_THING, _PLURAL_IDEA = 0.08, 0.2
_MOSTLY_ADJECTIVE = 4


class Phrase(NamedTuple):
    """A noun phrase. The fields after `is_plural` are other ways to say it, where it has any."""

    text: str
    is_plural: bool = False
    as_subject: str = ""  # "he" for "him"
    bare: str = ""  # "car" for "cars", as in "by car"
    people: str = ""  # "Europeans" for "Europe"
    adverbial: str = ""  # "genetically" for "genes", and "last year" for itself
    is_bodily: bool = False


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
        text, determiner = " ".join(text.split()) or "something", determiner.lower()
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
        adverbial = whole if self._needs_no_preposition(whole) else ""
        return Phrase(whole, is_plural, adverbial=adverbial, is_bodily=self._is_bodily(normalise(last)))

    def _has_needless_capital(self, text: str) -> bool:
        first, *rest = text.split()
        if not first[0].isupper() or not first[1:].islower() or (rest and rest[0][0].isupper()):
            return False
        return self._is_plain_adjective(first.lower()) if rest and self._is_name(first) else not self._is_name(first)

    def _is_plain_adjective(self, word: str) -> bool:
        """Whether the word is mostly an adjective, and not that of a place or a people."""
        behind = self._lexicon.noun_of_adjective(word)
        if behind and self._is_name(behind.rpartition(" ")[2]):
            return False
        return self._uses(word, "adjective") > _MOSTLY_ADJECTIVE * self._uses(word, "noun")

    def _needs_no_preposition(self, text: str) -> bool:
        first, *rest = text.lower().split()
        if first in DEICTIC_TIMES:
            return True
        return first in _POINTING and bool(rest) and self._lexicon.noun_category(rest[-1]) == "time"

    def _is_plural(self, word: str) -> bool:
        return self._lexicon.morphology.is_plural(normalise(word))

    def _is_bodily(self, word: str) -> bool:
        lemma = self._lexicon.morphology.noun(word)
        return bool(_MOLECULE.search(lemma[-12:])) or self._lexicon.noun_category(lemma) == "body"

    def from_modifier(self, modifier: str) -> Phrase:
        """For the first part of a compound, which has no article or number of its own."""
        text = " ".join(modifier.replace("_", " ").split()).strip(_EDGE_PUNCTUATION)
        text = text[:-2] if text.endswith(_POSSESSIVE) else text
        parts = _COORDINATOR.split(text) if " " in text else [text]
        # A name may have "and" in it: the Food and Drug Administration.
        if len(parts) == 1 or text.rpartition(" ")[2].lower() in tables.INSTITUTIONS:
            return self._single(text)
        phrases = [self._single(part) for part in parts[::2]]
        joined = [
            "".join(word + link for word, link in zip(words, [*parts[1::2], ""], strict=True)) if all(words) else ""
            for words in ([one.text for one in phrases], [one.adverbial for one in phrases])
        ]
        return Phrase(joined[0], "and" in parts[-2] or phrases[-1].is_plural, adverbial=joined[1])

    def _single(self, text: str) -> Phrase:
        *before, last = text.split() or ["something"]
        if not (plain := normalise(last)) or plain == "something":
            return Phrase(last)
        if plain in DEICTIC_TIMES or (before and self._needs_no_preposition(text)):
            return Phrase(text.lower(), adverbial=text.lower())
        if (before or "-" in last) and (measure := self._measure(text)):
            return measure
        if behind := self._lexicon.noun_of_adjective(plain):
            return self._from_adjective(before, plain, behind)
        phrase = self._noun(before, last, plain)
        if not before and (plain in tables.ADVERBIALS or self._is_plain_adjective(plain)):
            return phrase._replace(adverbial=self._adverbial(plain) or f"in {with_article(plain)} way")
        return phrase

    def _measure(self, text: str) -> Phrase | None:
        """ "5 percent" stays, and "two-year" becomes "two years"."""
        number, *rest = text.lower().replace("-", " ").split() or [""]
        if len(rest) != 1 or not _NUMBER.fullmatch(number):
            return None
        [unit] = rest
        if unit not in AMOUNTS and self._lexicon.noun_category(unit) not in ("time", "quantity"):
            return None
        is_counted = number not in ("one", "1") and self._plural_share(unit) >= _PLURAL_IDEA
        return Phrase(f"{number} {plural(unit) if is_counted and number[0].isalnum() else unit}", is_counted)

    def _adverbial(self, adjective: str) -> str:
        return tables.ADVERBIALS.get(adjective) or self._lexicon.adverb(adjective) or ""

    def _from_adjective(self, before: list[str], adjective: str, noun: str) -> Phrase:
        *inside, last = noun.split()
        category = self._lexicon.noun_category(noun)
        if not self._is_name(last) and not (inside and category == "location") and last not in tables.NAMES_WITH_THE:
            phrase = self._noun([*before, *inside], last, last)
            return phrase if before or category == "person" else phrase._replace(adverbial=self._adverbial(adjective))
        name = " ".join([*before, noun]).title()
        if category == "person" and self._plural_share(last) >= _PLURAL_IDEA:
            return Phrase(plural(name), True)
        return self._name(name)._replace(people=_people(" ".join([*before, adjective]).title()))

    def _noun(self, before: list[str], last: str, plain: str) -> Phrase:
        is_title = bool(before) and last.istitle() and not before[0].islower()
        is_initials = not last.islower() and plain.replace(".", "") in tables.NAMES_WITH_THE
        if is_title or is_initials or self._is_name(last):
            name = " ".join([*before, last])
            return self._name(name.title() if name.islower() and name.isalpha() else name)
        before = [word if self._keeps_its_case(word) else word.lower() for word in before]
        return self._common(before, last.lower(), plain)

    def _keeps_its_case(self, word: str) -> bool:
        return word.islower() or (self._is_name(word) and not self._is_plain_adjective(word.lower()))

    def _name(self, name: str) -> Phrase:
        last = name.rpartition(" ")[2].lower()
        takes_the = last.replace(".", "") in tables.NAMES_WITH_THE or last in tables.INSTITUTIONS
        return Phrase(f"the {name}" if takes_the else name, self._names_several(name), is_bodily=self._is_bodily(last))

    def _names_several(self, name: str) -> bool:
        """ "NGOs" and "Democrats" do; "Athens" and "General Motors" do not."""
        last = name.rpartition(" ")[2]
        if not last.endswith("s") or name.endswith(tables.SINGULAR_NAMES):
            return False
        lemma = self._lexicon.morphology.noun(normalise(last))
        is_people = self._plural_share(lemma) >= _PLURAL_IDEA and self._lexicon.noun_category(lemma) == "person"
        return last[-2:-1].isupper() or (is_people and self._is_plural(last))

    def _plural_share(self, lemma: str) -> float:
        """Of its uses as a common noun: a name is seldom plural, and says nothing of the noun that it is spelled as."""
        uses = self._uses(lemma, "noun")
        return self._uses(lemma, "plural") / max(uses - self._uses(lemma, "capitalised"), uses / 3, ENOUGH_USES)

    def _common(self, before: list[str], noun: str, plain: str) -> Phrase:
        lemma, written = self._lexicon.morphology.noun(plain), " ".join([*before, noun])
        category = self._lexicon.noun_category(lemma)
        is_bodily = category == "body" or bool(_MOLECULE.search(lemma[-12:]))
        is_plural = plain in tables.PLURAL_IN_SENSE or plain in SAME_IN_PLURAL or self._is_plural(plain)
        text = written
        if plain in tables.DEFINITE:
            text = f"the {written}"
        elif plain in tables.MASS or plain in _BARE_TIMES or plain.endswith("ics"):
            is_plural = False
        elif not is_plural and noun[-1].isalpha():
            share = self._plural_share(lemma)
            if self._is_plain_adjective(plain):
                text = f"something {written}"
            elif category not in ("group", "time") and share >= (
                _PLURAL_THING if category in _COUNTABLE else _PLURAL_IDEA
            ):
                text, is_plural = " ".join([*before, plural(noun)]), True
            elif category in _ONE_OF_A_KIND or (category in _COUNTABLE and self._uses(lemma, "noun") < ENOUGH_USES):
                text = f"the {written}"
        return Phrase(text, is_plural, bare=written, is_bodily=is_bodily)


def with_article(words: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?!ni|s|t)|hour', words) else 'a'} {words}"
