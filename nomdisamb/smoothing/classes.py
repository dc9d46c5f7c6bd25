"""Class-based smoothing: equations 13 and 14 of Lapata (2002)."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.table import Table
from nomdisamb.counts.words import Words
from nomdisamb.io.arrays import Array, cells_of, narrowed
from nomdisamb.io.derived import derived
from nomdisamb.lexicon import Taxonomy
from nomdisamb.smoothing.base import JointSmoother, shares

# Predicates are dealt into blocks by their ids, and only the blocks that are asked about are worked out.
_BLOCKS = 8


def _class_frequencies(counts: Counts, relation: str, taxonomy: Taxonomy, block: int) -> dict[str, Array]:
    """Equation 13 for one block. A key is a class plus its predicate's offset, which is 0 if it has no classes."""
    from scipy.sparse import csr_array

    nouns = counts.shared(("taxonomy ids", taxonomy), lambda: counts.ids(taxonomy.words))
    pairs = counts.fresh_matrix(relation)[block::_BLOCKS][:, nouns[nouns >= 0]]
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


class ClassSmoother(JointSmoother):
    """The mean, over a noun's classes, of the predicate's frequency with each class."""

    @property
    @abstractmethod
    def taxonomy(self) -> Taxonomy: ...

    def _terms(self, block: int, predicates: Array, relation: str, classes: Array, sizes: Array | int) -> Array:
        """The frequency of each predicate, all of one block, with each of the next `sizes` of the classes."""
        counts, taxonomy = self.counts_, self.taxonomy

        def work_out() -> tuple[Array, Table]:
            sources = counts.fingerprint(relation), taxonomy.fingerprint, block
            arrays = derived(_class_frequencies, counts, relation, taxonomy, block, sources=sources)
            return arrays["offsets"], Table(arrays["keys"], arrays["frequencies"])

        offsets, table = counts.shared((ClassSmoother, relation, taxonomy.fingerprint or taxonomy, block), work_out)
        return table.look_up(offsets[predicates // _BLOCKS].repeat(sizes) + classes)

    def _recreate(self, predicates: Sequence[str], relations: Sequence[str], arguments: Sequence[str]) -> list[Array]:
        (ids, _), taxonomy = self._ids(predicates, arguments), self.taxonomy
        nouns = Words.of(arguments).looked_up(taxonomy.rows)
        known = ids.argsort()  # sorted keys are found faster
        known = known[np.minimum(ids, nouns)[known] >= 0]
        found, blocks = [np.zeros(len(ids)) for _ in relations], ids[known] % _BLOCKS
        for block in set(blocks.tolist()):
            rows = known[blocks == block]
            cells, sizes = cells_of(taxonomy.pattern.indptr, nouns[rows])
            classes, firsts = taxonomy.pattern.indices[cells], sizes.cumsum() - sizes
            for relation, means in zip(relations, found, strict=True):
                terms = self._terms(block, ids[rows], relation, classes, sizes)
                means[rows] = np.add.reduceat(terms.astype(float), firsts) / sizes
        return found

    def contributions(self, predicate: str, relation: str, argument: str) -> list[tuple[str, float]]:
        ids, _ = self._ids([predicate], [argument])
        nouns, (starts, columns) = self.taxonomy.rows([argument]), self.taxonomy.pattern
        if min(ids[0], nouns[0]) < 0:
            return []
        classes = columns[cells_of(starts, nouns)[0]]
        terms = self._terms(int(ids[0]) % _BLOCKS, ids, relation, classes, len(classes))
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
