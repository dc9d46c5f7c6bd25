"""Evidence from a head's other arguments: in "the city's destruction by the enemy", the subject is spoken for."""

import numpy as np

from nomdisamb.features import counted, spelling
from nomdisamb.features.blocks import FeatureBlock
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.labels import CONSTRUCTIONS
from nomdisamb.lexicon import NOUN_CATEGORIES

_DOERS, _SETTINGS = (
    [NOUN_CATEGORIES.index(name) for name in names] for names in (("person", "group"), ("time", "location"))
)


def siblings(evidence: Evidence) -> FeatureBlock:
    """For each construction, the mean over the head's other arguments of what they are and how they fit the verb."""
    readings = evidence.readings
    rows = np.array([row for row in readings.parsed if readings.arguments[row].site], np.intp)
    sites = [site for row in rows.tolist() if (site := readings.arguments[row].site)]
    categories = evidence.knowledge.lexicon.noun_categories(readings.lemmas[0])[readings.modifier_rows[rows]]
    seen = evidence.frequencies(RAW).take(rows)
    summary = np.column_stack(
        [
            np.ones(len(rows)),
            np.clip(np.log((seen.object + 0.5) / (seen.subject + 0.5)), -4, 4) / 4,
            *(column[rows] * 4 for column in evidence.block(counted.prototypes).pairs[-2:]),
            categories[:, _DOERS].sum(axis=1),
            categories[:, _SETTINGS].sum(axis=1),
            spelling.sorts_of_argument(evidence)[rows],
        ]
    )
    kinds = np.array([CONSTRUCTIONS.index(site.construction) for site in sites], np.intp)
    owners = np.unique(readings.owners[rows], return_inverse=True)[1]
    groups = np.unique(owners * 2**32 + [site.group for site in sites], return_inverse=True)[1]
    of_head, of_group = np.zeros((2, len(rows), len(CONSTRUCTIONS), summary.shape[1]))
    np.add.at(of_head, (owners, kinds), summary)
    np.add.at(of_group, (groups, kinds), summary)
    others = of_head[owners] - of_group[groups]
    means = others / np.maximum(others[..., :1], 1)
    return FeatureBlock.for_rows(rows.tolist(), [means.reshape(len(rows), len(CONSTRUCTIONS) * summary.shape[1])])
