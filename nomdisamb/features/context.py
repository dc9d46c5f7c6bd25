"""Evidence from the words around a compound, for a sentence that has no parse."""

from collections.abc import Sequence
from functools import lru_cache

from nomdisamb.counts.counts import Counts
from nomdisamb.features.blocks import FeatureBlock, flags, numbered
from nomdisamb.features.evidence import Evidence
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.window import Window, rough_tag

_NEXT_WORDS = ("of", "by", "that", "to", "for", "on", "in", "from", "with", "against", "about", "at", "into", "and")
_NEXT_TAGS = ("NN", "NNP", "VB", "VBD", "VBG", "AUX", "PUNCT", "IN")
_PREVIOUS_WORDS = ("the", "a", "of", "by", "in", "for", "and")
_PREVIOUS_TAGS = ("PRP$", "POS", "NN", "NNP", "JJ", "CD", "PUNCT", "IN", "VBD")
_FILLERS = ("amount", "doer", "name", "act", "thing")
_CUES = numbered(
    "has a sentence",
    *(f"followed by '{word}'" for word in _NEXT_WORDS),
    *(f"followed by {tag}" for tag in _NEXT_TAGS),
    *(f"after '{word}'" for word in _PREVIOUS_WORDS),
    *(f"after {tag}" for tag in _PREVIOUS_TAGS),
    *(f"followed by '{word}' and a{'n' * (kind[0] == 'a')} {kind}" for word in ("of", "by") for kind in _FILLERS),
    *("'of' further on", "'by' further on", "a possessor before", "followed by 'to' and a verb"),
)
_AMOUNTS = frozenset({"about", "around", "almost", "nearly", "over", "up", "more", "less", "roughly", "approximately"})
_AMOUNTS |= {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "half", "percent"}
_FILLER_OF = dict.fromkeys(("person", "group"), "doer") | dict.fromkeys(("act", "process", "event"), "act")
_FILLER_OF |= dict.fromkeys(("quantity", "time"), "amount")


class ContextReader:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon = lexicon
        self._tag = lru_cache(50_000)(lambda token: rough_tag(token, lexicon.morphology))
        self._category = lru_cache(50_000)(self._read_category)

    def _read_category(self, token: str) -> str:
        shares = self._lexicon.noun_categories([self._lexicon.morphology.noun(normalise(token))])[0]
        return _FILLER_OF.get(NOUN_CATEGORIES[shares.argmax()], "thing")

    def _filler(self, tokens: Sequence[str]) -> str:
        """What the phrase after a preposition names: an amount leaves the verb's arguments open."""
        kind = "thing"
        for place, token in enumerate(tokens):
            tag = self._tag(token)
            if place == 0 and (tag in ("CD", "VBG") or token.lower() in _AMOUNTS):
                kind = "act" if tag == "VBG" else "amount"
            elif tag in ("NN", "NNP"):
                kind = "name" if tag == "NNP" else self._category(token)
            elif tag not in ("DT", "JJ", "PRP$", "POS", "CD") and token != "-" and place:
                break
        return kind

    def cues(self, window: Window) -> list[str]:
        left, right = ([token.lower() for token in side] for side in window)
        found = ["has a sentence"]
        if right:
            found += [f"followed by '{right[0]}'", f"followed by {self._tag(window.right[0])}"]
            if right[0] in ("of", "by"):
                kind = self._filler(window.right[1:])
                found.append(f"followed by '{right[0]}' and a{'n' * (kind[0] == 'a')} {kind}")
            found += [f"'{word}' further on" for word in ("of", "by") if word in right[1:6]]
            if right[0] == "to" and right[1:] and self._lexicon.morphology.is_verb(right[1]):
                found.append("followed by 'to' and a verb")
        if left:
            found += [f"after '{'a' if left[0] == 'an' else left[0]}'", f"after {self._tag(window.left[0])}"]
            tags = (self._tag(token) for token in window.left[:4])
            if next((tag for tag in tags if tag not in ("JJ", "VBD", "NN", "NNP", "CD")), "") in ("PRP$", "POS"):
                found.append("a possessor before")
        return [cue for cue in found if cue in _CUES]


def _block(evidence: Evidence, windows: dict[int, Window]) -> FeatureBlock:
    cues = evidence.knowledge.helper(ContextReader).cues
    return FeatureBlock.for_rows(list(windows), [flags(list(map(cues, windows.values())), _CUES)])


def context(evidence: Evidence) -> FeatureBlock:
    """For a network that has not learnt from parses, and so reads a parsed sentence as if it were typed."""
    return _block(evidence, evidence.readings.windows)


def window(evidence: Evidence) -> FeatureBlock:
    return _block(evidence, evidence.readings.typed_windows)
