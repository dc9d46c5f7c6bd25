"""Puts decided relations into words: the verb's preposition, the details, and the makings of a paraphrase."""

from collections.abc import Iterator, Sequence

import numpy as np

from nomdisamb.answers.details import Details
from nomdisamb.answers.prepositions import Prepositions, guesses
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.labels import ADJECTIVE, COMPOUND, OBJECT
from nomdisamb.nominals.reading import Readings


def verbs_of(readings: Readings) -> list[str]:
    verbs: list[str] = np.array([head.derivation.verb for head in readings.heads], object)[readings.head_rows].tolist()
    return verbs


def constructions_of(readings: Readings) -> list[str]:
    is_adjective = np.array([bool(modifier.adjective) for modifier in readings.modifiers], bool)
    return [
        ADJECTIVE if adjective and argument.construction == COMPOUND else argument.construction
        for argument, adjective in zip(readings.arguments, is_adjective[readings.modifier_rows].tolist(), strict=True)
    ]


def prepositions_of(evidence: Evidence, relations: Sequence[str]) -> list[str]:
    """For each argument, the verb's preposition; "" if it takes none, or if no guess is sure enough."""
    readings, settle = evidence.readings, evidence.knowledge.helper(Prepositions).settled
    rows = zip(verbs_of(readings), readings.nouns, relations, readings.arguments, strict=True)
    chosen = [settle(verb, noun, relation, one.construction, one.preposition) for verb, noun, relation, one in rows]
    if undecided := [row for row, preposition in enumerate(chosen) if preposition is None]:
        guessed = guesses(evidence.of(readings.take(np.array(undecided))))
        for row, (preposition, is_sure) in zip(undecided, guessed, strict=True):
            chosen[row] = preposition if is_sure or relations[row] == OBJECT else ""
    return [preposition or "" for preposition in chosen]


def details_of(evidence: Evidence, relations: Sequence[str], verbal: Array) -> list[Details]:
    return details_with(evidence, prepositions_of(evidence, relations), verbal)


def details_with(evidence: Evidence, prepositions: Sequence[str | None], verbal: Array) -> list[Details]:
    readings, head_facts = evidence.readings, evidence.knowledge.reader.suffix_and_kind
    suffixes, kinds = np.array(list(map(head_facts, readings.lemmas[1])), object).reshape(-1, 2)[readings.head_rows].T
    of_words = readings.nouns, readings.head_nouns, suffixes.tolist(), kinds.tolist()
    return list(map(Details, constructions_of(readings), prepositions, verbal.round(4).tolist(), *of_words))


def modifier_notes(readings: Readings) -> Iterator[tuple[int, str]]:
    longer = np.array([len(modifier.written.replace("_", " ").split()) > 1 for modifier in readings.modifiers], bool)
    for row in np.flatnonzero(longer[readings.modifier_rows]).tolist():
        if readings.arguments[row].construction in (COMPOUND, ADJECTIVE):
            yield row, f"used the modifier {readings.modifiers[readings.modifier_rows[row]].word}"


def joined_notes(notes: Iterator[tuple[int, str]]) -> dict[int, str]:
    by_row: dict[int, str] = {}
    for row, note in notes:
        by_row[row] = f"{by_row[row]}; {note}" if row in by_row else note
    return by_row
