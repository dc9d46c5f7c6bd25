"""Tuple counts as rows: reads a user's own table, and lists ours."""

import heapq
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.extraction import verb_lemma
from nomdisamb.counts.relations import ADJECTIVE, COMPOUND, INTRANSITIVE, TRANSITIVE, TUPLE_RELATIONS, read_relation
from nomdisamb.counts.table import MAX_COUNT, Table
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.layouts import Layout
from nomdisamb.io.numbers import read_count
from nomdisamb.io.tables import Batch, Sheet
from nomdisamb.labels import SUBJECT
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.morphology import Morphology
from nomdisamb.lexicon.normalise import normalise

COLUMNS = ("predicate", "relation", "argument", "count")
_BATCH_ROWS = 100_000

Row = tuple[str, str, str, int]


class _TupleLayout(Layout):
    def missing(self, cells: Sequence[Any], table: str) -> str:
        wanted = ", or ".join(", ".join(roles) for roles in self.needs)
        return f"{table} has no header that names {wanted}: add one, or give --text-column or --input-format text"


_NAMES = (("predicate", "verb"), ("relation", "rel"), ("argument", "noun"), ("count", "frequency", "freq", "n"))
LAYOUT = _TupleLayout(dict(zip(COLUMNS, _NAMES, strict=True)), (COLUMNS,))


def _read_column(batch: Batch, role: str, read: Callable[[str, str], Any]) -> Iterator[Any]:
    known: dict[str, Any] = {}
    for row, cell in enumerate(batch.column(role)):
        if cell not in known:
            known[cell] = read(cell, batch.place(row))
        yield known[cell]


def _word(cell: str, place: str) -> str:
    if not (word := normalise(cell)):
        raise InputError(f"{place}: a tuple lacks a word: give both its predicate and its argument")
    return word


def _lemmatisers(morphology: Morphology) -> dict[str, Callable[[str], str]]:
    """For each relation, what makes a lemma of its predicate."""
    noun, verb = cache(morphology.noun), cache(partial(verb_lemma, tag="VB", morphology=morphology))
    lemmatisers: dict[str, Callable[[str], str]] = {
        name: noun if name == COMPOUND or name.startswith("noun-") else verb for name in TUPLE_RELATIONS
    }
    lemmatisers[ADJECTIVE] = cache(morphology.adjective)
    return lemmatisers


def _batch_counts(batches: Iterator[Batch], morphology: Morphology) -> Iterator[Counts]:
    lemmatisers, total = _lemmatisers(morphology), 0
    noun = lemmatisers[COMPOUND]
    for batch in batches:
        triples: Counter[tuple[str, str, str]] = Counter()
        for predicate, relation, argument, count in zip(
            _read_column(batch, "predicate", _word),
            _read_column(batch, "relation", lambda cell, place: read_relation(cell, TUPLE_RELATIONS, place)),
            _read_column(batch, "argument", _word),
            _read_column(batch, "count", lambda cell, place: read_count(cell, place, MAX_COUNT)),
            strict=True,
        ):
            triples[lemmatisers[relation](predicate), relation, noun(argument)] += count
        total += triples.total()
        if total > MAX_COUNT:
            raise InputError(f"{batch.table}: its counts come to more than {MAX_COUNT:,}: scale them down")
        yield Counts.from_lemmas(triples, {})


def read_tuple_table(sheet: Sheet) -> Counts:
    listed = Counts.sum(_batch_counts(sheet.batches(_BATCH_ROWS), Lexicon.shipped().morphology))
    # A "subject" row includes the pair's transitive and intransitive rows, which must not be counted twice.
    tables = dict(listed._tables)
    if subjects := tables.get(SUBJECT):
        finer = listed.look_up(TRANSITIVE, subjects.keys) + listed.look_up(INTRANSITIVE, subjects.keys)
        tables[SUBJECT] = Table.sum([Table(subjects.keys, subjects.counts - finer)])
    return Counts(listed.words, listed._usage, tables)


def listed_tuples(counts: Counts, relations: Iterable[str], word: str | None) -> Iterator[Row]:
    """The commonest first. `word` is read as a noun, a verb or an adjective, as each place in a tuple demands."""
    if word is None:
        return heapq.merge(*(counts.tuples(relation=name) for name in relations), key=lambda row: -row[3])
    word, lemmatisers = normalise(word), _lemmatisers(Lexicon.shipped().morphology)
    noun, rows = lemmatisers[COMPOUND](word), []
    for name in relations:
        predicate = lemmatisers[name](word)
        rows += [row for row in counts.tuples(predicate, name) if row[0] == predicate]
        rows += [row for row in counts.tuples(noun, name) if row[0] != predicate and row[2] == noun]
    if not rows:
        warnings.warn(f"no such tuple was counted with {word!r}", NomdisambWarning, stacklevel=2)
    return iter(sorted(rows, key=lambda row: -row[3]))
