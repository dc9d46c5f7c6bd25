"""Splits a typed compound or phrase into its head and its argument, with no parser."""

import re

from nomdisamb.counts.relations import VERB_PREPOSITIONS
from nomdisamb.labels import BY, OF, POSSESSIVE, PREPOSITION
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.affixes import PARTICLES
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nominal import MAX_COMPOUND, Argument

POSSESSIVE_PRONOUNS = frozenset({"my", "your", "his", "her", "its", "our", "their", "whose"})
_ARTICLES = frozenset({"the", "a", "an", "this", "that", "these", "those"})
_DETERMINERS = _ARTICLES | POSSESSIVE_PRONOUNS
_PREPOSITIONS = frozenset({*VERB_PREPOSITIONS, "upon", "towards", "onto"})
_WORD = re.compile(r"[^\s_\u200b]+")
_HYPHEN = re.compile(r"[-\u2010-\u2015\u2212]")
_POSSESSIVE_ENDING = re.compile(r"(?<=\w)\.?['’][sS]$|(?<=[sS])['’]$")
_CLEARLY_MORE_EVENTIVE = 0.3


def is_possessor(word: str) -> bool:
    return word.lower() in POSSESSIVE_PRONOUNS or (not word.isalpha() and bool(_POSSESSIVE_ENDING.search(word)))


def _without_determiner(words: list[str], determiners: frozenset[str]) -> tuple[str, list[str]]:
    """A capital A is a name, as in "A level"."""
    has_one = len(words) > 1 and words[0].lower() in determiners and words[0] != "A"
    return (words[0], words[1:]) if has_one else ("", words)


def _eventiveness(word: str) -> float:
    derivation = Lexicon.shipped().derivation(normalise(word))
    return derivation.eventiveness if derivation else -1


def _prepositional(words: list[str]) -> tuple[str, Argument] | None:
    """None for a compound with a preposition inside its modifier: "Bank of America acquisition"."""
    places = [place for place in range(1, len(words) - 1) if words[place].lower() in _PREPOSITIONS]
    if not places:
        return None
    cut = places[0] + (places[0] + 1 in places)  # a take over of the firm
    head, preposition = " ".join(words[places[0] - 1 : cut]), words[cut].lower()
    determiner, rest = _without_determiner(words[cut + 1 :], _DETERMINERS)
    if not determiner and len(rest) > 1 and _eventiveness(rest[-1]) > _eventiveness(head) + _CLEARLY_MORE_EVENTIVE:
        return None
    stop = next((place - cut - 1 - bool(determiner) for place in places if place > cut + 1), len(rest))
    term = " ".join(rest[:stop]) if stop < len(rest) else ""
    construction = {"of": OF, "by": BY}.get(preposition, PREPOSITION)
    return head, Argument(" ".join(rest), construction, preposition, determiner, term)


def split_phrase(text: str) -> tuple[str, Argument]:
    """The head and the argument. In a compound the last word is the head; hyphens part words where spaces do not.

    >>> found = map(split_phrase, ("waste-disposal", "bank take over", "the city's fall", "demand for oil", "soup"))
    >>> [(head, argument.text) for head, argument in found]
    [('disposal', 'waste'), ('take over', 'bank'), ('fall', 'city'), ('demand', 'oil'), ('soup', '')]
    """
    if len(text) > MAX_COMPOUND:
        return text, Argument("")
    words, joint = _WORD.findall(text), " "
    if len(words) == 2 and not is_possessor(words[0]):
        return words[1], Argument(words[0])
    words = [word for word in words if not _HYPHEN.fullmatch(word)]
    if len(words) == 1:
        words, joint = [part for part in _HYPHEN.split(words[0]) if part], "-"
    elif found := _prepositional(words):
        return found
    cut = -2 if len(words) > 2 and words[-1].lower() in PARTICLES else -1
    head, (determiner, before) = joint.join(words[cut:]), _without_determiner(words[:cut], _ARTICLES)
    if before and is_possessor(before[-1]):
        return head, Argument(_POSSESSIVE_ENDING.sub("", joint.join(before)), POSSESSIVE, determiner=determiner)
    return head, Argument(joint.join(before))
