"""Turns the trials into the rows of the result tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.evaluation import paper, scores
from nomdisamb.evaluation.combinations import COMBINATIONS, WINDOWS
from nomdisamb.evaluation.experiment import IS_OTHER, REFUSED, Experiment
from nomdisamb.evaluation.sweeps import SWEEP
from nomdisamb.evaluation.trials import MASKED, METHODS, THREE_WAY, Trial
from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS
from nomdisamb.methods.ratio import NO_SUFFIX

NOT_TRAINED_ON, SEEN, UNSEEN, SENTENCE, KAPPA = "not-trained-on", "seen", "unseen", "sentence", "kappa"
PUBLISHED = "published"
COLUMNS = (
    *("table", "method", "smoothers", "context", "accuracy", "balanced_accuracy", "macro_f1"),
    *("accuracy_low", "accuracy_high", "against", "p_value", "rows", "coverage", "refused", "fitted", "setting"),
    *("kappa", "calibration_error"),
    *(f"{relation}_{figure}" for relation in RELATIONS for figure in scores.CLASS_FIGURES),
)

Row = dict[str, Any]
Trials = Mapping[str, Sequence[Trial]]


class Contest(NamedTuple):
    """Trials that are scored on the same rows, and tested against `rival` or else the best of them."""

    table: str
    trials: Sequence[Trial]
    rows: Array
    rival: Trial | None


def _described(table: str, trial: Trial) -> Row:
    found = {"table": table, "method": trial.method, "smoothers": "+".join(trial.smoothers), "against": ""}
    return dict.fromkeys(COLUMNS) | found | {name: getattr(trial, name) for name in ("context", "fitted", "setting")}


def _title(row: Row) -> str:
    """What tells a row from the others in its table."""
    table, method, setting = row["table"], row["method"], row["setting"]
    if table in (WINDOWS, paper.WINDOWS_ALONE, paper.LEFT_OUT):
        return str(setting or "no context")
    if table == COMBINATIONS:
        return str(row["smoothers"] + (setting and " with context"))
    if table == KAPPA:
        return f"{method} and {row['against']}"
    return f"{method} {setting}" if table.startswith(SWEEP) else str(method)


def title(trial: Trial) -> str:
    return _title(_described(trial.table, trial))


def best(experiment: Experiment, trials: Sequence[Trial], rows: Array) -> Trial:
    """A tie goes to the simplest combination, or else to the last trial."""
    preferred = trials if trials[0].table == COMBINATIONS else reversed(trials)
    return max(preferred, key=lambda trial: (trial.answers == experiment.gold)[rows].sum())


def _rows(experiment: Experiment, contest: Contest) -> Iterator[Row]:
    table, trials, rows, rival = contest
    gold, pairs, rival = experiment.gold[rows], experiment.pairs[rows], rival or best(experiment, trials, rows)
    for trial in trials:
        answers = trial.answers[rows]
        is_right, answered = answers == gold, answers != REFUSED
        figures = scores.class_figures(gold, answers)
        figures["accuracy_low"], figures["accuracy_high"] = scores.accuracy_interval(is_right, pairs)
        figures |= {"coverage": trial.covered[rows].mean(), "kappa": scores.kappa(gold, answers)}
        if (confidence := trial.confidence) is not None:
            figures["calibration_error"] = scores.calibration_error(confidence[rows][answered], is_right[answered])
        row = _described(table, trial) | {name: round(float(value), 6) for name, value in figures.items()}
        if trial is not rival:
            p_value = scores.paired_test(is_right, rival.answers[rows] == gold, pairs)
            row |= {"against": title(rival), "p_value": float(f"{p_value:.4g}")}
        yield row | {"rows": len(gold), "refused": int((~answered).sum()), PUBLISHED: paper.published(table, trial)}


def agreement(experiment: Experiment, trials: Trials) -> Iterator[Row]:
    """Kappa between each two smoothers, without the suffix rule, on which they would agree by construction."""
    by_name = {trial.method: trial for trial in trials[METHODS]}
    for names in combinations(experiment.settings.smoothers, 2):
        first, second = (by_name[name + NO_SUFFIX] for name in names)
        rows = (experiment.gold != IS_OTHER) & (first.answers != REFUSED)
        row = _described(KAPPA, first._replace(method=names[0], smoothers=names, setting=""))
        kappa = round(scores.kappa(first.answers[rows], second.answers[rows]), 6)
        yield row | {"against": names[1], "rows": int(rows.sum()), "kappa": kappa}


def _contests(
    experiment: Experiment, trials: Trials, parts: Mapping[str, Array], baseline: str | None
) -> Iterator[Contest]:
    def named(table: str, method: str | None) -> Trial | None:
        return next((trial for trial in trials[table] if trial.method == method), None)

    two_way, rival = experiment.gold != IS_OTHER, named(METHODS, baseline)
    for table, rows in {METHODS: two_way, **parts}.items():
        yield Contest(table, trials[METHODS], two_way & rows, rival)
    for table, members in trials.items():
        if table == MASKED:
            yield from (Contest(table, [one], two_way, rival or named(METHODS, one.method)) for one in members)
        elif table == THREE_WAY:
            yield Contest(table, members, np.ones_like(two_way), named(table, baseline))
        elif table == paper.LEFT_OUT:
            yield Contest(table, members, two_way, rival or members[0])
        elif table != METHODS:
            rows = two_way & experiment.in_sentence if table in (WINDOWS, paper.WINDOWS_ALONE) else two_way
            yield from (Contest(table, list(own), rows, rival) for _, own in groupby(members, lambda one: one.method))


def result_rows(experiment: Experiment, trials: Trials, parts: Mapping[str, Array], baseline: str | None) -> list[Row]:
    """`parts` name the tables that score the methods on some of the rows."""
    contests = (contest for contest in _contests(experiment, trials, parts, baseline) if contest.rows.any())
    found = [row for contest in contests for row in _rows(experiment, contest)]
    return [*found, *(agreement(experiment, trials) if COMBINATIONS in trials else ())]


def summary(row: Row, with_published: bool) -> Row:
    """As much of a row as people can take in."""
    interval = test = None
    if row["table"] != KAPPA:
        interval = f"{row['accuracy_low']:.3f}–{row['accuracy_high']:.3f}"
        test = "reference" if not row["against"] else "<0.001" if row["p_value"] < 0.001 else f"{row['p_value']:.3f}"
    return {
        "method": _title(row),
        **{name: row.get(name) for name in ("fitted", "rows", "accuracy", *[PUBLISHED] * with_published)},
        "95% interval": interval,
        "balanced": row["balanced_accuracy"],
        "macro F1": row["macro_f1"],
        "coverage": row["coverage"],
        "kappa": row["kappa"],
        "p": test,
    }
