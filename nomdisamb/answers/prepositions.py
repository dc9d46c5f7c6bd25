"""Chooses the preposition that a verb takes for an argument: "dispose of waste", "fly at night"."""

import re
from functools import cache, lru_cache

from nomdisamb.answers.preposition_tables import (
    AMOUNTS,
    OWN_PREPOSITIONS,
    PARTLY_PREPOSITIONAL_VERBS,
    PREPOSITIONAL_VERBS,
    SCALAR_VERBS,
    TIMES,
)
from nomdisamb.counts.counts import Counts
from nomdisamb.features.evidence import Evidence
from nomdisamb.features.knowledge import Knowledge
from nomdisamb.features.prepositional import CHOICES
from nomdisamb.io.folders import shipped_folder
from nomdisamb.labels import BY, NONE, OBJECT, OF, PREPOSITION, SUBJECT
from nomdisamb.lexicon import VERB_FEATURES, Lexicon
from nomdisamb.methods.network import Network
from nomdisamb.model.model import Model

NETWORK_FILE = "prepositions.npz"
ADVERB = "adverb"
CLASSES = (*CHOICES, ADVERB, NONE)
# A guess with less probability than this is wrong more often than right.
_LEAST_SURE = 0.3
_SEEN_ENOUGH = 2
_SELDOM_TRANSITIVE = 0.1
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}s?")
_REMEMBERED = 20_000


@cache
def _network() -> Network:
    return Network.load(shipped_folder() / NETWORK_FILE, CLASSES)


def guesses(evidence: Evidence, network: Network | None = None) -> list[tuple[str, bool]]:
    """Each argument's likeliest preposition, and whether it is sure enough and likelier than an adverb."""
    # The shipped network serves every model. It reads that model's counts, but the word vectors that it learnt from.
    own = evidence.knowledge
    knowledge = own.shared(
        NETWORK_FILE, lambda: Knowledge(own.lexicon, own.counts, Model.load().encoder, own.tuple_vectors)
    )
    found = (network or _network()).read(Evidence(evidence.readings, knowledge, evidence.smoother), CLASSES)
    shares = found[:, : len(CHOICES)]
    is_sure = shares.max(axis=1) >= found[:, CLASSES.index(ADVERB)].clip(_LEAST_SURE)
    return [(CHOICES[best], sure) for best, sure in zip(shares.argmax(axis=1).tolist(), is_sure.tolist(), strict=True)]


class Prepositions:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts = lexicon, counts
        self._is_intransitive = lru_cache(_REMEMBERED)(self._seldom_has_an_object)
        self._slot = lru_cache(_REMEMBERED)(counts.arguments_of)

    def settled(self, verb: str, noun: str, relation: str, construction: str, written: str) -> str | None:
        """None if it has to be guessed. The words are lemmas, and `written` is the text's own preposition."""
        if relation == SUBJECT:
            return ""
        if relation == OBJECT:
            return self._for_object(verb, noun, written if construction == PREPOSITION else "")
        return written if written and construction in (PREPOSITION, BY) else _for_other(verb, noun, construction)

    def _for_object(self, verb: str, noun: str, written: str) -> str | None:
        if usual := PREPOSITIONAL_VERBS.get(verb):
            return written or usual
        if usual := PARTLY_PREPOSITIONAL_VERBS.get(verb):
            return written or ("" if self._is_direct(verb, usual, noun) else usual)
        if not self._is_intransitive(verb):
            return ""
        return written or (None if self._seen(verb, OBJECT, noun)[0] < _SEEN_ENOUGH else "")

    def _is_direct(self, verb: str, preposition: str, noun: str) -> bool:
        """Whether the noun is seen more often as the object than after the preposition. Other nouns break a tie."""
        return self._seen(verb, OBJECT, noun) >= self._seen(verb, f"verb-{preposition}", noun)

    def _seen(self, verb: str, relation: str, noun: str) -> tuple[int, int]:
        """How often the slot has this noun, and any noun."""
        nouns, counts = self._slot(verb, relation)
        return int(counts[nouns == self._counts.index.number(noun)].sum()), int(counts.sum())

    def _seldom_has_an_object(self, verb: str) -> bool:
        [frames] = self._lexicon.verb_frames([verb])
        return bool(frames.any() and frames[VERB_FEATURES.index("transitive")] < _SELDOM_TRANSITIVE)


def _for_other(verb: str, noun: str, construction: str) -> str | None:
    if _YEAR.fullmatch(noun):
        return "in"
    if verb in SCALAR_VERBS and (noun in AMOUNTS or not noun[:1].isalpha()):
        return "by"
    # An of-phrase is seldom a place or a means, so it is what the verb's own preposition brings in.
    return TIMES.get(noun, OWN_PREPOSITIONS.get(verb) if construction == OF else None)
