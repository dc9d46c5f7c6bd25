"""What the finder asks about single words."""

import re
from functools import lru_cache

from nomdisamb.corpus.tree import NOUN_TAGS
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import ADJECTIVE, COMPOUND
from nomdisamb.lexicon import Derivation, Lexicon
from nomdisamb.lexicon.affixes import NOUN_PREFIXES, VERB_PREFIXES
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nominal import MAX_COMPOUND
from nomdisamb.nominals.nouns import NounClasses

_REMEMBERED = 100_000
_SYMBOL = re.compile(r"[A-Za-z]+-?[0-9][A-Za-z0-9]*")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_PREFIXES = frozenset({*VERB_PREFIXES, *NOUN_PREFIXES, "anti", "ex", "post", "pro", "semi"}) - {
    "photo",
    "radio",
    "auto",
}
# Tagged as nouns, or listed as relational adjectives, but never a verb's argument.
_NOT_MODIFIERS = frozenset({"mr", "mrs", "ms", "dr", "percent", "one", "other", "future", "past"})
_DESCRIBING_ENDINGS = ("less", "able", "ible", "ful", "ing", "ed")
_DENOMINAL_ENDINGS = ("al", "ic", "ary", "ar", "ian", "eign", "orate")
_SHORT_UNITS = frozenset({"pct", "percent", "point", "mln", "bn", "dlr"})
_MISTAGGED = frozenset({"JJ", "VB", "VBP", "VBZ", "VBG", "VBN"})

# Odds against one use of a word, in the corpus.
_SELDOM, _HARDLY_EVER = 10, 200


class Vocabulary:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts = lexicon, counts
        self.is_name = lru_cache(_REMEMBERED)(NounClasses(lexicon, counts).is_name)
        self.derivation = lru_cache(_REMEMBERED)(self._derivation)
        self.is_relational = lru_cache(_REMEMBERED)(self._is_relational)
        self.is_mostly_noun = lru_cache(_REMEMBERED)(self._is_mostly_noun)
        self.can_modify = lru_cache(_REMEMBERED)(self._can_modify)
        self.lemma = lru_cache(_REMEMBERED)(self._lemma)

    def _lemma(self, word: str, tag: str) -> str:
        morphology, plain = self._lexicon.morphology, normalise(word[:MAX_COMPOUND])
        return morphology.verb(plain, tag) if tag.startswith("VB") else morphology.noun(plain)

    def _derivation(self, word: str) -> Derivation | None:
        plain = normalise(word)
        return self._lexicon.derivation(plain) if len(plain) <= MAX_COMPOUND and _WORD.fullmatch(plain) else None

    def _is_relational(self, word: str) -> bool:
        plain = normalise(word)
        return self._lexicon.noun_of_adjective(plain) is not None and not plain.endswith(_DESCRIBING_ENDINGS)

    def _is_mostly_noun(self, word: str) -> bool:
        lemma = self._lexicon.morphology.noun(normalise(word))
        [number] = self._counts.ids([lemma])
        if number < 0:
            return self._lexicon.morphology.is_noun(lemma) and not self._lexicon.morphology.is_adjective(lemma)
        return bool(self._counts.usage("noun")[number] > 2 * self._counts.usage("adjective")[number])

    def _is_adjective(self, word: str) -> bool:
        return self._lexicon.morphology.is_adjective(word.lower()) and not self.is_mostly_noun(word)

    def may_stand_for_noun(self, adjective: str) -> bool:
        """Whether an adjective that the lexicon gives no noun for is made like one that has: military, Soviet."""
        return adjective.istitle() or adjective.endswith(_DENOMINAL_ENDINGS)

    def has_suffix(self, word: str) -> bool:
        derivation = self.derivation(word)
        return derivation is not None and derivation.kind != "zero"

    def is_unit(self, word: str) -> bool:
        return word.lower() in _SHORT_UNITS or self._lexicon.noun_category(self.lemma(word, "NN")) == "quantity"

    def times_seen(self, modifier: str, head: str) -> int:
        """How often the corpus has the two words as a compound."""
        first, second = (self._lexicon.morphology.noun(normalise(word)) for word in (modifier, head))
        return int(self._counts.frequencies([second], COMPOUND, [first])[0])

    def times_modified(self, modifier: str, noun: str) -> int:
        """How often the corpus has the word before the noun, in a compound or as its adjective."""
        as_adjective = self._counts.frequencies([self.lemma(noun, "NN")], ADJECTIVE, [normalise(modifier)])
        return self.times_seen(modifier, noun) + int(as_adjective[0])

    def is_misread(self, modifier: str, tag: str, head: str) -> bool:
        """Whether the corpus says that what the parser took for a compound nominalization is something else."""
        morphology, uses = self._lexicon.morphology, self._counts.uses
        first, second = (morphology.noun(normalise(word)) for word in (modifier, head))
        head_is_verb = False
        if (derivation := self.derivation(head)) and derivation.kind == "zero":
            as_noun, as_verb = uses(second, "noun"), uses(derivation.verb, "verb")
            if as_noun > _HARDLY_EVER * as_verb:  # world war
                return True
            head_is_verb = as_verb > _SELDOM * as_noun  # the rule eliminates
        is_verb = uses(modifier, "verb") > _SELDOM * uses(first, "noun")  # await agreement
        is_adjective = tag == "JJ" and morphology.is_adjective(modifier) and not self.is_relational(modifier)
        is_adjective = is_adjective and _SELDOM * uses(first, "adjective") > uses(first, "noun")  # the right choice
        return (head_is_verb or is_verb or is_adjective) and self.times_seen(modifier, head) < 2

    def is_prefix(self, word: str) -> bool:
        return word.lower() in _PREFIXES and word != "UN"

    def _can_modify(self, word: str, tag: str, dep: str) -> bool:
        if word.lower().rstrip(".") in _NOT_MODIFIERS or self.is_prefix(word):
            return False
        if _SYMBOL.fullmatch(word) or (word.endswith("ist") and tag == "JJ"):
            return True
        if tag == "NNP" and word.istitle() and self._is_adjective(word):
            return False
        # A tagger takes many a noun before a noun for an adjective or a verb.
        is_mistagged = tag in _MISTAGGED and (dep == "compound" or tag == "JJ") and self.is_mostly_noun(word)
        return is_mistagged or tag in NOUN_TAGS

    def names_someone(self, modifier: str, head: str) -> bool:
        """Whether two capitalised words are a name (John Baker) that says nothing of baking."""
        derivation = self.derivation(head)
        kind = derivation.kind if derivation else ""
        morphology = self._lexicon.morphology
        is_plain = kind in ("agent", "zero") or not morphology.is_noun(morphology.noun(normalise(head)))
        return is_plain and (self.is_name(head) or (modifier.istitle() and self.is_name(modifier)))
