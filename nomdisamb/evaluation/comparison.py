"""The function `evaluate`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from nomdisamb.counts.counts import CountsLike, as_counts
from nomdisamb.errors import InputError
from nomdisamb.evaluation import results
from nomdisamb.evaluation.combinations import Combiner, check_subsets
from nomdisamb.evaluation.experiment import IS_OTHER, Experiment, Outcome, check_classes
from nomdisamb.evaluation.folds import PAIR, check_folding
from nomdisamb.evaluation.methods import Methods, Step, method_names
from nomdisamb.evaluation.predictions import Source, write_predictions
from nomdisamb.evaluation.sweeps import Sweeper
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.output import choose_format, refuse_overwrite
from nomdisamb.io.tables import Sheet, from_frame, open_table
from nomdisamb.io.text import PathLike
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.columns import COMPOUNDS
from nomdisamb.nominals.labelled import Labelled, labelled_rows, read_labelled
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, unfitted_smoothers


def _read(table: Any, options: ReadOptions, label_map: str | Mapping[str, str] | None) -> tuple[Labelled, Source]:
    def whole(sheet: Sheet) -> tuple[Labelled, Source]:
        batch = sheet.whole()
        data, kept = labelled_rows(batch, label_map)
        return data, Source(sheet.columns, batch, kept)

    if isinstance(table, str | os.PathLike):
        with open_table(table, COMPOUNDS, options) as sheet:
            return whole(sheet)
    if not hasattr(table, "columns"):
        raise InputError(f"{str(table)[:60]!r} is not labelled data: give a file or a DataFrame")
    return whole(from_frame(table, COMPOUNDS, options))


def _outcomes(experiment: Experiment, combinations: bool, progress: Progress | None) -> dict[str, list[Outcome]]:
    methods = Methods(experiment)
    steps: dict[str, list[Step]] = {
        results.METHODS: methods.steps(),
        results.MASKED: [partial(methods.learned, masked=True)],
        results.THREE_WAY: methods.three_way_steps() if IS_OTHER in experiment.gold else [],
    }
    if combinations:
        combiner = Combiner(methods)
        steps[results.COMBINATIONS] = combiner.subset_steps()
        steps[results.WINDOWS] = combiner.window_steps() if experiment.in_sentence.any() else []
        steps |= Sweeper(methods).steps()
    found: dict[str, list[Outcome]] = {table: [] for table in steps}
    work = [(table, step) for table in steps for step in steps[table]]
    for done, (table, step) in enumerate(work, 1):
        found[table].append(step())
        if progress:
            progress(done, len(work))
    return found


def evaluate(
    labelled: Any,
    *,
    train: Any = None,
    afresh: bool = False,
    combinations: bool = False,
    smoothers: Sequence[str | Smoother] = tuple(SMOOTHERS),
    baseline: str | None = None,
    folds: int = 5,
    group_by: str = PAIR,
    seed: int = 0,
    counts: CountsLike | None = None,
    model: ModelLike = SHIPPED,
    label_map: str | Mapping[str, str] | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    predictions: PathLike | None = None,
    report: PathLike | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Compare the methods on labelled compounds, from a file or a DataFrame. One row per result.

    With `train`, every method is fitted on that data alone. Without it, the model's own methods are scored as they
    are stored, and the rest (with `afresh`, all) are cross-validated in `folds` that keep together the rows of a
    "pair" or a "verb". Each row is tested against `baseline`, or else the best of its table. `combinations` adds
    every subset of `smoothers`, the context windows, kappa and the sweeps. `columns` maps a role such as "label" to
    a column. `predictions` and `report` name files to write: every method's answers, and an HTML page.

    >>> names = ["car lover", "waste disposal", "tax collection", "child behaviour", "student protest"]
    >>> rows = pd.DataFrame({"compound": names, "label": ["OBJ", "OBJ", "OBJ", "SUBJ", "SUBJ"]})
    >>> found = evaluate(rows[1:4], train=rows[::4], smoothers=["wordnet"])
    >>> found.loc[0, ["table", "method", "accuracy"]].to_dict()
    {'table': 'methods', 'method': 'majority', 'accuracy': 0.666667}
    """
    listed = list(smoothers) if isinstance(smoothers, Iterable) and not isinstance(smoothers, str) else [smoothers]
    names = [smoother.name for smoother in unfitted_smoothers(listed)]
    if baseline not in (None, *(methods := method_names(names))):
        raise InputError(f"the baseline {baseline!r} is not a method: use one of {', '.join(methods)}")
    check_folding(folds, group_by, seed)
    check_subsets(names if combinations else ())
    if train is not None and group_by != PAIR:
        raise InputError(f"with --train there are no folds to group by {group_by}: leave out one of the two")
    options = COMPOUNDS.options(columns, header, encoding)
    inputs = [labelled, *(train if isinstance(train, list | tuple) else [train])]
    refuse_overwrite([predictions, report], [path for path in inputs if isinstance(path, str | os.PathLike)])
    predictions_format = choose_format(None, predictions)

    scored, source = _read(labelled, options, label_map)
    taught = None if train is None else read_labelled(train, options, label_map)
    for data in (scored,) if taught is None else (scored, taught):
        check_classes(data)
    if progress:
        progress(0, None)
    base = Model.load(model) if counts is None else Model.load(model).with_counts(as_counts(counts))
    experiment = Experiment(scored, taught, base, listed, afresh=afresh, folds=folds, group_by=group_by, seed=seed)
    experiment.warn_of_overlap()
    outcomes = _outcomes(experiment, combinations, progress)
    rows = results.result_rows(experiment, outcomes, baseline)

    if predictions is not None:
        write_predictions(source, experiment, outcomes, predictions, predictions_format)
    if report is not None:
        from nomdisamb.evaluation.report import report_page

        with atomic_file(Path(report)) as file:
            file.write(report_page(experiment, outcomes, rows).encode("utf-8", "backslashreplace"))
    frame = pd.DataFrame(rows, columns=list(results.COLUMNS))
    return frame.astype({name: float for name in frame if frame[name].isna().all()} | {"refused": "Int64"})
