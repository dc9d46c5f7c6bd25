"""The page of tables, plots and confident errors."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from textwrap import shorten

import numpy as np

from nomdisamb.evaluation import plots, results, scores
from nomdisamb.evaluation.experiment import IS_OTHER, REFUSED, Experiment, Outcome
from nomdisamb.evaluation.results import Row
from nomdisamb.evaluation.sweeps import SWEEP
from nomdisamb.io import pages
from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS

_ERRORS, _LONGEST_TEXT = 25, 300
_STYLE = """
.warning { background: #fdf3e7; border-left: 4px solid #c2571a; padding: .5rem .8rem; }
summary { cursor: pointer; color: #2a6fb0; }
th { white-space: nowrap; }
"""
_PARTS = {
    results.SEEN: ("Seen pairs", "The corpus has the modifier as the verb's subject or object."),
    results.UNSEEN: ("Unseen pairs", "Both raw counts are zero."),
    results.SENTENCE: ("Rows with a sentence", "The compound was found in the sentence given."),
    results.MASKED: ("Modifiers masked", "The learned model, as if it had never met any modifier."),
    results.THREE_WAY: ("Subject, object or other", "All rows. A refusal, and the label none, count as other."),
    results.COMBINATIONS: (
        "Combinations of smoothers",
        "Logistic regression, best first. Context is two lemmas to the right.",
    ),
    results.WINDOWS: ("Context windows", "Logistic regression with every smoother, on the rows with a sentence."),
}


def _summary(rows: Sequence[Row]) -> str:
    return pages.table(results.SUMMARY, map(results.summary, rows))


def _folded(name: str, content: str) -> str:
    return f"<details><summary>{name}</summary>{content}</details>"


def _by_class(rows: Sequence[Row]) -> str:
    columns = [f"{relation}_{figure}" for relation in RELATIONS[:2] for figure in scores.CLASS_FIGURES]
    cells = ([row[name] for name in ("method", "fitted", *columns)] for row in rows)
    return _folded(
        "Figures by class", pages.table(["method", "fitted", *(n.replace("_", " ") for n in columns)], cells)
    )


def _introduction(experiment: Experiment) -> str:
    counts = ", ".join(f"{(experiment.gold == code).sum():,} {name}" for code, name in enumerate(RELATIONS))
    folds = f"cross-validated in {len(experiment.splits)} folds, grouped by {experiment.group_by}"
    if experiment.train_name:
        how = f"Every method was fitted on <code>{escape(experiment.train_name)}</code> alone."
    elif experiment.uses_stored:
        how = f"The model's own methods are scored as they are stored; the rest were {folds}."
    else:
        how = f"Every method was {folds}."
    warning = f'<p class="warning">{escape(experiment.overlap)}.</p>' if experiment.overlap else ""
    return f"<p><code>{escape(experiment.name)}</code>: {counts}. {how}</p>{warning}"


def _task(experiment: Experiment, outcome: Outcome, rows: Array) -> tuple[Array, Array, Array]:
    return experiment.gold[rows], outcome.answers[rows], np.asarray(outcome.confidence)[rows]


def _errors(experiment: Experiment, learned: Outcome) -> str:
    gold, confidence = experiment.gold, np.asarray(learned.confidence)
    wrong = np.flatnonzero((gold != IS_OTHER) & (learned.answers != REFUSED) & (learned.answers != gold))
    if not len(wrong):
        return "<p>The learned model gave no wrong answer on the subject and object rows.</p>"
    cells = []
    for row in wrong[np.argsort(-confidence[wrong], kind="stable")][:_ERRORS]:
        head, [(modifier, *_)], sentence, *_ = experiment.data.nominals[row]
        relations = RELATIONS[gold[row]], RELATIONS[learned.answers[row]]
        cells.append(
            [f"{modifier} {head}", *relations, confidence[row], shorten(sentence, _LONGEST_TEXT, placeholder=" …")]
        )
    table = pages.table(["compound", "label", "answer", "confidence", "sentence"], cells)
    return f"<p>{len(cells)} of the learned model's {len(wrong):,} wrong answers on subject and object rows.</p>{table}"


def report_page(experiment: Experiment, outcomes: Mapping[str, list[Outcome]], rows: Sequence[Row]) -> str:
    tables = {table: list(group) for table, group in groupby(rows, lambda row: row["table"])}
    learned, methods = outcomes[results.METHODS][-1], tables[results.METHODS]
    tasks = {"subject or object": _task(experiment, learned, experiment.gold != IS_OTHER)}
    if outcomes[results.THREE_WAY]:
        tasks["three-way"] = _task(experiment, outcomes[results.THREE_WAY][-1], np.arange(experiment.size))
    sections = {
        "Methods": "<p>Subject and object rows; a refusal counts as wrong. Coverage is the share that a method decides "
        "from its own evidence, and p is a paired test against the reference row.</p>"
        + pages.figure(plots.intervals(methods), "Each method's accuracy, with its interval")
        + _summary(methods)
        + _by_class(methods),
        "Confusion matrix": "<p>The learned model.</p>" + pages.figure(plots.confusions(tasks), "Confusion matrix"),
        "Calibration": "<p>The learned model's accuracy in each tenth of confidence, with the number of rows.</p>"
        + pages.figure(plots.calibrations(tasks), "Calibration"),
    }
    if kappas := results.agreement(experiment, outcomes[results.METHODS]):
        sections["Agreement between smoothers"] = "<p>Cohen's kappa, without the suffix rule.</p>" + pages.figure(
            plots.agreement(kappas, experiment.smoothers), "Agreement between smoothers"
        )
    sections["Most confident errors"] = _errors(experiment, learned)
    if results.COMBINATIONS in tables:
        tables[results.COMBINATIONS].sort(key=lambda row: -row["accuracy"])
    sections |= {
        name: f"<p>{about}</p>{_summary(tables[part])}" for part, (name, about) in _PARTS.items() if part in tables
    }
    if sweeps := {table: found for table, found in tables.items() if table.startswith(SWEEP)}:
        sections["Sweeps"] = pages.figure(plots.sweeps(sweeps, experiment.smoothers), "Accuracy by setting") + "".join(
            _folded(f"Figures for {table.removeprefix(SWEEP)}", _summary(found)) for table, found in sweeps.items()
        )
    body = "\n".join(f"<h2>{name}</h2>\n{content}" for name, content in sections.items())
    return pages.page("Evaluation", _introduction(experiment) + body, _STYLE)
