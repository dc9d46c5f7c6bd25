"""Finds the nominals in a parsed passage."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace

from nomdisamb.corpus.passage import Passage
from nomdisamb.corpus.tree import NOUN_TAGS
from nomdisamb.lexicon.affixes import PARTICLES
from nomdisamb.nominals.compounds import modifiers
from nomdisamb.nominals.hyphens import split_hyphenated
from nomdisamb.nominals.nominal import NO_ARGUMENT, Argument, Nominal, Place
from nomdisamb.nominals.possessives import possessors
from nomdisamb.nominals.prepositional import prepositional_phrases
from nomdisamb.nominals.syntax import NAME_TAGS, Site, Syntax
from nomdisamb.nominals.vocabulary import Vocabulary

# Each gives the sites at which one kind of construction offers a head an argument.
SITE_FINDERS: tuple[Callable[[Syntax, range], Iterable[Site]], ...] = (modifiers, possessors, prepositional_phrases)
# A sentence is cut this many tokens from the head, or text with no full stops would be copied into every row.
_SENTENCE_REACH = 200
_HEAD_TAGS = NOUN_TAGS | {"VBG"}


def _heads(syntax: Syntax) -> list[range]:
    derivation, deps = syntax.vocabulary.derivation, syntax.deps
    ends = [
        token
        for token, (word, tag) in enumerate(zip(syntax.words, syntax.tags, strict=True))
        if ((tag in _HEAD_TAGS or deps[token - 1] == "compound") and derivation(word))
        or (word in PARTICLES and syntax.joins(token - 1))
    ]
    return list(filter(None, map(syntax.head_ending_at, ends)))


def find_sites(syntax: Syntax) -> dict[range, list[Site]]:
    """Each head's sites, both in the order of the text. A head inside another's name (Supreme Court ruling) is none."""
    found: dict[range, list[Site]] = {head: [] for head in _heads(syntax)}
    in_names: set[int] = set()
    for site in [site for head in found for find in SITE_FINDERS for site in find(syntax, head)]:
        found.setdefault(site.head, []).append(site)
        if site.is_plain:
            in_names.update(token for token in site.tokens[1:] if syntax.tags[token] in NAME_TAGS)
    return {
        head: sorted({site.tokens: site for site in found[head]}.values(), key=lambda site: site.tokens.start)
        for head in sorted(found, key=lambda head: head.start)
        if head.start not in in_names
    }


def _argument(passage: Passage, site: Site) -> Argument:
    def written(tokens: range) -> str:
        return passage.written(tokens).replace(" - ", "-")

    preposition, determiner = (passage.parse.words[at] if at >= 0 else "" for at in (site.preposition, site.determiner))
    goes_on = site.preposition >= 0 and site.noun < site.tokens[-1]
    term = written(range(site.tokens.start, site.noun + 1)) if goes_on else ""
    return Argument(written(site.tokens), site.construction, preposition.lower(), determiner, term, site)


def find_nominals(
    passage: Passage, vocabulary: Vocabulary, is_wanted: Callable[[list[Site]], bool] = bool
) -> list[Nominal]:
    """Every head that has a verb, that the passage answers for, and whose sites are wanted."""
    parse = split_hyphenated(passage.parse, vocabulary)
    passage = passage if parse is passage.parse else replace(passage, parse=parse)
    syntax, nominals = Syntax(parse, vocabulary), []
    bounds = [0, *(token for token, starts_one in enumerate(parse.starts_sentence) if starts_one), len(parse)]
    for head, sites in find_sites(syntax).items():
        if is_wanted(sites) and passage.owns(head.start):
            after = bisect_right(bounds, head.start)
            first, stop = bounds[after - 1 : after + 1]
            sentence = range(max(first, head.start - _SENTENCE_REACH), min(stop, head.stop + _SENTENCE_REACH))
            arguments = tuple(_argument(passage, site) for site in sites) or (NO_ARGUMENT,)
            place = Place(passage, syntax, head, sentence, tuple(sites))
            nominals.append(Nominal(passage.written(head).replace(" ", ""), arguments, place=place))
    return nominals
