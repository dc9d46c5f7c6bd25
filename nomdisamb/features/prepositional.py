"""Evidence for the preposition that a verb would take for a noun."""

import numpy as np

from nomdisamb.counts.table import pair_keys
from nomdisamb.features.blocks import FeatureBlock
from nomdisamb.features.counted import log_shares
from nomdisamb.features.evidence import Evidence

# Only these are read after the head too: there "of" and "by" mark its object or subject, and the rest are not counted.
_ALSO_AFTER_NOUNS = ("in", "for", "with", "on", "to", "from", "at")
CHOICES = (*_ALSO_AFTER_NOUNS, "as", "by", "of", "about", "against", "into", "over", "under", "through", "during")
_AFTER_VERBS = tuple(f"verb-{word}" for word in CHOICES)
_AFTER_NOUNS = tuple(f"noun-{word}" for word in _ALSO_AFTER_NOUNS)


def preposition_counts(evidence: Evidence) -> FeatureBlock:
    """How often each preposition joins the noun to the verb and to the head, and each word's habits."""
    counts, (nouns, heads, verbs) = evidence.knowledge.counts, evidence.row_ids
    pairs = [
        np.log1p(counts.look_up_each(_AFTER_VERBS, pair_keys(verbs, nouns))),
        np.log1p(counts.look_up_each(_AFTER_NOUNS, pair_keys(heads, nouns))),
    ]
    after_verbs, after_nouns = counts.totals(*_AFTER_VERBS), counts.totals(*_AFTER_NOUNS)
    nouns, heads, verbs = evidence.ids
    of_heads = [*log_shares(after_verbs.as_predicate(verbs)), *log_shares(after_nouns.as_predicate(heads))]
    return FeatureBlock(pairs, log_shares(after_verbs.as_argument(nouns)), of_heads)
