"""The parts of the scored rows that get a table of their own."""

from collections.abc import Sequence

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.evaluation.experiment import Experiment
from nomdisamb.evaluation.results import NOT_TRAINED_ON, SEEN, SENTENCE, UNSEEN
from nomdisamb.io.arrays import Array

HEAD_KIND = "head-kind"
_MOST_VALUES = 100


def by_value(name: str, values: Sequence[str]) -> dict[str, Array]:
    """The rows of each value, under a name such as "genre=news"."""
    column = np.array([value.strip() for value in values], object)
    if len(distinct := sorted(set(column))) > _MOST_VALUES:
        raise InputError(f"--by {name} has {len(distinct):,} values: choose a column with at most {_MOST_VALUES}")
    return {f"{name}={value}": column == value for value in distinct}


def fair_part(experiment: Experiment) -> dict[str, Array]:
    return {NOT_TRAINED_ON: ~experiment.trained_on} if experiment.trained_on.any() else {}


def usual_parts(experiment: Experiment) -> dict[str, Array]:
    evidence = experiment.evidence
    heads = list(evidence.readings.head_nouns)[: len(experiment.scored)]
    kinds = [evidence.knowledge.reader.suffix_and_kind(head)[1] or "none" for head in heads]
    parts = {SEEN: experiment.seen, UNSEEN: ~experiment.seen, SENTENCE: experiment.in_sentence}
    return parts | by_value(HEAD_KIND, kinds)
