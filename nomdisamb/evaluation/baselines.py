"""What can be had without the counts. The baselines refuse nothing."""

import numpy as np

from nomdisamb.evaluation.experiment import IS_OBJECT, IS_OTHER, IS_SUBJECT, Experiment, Split
from nomdisamb.evaluation.trials import METHODS, THREE_WAY, Trial
from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS
from nomdisamb.methods.ratio import RatioRule

MAJORITY, HEAD_MAJORITY, SUFFIX_RULE = BASELINES = "majority", "head-majority", "suffix-rule"


def _majority(experiment: Experiment, table: str, name: str, groups: Array) -> Trial:
    """The commonest label of each row's group. Ties go to the commonest label of all, and then to object."""

    def votes(split: Split) -> Array:
        rows = split.taught if table == THREE_WAY else split.two_way
        tally = np.zeros((groups.max() + 1, len(RELATIONS)))
        np.add.at(tally, (groups[rows], experiment.codes[rows]), 1)
        overall = tally.sum(axis=0)
        overall[IS_OBJECT] += 0.5
        found: Array = tally[groups[split.scored]] + overall / (overall.sum() + 1)
        return found

    found = experiment.across(votes)
    return Trial(table, name, found.argmax(axis=1), found.max(axis=1) >= 1, experiment.fitted)


def baseline_trials(experiment: Experiment) -> list[Trial]:
    readings = experiment.evidence.readings
    groups = {MAJORITY: np.zeros(len(readings), int), HEAD_MAJORITY: readings.head_nouns.places}
    tables = (METHODS, THREE_WAY) if IS_OTHER in experiment.gold else (METHODS,)
    trials = [_majority(experiment, table, name, groups[name]) for table in tables for name in groups]
    kinds = readings.kinds[: len(experiment.scored)]
    covered = RatioRule().by_suffix(kinds)
    answers = np.where(covered, np.where(kinds == "agent", IS_OBJECT, IS_SUBJECT), trials[0].answers)
    return [*trials, Trial(METHODS, SUFFIX_RULE, answers, covered, experiment.fitted)]
