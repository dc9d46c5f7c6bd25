"""What the finder asks about single words."""

import re
from functools import lru_cache

from nomdisamb.counting.counts import Counts
from nomdisamb.decision.compounds import MAX_COMPOUND
from nomdisamb.decision.paraphrase import Paraphraser
from nomdisamb.lexicon import Derivation, Lexicon
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.parsing.tree import NOUN_TAGS

_REMEMBERED = 100_000
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_PREFIXES = frozenset(
    "anti co counter cross de dis down inter mis multi non over post pre re self semi sub un under up".split()
)
# Tagged as nouns, or listed as relational adjectives, but never a verb's argument.
_NOT_MODIFIERS = frozenset("mr mrs ms dr % percent today tomorrow yesterday one other future past".split())


class Vocabulary:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon = lexicon
        self._is_name = lru_cache(_REMEMBERED)(Paraphraser(lexicon, counts).is_name)
        self._derivation = lru_cache(_REMEMBERED)(self._find_derivation)
        self.is_head = lru_cache(_REMEMBERED)(self._is_head)
        self.is_relational = lru_cache(_REMEMBERED)(self._is_relational)

    def _find_derivation(self, word: str) -> Derivation | None:
        plain = normalise(word)
        return self._lexicon.derivation(plain) if len(plain) <= MAX_COMPOUND and _WORD.fullmatch(plain) else None

    def _is_head(self, word: str) -> bool:
        return self._derivation(word) is not None

    def _is_relational(self, word: str) -> bool:
        return self._lexicon.noun_of_adjective(normalise(word)) is not None

    def is_prefix(self, word: str) -> bool:
        return word.lower() in _PREFIXES

    def is_noun(self, term: str) -> bool:
        morphology = self._lexicon.morphology
        return morphology.is_noun(morphology.noun(normalise(term)))

    def can_modify(self, word: str, tag: str, dep: str) -> bool:
        if word.lower().rstrip(".") in _NOT_MODIFIERS or self.is_prefix(word):
            return False
        if tag in NOUN_TAGS:
            return True
        # A tagger takes many a noun before a noun for an adjective or a verb.
        is_adjective = self._lexicon.morphology.is_adjective(normalise(word))
        return (
            tag in ("JJ", "VB", "VBP", "VBG")
            and not is_adjective
            and self.is_noun(word)
            and (tag != "VBG" or dep == "compound")
        )

    def continues_name(self, earlier: str, later: str) -> bool:
        """Capitals alone make no name: a title has them on every word."""
        return True

    def is_name(self, modifier: str, head: str) -> bool:
        """Whether two capitalised words name someone (John Baker), and say nothing of baking."""
        derivation = self._derivation(head)
        is_plain = derivation is not None and derivation.kind in ("agent", "zero")
        return is_plain and self._is_name(modifier)
