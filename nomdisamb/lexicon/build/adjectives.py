"""Finds the relational adjectives in WordNet, and their nouns."""

import re
from collections import defaultdict
from os.path import commonprefix

from nomdisamb.lexicon.adjectives import RelationalAdjectives, nouns_by_ending
from nomdisamb.lexicon.build.adjective_tables import NO_NOUN, NOUNS
from nomdisamb.lexicon.build.senses import weighted
from nomdisamb.lexicon.build.wordnet import Link, Sense, WordNet
from nomdisamb.lexicon.inflection import with_ly
from nomdisamb.lexicon.morphology import Morphology

_RELATIONAL_GLOSS = re.compile(r"\b(?:relating|related|pertaining|belonging) to\b|^of or\b")
_RELATIONAL_SHARE = 1 / 3
# A word stays a noun unless it is an adjective this many times as often.
_MOSTLY_ADJECTIVE = 8
_SAME_ROOT = 4


def _related_nouns(wordnet: WordNet, adjective: str, sense: Sense) -> list[Link]:
    links = [link for link in sense.pertains_to if link.pos == "n"]
    if links or not _RELATIONAL_GLOSS.search(wordnet.synsets[sense.synset].gloss):
        return links
    links = [link for link in sense.derived if link.pos == "n" and len(link.word) < len(adjective)]
    nouns = wordnet.senses["n"]
    return links or [Link(noun, "n", nouns[noun][0].synset) for noun in nouns_by_ending(adjective) if noun in nouns]


def _stays_a_noun(wordnet: WordNet, word: str) -> bool:
    as_adjective = wordnet.senses["a"][word]
    as_noun = [sense for sense in wordnet.senses["n"].get(word, ()) if not sense.capitalised]
    if not as_noun or as_adjective[0].capitalised:
        return False
    noun_uses, adjective_uses = (sum(sense.tagged for sense in senses) for senses in (as_noun, as_adjective))
    if noun_uses or adjective_uses:
        return noun_uses * _MOSTLY_ADJECTIVE >= adjective_uses
    # With nothing tagged, "diabetic" and "antibiotic" are nouns, and "spinal" (the anesthetic) is not.
    return wordnet.synsets[as_noun[0].synset].category in ("person", "substance", "artifact", "animal", "plant", "food")


def _best_word(wordnet: WordNet, morphology: Morphology, adjective: str, link: Link) -> str:
    """Of "Great Britain" and its synonyms, the one word that looks like "British"."""
    if " " in link.word:
        for word in wordnet.synsets[link.synset].words:
            if " " not in word and len(commonprefix([word, adjective])) >= _SAME_ROOT:
                return morphology.noun(word)
    return morphology.noun(link.word)


def relational_adjectives(wordnet: WordNet, morphology: Morphology) -> RelationalAdjectives:
    table = {}
    for adjective, senses in wordnet.senses["a"].items():
        votes: dict[str, float] = defaultdict(float)
        share = 0.0
        for sense, weight in weighted(senses):
            nouns = [
                _best_word(wordnet, morphology, adjective, link) for link in _related_nouns(wordnet, adjective, sense)
            ]
            share += weight * bool(nouns)
            for noun in nouns:
                votes[noun] += weight * (1 + morphology.nouns.frequency.get(noun, 0)) ** 0.5
        votes.pop(adjective, None)
        if votes and share >= _RELATIONAL_SHARE and not _stays_a_noun(wordnet, adjective):
            table[adjective] = max(votes, key=votes.__getitem__)
    table = {word: noun for word, noun in (table | NOUNS).items() if word not in NO_NOUN}
    with_adverb = frozenset(word for word in wordnet.senses["a"] if with_ly(word) in wordnet.adverbs)
    return RelationalAdjectives(table, morphology, with_adverb)
