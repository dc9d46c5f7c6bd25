"""Chooses the preposition that a verb takes for an argument: "dispose of waste", "fly at night"."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nomdisamb.answers.preposition_tables import (
    AMOUNTS,
    PARTLY_PREPOSITIONAL_VERBS,
    PREPOSITIONAL_VERBS,
    SCALAR_VERBS,
    TIMES,
)
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.table import pair_keys
from nomdisamb.io.arrays import Array
from nomdisamb.labels import BY, OBJECT, OF, PREPOSITION, SUBJECT
from nomdisamb.lexicon import VERB_FEATURES, Lexicon

# Only these are read after the head too: there "of" and "by" mark its object or subject, and the rest are not counted.
_ALSO_AFTER_NOUNS = ("in", "for", "with", "on", "to", "from", "at")
CHOICES = (*_ALSO_AFTER_NOUNS, "as", "by", "of", "about", "against", "into", "over", "under")
_AFTER_VERBS = tuple(f"verb-{word}" for word in CHOICES)
_AFTER_NOUNS = tuple(f"noun-{word}" for word in _ALSO_AFTER_NOUNS)
# One for each kind of `evidence`, as scripts/fit_prepositions.py prints them.
WEIGHTS = np.array([0.78, 0.26, 0.66, 0.99, 0.59, -0.75, 1.02, 0.48, 0.6])
# A word's habits count for as much as those that it backs off to once it has been seen this often.
_PRIOR_USES = 10
# A rare noun has the habits of a common one of its class. One that has no class is most often a name.
_TYPICAL_NOUNS = {
    **{"time": "year", "location": "region", "object": "river", "group": "company", "person": "worker"},
    "": "california",
    **{"artifact": "machine", "substance": "acid", "body": "tissue", "act": "operation", "state": "disease"},
}
_TYPICAL_NOUN = "thing"
# The prepositions that suit a class of noun: as a means, as a place, and as what a doer works for.
_FOR_CLASS = {"artifact": "with", "substance": "with", "food": "with", "location": "in", "time": "in", "body": "in"}
_EMPLOYERS = ("group", "")
# A preposition that was never seen with a noun is still safe if it brings in a place, a means or a party.
_SAFE_FOR_CLASS = {
    **dict.fromkeys(("location", "object", "body", ""), ("in", "at", "on", "from", "to", "for")),
    **dict.fromkeys(("person", "group"), ("for", "from", "to", "at", "in", "as")),
    **dict.fromkeys(("artifact", "substance", "food"), ("with", "by", "at", "in", "on", "from")),
    "act": ("in",),
    "time": ("in",),
}
_SELDOM_WRONG, _SEEN_ENOUGH = ("for", "about", "under"), 2
_OWN_PREPOSITIONS = PREPOSITIONAL_VERBS | PARTLY_PREPOSITIONAL_VERBS
UNSPECIFIED = "in connection with"
_SELDOM_TRANSITIVE = 0.1
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}s?")
_REMEMBERED = 20_000


def _shares(counts: Array, prior: Array) -> Array:
    shares: Array = (counts + _PRIOR_USES * prior) / (counts.sum(axis=1, keepdims=True) + _PRIOR_USES)
    return shares


def _among_choices(counts: Array) -> Array:
    """From a column for each of `_AFTER_NOUNS` to one for each of `CHOICES`."""
    return np.pad(counts, [(0, 0), (0, len(CHOICES) - len(_AFTER_NOUNS))])


class Prepositions:
    def __init__(self, lexicon: Lexicon, counts: Counts, weights: Array = WEIGHTS) -> None:
        self._lexicon, self._counts, self._weights = lexicon, counts, weights
        self._is_intransitive = lru_cache(_REMEMBERED)(self._seldom_has_an_object)
        self._seen = lru_cache(_REMEMBERED)(self._nouns_seen)
        self._category = lru_cache(_REMEMBERED)(lexicon.noun_category)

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
        chosen, undecided = [], {}
        for row, (verb, head, noun, relation, construction, own) in enumerate(
            zip(verbs, heads, nouns, relations, constructions, written, strict=True)
        ):
            if relation == SUBJECT:
                settled: str | None = ""
            elif relation == OBJECT:
                settled = self._for_object(verb, noun, own if construction == PREPOSITION else "")
            else:
                settled = own if own and construction in (PREPOSITION, BY) else _for_other(verb, noun, construction)
            chosen.append(settled or "")
            if settled is None:
                undecided[row] = verb, head, noun
        if undecided:
            scores = self.evidence(*zip(*undecided.values(), strict=True)) @ self._weights
            for row, best in zip(undecided, scores.argmax(axis=1).tolist(), strict=True):
                chosen[row] = CHOICES[best]
        return chosen

    def safe(self, preposition: str, verb: str, head: str, noun: str) -> str:
        """The chosen preposition if something bears it out, and otherwise one that claims less."""
        category, number = self._category(noun), self._counts.index.number(noun)
        if preposition in (*_SELDOM_WRONG, _OWN_PREPOSITIONS.get(verb), _for_other(verb, noun, OF)):
            return preposition
        if preposition in _SAFE_FOR_CLASS.get(category, ()):
            return preposition
        seen = self._seen(verb, f"verb-{preposition}")[0].get(number, 0) if preposition in CHOICES else 0
        if preposition in _ALSO_AFTER_NOUNS:
            seen += self._seen(head, f"noun-{preposition}")[0].get(number, 0)
        return preposition if seen >= _SEEN_ENOUGH else "for" if preposition == "to" else UNSPECIFIED

    def _for_object(self, verb: str, noun: str, written: str) -> str | None:
        """None if the verb needs a preposition, and only the counts can say which."""
        if usual := PREPOSITIONAL_VERBS.get(verb):
            return written or usual
        if usual := PARTLY_PREPOSITIONAL_VERBS.get(verb):
            return written or ("" if self._is_direct(verb, usual, noun) else usual)
        is_seen = self._seen(verb, OBJECT)[0].get(self._counts.index.number(noun), 0) >= _SEEN_ENOUGH
        return (written or None) if self._is_intransitive(verb) and (written or not is_seen) else ""

    def _is_direct(self, verb: str, preposition: str, noun: str) -> bool:
        """Whether the noun is seen more often as the object than after the preposition. Other nouns break a tie."""
        noun_id = self._counts.index.number(noun)
        (direct, all_direct), (oblique, all_oblique) = self._seen(verb, OBJECT), self._seen(verb, f"verb-{preposition}")
        return (direct.get(noun_id, 0), all_direct) >= (oblique.get(noun_id, 0), all_oblique)

    def _nouns_seen(self, verb: str, relation: str) -> tuple[dict[int, int], int]:
        nouns, counts = self._counts.arguments_of(verb, relation)
        return dict(zip(nouns.tolist(), counts.tolist(), strict=True)), int(counts.sum())

    def _seldom_has_an_object(self, verb: str) -> bool:
        [frames] = self._lexicon.verb_frames([verb])
        return bool(frames.any() and frames[VERB_FEATURES.index("transitive")] < _SELDOM_TRANSITIVE)

    def evidence(self, verbs: Sequence[str], heads: Sequence[str], nouns: Sequence[str]) -> Array:
        """For each argument and each of `CHOICES`, the numbers that `WEIGHTS` weighs."""
        categories = [*map(self._category, nouns)]
        typical = [_TYPICAL_NOUNS.get(category, _TYPICAL_NOUN) for category in categories]
        verb_ids, head_ids, noun_ids, typical_ids = map(self._counts.ids, (verbs, heads, nouns, typical))
        after_verbs, after_nouns = self._counts.totals(*_AFTER_VERBS), self._counts.totals(*_AFTER_NOUNS)
        overall = _shares(after_verbs.overall[None], np.full(len(CHOICES), 1 / len(CHOICES)))
        of_verb = _shares(after_verbs.as_predicate(verb_ids), overall)
        of_class = _shares(after_verbs.as_argument(typical_ids), overall)
        is_employer = np.isin(categories, _EMPLOYERS) & np.array([head.endswith(("er", "or")) for head in heads])
        suggested = (
            [_OWN_PREPOSITIONS.get(verb, "") for verb in verbs],
            [_FOR_CLASS.get(category, "") for category in categories],
            np.where(is_employer, "for", ""),
        )
        kinds = [
            np.log1p(self._counts.look_up_each(_AFTER_VERBS, pair_keys(verb_ids, noun_ids))),
            np.log1p(_among_choices(self._counts.look_up_each(_AFTER_NOUNS, pair_keys(head_ids, noun_ids)))),
            np.log(of_verb),
            _shares(_among_choices(after_nouns.as_predicate(head_ids)), of_verb),
            np.log(_shares(after_verbs.as_argument(noun_ids), of_class)),
            np.log(overall),
            *(np.array(words)[:, None] == np.array(CHOICES) for words in suggested),
        ]
        return np.stack(np.broadcast_arrays(*kinds), axis=2)


def _for_other(verb: str, noun: str, construction: str) -> str | None:
    """None if it is left to the counts."""
    if _YEAR.fullmatch(noun):
        return "in"
    if verb in SCALAR_VERBS and (noun in AMOUNTS or not noun[:1].isalpha()):
        return "by"
    # An of-phrase is seldom a place or a means, so it is what the verb's own preposition brings in.
    return TIMES.get(noun, _OWN_PREPOSITIONS.get(verb) if construction == OF else None)
