"""The named sources of evidence that a network can read.

A stored network names its sources, so a source never changes once it is released: new evidence is a new source.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nomdisamb.errors import InputError
from nomdisamb.features import construction, context, counted, lexical, prepositional, siblings, spelling, syntax
from nomdisamb.features.blocks import FeatureBlock, Features, side_by_side
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.labels import COMPOUND
from nomdisamb.nominals.reading import Head, Modifier, Readings

CONTEXT, WINDOW, CONSTRUCTION, HEAD_SYNTAX = "context", "window", "construction", "head syntax"
_REMEMBERED_WORDS = 4_000


class EvidenceSource(NamedTuple):
    """`has_rows` says whether a batch has anything for the source to read.

    A source that `is_per_word` says nothing of the pair, so a loop reuses the columns of words that recur.
    """

    columns: Callable[[Evidence], FeatureBlock]
    has_rows: Callable[[Readings], bool] = lambda readings: True
    is_per_word: bool = False


def _has_parses(readings: Readings) -> bool:
    return bool(readings.parsed)


def _has_adjectives(readings: Readings) -> bool:
    return any(modifier.adjective for modifier in readings.modifiers)


def _has_phrases(readings: Readings) -> bool:
    return any(argument.construction != COMPOUND for argument in readings.arguments)


_OF_WORDS = {
    "pair counts": EvidenceSource(counted.pair_counts),
    "word counts": EvidenceSource(counted.word_counts, is_per_word=True),
    "prototypes": EvidenceSource(counted.prototypes),
    "classes": EvidenceSource(lexical.classes, is_per_word=True),
    "encoder": EvidenceSource(lexical.encoder, is_per_word=True),
    "tuple vectors": EvidenceSource(lexical.tuple_vectors, is_per_word=True),
    "spelling": EvidenceSource(spelling.spelling),
    "shape": EvidenceSource(spelling.shape, is_per_word=True),
    "adjective": EvidenceSource(lexical.adjective, _has_adjectives),
}
_OF_PARSES = {
    WINDOW: EvidenceSource(context.window, lambda readings: bool(readings.typed_windows)),
    CONSTRUCTION: EvidenceSource(construction.construction, _has_phrases),
    "syntax": EvidenceSource(syntax.argument_syntax, _has_parses),
    HEAD_SYNTAX: EvidenceSource(syntax.head_syntax, _has_parses),
    "siblings": EvidenceSource(siblings.siblings, _has_parses),
}
SOURCES = {
    **_OF_WORDS,
    **_OF_PARSES,
    CONTEXT: EvidenceSource(context.context, lambda readings: bool(readings.windows)),
    "preposition counts": EvidenceSource(prepositional.preposition_counts),
}


def sources_for(evidence: Evidence, smoothers: Sequence[str], with_context: bool = True) -> tuple[str, ...]:
    """What a network that learns from this evidence should read."""
    if taken := [name for name in smoothers if name in SOURCES]:
        raise InputError(f"a smoother is named {taken[0]!r}, as another source of evidence is: set its `name`")
    readings, always = evidence.readings, (RAW, *smoothers, *_OF_WORDS)
    if readings.parsed:
        return (*always, *_OF_PARSES)
    has_phrases = any(argument.preposition for argument in readings.arguments)
    return (*always, *[CONTEXT] * with_context, *[CONSTRUCTION] * has_phrases)


def _remembered_block(evidence: Evidence, source: str) -> FeatureBlock:
    known: dict[Modifier | Head, FeatureBlock] = evidence.knowledge.shared(("blocks by word", source), dict)
    [modifier], [head] = evidence.readings.modifiers, evidence.readings.heads
    if (of_modifier := known.get(modifier)) and (of_head := known.get(head)):
        return FeatureBlock(modifiers=of_modifier.modifiers, heads=of_head.heads)
    if len(known) >= _REMEMBERED_WORDS:
        known.clear()
    found = evidence.block(SOURCES[source].columns)
    joined = known[modifier] = known[head] = FeatureBlock(
        (), [side_by_side(1, found.modifiers)], [side_by_side(1, found.heads)]
    )
    return joined


def block(evidence: Evidence, source: str) -> FeatureBlock:
    """A source is one of `SOURCES`, "raw", or a smoother's name."""
    if source not in SOURCES:
        return counted.frequencies(evidence, source)
    readings, (columns, has_rows, is_per_word) = evidence.readings, SOURCES[source]
    if is_per_word and len(readings.modifiers) == len(readings.heads) == 1:
        return _remembered_block(evidence, source)
    if not has_rows(readings):
        return evidence.knowledge.shared(("empty block", source), lambda: columns(evidence))
    return evidence.block(columns)


def features(evidence: Evidence, sources: Sequence[str]) -> Features:
    return Features.of_blocks(evidence.readings, {source: block(evidence, source) for source in sources})
