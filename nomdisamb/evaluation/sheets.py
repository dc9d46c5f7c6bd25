"""The labelled table that is scored: reading it, and writing it again with every method's answers."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.evaluation.experiment import FOLDS, Experiment
from nomdisamb.evaluation.results import Trials
from nomdisamb.evaluation.trials import MASKED, METHODS, THREE_WAY
from nomdisamb.io.arrays import Array
from nomdisamb.io.layouts import ReadOptions, cell_text, column_key
from nomdisamb.io.output import added_columns, choose_format, write_table
from nomdisamb.io.tables import Batch, Sheet, from_frame, open_table
from nomdisamb.io.text import PathLike
from nomdisamb.labels import RELATIONS
from nomdisamb.nominals.columns import COMPOUNDS
from nomdisamb.nominals.labelled import Labelled, labelled_rows


class LabelledSheet(NamedTuple):
    """`data` is sorted, so that a file's order makes no difference. `places` say where its rows are in `batch`."""

    columns: list[str]
    batch: Batch
    data: Labelled
    places: Array

    @classmethod
    def read(cls, table: Any, options: ReadOptions, label_map: str | Mapping[str, str] | None) -> "LabelledSheet":
        def whole(sheet: Sheet) -> "LabelledSheet":
            data, places = labelled_rows(batch := sheet.whole(), label_map)
            order = data.sorted_rows()
            return cls(sheet.columns, batch, data.take(order), places[order])

        if isinstance(table, str | os.PathLike):
            with open_table(table, COMPOUNDS, options) as sheet:
                return whole(sheet)
        if not hasattr(table, "columns"):
            raise InputError(f"{str(table)[:60]!r} is not labelled data: give a file or a DataFrame")
        return whole(from_frame(table, COMPOUNDS, options))

    def column(self, wanted: str) -> tuple[str, list[str]]:
        """The name of a column that is given by name or position, and its cells."""
        for place, name in sorted(enumerate(self.columns), key=lambda column: column[1] != wanted):
            if column_key(wanted) in (column_key(name), str(place + 1)):
                return name, [cell_text(self.batch.rows[row][place]) for row in self.places.tolist()]
        raise InputError(f"{self.batch.table} has no column {wanted!r} (--by): it has {', '.join(self.columns)[:200]}")

    def write_predictions(self, experiment: Experiment, trials: Trials, path: PathLike) -> None:
        """A row with no label keeps its place, with empty answers."""
        words, ours = np.array([*RELATIONS, None], object), {}
        if experiment.fitted == FOLDS:
            splits = enumerate(experiment.splits, 1)
            ours["fold"] = experiment.held_out(np.full(len(split.scored), number) for number, split in splits)
        ours |= {"seen": experiment.seen} | {trial.method: words[trial.answers] for trial in trials[METHODS]}
        in_depth = {trial.method for trial in trials.get(MASKED, ())}
        for table in (METHODS, MASKED, THREE_WAY):
            for trial in (trial for trial in trials.get(table, ()) if trial.method in in_depth):
                name = trial.method if table == METHODS else f"{trial.method}-{table}"
                ours[name] = words[trial.answers]
                ours[f"{name}-confidence"] = np.where(trial.covered, np.asarray(trial.confidence).round(4), np.nan)
        added = np.full((len(self.batch.rows), len(ours)), None, object)
        for place, values in enumerate(ours.values()):
            added[self.places, place] = values.tolist()
        rows = [[*row, *more] for row, more in zip(self.batch.rows, added.tolist(), strict=True)]
        write_table([*self.columns, *added_columns(self.columns, ours)], [rows], path, choose_format(None, path))
