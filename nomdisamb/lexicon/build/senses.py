"""A lemma's senses, and how often each is meant."""

from collections import defaultdict
from collections.abc import Callable

from nomdisamb.lexicon.build.wordnet import Sense, WordNet

Weighted = list[tuple[Sense, float]]

# Most senses were never tagged. They share this many imagined occurrences, more for those listed first.
_PRIOR = 2.0
# "Bush" the president says little about "bush", nor "glasses" about "glass".
_NAME, _OTHER_FORM = 0.2, 0.5


def weighted(senses: list[Sense], other_forms: tuple[Sense, ...] = ()) -> Weighted:
    """Shares that sum to 1, one for each synset."""
    counts: dict[str, tuple[Sense, float]] = {}
    for rank, sense in enumerate((*senses, *other_forms), 1):
        count = sense.tagged + _PRIOR / rank * (_NAME if sense.capitalised else 1)
        counts.setdefault(sense.synset, (sense, count if rank <= len(senses) else count * _OTHER_FORM))
    total = sum(count for _, count in counts.values())
    return [(sense, count / total) for sense, count in counts.values()]


def senses_by_lemma(wordnet: WordNet, pos: str, lemma_of: Callable[[str], str]) -> dict[str, Weighted]:
    """Plurals and British spellings are counted as their lemma, so their senses join the lemma's."""
    senses = wordnet.senses[pos]
    others: dict[str, list[Sense]] = defaultdict(list)
    for word, own in senses.items():
        lemma = lemma_of(word)
        others[lemma] += own if lemma != word else []
    return {lemma: weighted(senses.get(lemma, []), tuple(others[lemma])) for lemma in sorted(others)}


class Hierarchy:
    """Everything above a synset."""

    def __init__(self, wordnet: WordNet) -> None:
        self._synsets = wordnet.synsets
        self._above: dict[str, frozenset[str]] = {}

    def above(self, synset: str) -> frozenset[str]:
        if synset not in self._above:
            parents = self._synsets[synset].hypernyms
            # Entered first, because WordNet 3.0 has a cycle.
            self._above[synset] = frozenset(parents)
            self._above[synset] = frozenset(parents).union(*map(self.above, parents))
        return self._above[synset]
