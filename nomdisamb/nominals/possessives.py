"""Finds the possessor of a head: "Rome's destruction", "their swift refusal"."""

from collections.abc import Iterator

from nomdisamb.corpus.tree import ADJECTIVE_TAGS, NOUN_TAGS
from nomdisamb.labels import POSSESSIVE
from nomdisamb.nominals.noun_phrases import noun_phrase
from nomdisamb.nominals.syntax import LIST_MARKS, MAX_WORDS, Site, Syntax

_PRONOUN_TAGS = ("PRP$", "WP$")
_BEFORE_NOUNS = NOUN_TAGS | ADJECTIVE_TAGS | {"CD", "$", "HYPH", "VBN", "VBG", "RB", "RBS", "``", "''"}


def _possessor(syntax: Syntax, head: range) -> tuple[int, bool]:
    """Parsers hang a possessor on any noun of a run, so the words decide. It is shared if "and" comes between."""
    token, is_shared = syntax.before(head.start), False
    for _ in range(MAX_WORDS):
        if syntax.tag(token) in _PRONOUN_TAGS:
            return token, is_shared
        if syntax.tag(token) == "POS":
            return syntax.before(token), is_shared
        if syntax.word(token) in LIST_MARKS:
            is_shared = syntax.deps[head[-1]] == "conj"
        elif syntax.tag(token) not in _BEFORE_NOUNS:
            break
        token = syntax.before(token)
    return next(iter(syntax.tree.children(head[-1], ("poss",))), -1), False


def possessors(syntax: Syntax, head: range) -> Iterator[Site]:
    noun, is_shared = _possessor(syntax, head)
    if 0 <= noun < head.start:
        tokens, determiner = noun_phrase(syntax, noun, range(max(0, noun - MAX_WORDS), noun + 1))
        yield Site(head, POSSESSIVE, tokens, noun, noun, determiner=determiner, is_shared=is_shared)
