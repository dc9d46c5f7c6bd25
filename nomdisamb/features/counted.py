"""Sources of evidence that read the counts: of the pair, of each word, and of the words like them."""

from collections.abc import Sequence

import numpy as np

from nomdisamb.counts.relations import COMPOUND, INTRANSITIVE, POSSESSIVE, TRANSITIVE, USAGES
from nomdisamb.counts.table import pair_keys
from nomdisamb.features.blocks import FeatureBlock
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT

VERB_SLOTS = (OBJECT, TRANSITIVE, INTRANSITIVE, *(f"verb-{word}" for word in ("at", "for", "in", "on", "to", "with")))
NOUN_SLOTS = (COMPOUND, POSSESSIVE, *(f"noun-{word}" for word in ("by", "for", "from", "in", "of", "on", "to")))
_SLOTS = (*VERB_SLOTS, *NOUN_SLOTS)
_OF_VERBS, _OF_NOUNS = slice(len(VERB_SLOTS)), slice(len(VERB_SLOTS), None)
_PROTOTYPE_SLOTS = (OBJECT, TRANSITIVE, INTRANSITIVE, "noun-of", POSSESSIVE)
_SMALL_FREQUENCY = 1e-3


def frequencies(evidence: Evidence, name: str) -> FeatureBlock:
    """The raw counts, or what a smoother makes of them."""
    small = 0.5 if name == RAW else _SMALL_FREQUENCY
    as_object, as_subject = (np.log(part + small) for part in evidence.for_network(name))
    return FeatureBlock([as_object, as_subject, np.clip(as_object - as_subject, -4, 4)])


def slot_counts(evidence: Evidence) -> Array:
    """How often each row's noun fills each of `VERB_SLOTS` for its verb, and each of `NOUN_SLOTS` for its head."""
    counts, (nouns, heads, verbs) = evidence.knowledge.counts, evidence.row_ids
    of_verbs = counts.look_up_each(VERB_SLOTS, pair_keys(verbs, nouns))
    return np.hstack([of_verbs, counts.look_up_each(NOUN_SLOTS, pair_keys(heads, nouns))])


def pair_counts(evidence: Evidence) -> FeatureBlock:
    """Each count, and how far it is from what the two words' totals would lead one to expect."""
    totals, readings, (nouns, heads, verbs) = evidence.knowledge.counts.totals(*_SLOTS), evidence.readings, evidence.ids
    predicates = np.hstack([totals.as_predicate(verbs)[:, _OF_VERBS], totals.as_predicate(heads)[:, _OF_NOUNS]])
    shares = totals.as_argument(nouns) / np.maximum(1, totals.overall)
    expected = (predicates[readings.head_rows] * shares[readings.modifier_rows]).astype(np.float32)
    found = slot_counts(evidence).astype(np.float32)
    columns = np.stack([np.log1p(found), np.log((found + 0.3) / (expected + 0.3))], axis=2)
    return FeatureBlock([columns.reshape(len(found), 2 * len(_SLOTS))])


def log_shares(totals: Array) -> list[Array]:
    whole = np.log(totals.sum(axis=1) + totals.shape[1] / 2)
    return [whole, np.log(totals + 0.5) - whole[:, None]]


def word_counts(evidence: Evidence) -> FeatureBlock:
    """The roles that each word usually has, and how often it is plural or capitalised."""
    counts, (nouns, heads, verbs) = evidence.knowledge.counts, evidence.ids
    totals = counts.totals(*_SLOTS)

    def usage(ids: Array) -> Sequence[Array]:
        uses = (np.where(ids >= 0, counts.usage(kind)[ids], 0) if len(counts.index) else 0 * ids for kind in USAGES)
        noun, plural, verb, adjective, capitalised, lowercase = uses
        shares = [plural / (noun + 1), capitalised / (capitalised + lowercase + 1), noun > 0]
        return [*shares, *log_shares(np.column_stack([noun, verb, adjective]))]

    of_heads = [*usage(heads), *log_shares(totals.as_predicate(verbs)[:, _OF_VERBS])]
    of_heads += log_shares(totals.as_predicate(heads)[:, _OF_NOUNS])
    of_heads += log_shares(totals.as_argument(heads)[:, _OF_VERBS])
    return FeatureBlock(modifiers=[*usage(nouns), *log_shares(totals.as_argument(nouns))], heads=of_heads)


def prototypes(evidence: Evidence) -> FeatureBlock:
    """How like the modifier is to the verb's usual objects and subjects, and to the head's usual complements."""
    knowledge, readings, (_, heads, verbs) = evidence.knowledge, evidence.readings, evidence.ids
    nouns = knowledge.tuple_vectors.nouns.of(readings.lemmas[0])[readings.modifier_rows]
    columns = []
    for slot in _PROTOTYPE_SLOTS:
        means = knowledge.prototypes(slot).of(verbs if slot in VERB_SLOTS else heads)
        columns.append(np.einsum("ij,ij->i", nouns, means[readings.head_rows]))
    return FeatureBlock([*columns, columns[0] - columns[1], columns[0] - columns[2]])
