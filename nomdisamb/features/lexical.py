"""Sources of evidence about each word by itself: its classes and its vectors."""

import numpy as np

from nomdisamb.features.blocks import FeatureBlock
from nomdisamb.features.evidence import Evidence
from nomdisamb.lexicon import KINDS

_ADJECTIVE_WIDTH = 48


def classes(evidence: Evidence) -> FeatureBlock:
    lexicon, readings = evidence.knowledge.lexicon, evidence.readings
    derivations = [head.derivation for head in readings.heads]
    of_heads = [
        np.array([derivation.kind for derivation in derivations], str)[:, None] == np.array(KINDS),
        np.array([derivation.eventiveness for derivation in derivations]),
        lexicon.noun_categories(readings.lemmas[1]),
        lexicon.verb_frames([derivation.verb for derivation in derivations]),
    ]
    return FeatureBlock(modifiers=[lexicon.noun_categories(readings.lemmas[0])], heads=of_heads)


def encoder(evidence: Evidence) -> FeatureBlock:
    vectors = evidence.knowledge.encoder
    nouns, heads, verbs = map(vectors.rows, evidence.readings.lemmas)
    rows = np.where(heads >= 0, heads, verbs)
    return FeatureBlock(modifiers=[vectors.at(nouns), nouns >= 0], heads=[vectors.at(rows), rows >= 0])


def tuple_vectors(evidence: Evidence) -> FeatureBlock:
    vectors, (nouns, heads, verbs) = evidence.knowledge.tuple_vectors, evidence.readings.lemmas
    return FeatureBlock(modifiers=[vectors.nouns.of(nouns)], heads=[vectors.nouns.of(heads), vectors.verbs.of(verbs)])


def adjective(evidence: Evidence) -> FeatureBlock:
    """A relational adjective's own vector, since "genetic" is not used as "gene" is."""
    readings = evidence.readings
    adjectives = np.array([modifier.adjective for modifier in readings.modifiers], object)[readings.modifier_rows]
    rows = np.flatnonzero(adjectives != "").tolist()
    return FeatureBlock.for_rows(rows, [evidence.knowledge.encoder.of(adjectives[rows].tolist())[:, :_ADJECTIVE_WIDTH]])
