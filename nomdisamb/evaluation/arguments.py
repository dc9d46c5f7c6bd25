"""Scores what `annotate` finds against sentences whose heads and arguments are marked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import harmonic_mean

from nomdisamb.answers.records import Annotation
from nomdisamb.labels import OBJECT, PREPOSITION, SUBJECT
from nomdisamb.nominals.sentences import MarkedArgument, MarkedHead, MarkedSentence

F1, PRECISION, RECALL = "f1", "precision", "recall"
_SLOTS = {SUBJECT, OBJECT}
_SURE = 0.9
# People who are asked for events turn down "teacher", which we keep, so such heads say nothing about `verbal`.
_DOER = re.compile(r"(er|or|ist|ant|ee)s?$", re.IGNORECASE)

# The name of a figure, and whether one of the things that it counts was right.
_Check = tuple[str, bool]


def _overlap(found: Annotation, mark: MarkedArgument) -> bool:
    return found.modifier_start < mark.end and mark.start < found.modifier_end


def _checks_of_marks(head: MarkedHead, found: Sequence[Annotation]) -> Iterator[_Check]:
    filled, all_found = set(), True
    for mark in (mark for mark in head.arguments if mark.firm):
        matching = [one for one in found if _overlap(one, mark)]
        if mark.label in _SLOTS:
            is_found = any(one.relation == mark.label for one in matching)
            yield RECALL, is_found
            if mark.construction:
                yield f"{RECALL}, {mark.construction}", is_found
            filled.add(mark.label)
            all_found &= is_found
        if mark.preposition and mark.construction != PREPOSITION:
            yield "preposition", any(one.preposition == mark.preposition for one in matching)
    if filled == _SLOTS:
        yield "both arguments", all_found


def _checks_of_answers(head: MarkedHead, found: Sequence[Annotation]) -> Iterator[_Check]:
    """Several answers for one marked phrase (waste and sewage) count once towards precision."""
    by_phrase = {}
    for one in (one for one in found if one.relation in _SLOTS):
        marks = [mark for mark in head.arguments if _overlap(one, mark)]
        if marks and not any(mark.firm for mark in marks):
            continue
        is_right = any(mark.label == one.relation for mark in marks)
        by_phrase[marks[0].start if marks else one.modifier_start, one.relation] = is_right
        if one.confidence >= _SURE:
            yield f"{PRECISION} at {_SURE}", is_right
    yield from ((PRECISION, is_right) for is_right in by_phrase.values())


def _checks(head: MarkedHead, word: str, found: Sequence[Annotation]) -> Iterator[_Check]:
    if head.event is not None and not _DOER.search(word) and any(one.relation in _SLOTS for one in found):
        yield "verbal heads", head.event
    if head.event is not False:
        yield from _checks_of_marks(head, found)
        yield from _checks_of_answers(head, found)


def misplaced_heads(sentences: Sequence[MarkedSentence]) -> list[str]:
    """Marked heads that do not end where a word does, as when offsets count bytes or tokens. Nothing can match them."""
    return [
        text[head.start : head.end]
        for text, heads, _ in sentences
        for head in heads
        if text[head.end - 1].isspace() or (text[head.end - 1].isalpha() and text[head.end : head.end + 1].isalpha())
    ]


def score(sentences: Sequence[MarkedSentence], annotations: Iterable[Annotation]) -> dict[str, tuple[float, int]]:
    """Each figure as a percentage, with the number of things that it counts. F1 comes first.

    `annotations` are those of `annotate(texts, arguments=True)` for the sentences' texts: `record["row"]` numbers
    each one's sentence from 1.
    """
    by_head, results = defaultdict(list), defaultdict(list)
    for one in annotations:
        by_head[one.record["row"], one.head_end].append(one)
    for row, sentence in enumerate(sentences, 1):
        for head in sentence.heads:
            for name, is_right in _checks(head, sentence.text[head.start : head.end], by_head[row, head.end]):
                results[name].append(is_right)
    figures = {name: (100 * sum(found) / len(found), len(found)) for name, found in sorted(results.items())}
    (precision, _), (recall, marked) = (figures.get(name, (0.0, 0)) for name in (PRECISION, RECALL))
    return {F1: (float(harmonic_mean([precision, recall])), marked), **figures}
