"""Keeps finds in a spaCy `Doc`, so that they outlast saving, joining and merging of tokens.

`Doc.from_docs` drops a span group's attrs, and a DocBin drops user data. Both keep a span's id, so each find is stored
there, as JSON. An id is a string of the vocabulary, which frees it only at the end of a `memory_zone`.

spaCy imports this module for every pipeline, so the rest of the package loads on first use.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

if TYPE_CHECKING:
    from nomdisamb.answers.records import Annotation, Clause

SPANS_KEY = "nominalizations"
_PREFIX = "nomdisamb:"
_OFFSETS = ("start", "end", "modifier_start", "modifier_end", "head_start", "head_end")
# What a clause's arguments do not say of it.
_CLAUSE_FIELDS = ("subject", "object", "others", "confidence")


class _Stored(NamedTuple):
    """`span_start` counts from the same place as the annotation's offsets, which may be in a document since joined."""

    span_start: int
    annotation: list[Any]
    details: list[Any]
    clause: list[Any] | None


def _span(doc: Doc, start: int, end: int, label: str, stored: _Stored) -> Span:
    """The whole tokens from `start`, which is at `stored.span_start`, to `end`."""
    tokens = doc.char_span(start, end, alignment_mode="expand")
    assert tokens is not None
    stored = stored._replace(span_start=stored.span_start + tokens.start_char - start)
    return Span(doc, tokens.start, tokens.end, label, span_id=_PREFIX + json.dumps(stored, separators=(",", ":")))


def _stored_in(span: Span) -> _Stored | None:
    is_ours = span.id in span.doc.vocab.strings and span.id_.startswith(_PREFIX)  # type: ignore[operator]
    return _Stored(*json.loads(span.id_.removeprefix(_PREFIX))) if is_ours else None


class _FollowingGroup(SpanGroup):
    """spaCy leaves a group's spans at their old token numbers when tokens are merged. These follow their text."""

    def __init__(self, doc: Doc, spans: Sequence[Span]) -> None:
        super().__init__(doc, name=SPANS_KEY, spans=spans)
        self._token_count = len(doc)

    def _follow(self) -> None:
        doc = self.doc
        if len(doc) == self._token_count:
            return
        # A span can be read only in a document that has its tokens.
        long_enough = Doc(doc.vocab, words=["_"] * max(len(doc), self._token_count))
        for number, old in enumerate(SpanGroup(long_enough).from_bytes(super().to_bytes())):
            if stored := _stored_in(old):
                self[number] = _span(doc, old.start_char, old.end_char, old.label_, stored)  # type: ignore[index]
        self._token_count = len(doc)

    def __getitem__(self, number: int) -> Span:
        self._follow()
        return super().__getitem__(number)

    def to_bytes(self) -> bytes:
        self._follow()
        return super().to_bytes()


def store(doc: Doc, clauses: "Sequence[Clause]", with_clauses: bool) -> None:
    spans = []
    found = [(one, clause) for clause in clauses for one in clause.arguments]
    for one, clause in sorted(found, key=lambda pair: (pair[0].start, pair[0].head_start, pair[0].modifier_start)):
        whole = [getattr(clause, name) for name in _CLAUSE_FIELDS] if with_clauses else None
        stored = _Stored(one.start, list(one), list(one.details), whole)
        spans.append(_span(doc, one.start, one.end, one.relation, stored))
    doc.spans[SPANS_KEY] = _FollowingGroup(doc, spans)


def _annotation(span: Span, stored: _Stored) -> "Annotation":
    from nomdisamb.answers.details import Details
    from nomdisamb.answers.records import Annotation

    one, shift = Annotation(*stored.annotation), span.start_char - stored.span_start
    moved = one._replace(**{name: getattr(one, name) + shift for name in _OFFSETS})
    return moved.with_details(Details(*stored.details))


def _at_the_same_place(span: Span, group: SpanGroup) -> Iterator[Span]:
    first, stop = (find(group, span.start_char, key=lambda one: one.start_char) for find in (bisect_left, bisect_right))
    return (group[number] for number in range(first, stop) if group[number].end_char == span.end_char)


def annotation_of(span: Span) -> "Annotation | None":
    """A span that was cut from the document, and not taken from the group, has the first find at its place."""
    from nomdisamb.answers.records import Annotation

    if stored := _stored_in(span):
        return _annotation(span, stored)
    if (group := span.doc.spans.get(SPANS_KEY)) is None:
        return None
    # Version 0.1 kept its finds in the group's attrs.
    if fields := group.attrs.get(f"{span.start_char}:{span.end_char}"):
        return Annotation(**fields)
    return next(
        (_annotation(one, stored) for one in _at_the_same_place(span, group) if (stored := _stored_in(one))), None
    )


def _clause(arguments: "list[Annotation]", whole: list[Any]) -> "Clause":
    from nomdisamb.answers.records import Clause

    first = arguments[0]
    own = dict(zip(_CLAUSE_FIELDS, whole, strict=True)) | {
        "start": min(one.start for one in arguments),
        "end": max(one.end for one in arguments),
        "arguments": tuple(sorted(arguments, key=lambda one: one.modifier_start)),
    }
    return Clause._make(own[name] if name in own else getattr(first, name) for name in Clause._fields)


def clauses_of(doc: Doc) -> "list[Clause] | None":
    """None if the component has not read the document, or found compounds without `arguments`."""
    if SPANS_KEY not in doc.spans:
        return None
    by_head: dict[int, tuple[list[Annotation], list[Any]]] = {}
    for span in doc.spans[SPANS_KEY]:
        if (stored := _stored_in(span)) is None or stored.clause is None:
            return None
        one = _annotation(span, stored)
        by_head.setdefault(one.head_start, ([], stored.clause))[0].append(one)
    return [_clause(*by_head[start]) for start in sorted(by_head)]
