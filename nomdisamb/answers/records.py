"""What is said of a nominalization in a text: a row for each argument, and one for the whole clause."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nomdisamb.answers.details import Detailed


class _Annotation(NamedTuple):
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


class Annotation(Detailed, _Annotation):
    """One argument of a nominalization in a text. Offsets count characters, and `start:end` covers it and the head.

    `record` holds the other fields of the table's row that the text came from, or a CoNLL-U sentence's `sent_id`.
    Beside its fields it has the same details as an `Answer`.

    >>> from nomdisamb import annotate
    >>> [found] = annotate("We pay for waste collection.")
    >>> found.modifier, found.head, found.start, found.end, found.construction
    ('waste', 'collection', 11, 27, 'compound')
    """


class Clause(NamedTuple):
    """A nominalization in a text, with all its arguments. `subject`, `object` and `others` are as written.

    >>> from nomdisamb import clauses
    >>> [clause] = clauses("We pay for waste collection.")
    >>> clause.verb, clause.subject, clause.object
    ('collect', '', 'waste')
    """

    file: str
    start: int
    end: int
    head: str
    head_start: int
    head_end: int
    verb: str
    verbal: float
    subject: str
    object: str
    others: list[str]
    confidence: float
    paraphrase: str
    sentence: str
    head_lemma: str
    suffix: str
    kind: str
    arguments: tuple[Annotation, ...]
    record: Mapping[str, Any]

    def placed(self, file: str, record: Mapping[str, Any]) -> "Clause":
        arguments = tuple(argument._replace(file=file, record=record) for argument in self.arguments)
        return self._replace(file=file, record=record, arguments=arguments)


ANNOTATION_COLUMNS = Annotation._fields[:-1]
CLAUSE_COLUMNS = Clause._fields[: Clause._fields.index("sentence") + 1]


def annotations_of(clauses: list[Clause]) -> list[Annotation]:
    """In the order of the text."""
    found = (argument for clause in clauses for argument in clause.arguments)
    return sorted(found, key=lambda one: (one.start, one.head_start, one.modifier_start))
