"""How firmly WordNet ties one sense of a noun to a verb."""

import re
from collections import defaultdict
from enum import Enum

from nomdisamb.lexicon.build.wordnet import Sense, WordNet
from nomdisamb.lexicon.morphology import Morphology

_WORD = re.compile(r"[a-z]+")


class Tie(Enum):
    """What the evidence is called, and how much it counts."""

    LINK = ("WordNet's derivation link", 1.0)
    GLOSS = ("WordNet's definition", 0.9)
    NEIGHBOUR = ("a synonym's link in WordNet", 0.8)
    NONE = ("", 0.0)

    def __init__(self, wording: str, strength: float) -> None:
        self.wording, self.strength = wording, strength


class Ties:
    def __init__(self, wordnet: WordNet, morphology: Morphology) -> None:
        self._wordnet, self._morphology = wordnet, morphology
        self._verb_synsets: dict[str, set[str]] = defaultdict(set)
        for senses in wordnet.senses["n"].values():
            for sense in senses:
                for link in sense.derived:
                    if link.pos == "v":
                        self._verb_synsets[sense.synset].add(link.synset)

    def linked_verbs(self, sense: Sense) -> list[str]:
        return [self._morphology.verb(link.word) for link in sense.derived if link.pos == "v"]

    def gloss_words(self, sense: Sense) -> list[str]:
        return _WORD.findall(self._wordnet.synsets[sense.synset].gloss.lower())

    def _in_gloss(self, noun: str, sense: Sense, verb: str) -> bool:
        first = verb.partition(" ")[0]
        # Where noun and verb look alike, only -ing and -ed show that the definition means the verb.
        words = (word for word in self.gloss_words(sense) if word[0] == first[0] and word not in (noun, f"{noun}s"))
        return any(self._morphology.verb(word, "VBD") == first for word in words)

    def _through_neighbour(self, sense: Sense, verb: str) -> bool:
        """Whether a synonym or hypernym of the noun is linked to a synonym or hypernym of the verb."""
        synsets = self._wordnet.synsets
        own = [meaning.synset for meaning in self._wordnet.senses["v"].get(verb, ())]
        near_verb = {*own, *(above for synset in own for above in synsets[synset].hypernyms)}
        near_noun = (sense.synset, *synsets[sense.synset].hypernyms)
        return any(near_verb.intersection(self._verb_synsets.get(synset, ())) for synset in near_noun)

    def tie(self, noun: str, sense: Sense, verb: str) -> Tie:
        if verb in self.linked_verbs(sense):
            return Tie.LINK
        if self._in_gloss(noun, sense, verb):
            return Tie.GLOSS
        return Tie.NEIGHBOUR if self._through_neighbour(sense, verb) else Tie.NONE
