"""The words of a noun phrase."""

from nomdisamb.corpus.tree import NOUN_TAGS
from nomdisamb.nominals.syntax import MAX_WORDS, Syntax

_NOT_INSIDE = frozenset({"case", "cc", "preconj", "mark", "cop", "nsubj", "aux"})
_DETERMINER_TAGS = ("DT", "PRP$")
_EDGE_TAGS = frozenset({"``", "''", ",", ":", "-LRB-", "-RRB-", "(", ")", "_SP", "IN", "CC", "HYPH", "POS"})


def _first_token(syntax: Syntax, noun: int, least: int) -> int:
    """The words before the noun that depend on it, at any depth."""
    first = noun
    while syntax.before(first) >= least:
        token = governor = syntax.before(first)
        for _ in range(MAX_WORDS):
            if governor == noun or (syntax.heads[governor] == noun and syntax.deps[governor] in _NOT_INSIDE):
                break
            governor = syntax.heads[governor]
        if governor != noun and not syntax.joins(token) and not syntax.joins(first):
            break
        first = token
    return first


def last_token(syntax: Syntax, noun: int) -> int:
    """The noun with the rest of its word, name or number: "COX-1", "Acme Corp.", "section 47"."""
    last = noun
    while last - noun < MAX_WORDS:
        following = syntax.after(last)
        is_part = following >= 0 and noun <= syntax.heads[following] <= last
        if syntax.joins(last + 1):
            last += 2
        elif is_part and (syntax.tags[following] in NOUN_TAGS or syntax.tags[following] == "CD"):
            last = following
        else:
            break
    return last


def noun_phrase(syntax: Syntax, noun: int, within: range) -> tuple[range, int]:
    """The phrase up to the noun's last word, less its determiner; and that determiner, or -1."""
    first, determiner = _first_token(syntax, noun, within.start), -1
    while first < noun and (syntax.tags[first] in _EDGE_TAGS or syntax.tags[first] in _DETERMINER_TAGS):
        if syntax.tags[first] == "IN" and syntax.deps[first] in ("advmod", "quantmod"):
            break
        determiner = first if syntax.tags[first] in _DETERMINER_TAGS else determiner
        first += 1
    return range(first, min(last_token(syntax, noun) + 1, within.stop)), determiner
