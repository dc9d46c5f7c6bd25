"""Class-based smoothing: equations 13 and 14 of Lapata (2002)."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.table import Table
from nomdisamb.counts.words import Words
from nomdisamb.io.arrays import Array, narrowed
from nomdisamb.io.derived import derived
from nomdisamb.lexicon import Taxonomy
from nomdisamb.lexicon.rows import cells_of
from nomdisamb.smoothing.base import Smoother, shares

# Predicates are dealt into blocks by their ids, and only the blocks that are asked about are worked out.
_BLOCKS = 8


def _class_frequencies(counts: Counts, relation: str, taxonomy: Taxonomy, block: int) -> dict[str, Array]:
    """Equation 13 for one block. A key is a class plus its predicate's offset, which is 0 if it has no classes."""
    from scipy.sparse import csr_array

    nouns = counts.shared(("taxonomy ids", taxonomy), lambda: counts.ids(taxonomy.words))
    pairs = counts.table(relation).matrix(len(counts.index))[block::_BLOCKS][:, nouns[nouns >= 0]]
    (starts, columns), width = taxonomy.pattern, len(taxonomy.classes)
    sizes = np.diff(starts)
    weights = csr_array((np.repeat(1 / sizes, sizes), columns, starts), shape=(len(nouns), width))[nouns >= 0]
    # Class by predicate is the quicker way round, and turning it back sorts the keys.
    found = (weights.T.tocsr() @ pairs.T.tocsr()).T.tocsr()
    sizes = np.diff(found.indptr)
    offsets = np.cumsum(sizes > 0) * (sizes > 0) * width
    key_type = narrowed(offsets + width).dtype
    keys = (np.repeat(offsets, sizes) + found.indices).astype(key_type)
    return {"offsets": offsets.astype(key_type), "keys": keys, "frequencies": found.data.astype(np.float32)}


class ClassSmoother(Smoother):
    """The mean, over a noun's classes, of the predicate's frequency with each class."""

    @property
    @abstractmethod
    def taxonomy(self) -> Taxonomy: ...

    def _terms(self, block: int, predicates: Array, relation: str, nouns: Array) -> tuple[Array, Array, Array]:
        """For pairs in one block: each noun's classes, the predicate's frequency with each, and how many it has."""
        counts, taxonomy = self.counts_, self.taxonomy
        arrays = counts.shared(
            (ClassSmoother, relation, taxonomy.fingerprint or taxonomy, block),
            lambda: derived(
                _class_frequencies,
                *(counts, relation, taxonomy, block),
                sources=(counts.fingerprint(relation), taxonomy.fingerprint, block),
            ),
        )
        cells, sizes = cells_of(taxonomy.pattern.indptr, nouns)
        classes = taxonomy.pattern.indices[cells]
        keys = arrays["offsets"][predicates // _BLOCKS].repeat(sizes) + classes
        return classes, Table(arrays["keys"], arrays["frequencies"]).look_up(keys), sizes

    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        ids, _ = self._ids(predicates, arguments)
        nouns = Words.of(arguments).looked_up(self.taxonomy.rows)
        known = ids.argsort()  # sorted keys are found faster
        known = known[np.minimum(ids, nouns)[known] >= 0]
        found, blocks = np.zeros(len(ids)), ids[known] % _BLOCKS
        for block in set(blocks.tolist()):
            rows = known[blocks == block]
            _, terms, sizes = self._terms(block, ids[rows], relation, nouns[rows])
            found[rows] = np.add.reduceat(terms.astype(float), sizes.cumsum() - sizes) / sizes
        return found

    def contributions(self, predicate: str, relation: str, argument: str) -> list[tuple[str, float]]:
        ids, _ = self._ids([predicate], [argument])
        nouns = self.taxonomy.rows([argument])
        if min(ids[0], nouns[0]) < 0:
            return []
        classes, terms, _ = self._terms(int(ids[0]) % _BLOCKS, ids, relation, nouns)
        return shares([self.taxonomy.classes[column] for column in classes], terms)


class WordNetSmoother(ClassSmoother):
    """Classes are the hypernyms of all a noun's senses.

    >>> from nomdisamb import Counts
    >>> smoother = WordNetSmoother().fit(Counts.from_tuples([("drive", "object", "car", 9)]))
    >>> (smoother.frequencies(["drive"], "object", ["truck"]) > 0).tolist()
    [True]
    """

    name = "wordnet"

    @property
    def taxonomy(self) -> Taxonomy:
        return self.lexicon_.wordnet


class RogetSmoother(ClassSmoother):
    """Classes are the categories of Roget's Thesaurus.

    >>> from nomdisamb import Counts
    >>> smoother = RogetSmoother().fit(Counts.from_tuples([("drive", "object", "cart", 9)]))
    >>> (smoother.frequencies(["drive"], "object", ["wagon"]) > 0).tolist()
    [True]
    """

    name = "roget"

    @property
    def taxonomy(self) -> Taxonomy:
        return self.lexicon_.roget
