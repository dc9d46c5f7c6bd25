"""The words on either side of a compound in its sentence."""

import re
from typing import NamedTuple

from nomdisamb.lexicon.morphology import Morphology
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nominal import MAX_COMPOUND, Argument, Nominal

MAX_WINDOW = 5
_KEPT_WORDS, _REACH = 8, 200
_TOKEN = re.compile(r"['’]s\b|\w+(?:[.,]\d+)*|[^\w\s]")
_LETTERS = re.compile(r"[^\W_]+")
_CLOSED_CLASSES = {
    "DT": "the a an this these those each every some any no all both another such",
    "PRP": "i you he she it we they me him us them",
    "PRP$": "my your his her its our their whose",
    "POS": "'s '",
    "CC": "and or but nor",
    "TO": "to",
    "WH": "that which who whom where when whether how why",
    "MD": "can could may might must shall should will would",
    "AUX": "is are was were be been being has have had do does did",
    "IN": "of by in on at for from with about against into through during over under between among after before as "
    "than within without toward towards across via per since until upon because if while",
}
_TAGS = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}


class Window(NamedTuple):
    """Tokens as written, the nearest first on both sides."""

    left: list[str]
    right: list[str]


def _find(written_modifier: str, written_head: str, sentence: str) -> tuple[int, int] | None:
    """Whole words in any case, with any punctuation between them; the head may be plural in the sentence."""
    modifier, head = _LETTERS.findall(written_modifier.lower()), _LETTERS.findall(written_head.lower())
    if not head or not modifier:
        return None
    lowered, plain = sentence.lower(), f"{written_modifier} {written_head}".lower()
    start = lowered.find(plain) if len(lowered) == len(sentence) else -1
    end = start + len(plain)
    if start >= 0 and not sentence[start - 1 : start].isalnum() and not sentence[end : end + 1].isalnum():
        return start, end
    first, last = (r"[\W_]{0,3}".join(map(re.escape, words)) for words in (modifier, head))
    last += "(?:e?s)?" if not last.endswith("y") else ""
    last = f"{last[:-1]}(?:ys?|ies)" if last.endswith("y") else last
    # Failing adjacent words, a few may stand between: "waste and sewage removal".
    for between in ("", r"(?:\w+[\W_]{1,3}){1,3}?"):
        if match := re.search(rf"(?<!\w){first}(?:['’]?s)?[\W_]{{1,9}}{between}{last}(?!\w)", sentence, re.IGNORECASE):
            return match.span()
    return None


def _window(before: str, after: str) -> Window:
    return Window(_TOKEN.findall(before[-_REACH:])[::-1][:_KEPT_WORDS], _TOKEN.findall(after[:_REACH])[:_KEPT_WORDS])


def find_window(nominal: Nominal, argument: Argument) -> Window | None:
    """The words around a head and an argument before it; None if the two are not in the sentence."""
    if argument.preposition or max(len(argument.text), len(nominal.head)) > MAX_COMPOUND:
        return None
    if (place := nominal.place) and argument.site:
        start, stop, reach = argument.site.tokens.start, place.head.stop, 3 * _KEPT_WORDS
        left = range(max(place.sentence.start, start - reach), start)
        return _window(*map(place.passage.written, (left, range(stop, min(place.sentence.stop, stop + reach)))))
    span = _find(argument.text, nominal.head, nominal.sentence)
    return span and _window(nominal.sentence[: span[0]], nominal.sentence[span[1] :])


def rough_tag(token: str, morphology: Morphology) -> str:
    """A part of speech from the word alone, for a typed sentence, so that labelling needs no tagger."""
    word = normalise(token)
    if word in _TAGS:
        return _TAGS[word]
    if not word[:1].isalpha():
        return "CD" if word[:1].isdigit() or word in ("$", "£", "€") else "PUNCT"
    if word.endswith(("ed", "ing")) and morphology.is_verb(morphology.verb(word, "VBD")):
        return "VBG" if word.endswith("ing") else "VBD"
    if token[0].isupper():
        return "NNP"
    uses = {
        "NN": morphology.nouns.frequency.get(morphology.noun(word), -0.5),
        "JJ": morphology.adjectives.frequency.get(word, -1),
        "VB": morphology.verbs.frequency.get(morphology.verb(word, "VBD"), -1),
    }
    return "RB" if word.endswith("ly") and max(uses.values()) < 0 else max(uses, key=uses.__getitem__)


def rough_lemma(token: str, morphology: Morphology) -> str:
    word, tag = normalise(token), rough_tag(token, morphology)
    if tag.startswith(("VB", "AUX")):
        return morphology.verb(word, "VBD")
    return morphology.noun(word) if tag.startswith("NN") else word
