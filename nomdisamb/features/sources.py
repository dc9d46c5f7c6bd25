"""The named sources of evidence that a network can read.

A stored network names its sources, so a source never changes once it is released: new evidence is a new source.
"""

from collections.abc import Callable, Sequence

from nomdisamb.errors import InputError
from nomdisamb.features import construction, context, counted, lexical, siblings, spelling, syntax
from nomdisamb.features.blocks import Block, Features
from nomdisamb.features.evidence import RAW, Evidence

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


def sources_for(evidence: Evidence, smoothers: Sequence[str], with_context: bool = True) -> tuple[str, ...]:
    """What a network that learns from this evidence should read."""
    if taken := [name for name in smoothers if name in SOURCES]:
        raise InputError(f"a smoother is named {taken[0]!r}, as another source of evidence is: set its `name`")
    readings, always = evidence.readings, (RAW, *smoothers, *_FOR_WORDS, "adjective")
    if readings.parsed:
        return (*always, *_FOR_PARSES)
    has_phrases = any(argument.preposition for argument in readings.arguments)
    return (*always, *[CONTEXT] * with_context, *[CONSTRUCTION] * has_phrases)


def block(evidence: Evidence, source: str) -> Block:
    """A source is one of `SOURCES`, "raw", or a smoother's name."""
    return evidence.block(SOURCES[source]) if source in SOURCES else counted.frequencies(evidence, source)


def features(evidence: Evidence, sources: Sequence[str]) -> Features:
    return Features.of_blocks(evidence.readings, {source: block(evidence, source) for source in sources})
