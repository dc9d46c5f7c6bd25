"""Puts headlines in capitals into lower case, since a parser takes their every word for a name."""

import re

from nomdisamb.lexicon import Lexicon

# The lexicon has only nouns, verbs and adjectives.
_SMALL_WORDS = """
    a about above across after again against ago all almost along already also although always am amid among an and
    another any anyone anything are around as at be because been before behind below beside between beyond both but by
    can cannot could despite did do does during each either else even ever every everyone everything for from
    furthermore had has have he her here herself him himself his how however if in instead into is it its itself may
    me might moreover must my neither never nevertheless no nor not nothing of off often on once onto or otherwise our
    out over per perhaps rather shall she should since so some someone something sometimes soon than that the their
    them themselves then there therefore these they this those though through throughout thus to too toward towards
    under unless until up upon via vs was we were what when where whereas whether which while who whom whose why will
    with within without would yet you your
"""
_FUNCTION_WORDS = frozenset(_SMALL_WORDS.split())
_ACRONYMS_LIKE_WORDS = frozenset({"aids", "un", "us"})
_LONGEST_ACRONYM = 4
# From a word in capitals up to the next small letter.
_CAPITALS = re.compile(r"[A-Z](?<!\w.)[A-Z][^a-z]*")
_WORD = re.compile(r"(?<![\w.])[^\W\d_]+(?!\w|\.\w)")


def _frequency(word: str) -> int:
    """The lexicon's rough frequency of the word's lemma, or -1 if it is not listed."""
    morphology = Lexicon.shipped().morphology
    return max(
        morphology.nouns.frequency.get(morphology.noun(word), -1),
        morphology.verbs.frequency.get(morphology.verb(word, "VBD"), -1),
        morphology.adjectives.frequency.get(morphology.adjective(word.removesuffix("ly"), "JJR"), -1),
    )


def is_word(word: str) -> bool:
    return word.lower() in _FUNCTION_WORDS or _frequency(word.lower()) >= 0


def _is_ordinary(word: str) -> bool:
    """The lexicon lists acronyms too (FDA, OPEC), so a short word must be one that is in common use."""
    if word in _FUNCTION_WORDS:
        return True
    return word not in _ACRONYMS_LIKE_WORDS and len(word) > 1 and _frequency(word) >= (len(word) <= _LONGEST_ACRONYM)


def _recased(match: re.Match[str]) -> str:
    word = match[0]
    if _is_ordinary(word.lower()) or match.string[match.start() - 1 : match.start()] in ("'", "’"):
        recased = word.lower()
    else:
        recased = word.title() if len(word) > _LONGEST_ACRONYM else word
    return recased if len(recased) == len(word) else word


def _lowered(match: re.Match[str]) -> str:
    text, end = match.string, match.end()
    words = _WORD.findall(match[0])
    # The stretch runs on into the first letter of the next ordinary word.
    tail = words.pop() if words and end < len(text) and match[0].endswith(words[-1]) else ""
    is_whole_text = end == len(text) and not any(map(str.islower, text[: match.start()]))
    if len(words) < (2 if is_whole_text else 3):
        return match[0]
    # "DNA, RNA, ATP" is no headline.
    if 2 * sum(_is_ordinary(word.lower()) for word in words) < len(words):
        return match[0]
    return _WORD.sub(_recased, match[0].removesuffix(tail)) + tail


def lower_headlines(text: str) -> str:
    """Acronyms keep their capitals, and a long word that the lexicon lacks is written as a name.

    >>> lower_headlines("CCC ACCEPTS CARGILL'S EXPORT BONUS BID")
    "CCC accepts Cargill's export bonus bid"
    """
    return _CAPITALS.sub(_lowered, text)
