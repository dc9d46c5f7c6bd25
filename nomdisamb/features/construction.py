"""Evidence from the way that an argument is joined to its head, and from what the head usually joins that way."""

import numpy as np

from nomdisamb.counts.relations import (
    INTRANSITIVE,
    NOUN_PREPOSITIONS,
    POSSESSIVE,
    TRANSITIVE,
    VERB_PREPOSITIONS,
)
from nomdisamb.counts.table import pair_keys
from nomdisamb.features.blocks import FeatureBlock, flags, numbered
from nomdisamb.features.evidence import Evidence
from nomdisamb.features.knowledge import Knowledge
from nomdisamb.features.vectors import unit_rows
from nomdisamb.io.arrays import Array
from nomdisamb.labels import ADJECTIVE, COMPOUND, CONSTRUCTIONS, OBJECT
from nomdisamb.nominals.nominal import Argument
from nomdisamb.nominals.phrases import POSSESSIVE_PRONOUNS

_CUES = numbered(
    *CONSTRUCTIONS[2:],
    *(f"'{word}'" for word in VERB_PREPOSITIONS if word not in ("of", "by")),
    *(f"determiner {word}" for word in ("the", "a", "an", "possessive")),
    *(f"pronoun {word}" for word in ("its", "their", "his", "her", "my", "our", "your", "whose", "it", "them")),
)
_CORE_SLOTS = (OBJECT, TRANSITIVE, INTRANSITIVE)
_COLUMNS = 15


def cues(argument: Argument) -> list[str]:
    determiner = "possessive" if argument.determiner.lower() in POSSESSIVE_PRONOUNS else argument.determiner.lower()
    found = [f"'{argument.preposition}'", f"determiner {determiner}", f"pronoun {argument.text.lower()}"]
    return [cue for cue in (argument.construction, *found) if cue in _CUES]


def _cosines(first: Array, second: Array) -> Array:
    cosines: Array = np.einsum("ij,ij->i", unit_rows(first), unit_rows(second))
    return cosines


def _slot_columns(knowledge: Knowledge, word: str, ids: list[Array], vectors: Array) -> Array:
    """For arguments after one preposition, or for possessors if `word` is empty.

    The last columns are the head's habit: whether the nouns that it takes this way are like the verb's objects (demand
    for oil), like its subjects (increase in prices), or like those that the verb takes the same way (investment in).
    """
    counts, (nouns, heads, verbs) = knowledge.counts, ids
    of_verb = f"verb-{word}" if word in VERB_PREPOSITIONS else ""
    of_noun = f"noun-{word}" if word in NOUN_PREPOSITIONS else "" if word else POSSESSIVE
    columns = np.zeros((len(nouns), _COLUMNS), np.float32)
    for first, slot, predicates, use in ((0, of_verb, verbs, "verb"), (4, of_noun, heads, "noun")):
        if slot and len(counts.index):
            totals, uses = counts.totals(slot), counts.usage(use)[predicates] * (predicates >= 0)
            own, of_argument = totals.as_predicate(predicates)[:, 0], totals.as_argument(nouns)[:, 0]
            seen = counts.look_up(slot, pair_keys(predicates, nouns))
            expected = own * (of_argument / max(1, totals.overall[0]))
            columns[:, first] = np.log1p(seen)
            columns[:, first + 1] = np.log((seen + 0.3) / (expected + 0.3))
            columns[:, first + 2] = np.sqrt(np.minimum(own / (uses + 5), 1))
            columns[:, first + 3] = np.log1p(1000 * of_argument / (counts.usage("noun")[nouns] + 20)) / 4
    if of_noun:
        usual = knowledge.prototypes(of_noun).of(heads)
        habits = [_cosines(usual, knowledge.prototypes(slot).of(verbs)) for slot in _CORE_SLOTS]
        columns[:, 8:13] = np.column_stack([*habits, habits[0] - habits[1], habits[0] - habits[2]])
        columns[:, 13] = np.einsum("ij,ij->i", usual, vectors)
        columns[:, 14] = 1
    return columns


def construction(evidence: Evidence) -> FeatureBlock:
    """A compound has none of these columns."""
    knowledge, readings = evidence.knowledge, evidence.readings
    rows = [row for row, one in enumerate(readings.arguments) if one.construction not in (COMPOUND, ADJECTIVE)]
    arguments = [readings.arguments[row] for row in rows]
    words, slots = np.array([one.preposition for one in arguments], object), np.zeros((len(rows), _COLUMNS), np.float32)
    for word in set(words.tolist()):
        places = np.flatnonzero(words == word)
        own = np.array(rows)[places]
        vectors = knowledge.tuple_vectors.nouns.of(readings.nouns.take(own))
        slots[places] = _slot_columns(knowledge, word, [ids[own] for ids in evidence.row_ids], vectors)
    return FeatureBlock.for_rows(rows, [flags(list(map(cues, arguments)), _CUES), slots])
