"""Chooses the preposition that a verb takes for an argument: "dispose of waste", "fly at night"."""

from collections.abc import Sequence

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.labels import OTHER, PREPOSITION
from nomdisamb.lexicon import Lexicon

_CHOICES = ("for", "in", "on", "at", "with", "to", "from")


class Prepositions:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts = lexicon, counts

    def choose(
        self,
        verbs: Sequence[str],
        heads: Sequence[str],
        nouns: Sequence[str],
        relations: Sequence[str],
        constructions: Sequence[str],
        written: Sequence[str],
    ) -> list[str]:
        """For each argument, the verb's preposition or "". The words are lemmas; `written` is the text's own."""
        seen = self._counts.frequencies
        scores = [seen(verbs, f"verb-{word}", nouns) + seen(heads, f"noun-{word}", nouns) for word in _CHOICES]
        rows = zip(np.argmax(scores, axis=0).tolist(), relations, constructions, written, strict=True)
        return [
            "" if relation != OTHER else own if construction == PREPOSITION else _CHOICES[best]
            for best, relation, construction, own in rows
        ]
