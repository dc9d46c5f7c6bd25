"""The numbers that a network reads, in named sources that can each be left out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import COMPOUND, INTRANSITIVE, POSSESSIVE, TRANSITIVE, USAGES
from nomdisamb.counts.table import Table, pair_keys
from nomdisamb.features.cues import ContextReader, spelling_cues
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.features.prototypes import Prototypes
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT
from nomdisamb.lexicon import KINDS, Lexicon
from nomdisamb.nominals.reading import Readings

VERB_RELATIONS = (
    OBJECT,
    TRANSITIVE,
    INTRANSITIVE,
    *(f"verb-{word}" for word in ("at", "for", "in", "on", "to", "with")),
)
NOUN_RELATIONS = (COMPOUND, POSSESSIVE, *(f"noun-{word}" for word in ("by", "for", "from", "in", "of", "on", "to")))
_PROTOTYPE_RELATIONS = (OBJECT, TRANSITIVE, INTRANSITIVE, "noun-of", POSSESSIVE)
_SMALL_FREQUENCY = 1e-3


class Block(NamedTuple):
    """Columns with a row for each compound, for each distinct modifier, and for each distinct head."""

    pairs: list[Array]
    modifiers: list[Array]
    heads: list[Array]


class Features(NamedTuple):
    """`sources` names the source of each column of `matrix`."""

    pairs: Array
    modifiers: Array
    heads: Array
    modifier_rows: Array
    head_rows: Array
    sources: list[str]

    @classmethod
    def of_matrix(cls, matrix: Array, sources: list[str]) -> "Features":
        nothing, rows = np.zeros((1, 0), np.float32), np.zeros(len(matrix), np.intp)
        return cls(matrix.astype(np.float32), nothing, nothing, rows, rows, sources)

    def matrix(self) -> Array:
        return np.hstack([self.pairs, self.modifiers[self.modifier_rows], self.heads[self.head_rows]])


def _at(values: Array, ids: Array) -> Array:
    """Zero where the id is -1."""
    return np.where(ids >= 0, values[ids], 0) if len(values) else np.zeros(len(ids))


def _log_shares(totals: list[Array]) -> list[Array]:
    whole = np.log(np.sum(totals, axis=0) + len(totals) / 2)
    return [whole, *(np.log(total + 0.5) - whole for total in totals)]


class Featurizer:
    def __init__(self, lexicon: Lexicon, counts: Counts, encoder: WordVectors, tuple_vectors: TupleVectors) -> None:
        self._lexicon, self._counts, self._encoder, self._tuple_vectors = lexicon, counts, encoder, tuple_vectors
        self.context = ContextReader(lexicon)
        self._totals: dict[str, tuple[Table, Table]] = {}
        self._prototypes: dict[str, Prototypes] = {}
        self._blocks: WeakKeyDictionary[Evidence, dict[str, Block]] = WeakKeyDictionary()

    def load_tables(self) -> None:
        for relation in (*VERB_RELATIONS, *NOUN_RELATIONS):
            self._margins(relation)

    def _margins(self, relation: str) -> tuple[Table, Table]:
        if relation not in self._totals:
            self._totals[relation] = self._counts.table(relation).margins()
        return self._totals[relation]

    def _ids(self, readings: Readings) -> tuple[Array, Array, Array]:
        """Of each distinct modifier's noun, and of each distinct head's noun and verb."""
        nouns, heads, verbs = map(self._counts.ids, readings.lemmas)
        return nouns, heads, verbs

    def _pair_counts(self, readings: Readings) -> Block:
        """Each count, and how far it is from what the two words' totals would lead one to expect."""
        nouns, heads, verbs = self._ids(readings)
        arguments, columns = nouns[readings.modifier_rows], []
        nouns, noun_rows = np.unique(arguments, return_inverse=True)
        for relations, distinct in ((VERB_RELATIONS, verbs), (NOUN_RELATIONS, heads)):
            keys = pair_keys(distinct[readings.head_rows], arguments)
            order = np.argsort(keys)
            back, keys = np.argsort(order), keys[order]
            for relation in relations:
                by_predicate, by_argument = self._margins(relation)
                share = by_argument.look_up(nouns) / max(1, by_argument.counts.sum(dtype=float))
                expected = by_predicate.look_up(distinct)[readings.head_rows] * share[noun_rows]
                found = self._counts.look_up(relation, keys)[back].astype(np.float32)
                columns += [np.log1p(found), np.log((found + 0.3) / (expected.astype(np.float32) + 0.3))]
        return Block(columns, [], [])

    def _word_counts(self, readings: Readings) -> Block:
        nouns, heads, verbs = self._ids(readings)

        def usage(ids: Array) -> list[Array]:
            noun, plural, verb, adjective, capitalised, lowercase = (_at(self._counts.usage(k), ids) for k in USAGES)
            shares = [plural / (noun + 1), capitalised / (capitalised + lowercase + 1), noun > 0]
            return [*shares, *_log_shares([noun, verb, adjective])]

        def roles(ids: Array, relations: Sequence[str], side: int) -> list[Array]:
            ids, places = np.unique(ids, return_inverse=True)  # sorted keys are found faster
            return _log_shares([self._margins(relation)[side].look_up(ids)[places] for relation in relations])

        of_heads = [*usage(heads), *roles(verbs, VERB_RELATIONS, 0), *roles(heads, NOUN_RELATIONS, 0)]
        of_heads += roles(heads, VERB_RELATIONS, 1)
        return Block([], [*usage(nouns), *roles(nouns, (*VERB_RELATIONS, *NOUN_RELATIONS), 1)], of_heads)

    def _classes(self, readings: Readings) -> Block:
        lexicon, heads = self._lexicon, readings.heads
        of_heads = [
            np.array([head.derivation.kind for head in heads])[:, None] == np.array(KINDS),
            np.array([head.derivation.eventiveness for head in heads]),
            lexicon.noun_categories(readings.lemmas[1]),
            lexicon.verb_frames([head.derivation.verb for head in heads]),
        ]
        return Block([], [lexicon.noun_categories(readings.lemmas[0])], of_heads)

    def _encoded(self, readings: Readings) -> Block:
        vectors = self._encoder
        nouns, heads, verbs = map(vectors.rows, readings.lemmas)
        rows = np.where(heads >= 0, heads, verbs)
        return Block([], [vectors.at(nouns), nouns >= 0], [vectors.at(rows), rows >= 0])

    def _tuples(self, readings: Readings) -> Block:
        vectors, (nouns, heads, verbs) = self._tuple_vectors, readings.lemmas
        return Block([], [vectors.nouns.of(nouns)], [vectors.nouns.of(heads), vectors.verbs.of(verbs)])

    def _likeness(self, readings: Readings) -> Block:
        """How like the modifier is to the verb's usual objects and subjects, and to the head's usual complements."""
        _, heads, verbs = self._ids(readings)
        vectors = self._tuple_vectors.nouns
        nouns = vectors.of(readings.lemmas[0])[readings.modifier_rows]
        columns = []
        for relation in _PROTOTYPE_RELATIONS:
            if relation not in self._prototypes:
                self._prototypes[relation] = Prototypes(self._counts, relation, vectors)
            means = self._prototypes[relation].of(verbs if relation in VERB_RELATIONS else heads)
            columns.append(np.einsum("ij,ij->i", nouns, means[readings.head_rows]))
        return Block([*columns, columns[0] - columns[1], columns[0] - columns[2]], [], [])

    def _block(self, evidence: Evidence, source: str) -> Block:
        builders: dict[str, Callable[[Readings], Block]] = {
            "pair counts": self._pair_counts,
            "word counts": self._word_counts,
            "prototypes": self._likeness,
            "classes": self._classes,
            "encoder": self._encoded,
            "tuple vectors": self._tuples,
            "spelling": lambda readings: Block([spelling_cues(readings)], [], []),
            "context": lambda readings: Block([self.context.matrix(readings)], [], []),
        }
        if source in builders:
            return builders[source](evidence.readings)
        small = 0.5 if source == RAW else _SMALL_FREQUENCY
        as_object, as_subject = (np.log(part + small) for part in evidence.for_network(source))
        return Block([as_object, as_subject, np.clip(as_object - as_subject, -4, 4)], [], [])

    def block(self, evidence: Evidence, source: str) -> Block:
        """Kept until `forget` or the evidence's end, since the gate and the network share sources."""
        blocks = self._blocks.setdefault(evidence, {})
        if source not in blocks:
            blocks[source] = self._block(evidence, source)
        return blocks[source]

    def forget(self, evidence: Evidence) -> None:
        self._blocks.pop(evidence, None)

    def features(self, evidence: Evidence, sources: Sequence[str]) -> Features:
        """A source is "raw", a smoother's name, or one of `SOURCES`."""
        readings, blocks = evidence.readings, [self.block(evidence, source) for source in sources]
        names: list[str] = []
        parts = []
        for side, size in enumerate((len(readings), len(readings.modifiers), len(readings.heads))):
            columns = [(name, part) for name, block in zip(sources, blocks, strict=True) for part in block[side]]
            shaped = [part.reshape(size, -1) for _, part in columns]
            names += [name for (name, _), part in zip(columns, shaped, strict=True) for _ in range(part.shape[1])]
            parts.append(np.hstack([np.zeros((size, 0)), *shaped], dtype=np.float32))
        return Features(parts[0], parts[1], parts[2], readings.modifier_rows, readings.head_rows, names)


SOURCES = ("pair counts", "word counts", "prototypes", "classes", "encoder", "tuple vectors", "spelling", "context")
