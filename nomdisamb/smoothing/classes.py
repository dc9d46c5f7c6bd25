"""Class-based smoothing: equations 13 and 14 of Lapata (2002)."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from nomdisamb.counts.table import Table
from nomdisamb.counts.words import Words
from nomdisamb.io.arrays import Array
from nomdisamb.lexicon import Taxonomy
from nomdisamb.smoothing.base import Smoother, shares

# Once asked about more predicates than this in all, it is quicker to work out every predicate's classes and keep them.
_FEW_PREDICATES = 100


class ClassSmoother(Smoother):
    """The mean, over a noun's classes, of the predicate's frequency with each class."""

    @property
    @abstractmethod
    def taxonomy(self) -> Taxonomy: ...

    def _weights(self, nouns: Array) -> csr_array:
        """1 / |classes(n)| for some rows of the taxonomy and each of their classes."""
        members = self.taxonomy.members[nouns]
        sizes = np.diff(members.indptr)
        return csr_array((np.repeat(1 / sizes, sizes), members.indices, members.indptr), shape=members.shape)

    def _class_frequencies(self, pairs: csr_array) -> tuple[Table, Array]:
        """Equation 13 for some rows of the counts. A key is a class plus its row's offset, which comes second."""
        by_noun = pairs.T.tocsr()
        used = np.flatnonzero(np.diff(by_noun.indptr))
        nouns = self.taxonomy.rows(map(self.counts_.words.__getitem__, used.tolist()))
        # Class by predicate is the quicker way round, and turning it back sorts the keys.
        found = self._weights(nouns[nouns >= 0]).T.tocsr() @ by_noun[used[nouns >= 0]]
        found.data = found.data.astype(np.float32)
        found = found.T.tocsr()
        # Empty rows share the offset 0, which keeps the keys narrow.
        sizes, width = np.diff(found.indptr), found.shape[1]
        offsets = np.cumsum(sizes > 0) * (sizes > 0) * width
        offsets = offsets.astype(np.int32 if offsets.max() + width < 2**31 else np.int64)
        return Table(np.repeat(offsets, sizes) + found.indices, found.data), offsets

    def _terms(self, predicates: Array, relation: str, nouns: Array) -> csr_array:
        """The terms of equation 14: a row for each pair, a column for each class."""
        pairs = self.counts_.matrix(relation)
        distinct, places = np.unique(predicates, return_inverse=True)
        asked = self.counts_.shared(("asked", self.taxonomy), Counter[str])
        asked[relation] += len(distinct)
        if asked[relation] > _FEW_PREDICATES:
            key = "classes", self.taxonomy, relation
            (by_class, offsets), places = self.counts_.shared(key, lambda: self._class_frequencies(pairs)), predicates
        else:
            by_class, offsets = self._class_frequencies(pairs[distinct])
        terms = self._weights(nouns)
        terms.data *= by_class.look_up(np.repeat(offsets[places], np.diff(terms.indptr)) + terms.indices)
        return terms

    def frequencies(self, predicates: Sequence[str], relation: str, arguments: Sequence[str]) -> Array:
        ids, _ = self._ids(predicates, arguments)
        nouns = Words.of(arguments).looked_up(self.taxonomy.rows)
        known = np.flatnonzero((ids >= 0) & (nouns >= 0))
        known = known[np.argsort(ids[known])]
        found = np.zeros(len(ids))
        if len(known):
            found[known] = self._terms(ids[known], relation, nouns[known]).sum(axis=1)
        return found

    def contributions(self, predicate: str, relation: str, argument: str) -> list[tuple[str, float]]:
        ids, _ = self._ids([predicate], [argument])
        nouns = self.taxonomy.rows([argument])
        if min(ids[0], nouns[0]) < 0:
            return []
        terms = self._terms(ids, relation, nouns)
        return shares([self.taxonomy.classes[column] for column in terms.indices], terms.data)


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
