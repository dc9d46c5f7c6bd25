"""Turns the methods' answers into the rows of the result tables."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from nomdisamb.evaluation import scores
from nomdisamb.evaluation.combinations import LOGISTIC
from nomdisamb.evaluation.experiment import IS_OTHER, REFUSED, Experiment, Outcome
from nomdisamb.evaluation.methods import NO_SUFFIX
from nomdisamb.evaluation.sweeps import SWEEP
from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS
from nomdisamb.methods.learned import LEARNED

METHODS, SEEN, UNSEEN, SENTENCE, MASKED, THREE_WAY = "methods", "seen", "unseen", "sentence", "masked", "three-way"
COMBINATIONS, WINDOWS, KAPPA = "combinations", "windows", "kappa"
COLUMNS = (
    *("table", "method", "smoothers", "context", "accuracy", "balanced_accuracy", "macro_f1"),
    *("accuracy_low", "accuracy_high", "against", "p_value", "rows", "coverage", "refused", "fitted", "setting"),
    *("kappa", "calibration_error"),
    *(f"{relation}_{figure}" for relation in RELATIONS for figure in scores.CLASS_FIGURES),
)

SUMMARY = ("method", "rows", "accuracy", "95% interval", "balanced", "macro F1", "coverage", "kappa", "p")

Row = dict[str, Any]


def title(table: str, method: str, smoothers: str, setting: str) -> str:
    """What tells a row from the others in its table."""
    if table == WINDOWS:
        return setting or "no context"
    if method == LOGISTIC:
        return smoothers + (setting and " with context")
    return f"{method} {setting}" if table.startswith(SWEEP) else method


def _described(table: str, outcome: Outcome) -> Row:
    found = {"table": table, "method": outcome.method, "smoothers": "+".join(outcome.smoothers), "against": ""}
    return dict.fromkeys(COLUMNS) | found | {name: getattr(outcome, name) for name in ("context", "fitted", "setting")}


def _row(experiment: Experiment, table: str, outcome: Outcome, rows: Array, rival: Outcome, rival_name: str) -> Row:
    gold, answers, pairs = experiment.gold[rows], outcome.answers[rows], experiment.pairs[rows]
    is_right, answered = answers == gold, answers != REFUSED
    figures = scores.class_figures(gold, answers)
    figures["accuracy_low"], figures["accuracy_high"] = scores.accuracy_interval(is_right, pairs, experiment.seed)
    figures |= {"coverage": outcome.covered[rows].mean(), "kappa": scores.kappa(gold, answers)}
    if outcome.confidence is not None:
        figures["calibration_error"] = scores.calibration_error(outcome.confidence[rows][answered], is_right[answered])
    row = _described(table, outcome) | {name: round(float(value), 6) for name, value in figures.items()}
    if outcome is not rival:
        p_value = scores.paired_test(is_right, rival.answers[rows] == gold, pairs)
        row |= {"against": rival_name, "p_value": float(f"{p_value:.4g}")}
    return row | {"rows": len(gold), "refused": int((~answered).sum())}


def _table(
    experiment: Experiment, table: str, outcomes: Sequence[Outcome], rows: Array, baseline: Outcome | None
) -> list[Row]:
    if not outcomes or not rows.any():
        return []
    rival = baseline or max(reversed(outcomes), key=lambda outcome: (outcome.answers == experiment.gold)[rows].sum())
    name = rival.method if baseline else title(table, rival.method, "+".join(rival.smoothers), rival.setting)
    return [_row(experiment, table, outcome, rows, rival, name) for outcome in outcomes]


def agreement(experiment: Experiment, outcomes: Sequence[Outcome]) -> list[Row]:
    """Kappa between each two smoothers, without the suffix rule, on which they would agree by construction."""
    by_name, found = {outcome.method: outcome for outcome in outcomes}, []
    for names in combinations(experiment.smoothers, 2):
        first, second = (by_name[name + NO_SUFFIX] for name in names)
        rows = (experiment.gold != IS_OTHER) & (first.answers != REFUSED)
        row = _described(KAPPA, first._replace(method=names[0], smoothers=names, setting=""))
        kappa = round(scores.kappa(first.answers[rows], second.answers[rows]), 6)
        found.append(row | {"against": names[1], "rows": int(rows.sum()), "kappa": kappa})
    return found


def result_rows(experiment: Experiment, outcomes: Mapping[str, list[Outcome]], baseline: str | None) -> list[Row]:
    def named(table: str, method: str | None) -> Outcome | None:
        return next((outcome for outcome in outcomes[table] if outcome.method == method), None)

    two_way, rival = experiment.gold != IS_OTHER, named(METHODS, baseline)
    parts = {METHODS: two_way, SEEN: experiment.seen, UNSEEN: ~experiment.seen, SENTENCE: experiment.in_sentence}
    found = []
    for table, rows in parts.items():
        found += _table(experiment, table, outcomes[METHODS], two_way & rows, rival)
    found += _table(experiment, MASKED, outcomes[MASKED], two_way, rival or named(METHODS, LEARNED))
    found += _table(experiment, THREE_WAY, outcomes[THREE_WAY], np.ones_like(two_way), named(THREE_WAY, baseline))
    if COMBINATIONS in outcomes:
        found += _table(experiment, COMBINATIONS, outcomes[COMBINATIONS], two_way, rival)
        found += _table(experiment, WINDOWS, outcomes[WINDOWS], two_way & experiment.in_sentence, rival)
        found += agreement(experiment, outcomes[METHODS])
    for table in (table for table in outcomes if table.startswith(SWEEP)):
        for name in experiment.smoothers:
            found += _table(experiment, table, [one for one in outcomes[table] if one.method == name], two_way, rival)
    return found


def summary(row: Row) -> list[Any]:
    """The values of `SUMMARY`: as much of a row as people can take in."""
    name = title(row["table"], row["method"], row["smoothers"], row["setting"])
    if row["table"] == KAPPA:
        return [f"{name} and {row['against']}", row["rows"], None, None, None, None, None, row["kappa"], None]
    interval = f"{row['accuracy_low']:.3f}–{row['accuracy_high']:.3f}"
    test = "reference" if not row["against"] else "<0.001" if row["p_value"] < 0.001 else f"{row['p_value']:.3f}"
    figures = [row[column] for column in ("balanced_accuracy", "macro_f1", "coverage", "kappa")]
    return [name, row["rows"], row["accuracy"], interval, *figures, test]
