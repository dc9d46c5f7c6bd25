"""What a compound's spelling and its sentence show, as numbers."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nomdisamb.io.arrays import Array
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.reading import Modifier, Readings
from nomdisamb.nominals.window import Window, rough_tag

_ENDINGS = (
    ("er", "or", "ist", "ian", "ant", "ent", "man"),
    ("in", "ase", "ol", "ide", "ine", "ate", "ose", "mab", "nib", "one", "yl", "ium"),
    ("tion", "sion", "ity", "ment", "ness", "ism", "ance", "ence", "sis"),
    ("ing",),
    ("cyte", "blast", "some", "phil", "phage", "oma"),
    ("al", "ic", "ar", "ous", "ary"),
)
_POSSESSIVES = frozenset({"my", "your", "his", "her", "its", "our", "their", "whose"})
_CASE_CUES = 3

_NEXT_WORDS = ("of", "by", "that", "to", "for", "on", "in", "from", "with", "against", "about", "at", "into", "and")
_NEXT_TAGS = ("NN", "NNP", "VB", "VBD", "VBG", "AUX", "PUNCT", "IN")
_PREVIOUS_WORDS = ("the", "a", "of", "by", "in", "for", "and")
_PREVIOUS_TAGS = ("PRP$", "POS", "NN", "NNP", "JJ", "CD", "PUNCT", "IN", "VBD")
_FILLERS = ("amount", "doer", "name", "act", "thing")
CONTEXT_CUES = (
    "has a sentence",
    *(f"followed by '{word}'" for word in _NEXT_WORDS),
    *(f"followed by {tag}" for tag in _NEXT_TAGS),
    *(f"after '{word}'" for word in _PREVIOUS_WORDS),
    *(f"after {tag}" for tag in _PREVIOUS_TAGS),
    *(f"followed by '{word}' and a{'n' * (kind[0] == 'a')} {kind}" for word in ("of", "by") for kind in _FILLERS),
    *("'of' further on", "'by' further on", "a possessor before", "followed by 'to' and a verb"),
)
_CUE_COLUMNS = {cue: column for column, cue in enumerate(CONTEXT_CUES)}
_AMOUNTS = frozenset({"about", "around", "almost", "nearly", "over", "up", "more", "less", "roughly", "approximately"})
_AMOUNTS |= {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "half", "percent"}
_FILLER_OF = dict.fromkeys(("person", "group"), "doer") | dict.fromkeys(("act", "process", "event"), "act")
_FILLER_OF |= dict.fromkeys(("quantity", "time"), "amount")


@lru_cache(100_000)
def _spelling(modifier: Modifier) -> bytes:
    """The first `_CASE_CUES` are capitals: at the start, all through, and inside."""
    word = modifier.word
    lowered, has_digit = word.lower(), not word.isalpha() and any(map(str.isdigit, word))
    singular = lowered.removesuffix("s")
    cues = [
        word[:1].isupper(),
        word.isupper() and len(word) > 1,
        word[1:] != lowered[1:] and not word.isupper(),
        has_digit,
        has_digit and not any(map(str.isalpha, word)),
        len(word) == 4 and word.isdecimal() and word[0] in "12",
        lowered in _POSSESSIVES or lowered.endswith(("'s", "’s")),
        bool(modifier.adjective),
        modifier.is_plural,
    ]
    return bytes(cues + [singular.endswith(endings) or lowered.endswith(endings) for endings in _ENDINGS])


def spelling_cues(readings: Readings) -> Array:
    """Capitals count only where they set the modifier apart: not in a heading, nor at the start of a sentence."""
    own = np.frombuffer(b"".join(map(_spelling, readings.modifiers)), np.uint8).reshape(len(readings.modifiers), -1)
    cues = own[readings.modifier_rows]
    head_case = np.array([(head.written[:1].isupper(), head.written.isupper()) for head in readings.heads], bool)
    head_capitalised, head_upper = head_case.reshape(-1, 2)[readings.head_rows].T
    opening = [row for row, window in readings.windows.items() if "".join(window.left[:1]) in ("", *'."“:?!')]
    head_capitalised[opening] = True
    cues[head_capitalised & (cues[:, 1] == 0), 0] = 0
    cues[head_upper, :_CASE_CUES] = 0
    return cues


class ContextReader:
    def __init__(self, lexicon: Lexicon) -> None:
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
        return [cue for cue in found if cue in _CUE_COLUMNS]

    def matrix(self, readings: Readings) -> Array:
        cues = np.zeros((len(readings), len(CONTEXT_CUES)), np.float32)
        for row, window in readings.windows.items():
            cues[row, [_CUE_COLUMNS[cue] for cue in self.cues(window)]] = 1
        return cues
