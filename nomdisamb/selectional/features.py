"""What the learned score reads. It all comes from the counts given, the lexicon and the word vectors."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from nomdisamb.counts.counts import Counts
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array
from nomdisamb.io.lazy import lazy_property
from nomdisamb.lexicon import Lexicon
from nomdisamb.selectional.latent import LatentSpace, commonest, damped
from nomdisamb.selectional.pairs import PAIR_RELATIONS
from nomdisamb.smoothing.registry import fit_smoothers

Embed = Callable[[Array], Array]

CLASS_SMOOTHERS = ("wordnet", "roget")
_BANDWIDTHS, _NEAREST = (0.05, 0.12), 10
_COMPARED_WORDS, _BACKGROUND_WORDS, _CHUNK = 20_000, 4000, 256
_LIKENESS = (*(f"density-{width}" for width in _BANDWIDTHS), "nearest", "near", "mean", "usual")


def _kernel_sums(cosines: Array, weights: Array) -> Array:
    return np.column_stack([np.exp((cosines - 1) / width) @ weights for width in _BANDWIDTHS])


def likeness_to_partners(seen: csr_array, words: Array, others: Array, embed: Embed) -> Array:
    """How like each of `others` is to the other partners that its word has been seen with, as `_LIKENESS` lists.

    A density is the log of a kernel estimate among those partners over the same among all words' partners.
    """
    totals = seen.sum(axis=0)
    compared = commonest(totals, _COMPARED_WORDS)
    vectors, partners = embed(compared).astype(float), seen[:, compared]
    distinct, places = np.unique(others, return_inverse=True)
    asked, background = embed(distinct).astype(float), compared[:_BACKGROUND_WORDS]
    shares = totals[background] / max(totals[background].sum(), 1)
    usual = np.empty((len(distinct), len(_BANDWIDTHS)))
    for start in range(0, len(distinct), _CHUNK):
        part = slice(start, start + _CHUNK)
        cosines = asked[part] @ vectors[: len(background)].T
        usual[part] = _kernel_sums(np.where(distinct[part, None] == background, -1, cosines), shares) + 1e-12
    found = np.empty((len(words), len(_LIKENESS)))
    found[:, -1] = (asked @ (shares @ vectors[: len(background)]))[places]
    order = np.argsort(words, kind="stable")
    starts = np.diff(words[order], prepend=-1).astype(bool) | (np.arange(len(order)) % _CHUNK == 0)
    for rows in np.split(order, np.flatnonzero(starts))[1:]:
        cells = slice(*partners.indptr[words[rows[0]] : words[rows[0]] + 2])
        columns, weights = partners.indices[cells], partners.data[cells]
        itself, cosines = others[rows, None] == compared[columns], asked[places[rows]] @ vectors[columns].T
        mass = ~itself @ weights + 1
        density = _kernel_sums(np.where(itself, -1, cosines), weights) / usual[places[rows]]
        cosines[itself] = 0
        nearest = np.sort(np.pad(cosines, ((0, 0), (0, _NEAREST))))[:, -_NEAREST:]
        found[rows, :-1] = np.column_stack(
            [np.log((density + 1) / mass[:, None]), nearest[:, -1], nearest.mean(axis=1), cosines @ weights / mass]
        )
    return found


class Describer:
    """Describes pairs by one set of counts."""

    def __init__(self, counts: Counts, lexicon: Lexicon, encoder: WordVectors) -> None:
        # An unknown word gets the id after the last, whose rows are empty: so it is read as a word never seen there.
        self.counts, self._encoder, self._size = counts, encoder, len(counts.words)
        self._matrices = {relation: self._padded(counts.matrix(relation)) for relation in PAIR_RELATIONS}
        self._smoothers = fit_smoothers(CLASS_SMOOTHERS, counts, lexicon)

    def _padded(self, matrix: csr_array) -> csr_array:
        ends = np.append(matrix.indptr, matrix.indptr[-1])
        return csr_array((matrix.data, matrix.indices, ends), shape=(self._size + 1, self._size + 1))

    @lazy_property
    def _space(self) -> LatentSpace:
        return LatentSpace(self._matrices)

    def _of_words(self, relation: str, ids: Array, axis: int, role: str) -> dict[str, Array]:
        matrix = self._matrices[relation]
        tokens = matrix.sum(axis=axis)[ids] + 1
        types = np.diff(matrix.indptr) if axis else np.bincount(matrix.indices, minlength=matrix.shape[1])
        anywhere = sum(other.sum(axis=axis)[ids] + 1 for other in self._matrices.values())
        found = {"count": tokens, "variety": (types[ids] + 1) / tokens, "in-relation": tokens / anywhere}
        return {f"{role}-{name}": np.log(values) for name, values in found.items()}

    def describe(self, predicates: Sequence[str], relation: str, nouns: Sequence[str]) -> dict[str, Array]:
        """The features by name, each with a value for every pair."""
        first, second = (self.counts.ids(words) % (self._size + 1) for words in (predicates, nouns))
        found = {name: np.full(len(first), float(name == relation)) for name in PAIR_RELATIONS}
        found |= self._of_words(relation, first, 1, "predicate") | self._of_words(relation, second, 0, "noun")
        found["noun-share"] = found.pop("noun-count") - np.log(self._matrices[relation].sum() + 1)
        expected = np.exp(found["predicate-count"] + found["noun-share"])
        counts = {name: self.counts.frequencies(predicates, name, nouns) for name in PAIR_RELATIONS}
        count = counts.pop(relation)
        found |= {"count": np.log1p(count), "seen": np.sign(count), "pmi": np.log((count + 0.5) / (expected + 0.5))}
        found["count-elsewhere"] = np.log1p(sum(counts.values()))
        for smoother in self._smoothers:
            recreated = smoother.frequencies(predicates, relation, nouns)
            found[smoother.name] = np.log(recreated + 0.01) - found["predicate-count"]
        latent = partial(self._space.predicates, relation), self._space.nouns
        names = [*self.counts.words, ""]

        def encoded(ids: Array) -> Array:
            return self._encoder.of([names[number] for number in ids.tolist()])

        by_predicate = damped(self._matrices[relation])
        by_noun = by_predicate.T.tocsr()
        spaces: dict[str, tuple[Embed, Embed]] = {"latent": latent, "encoder": (encoded, encoded)}
        for space, (of_predicates, of_nouns) in spaces.items():
            found[f"{space}-cosine"] = np.einsum(
                "ij,ij->i", _once_each(of_predicates, first), _once_each(of_nouns, second)
            )
            sides = {
                "nouns": (by_predicate, first, second, of_nouns),
                "predicates": (by_noun, second, first, of_predicates),
            }
            for side, arguments in sides.items():
                for name, values in zip(_LIKENESS, likeness_to_partners(*arguments).T, strict=True):
                    found[f"{space}-{side}-{name}"] = values
        return found


def _once_each(embed: Embed, ids: Array) -> Array:
    distinct, places = np.unique(ids, return_inverse=True)
    vectors: Array = embed(distinct)[places]
    return vectors
