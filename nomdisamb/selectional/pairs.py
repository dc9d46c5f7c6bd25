"""Reads a table's rows as (predicate, relation, argument), working out a relation that is not given."""

import warnings
from functools import cache
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import ADJECTIVE, read_relation
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.arrays import Array
from nomdisamb.io.layouts import Layout
from nomdisamb.io.lazy import lazy_property
from nomdisamb.io.tables import Batch
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.lexicon import Morphology
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.smoothing.nearest import NOUN, VERB, lemma_of

PAIR_RELATIONS = (ADJECTIVE, OBJECT, SUBJECT)
LAYOUT = Layout(
    names={
        "predicate": ("predicate", "verb", "adjective"),
        "argument": ("argument", "noun"),
        "relation": ("relation", "rel"),
        "pair": ("pair", "phrase"),
        "rating": ("rating", "meanrating", "judgement", "judgment"),
    },
    needs=(("predicate", "argument"), ("pair",)),
    bare="pair",
    pair=("predicate", "argument"),
)
_ARTICLES = frozenset({"a", "an", "the"})
_MOST_WORDS = 4


class Pair(NamedTuple):
    predicate: str
    relation: str
    argument: str


def _kind(relation: str) -> str:
    return ADJECTIVE if relation == ADJECTIVE else VERB


class PairReader:
    def __init__(self, counts: Counts, morphology: Morphology) -> None:
        self._counts, self._morphology = counts, morphology
        self._lemma, self._fit = cache(self._find_lemma), cache(self._find_fit)

    def _find_lemma(self, word: str, kind: str) -> str:
        """A noun phrase that was never counted stands for its last word."""
        lemma = lemma_of(word, kind, self._morphology, self._counts)
        if kind == NOUN and " " in lemma and self._counts.ids([lemma])[0] < 0:
            return lemma_of(lemma.rpartition(" ")[2], kind, self._morphology, self._counts)
        return lemma

    @lazy_property
    def _uses(self) -> dict[str, Array]:
        adjectives, objects, subjects = map(self._counts.matrix, PAIR_RELATIONS)
        nouns = adjectives.sum(axis=0) + objects.sum(axis=0) + subjects.sum(axis=0)
        uses = {ADJECTIVE: adjectives.sum(axis=1), VERB: objects.sum(axis=1) + subjects.sum(axis=1), NOUN: nouns}
        return {kind: np.append(found, 0.0) for kind, found in uses.items()}

    def _find_fit(self, word: str, kind: str) -> float:
        """The share of the word's uses that are of this kind. An inflected form counts for a part of its lemma's."""
        uses = {}
        for name, found in self._uses.items():
            lemma = self._lemma(word, name)
            uses[name] = float(found[self._counts.ids([lemma])[0]]) * (1 if lemma == normalise(word) else 0.25) + 0.1
        return uses[kind] / sum(uses.values())

    def _likeliest(self, readings: list[Pair]) -> Pair:
        if len(readings) == 1:
            return readings[0]
        return max(readings, key=lambda pair: self._fit(pair[0], _kind(pair[1])) * self._fit(pair[2], NOUN))

    def _phrase_readings(self, phrase: str, relations: tuple[str, ...], place: str) -> list[Pair]:
        words = [word for word in phrase.split() if word.lower() not in _ARTICLES]
        if not 2 <= len(words) <= _MOST_WORDS:
            raise InputError(f'{place}: {phrase[:40]!r} is not a pair: write two words in quotes, as in "proud chief"')
        cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
        # A cut that leaves a phrasal verb or a compound whole beats one that does not.
        whole = [cut for cut in cuts if all(" " not in part or self._is_counted(part) for part in cut)]
        readings = [
            Pair(last, relation, first) if relation == SUBJECT else Pair(first, relation, last)
            for relation in relations
            for first, last in whole or cuts
        ]
        # Told that it is a subject, the user may have put the verb first, as a table does.
        return readings + [Pair(first, SUBJECT, last) for first, last in whole if relations == (SUBJECT,)]

    def _is_counted(self, words: str) -> bool:
        return bool(
            self._counts.ids([lemma_of(words, kind, self._morphology, self._counts) for kind in (VERB, NOUN)]).max()
            >= 0
        )

    def read(self, batch: Batch, default: str | None) -> list[Pair]:
        """Each row's words as they were written, and its relation: its own, else `default`, else the likeliest."""
        fallback = (read_relation(default, PAIR_RELATIONS, "--relation"),) if default else None
        columns = zip(*map(batch.column, ("predicate", "relation", "argument", "pair")), strict=True)
        pairs, guessed = [], []
        for row, (predicate, written, argument, phrase) in enumerate(columns):
            given = (read_relation(written, PAIR_RELATIONS, batch.place(row)),) if written.strip() else fallback
            if phrase.strip():
                readings = self._phrase_readings(phrase, given or PAIR_RELATIONS, batch.place(row))
            else:
                readings = [Pair(predicate, relation, argument) for relation in given or (ADJECTIVE, OBJECT)]
                guessed += [] if given else [row]
            pairs.append(self._likeliest(readings))
        if guessed:
            warnings.warn(
                f"{batch.place(guessed[0])}: {len(guessed):,} row(s) give no relation, so each was read as adjective "
                "or object: fill a relation column, or give --relation",
                NomdisambWarning,
                stacklevel=2,
            )
        return pairs

    def lemmas(self, pairs: list[Pair]) -> list[Pair]:
        return [Pair(self._lemma(word, _kind(name)), name, self._lemma(noun, NOUN)) for word, name, noun in pairs]
