"""Finds the prepositional phrases after a head: "destruction of Carthage by Rome in 146 BC".

Parsers often hang a second phrase on the first one's noun, or on the verb, so each phrase of an unbroken chain is
offered, and the classifier says which are the head's.
"""

from collections.abc import Iterator

from nomdisamb.corpus.tree import NOUN_TAGS
from nomdisamb.labels import BY, OF, PREPOSITION
from nomdisamb.nominals.noun_phrases import last_token, noun_phrase
from nomdisamb.nominals.syntax import COORDINATORS, LIST_MARKS, MAX_WORDS, Site, Syntax

_LONGEST_CHAIN, _REACH = 3, 40
_NOT_PREPOSITIONS = frozenset({"than", "like", "unlike", "including", "because", "except", "despite", "per"})


def _nouns(syntax: Syntax, preposition: int) -> list[int]:
    """The preposition's object, and the nouns coordinated with it."""
    if syntax.tag(preposition) not in ("IN", "TO") or syntax.word(preposition) in _NOT_PREPOSITIONS:
        return []
    is_case = syntax.deps[preposition] == "case"
    first = [syntax.heads[preposition]] if is_case else syntax.tree.children(preposition, ("pobj",))
    nouns = sorted(syntax.tree.with_conjuncts(first[0])[:MAX_WORDS]) if first else []
    return [noun for noun in nouns if preposition < noun < preposition + _REACH]


def _with_of_phrases(syntax: Syntax, last: int) -> int:
    """The end of "the city of Carthage", from the end of "city"."""
    for _ in range(_LONGEST_CHAIN):
        following = syntax.after(last)
        if syntax.word(following) != "of" or not (nouns := _nouns(syntax, following)):
            break
        last = last_token(syntax, nouns[0])
    return last


def _phrase(syntax: Syntax, head: range, preposition: int) -> list[Site]:
    construction = {"of": OF, "by": BY}.get(syntax.word(preposition), PREPOSITION)
    sites: list[Site] = []
    start = preposition + 1
    for noun in _nouns(syntax, preposition):
        if noun < start:
            continue
        tokens, determiner = noun_phrase(syntax, noun, range(start, noun + MAX_WORDS))
        opening = determiner if determiner >= 0 else tokens.start
        if sites and not all(syntax.word(token).strip() in ("", *LIST_MARKS) for token in range(start, opening)):
            break
        start = _with_of_phrases(syntax, tokens[-1]) + 1
        sites.append(Site(head, construction, range(tokens.start, start), noun, preposition, preposition, determiner))
    return sites


def _past_coordinated_heads(syntax: Syntax, last: int) -> int:
    """In "the collection, storage and analysis of data", from collection to analysis."""
    token = last
    for _ in range(_LONGEST_CHAIN):
        marks: list[str] = []
        while syntax.word(token := syntax.after(token)) in LIST_MARKS and len(marks) < 2:
            marks.append(syntax.word(token))
        if not marks or syntax.tag(token) not in NOUN_TAGS:
            break
        if marks[-1] in COORDINATORS:
            return token
    return last


def prepositional_phrases(syntax: Syntax, head: range) -> Iterator[Site]:
    last = _past_coordinated_heads(syntax, head[-1])
    is_shared, chain = last != head[-1], []
    for _ in range(_LONGEST_CHAIN):
        following = syntax.after(last)
        following = syntax.after(following) if syntax.tag(following) == "''" else following
        if not (sites := _phrase(syntax, head, following)):
            break
        chain += [site._replace(is_shared=is_shared) for site in sites]
        last = sites[-1].tokens[-1]
    yield from chain
    for child in syntax.tree.children(head[-1], ("prep", "agent", "nmod", "obl"))[:MAX_WORDS]:
        preposition = next(iter(syntax.tree.children(child, ("case",))), child)
        if last < preposition < head.start + _REACH and (sites := _phrase(syntax, head, preposition)):
            yield from sites
            last = sites[-1].tokens[-1]
