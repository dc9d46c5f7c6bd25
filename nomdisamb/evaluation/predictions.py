"""Writes the labelled table again, with every method's answer for each row."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.evaluation.experiment import FOLDS, Experiment, Outcome
from nomdisamb.evaluation.results import MASKED, METHODS, THREE_WAY
from nomdisamb.io.arrays import Array
from nomdisamb.io.output import added_columns, write_table
from nomdisamb.io.tables import Batch
from nomdisamb.io.text import PathLike
from nomdisamb.labels import RELATIONS
from nomdisamb.methods.learned import LEARNED


class Source(NamedTuple):
    """The table as it was read, and which of its rows have a label."""

    columns: list[str]
    batch: Batch
    labelled: Array


def write_predictions(
    source: Source, experiment: Experiment, outcomes: Mapping[str, list[Outcome]], path: PathLike, file_format: str
) -> None:
    """A row with no label keeps its place, with empty answers."""
    words = np.array([*RELATIONS, None], object)
    ours: dict[str, Any] = {"fold": experiment.folds + 1} if experiment.fitted == FOLDS else {}
    ours |= {"seen": experiment.seen} | {outcome.method: words[outcome.answers] for outcome in outcomes[METHODS]}
    for table, ending in ((METHODS, ""), (MASKED, "-masked"), (THREE_WAY, "-three-way")):
        for outcome in outcomes[table]:
            if outcome.method == LEARNED and outcome.confidence is not None:
                ours[LEARNED + ending] = words[outcome.answers]
                ours[f"{LEARNED}{ending}-confidence"] = np.where(outcome.covered, outcome.confidence.round(4), np.nan)
    added = np.full((len(source.batch.rows), len(ours)), None, object)
    for place, values in enumerate(ours.values()):
        added[source.labelled[experiment.order], place] = values.tolist()
    rows = [[*row, *more] for row, more in zip(source.batch.rows, added.tolist(), strict=True)]
    write_table([*source.columns, *added_columns(source.columns, ours)], [rows], path, file_format)
