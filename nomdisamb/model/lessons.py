"""Turns labelled compounds and marked sentences into what the network and the gate learn from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from nomdisamb.corpus.passage import Passage
from nomdisamb.corpus.sources import SourceReader, blocks_of
from nomdisamb.corpus.streaming import read_passages
from nomdisamb.labels import DRIFTED, NONE, OTHER, VERBAL
from nomdisamb.methods.base import Lesson
from nomdisamb.model.model import Model
from nomdisamb.nominals.labelled import Labelled
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.sentences import MarkedNominal, MarkedSentence, marked_nominals
from nomdisamb.nominals.vocabulary import Vocabulary

_NOT_FIRM = 0.3


class Example(NamedTuple):
    """A nominal, with a label and a weight for each of its arguments."""

    nominal: Nominal
    labels: Sequence[str]
    weights: Sequence[float]


class Course(NamedTuple):
    """`relations` are for the network, and `senses` for the gate."""

    relations: list[Example]
    senses: list[Example]

    @staticmethod
    def joined(courses: Iterable["Course"]) -> "Course":
        whole = Course([], [])
        for course in courses:
            whole.relations.extend(course.relations)
            whole.senses.extend(course.senses)
        return whole


def lesson(model: Model, examples: Sequence[Example]) -> Lesson:
    labels = np.array([label for example in examples for label in example.labels], str)
    weights = np.array([weight for example in examples for weight in example.weights], float)
    return Lesson(model.evidence([example.nominal for example in examples]), labels, weights)


def from_compounds(data: Labelled) -> Course:
    rows = list(zip(data.nominals, data.labels.tolist(), data.weights.tolist(), strict=True))
    return Course(
        [Example(nominal, [label], [weight]) for nominal, label, weight in rows if label != NONE],
        [Example(nominal, [NONE if label == NONE else VERBAL], [weight]) for nominal, label, weight in rows],
    )


def _each_alone(passages: list[Passage]) -> list[list[Passage]]:
    return [[passage] for passage in passages]


def find_marked(model: Model, sentences: Sequence[MarkedSentence], parser: str) -> list[list[MarkedNominal]]:
    """Parse the sentences, and give each one's marked nominals."""
    vocabulary = model.knowledge.helper(Vocabulary)
    found: list[list[MarkedNominal]] = [[] for _ in sentences]
    for batch in read_passages(blocks_of((one.text for one in sentences), SourceReader()), _each_alone, parser):
        for block, passages in batch:
            number = block.record["row"] - 1
            found[number] += marked_nominals(passages, sentences[number], vocabulary)
    return found


def from_marked(marked: Iterable[MarkedNominal], unmarked_weight: float = 1.0) -> Course:
    """A head that is no event has no arguments to learn, and one with arguments is taken to be an event."""
    course = Course([], [])
    for nominal, head, labels in marked:
        if head.event is not False and labels:
            weights = [unmarked_weight if mark is None else 1.0 if mark.firm else _NOT_FIRM for _, mark in labels]
            course.relations.append(Example(nominal, [label for label, _ in labels], weights))
        if head.event is not None or any(argument.label != OTHER for argument in head.arguments):
            sense = DRIFTED if head.event is False else VERBAL
            course.senses.append(Example(nominal.with_main_only(), [sense], [1.0]))
    return course
