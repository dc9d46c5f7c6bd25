"""Turns parsed text into labelled compounds."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.answers.labelling import Answer, answers
from nomdisamb.corpus.passage import Passage
from nomdisamb.labels import OTHER
from nomdisamb.model.model import Model
from nomdisamb.nominals.compounds import Pair, find_pairs
from nomdisamb.nominals.hyphens import split_hyphenated
from nomdisamb.nominals.typed import Compound
from nomdisamb.nominals.vocabulary import Vocabulary

# A sentence is cut this many tokens from the compound, or text with no full stops would be copied into every row.
_SENTENCE_REACH = 200
# Half the candidates in running text are no nominalization, so more are refused than `label` would refuse. Most false
# finds are labelled other, so those need less doubt from the gate and an eventive head. The limits were set on the
# training sentences and on finds from the corpus.
_MOST_DOUBT, _OTHER_DOUBT, _OTHER_EVENT = 0.2, 0.001, 0.4


class Annotation(NamedTuple):
    """A compound nominalization in a text. Offsets count characters, and `start:end` runs from modifier to head.

    `record` holds the other fields of the table's row that the text came from, or a CoNLL-U sentence's `sent_id`.

    >>> from nomdisamb import annotate
    >>> [found] = annotate("We pay for waste collection.")
    >>> found.modifier, found.head, found.start, found.end
    ('waste', 'collection', 11, 27)
    """

    file: str
    start: int
    end: int
    modifier: str
    head: str
    modifier_start: int
    modifier_end: int
    head_start: int
    head_end: int
    verb: str
    relation: str
    confidence: float
    paraphrase: str
    note: str
    sentence: str
    record: Mapping[str, Any]


class Candidate(NamedTuple):
    """A compound that is still to be labelled. `places` are the offsets of its modifier and its head."""

    pair: Pair
    places: tuple[int, int, int, int]
    modifier: str
    head: str
    compound: Compound


@lru_cache(4)
def _vocabulary(model: Model) -> Vocabulary:
    return Vocabulary(model.lexicon, model.counts)


def candidates(passage: Passage, model: Model) -> Iterator[Candidate]:
    parse, origins = split_hyphenated(passage.parse, _vocabulary(model))
    passage = replace(passage, parse=parse)
    text, offset = passage.text, passage.offset
    pairs = [pair for pair in find_pairs(parse, _vocabulary(model)) if passage.owns(pair.head.start)]
    if not pairs:
        return
    sentences = [0, *(token for token, starts_one in enumerate(parse.starts_sentence) if starts_one), len(parse)]

    def bounds(tokens: range) -> tuple[int, int]:
        return passage.starts[tokens.start], passage.ends[tokens[-1]]

    for pair in pairs:
        first = max(sentences[bisect_right(sentences, pair.modifier.start) - 1], pair.modifier.start - _SENTENCE_REACH)
        stop = min(sentences[bisect_right(sentences, pair.head[-1])], pair.head.stop + _SENTENCE_REACH)
        (start, modifier_end), (head_start, end) = bounds(pair.modifier), bounds(pair.head)
        opening = passage.written(range(first, pair.modifier.stop))
        span = len(opening) - len(passage.written(pair.modifier)), len(passage.written(range(first, pair.head.stop)))
        modifier, head = text[start:modifier_end], text[head_start:end]
        words = passage.written(pair.modifier).replace(" - ", "-"), passage.written(pair.head).replace(" ", "")
        compound = Compound(*words, passage.written(range(first, stop)), span=span)
        places = offset + start, offset + modifier_end, offset + head_start, offset + end
        tokens = Pair(*(range(origins[part.start], origins[part[-1]] + 1) for part in pair))
        yield Candidate(tokens, places, modifier, head, compound)


def _answers(compounds: Sequence[Compound], model: Model, min_confidence: float) -> Iterator[Answer | None]:
    for evidence in model.batches(compounds):
        doubts, readings = model.doubts(evidence), evidence.readings
        likely = np.flatnonzero(doubts <= _MOST_DOUBT).tolist()
        # Read afresh: `take` would keep the refused rows' words, whose features would be worked out too.
        taken = model.evidence([readings.compounds[row] for row in likely])
        said = dict(zip(likely, answers(model, taken, None, True, min_confidence), strict=True))
        for row, place in enumerate(readings.head_rows.tolist()):
            answer = said.get(row)
            is_event = doubts[row] <= _OTHER_DOUBT and readings.heads[place].derivation.eventiveness >= _OTHER_EVENT
            yield answer if answer and answer.relation and (is_event or answer.relation != OTHER) else None


def label_passages(
    passages: Sequence[Passage], model: Model, min_confidence: float
) -> list[list[tuple[Pair, Annotation]]]:
    """Label all the passages in one batch. A head that the model takes for no nominalization is left out."""
    found = [(number, candidate) for number, passage in enumerate(passages) for candidate in candidates(passage, model)]
    said_of_each = _answers([candidate.compound for _, candidate in found], model, min_confidence)
    labelled: list[list[tuple[Pair, Annotation]]] = [[] for _ in passages]
    for (number, candidate), answer in zip(found, said_of_each, strict=True):
        pair, places, modifier, head, compound = candidate
        if answer is None:
            continue
        said = answer.verb, answer.relation, answer.confidence, answer.paraphrase, answer.note
        annotation = Annotation._make(("", places[0], places[3], modifier, head, *places, *said, compound.sentence, {}))
        labelled[number].append((pair, annotation))
    return labelled
