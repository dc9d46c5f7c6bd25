"""The named sources of evidence that a network can read.

A stored network names its sources, so a source never changes once it is released: new evidence is a new source.
"""

from collections.abc import Callable, Sequence

from nomdisamb.errors import InputError
from nomdisamb.features import construction, context, counted, lexical, siblings, spelling, syntax
from nomdisamb.features.blocks import Block, Features, side_by_side
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.labels import COMPOUND
from nomdisamb.nominals.reading import Head, Modifier, Readings

CONTEXT, WINDOW, CONSTRUCTION, HEAD_SYNTAX = "context", "window", "construction", "head syntax"
SOURCES: dict[str, Callable[[Evidence], Block]] = {
    "pair counts": counted.pair_counts,
    "word counts": counted.word_counts,
    "prototypes": counted.prototypes,
    "classes": lexical.classes,
    "encoder": lexical.encoder,
    "tuple vectors": lexical.tuple_vectors,
    "spelling": spelling.spelling,
    CONTEXT: context.context,
    "shape": spelling.shape,
    "adjective": lexical.adjective,
    WINDOW: context.window,
    CONSTRUCTION: construction.construction,
    "syntax": syntax.argument_syntax,
    HEAD_SYNTAX: syntax.head_syntax,
    "siblings": siblings.siblings,
}
_FOR_WORDS = ("pair counts", "word counts", "prototypes", "classes", "encoder", "tuple vectors", "spelling", "shape")
_FOR_PARSES = (WINDOW, CONSTRUCTION, "syntax", HEAD_SYNTAX, "siblings")

# These say nothing of the pair, so a loop over single compounds can reuse the columns of the words that recur.
_OF_EACH_WORD = ("word counts", "classes", "encoder", "tuple vectors", "shape")
_REMEMBERED_WORDS = 4_000


def _has_parses(readings: Readings) -> bool:
    return bool(readings.parsed)


# Whether a batch has any row for each source that reads only some.
_HAS_ROWS: dict[str, Callable[[Readings], bool]] = {
    CONTEXT: lambda readings: bool(readings.windows),
    WINDOW: lambda readings: bool(readings.typed_windows),
    "adjective": lambda readings: any(modifier.adjective for modifier in readings.modifiers),
    CONSTRUCTION: lambda readings: any(argument.construction != COMPOUND for argument in readings.arguments),
    **dict.fromkeys(("syntax", HEAD_SYNTAX, "siblings"), _has_parses),
}


def sources_for(evidence: Evidence, smoothers: Sequence[str], with_context: bool = True) -> tuple[str, ...]:
    """What a network that learns from this evidence should read."""
    if taken := [name for name in smoothers if name in SOURCES]:
        raise InputError(f"a smoother is named {taken[0]!r}, as another source of evidence is: set its `name`")
    readings, always = evidence.readings, (RAW, *smoothers, *_FOR_WORDS, "adjective")
    if readings.parsed:
        return (*always, *_FOR_PARSES)
    has_phrases = any(argument.preposition for argument in readings.arguments)
    return (*always, *[CONTEXT] * with_context, *[CONSTRUCTION] * has_phrases)


def _remembered_block(evidence: Evidence, source: str) -> Block:
    known: dict[Modifier | Head, Block] = evidence.knowledge.shared(("blocks by word", source), dict)
    [modifier], [head] = evidence.readings.modifiers, evidence.readings.heads
    if (of_modifier := known.get(modifier)) and (of_head := known.get(head)):
        return Block(modifiers=of_modifier.modifiers, heads=of_head.heads)
    if len(known) >= _REMEMBERED_WORDS:
        known.clear()
    found = evidence.block(SOURCES[source])
    joined = known[modifier] = known[head] = Block(
        (), [side_by_side(1, found.modifiers)], [side_by_side(1, found.heads)]
    )
    return joined


def block(evidence: Evidence, source: str) -> Block:
    """A source is one of `SOURCES`, "raw", or a smoother's name."""
    if source not in SOURCES:
        return counted.frequencies(evidence, source)
    readings = evidence.readings
    if source in _OF_EACH_WORD and len(readings.modifiers) == len(readings.heads) == 1:
        return _remembered_block(evidence, source)
    if source in _HAS_ROWS and not _HAS_ROWS[source](readings):
        return evidence.knowledge.shared(("empty block", source), lambda: SOURCES[source](evidence))
    return evidence.block(SOURCES[source])


def features(evidence: Evidence, sources: Sequence[str]) -> Features:
    return Features.of_blocks(evidence.readings, {source: block(evidence, source) for source in sources})
