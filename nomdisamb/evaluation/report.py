"""What the page of tables, plots and confident errors shows."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten
from typing import Any

import numpy as np

from nomdisamb.evaluation import plots, results, scores
from nomdisamb.evaluation.combinations import COMBINATIONS
from nomdisamb.evaluation.experiment import IS_OTHER, REFUSED, Experiment
from nomdisamb.evaluation.results import Row
from nomdisamb.evaluation.sweeps import SWEEP
from nomdisamb.evaluation.trials import METHODS, THREE_WAY, Trial
from nomdisamb.labels import RELATIONS

_ERRORS, _LONGEST_TEXT, _GROUPS_ACROSS = 25, 300, 6


def _errors(experiment: Experiment, trial: Trial) -> Iterator[list[Any]]:
    """The most confident first."""
    gold, confidence = experiment.gold, np.asarray(trial.confidence)
    wrong = np.flatnonzero((gold != IS_OTHER) & (trial.answers != REFUSED) & (trial.answers != gold))
    for row in wrong[np.argsort(-confidence[wrong], kind="stable")][:_ERRORS]:
        head, [argument], sentence, *_ = experiment.scored.nominals[row]
        words = (head, argument.preposition, argument.text) if argument.preposition else (argument.text, head)
        relations = RELATIONS[gold[row]], RELATIONS[trial.answers[row]]
        yield [" ".join(words), *relations, confidence[row], shorten(sentence, _LONGEST_TEXT, placeholder=" …")]


def _breakdowns(tables: Mapping[str, Sequence[Row]]) -> dict[str, list[list[Row]]]:
    """For each column that the scores are broken down by, tables of accuracy with a few of its values across."""
    values: dict[str, list[str]] = {}
    for table in (table for table in tables if "=" in table):
        values.setdefault(table.partition("=")[0], []).append(table)

    def across(names: Sequence[str]) -> list[Row]:
        titles = [f"{name.partition('=')[2] or '(empty)'} ({tables[name][0]['rows']:,})" for name in names]
        return [
            {"method": rows[0]["method"], "fitted": rows[0]["fitted"]}
            | {title: row["accuracy"] for title, row in zip(titles, rows, strict=True)}
            for rows in zip(*map(tables.__getitem__, names), strict=True)
        ]

    return {
        column: [across(names[start : start + _GROUPS_ACROSS]) for start in range(0, len(names), _GROUPS_ACROSS)]
        for column, names in values.items()
    }


def page_values(experiment: Experiment, trials: results.Trials, rows: Sequence[Row], by_paper: bool) -> dict[str, Any]:
    """The last method, which is the default one, is looked at closely."""
    tables: dict[str, list[Row]] = {}
    for row in rows:
        tables.setdefault(row["table"], []).append(row)
    tables.get(COMBINATIONS, []).sort(key=lambda row: -row["accuracy"])
    gold, last, smoothers = experiment.gold, trials[METHODS][-1], experiment.settings.smoothers
    two_way = gold != IS_OTHER
    answers = {"subject or object": (gold[two_way], last.answers[two_way], np.asarray(last.confidence)[two_way])}
    for trial in trials.get(THREE_WAY, ()):
        if trial.method == last.method:
            answers[THREE_WAY] = gold, trial.answers, np.asarray(trial.confidence)
    by_class = ["method", "fitted", *(f"{name}_{figure}" for name in RELATIONS[:2] for figure in scores.CLASS_FIGURES)]
    kappas = list(results.agreement(experiment, trials))
    sweeps = {table: found for table, found in tables.items() if table.startswith(SWEEP)}
    return {
        "name": experiment.name,
        "labels": {name: int((gold == code).sum()) for code, name in enumerate(RELATIONS)},
        "overlap": experiment.overlap,
        "by_paper": by_paper,
        "tables": {table: [results.summary(row, by_paper) for row in found] for table, found in tables.items()},
        "by_class": [{name.replace("_", " "): row[name] for name in by_class} for row in tables[METHODS]],
        "breakdowns": _breakdowns(tables),
        "examined": last.method,
        "errors": list(_errors(experiment, last)),
        "intervals": plots.intervals(tables[METHODS]),
        "confusions": plots.confusions(answers),
        "calibrations": plots.calibrations(answers),
        "agreement": kappas and plots.agreement(kappas, smoothers),
        "sweeps": list(sweeps),
        "sweep_plots": sweeps and plots.sweeps(sweeps, smoothers),
    }
