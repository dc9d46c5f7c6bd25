"""Sums WordNet's lexicographer files and sentence frames over each word's senses."""

from collections import defaultdict
from collections.abc import Iterable

from nomdisamb.lexicon.build.senses import Weighted, weighted
from nomdisamb.lexicon.build.wordnet import Sense, WordNet
from nomdisamb.lexicon.categories import NOUN_CATEGORIES, VERB_FEATURES
from nomdisamb.lexicon.profiles import Profiles

# By the numbers of WordNet's sentence frames.
_FRAMES = {
    "transitive": {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31},
    "intransitive_thing": {1, 4, 12, 23},
    "intransitive_person": {2, 13, 22, 27},
    "prepositional": {4, 12, 13, 22, 27},
}


def noun_profiles(wordnet: WordNet, nouns: Iterable[Weighted]) -> Profiles:
    rows = []
    for senses in nouns:
        shares: dict[str, float] = defaultdict(float)
        for sense, weight in senses:
            shares[wordnet.synsets[sense.synset].category] += weight
        rows.append(shares)
    return Profiles.from_shares(rows, NOUN_CATEGORIES)


def _verb_shares(wordnet: WordNet, senses: list[Sense]) -> dict[str, float]:
    """A sense alternates if a thing can be its object or its only argument, or if it is half of such a pair."""
    frames = [{name for name, numbers in _FRAMES.items() if numbers.intersection(sense.frames)} for sense in senses]
    frames_of = {sense.synset: own for sense, own in zip(senses, frames, strict=True)}
    has_causative = any(wordnet.synsets[sense.synset].causes for sense in senses)
    has_inchoative = any("intransitive_thing" in own for own in frames)
    shares: dict[str, float] = defaultdict(float)
    for sense, weight in weighted(senses):
        synset, own = wordnet.synsets[sense.synset], frames_of[sense.synset]
        inchoative = "intransitive_thing" in own and (has_causative or "transitive" in own)
        for name in (synset.category, *own):
            shares[name] += weight
        shares["alternating"] += weight * (inchoative or (synset.causes and has_inchoative))
    return shares


def verb_profiles(wordnet: WordNet, verbs: Iterable[str]) -> Profiles:
    return Profiles.from_shares((_verb_shares(wordnet, wordnet.senses["v"][verb]) for verb in verbs), VERB_FEATURES)
