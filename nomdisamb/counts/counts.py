"""Counts of (predicate, relation, argument) tuples."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

import numpy as np

from nomdisamb.counts import storage
from nomdisamb.counts.relations import INTRANSITIVE, TRANSITIVE, TUPLE_RELATIONS, USAGES
from nomdisamb.counts.table import EMPTY, Table, pair_keys
from nomdisamb.counts.tally import Tally
from nomdisamb.counts.totals import Totals, total_arrays
from nomdisamb.counts.words import Words
from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.io.derived import derived
from nomdisamb.io.folders import locate
from nomdisamb.io.lazy import lazy_property
from nomdisamb.io.word_index import WordIndex
from nomdisamb.labels import SUBJECT

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# The table kept under "subject" holds only the subjects whose transitivity is not known.
_SUBJECT_PARTS = (SUBJECT, TRANSITIVE, INTRANSITIVE)
# What is worked out from counts of fewer words is not worth caching.
_MANY_WORDS = 10_000
# Up to this many keys are found sooner one by one than by calls on arrays.
_FEW_KEYS = 2
_Value = TypeVar("_Value")


def _parts(relation: str) -> tuple[str, ...]:
    if relation not in TUPLE_RELATIONS:
        raise InputError(f"{relation!r} is not a relation: use one of {', '.join(TUPLE_RELATIONS)}")
    return _SUBJECT_PARTS if relation == SUBJECT else (relation,)


class Counts:
    """How often each predicate was seen with each argument. Words are lemmas: lower case, American spelling.

    Get one from `count`, `Counts.load` or `Counts.from_tuples`. Counts never change; `+` gives their sum.

    >>> counts = Counts.from_tuples([("love", "object", "car", 3), ("love", "subject", "child", 5)])
    >>> (counts + counts).frequencies(["love", "love"], "object", ["car", "child"]).tolist()
    [6, 0]
    """

    def __init__(
        self,
        words: Sequence[str],
        usage: Array,
        tables: Mapping[str, Table],
        tokens: int = 0,
        sources: Sequence[dict[str, Any]] = (),
    ) -> None:
        self._words, self.tokens, self.sources = words, tokens, list(sources)
        self._usage, self._tables = usage, tables
        self._shared: dict[Hashable, Any] = {}

    @classmethod
    def from_lemmas(
        cls, triples: Mapping[tuple[str, str, str], int], usage: Mapping[tuple[str, str], int], tokens: int = 0
    ) -> Self:
        """From counts by (predicate, relation, argument) and by (word, usage), taken as they are."""
        ids: dict[str, int] = {}
        rows: dict[str, list[tuple[int, int, int]]] = {}
        for (predicate, relation, argument), count in triples.items():
            row = ids.setdefault(predicate, len(ids)), ids.setdefault(argument, len(ids)), count
            rows.setdefault(relation, []).append(row)
        cells = [(USAGES.index(kind), ids.setdefault(word, len(ids))) for word, kind in usage]
        used = np.zeros((len(USAGES), len(ids)), np.int64)
        used[tuple(np.array(cells, np.int64).reshape(-1, 2).T)] = list(usage.values())
        columns = {relation: np.array(found, np.int64).T for relation, found in rows.items()}
        tally = Tally()
        tally.add(list(ids), used, {name: Table(pair_keys(*ends), n) for name, (*ends, n) in columns.items()})
        return cls(*tally.result(), tokens)

    @classmethod
    def from_tuples(cls, tuples: Iterable[tuple[str, str, str, int]]) -> Self:
        """From (predicate, relation, argument, count) rows of lemmas, as `tuples` lists them. Repeats add up."""
        triples: dict[tuple[str, str, str], int] = {}
        for predicate, relation, argument, count in tuples:
            _parts(relation)
            if not (count >= 0 and count % 1 == 0):
                raise InputError(f"the count of ({predicate}, {relation}, {argument}) is {count}: use a whole number")
            triple = " ".join(predicate.split()), relation, " ".join(argument.split())
            triples[triple] = triples.get(triple, 0) + int(count)
        for verb, relation, noun in list(triples):
            if relation == SUBJECT:
                finer = sum(triples.get((verb, part, noun), 0) for part in (TRANSITIVE, INTRANSITIVE))
                triples[verb, SUBJECT, noun] = max(0, triples[verb, SUBJECT, noun] - finer)
        return cls.from_lemmas(triples, {})

    @classmethod
    def sum(cls, parts: Iterable[Counts]) -> Self:
        """Takes the parts one at a time, so they need not all be in memory."""
        tally, tokens, sources = Tally(), 0, []
        for part in parts:
            tally.add(part._words, part._usage, part._tables)
            tokens += part.tokens
            sources += part.sources
        return cls(*tally.result(), tokens, sources)

    def __add__(self, other: Counts) -> Counts:
        return Counts.sum([self, other])

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Counts, (self._words, self._usage, dict(self._tables), self.tokens, self.sources)

    def __repr__(self) -> str:
        return f"<Counts of {len(self._words):,} words from {self.tokens:,} tokens>"

    @classmethod
    def load(cls, folder: str | os.PathLike[str] = "shipped") -> Self:
        """Open a counts folder, a model folder's counts, or the shipped counts."""
        path = locate(folder)
        if not (path / storage.HEADER).exists() and (path / "counts").is_dir():
            path /= "counts"
        return cls(*storage.read(path))

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a counts folder, whole or not at all. A folder that holds anything else is refused."""
        about = {"tokens": self.tokens, "sources": self.sources}
        storage.write(Path(folder), self._words, self._usage, self._tables, about)

    @lazy_property
    def words(self) -> list[str]:
        """Every word, in the order of their ids."""
        return list(self._words)

    @lazy_property
    def index(self) -> WordIndex:
        """`words` as a sequence that is ready at once, and takes little memory."""
        return WordIndex.of(self._words)

    def ids(self, words: Sequence[str]) -> Array:
        """Each word's row or column in `matrix`; -1 for a word never seen."""
        return words.looked_up(self.ids) if isinstance(words, Words) else self.index.numbers(words)

    def fingerprint(self, *relations: str) -> str | None:
        """Stands for the words and these relations in `derived`. Small counts, and those not stored, have none."""
        if not isinstance(self._tables, storage.StoredTables) or len(self._words) < _MANY_WORDS:
            return None
        return self._tables.fingerprint([part for relation in relations for part in _parts(relation)])

    def _stored(self, relation: str) -> list[Table]:
        """The tables that add up to a relation."""
        return [self._tables[part] for part in _parts(relation) if part in self._tables] or [EMPTY]

    def table(self, relation: str) -> Table:
        first, *rest = self._stored(relation)
        return Table.sum([first, *rest]) if rest else Table(first.keys, first.counts.astype(np.int64, copy=False))

    def matrix(self, relation: str) -> csr_array:
        """A square sparse matrix over `words`, with a row for each predicate and a column for each argument."""
        return self.shared(("matrix", relation), lambda: self.fresh_matrix(relation))

    def fresh_matrix(self, relation: str) -> csr_array:
        """`matrix`, made anew and not kept in memory."""
        first, *rest = (table.matrix(len(self._words)) for table in self._stored(relation))
        return sum(rest, first)

    def shared(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """What `compute` gives, worked out once and kept with these counts for all who ask under the same key."""
        if key not in self._shared:
            self._shared.setdefault(key, compute())
        return cast(_Value, self._shared[key])

    def totals(self, *relations: str) -> Totals:
        """Each id's total as a predicate and as an argument, in each of the relations.

        >>> counts = Counts.from_tuples([("love", "object", "car", 3), ("sell", "object", "car", 1)])
        >>> totals = counts.totals("object", "subject")
        >>> totals.as_argument(counts.ids(["car", "zebra"])).tolist(), totals.overall.tolist()
        ([[4, 0], [0, 0]], [4, 0])
        """

        def work_out() -> Totals:
            sources = (self.fingerprint(*relations),)
            return Totals(derived(total_arrays, [*map(self._stored, relations)], len(self._words), sources=sources))

        return self.shared(("totals", relations), work_out)

    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        """The raw count of each (predicate, argument) pair."""
        return self.look_up(relation, pair_keys(self.ids(predicates), self.ids(arguments)))

    def frequencies_in(
        self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]
    ) -> list[Array]:
        """`frequencies` for each of the relations."""
        return list(self.look_up_each(relations, pair_keys(self.ids(predicates), self.ids(arguments))).T)

    def look_up(self, relation: str, keys: Array) -> Array:
        return self.look_up_each([relation], keys)[:, 0]

    def look_up_each(self, relations: Sequence[str], keys: Array) -> Array:
        """A row for each key, in any order, and a column for each relation."""
        found = np.zeros((len(keys), len(relations)), np.int64)
        tables = self.shared(
            ("columns", *relations),
            lambda: [(column, table) for column, relation in enumerate(relations) for table in self._stored(relation)],
        )
        if len(keys) <= _FEW_KEYS:
            for row, key in enumerate(keys.tolist()):
                for column, table in tables:
                    if count := table.count_of(key):
                        found[row, column] += count
            return found
        order = keys.argsort()  # sorted keys are found faster
        keys, by_relation = keys[order], np.zeros(found.shape[::-1], np.int64)
        for column, table in tables:
            by_relation[column] += table.look_up(keys)
        found[order] = by_relation.T
        return found

    def arguments_of(self, predicate: str, relation: str) -> tuple[Array, Array]:
        """The ids of the predicate's arguments, and their counts. Under "subject" an id may come more than once."""
        rows = [table.row(self.index.number(predicate)) for table in self._stored(relation)]
        ids, counts = map(np.concatenate, zip(*rows, strict=True)) if len(rows) > 1 else rows[0]
        return ids, counts.astype(np.int64)

    def usage(self, kind: str) -> Array:
        """For each of `words`, its uses as noun, plural, verb, adjective, capitalised or lowercase."""
        if kind not in USAGES:
            raise InputError(f"{kind!r} is not a kind of use: give one of {', '.join(USAGES)}")
        return self._usage_rows[kind]

    @lazy_property
    def _usage_rows(self) -> dict[str, Array]:
        return dict(zip(USAGES, self._usage, strict=True))

    def uses(self, word: str, kind: str) -> int:
        """One word's `usage`; 0 for a word never seen.

        >>> Counts.from_lemmas({}, {("car", "plural"): 2}).uses("car", "plural")
        2
        """
        number = self.index.number(word)
        return 0 if number < 0 else int(self.usage(kind).item(number))

    def tuples(self, word: str | None = None, relation: str | None = None) -> Iterator[tuple[str, str, str, int]]:
        """(predicate, relation, argument, count) by relation, the commonest first; only those with `word`, if given."""
        for name in TUPLE_RELATIONS if relation is None else [relation]:
            table = self.table(name)
            rows = np.arange(len(table.keys))
            if word is not None:
                number = self.index.number(word)
                rows = rows[(table.predicates == number) | (table.arguments == number)]
            rows = rows[np.argsort(-table.counts[rows], kind="stable")]
            found = Table(table.keys[rows], table.counts[rows])
            for predicate, argument, count in np.nditer(
                [found.predicates, found.arguments, found.counts], ["zerosize_ok"]
            ):
                yield self.words[predicate], name, self.words[argument], int(count)

    def without(self, triples: Iterable[tuple[str, str, str]]) -> Counts:
        """These counts less every occurrence of each (predicate, relation, argument). Word ids stay the same."""
        pairs: dict[str, list[tuple[str, str]]] = {}
        for predicate, relation, argument in triples:
            for part in _parts(relation):
                pairs.setdefault(part, []).append((predicate, argument))
        tables = dict(self._tables)
        for part in pairs.keys() & tables.keys():
            kept = ~np.isin(tables[part].keys, pair_keys(*map(self.ids, zip(*pairs[part], strict=True))))
            tables[part] = Table(tables[part].keys[kept], tables[part].counts[kept])
        return Counts(self.index, self._usage, tables, self.tokens, self.sources)


CountsLike = Counts | str | os.PathLike[str] | Sequence[Counts | str | os.PathLike[str]]


def as_counts(counts: CountsLike) -> Counts:
    """Counts, a folder, "shipped", or the sum of several of those."""
    if isinstance(counts, Counts):
        return counts
    if isinstance(counts, str | os.PathLike):
        return Counts.load(counts)
    if not counts:
        raise InputError("the list of counts is empty: name a counts folder, or 'shipped'")
    return as_counts(counts[0]) if len(counts) == 1 else Counts.sum(map(as_counts, counts))
