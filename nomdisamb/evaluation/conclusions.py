"""The comparison's answer, in sentences."""

from collections.abc import Sequence

from nomdisamb.evaluation import results, scores
from nomdisamb.evaluation.combinations import COMBINATIONS
from nomdisamb.evaluation.experiment import IS_OTHER, Experiment
from nomdisamb.evaluation.trials import METHODS, Trial
from nomdisamb.io.arrays import Array

_MOST_NAMED = 5


def _winner(experiment: Experiment, trials: Sequence[Trial], rows: Array, where: str) -> str:
    def is_right(trial: Trial) -> Array:
        found: Array = (trial.answers == experiment.gold)[rows]
        return found

    best = results.best(experiment, trials, rows)
    others = sorted((trial for trial in trials if trial is not best), key=lambda trial: -is_right(trial).sum())
    what = "combination" if best.table == COMBINATIONS else "method"
    opening = f"On the {rows.sum():,} {where}, the best {what} is {results.title(best)} ({is_right(best).mean():.1%})"
    if not others:
        return f"{opening}."
    tests = [scores.paired_test(is_right(trial), is_right(best), experiment.pairs[rows]) for trial in others]
    level = [results.title(trial) for trial, loses in zip(others, scores.significant(tests), strict=True) if not loses]
    correction = f"at the 5% level, corrected for {len(others)} comparison{'s' * (len(others) > 1)}"
    if not level:
        return f"{opening}, and it beats every other ({correction})."
    more = f" and {len(level) - _MOST_NAMED} more" if len(level) > _MOST_NAMED else ""
    return f"{opening}; {len(level)} cannot be told from it ({correction}): {', '.join(level[:_MOST_NAMED])}{more}."


def winners(experiment: Experiment, trials: results.Trials) -> list[str]:
    """Rows whose pair a method may have been trained on are left out, unless that leaves none."""
    two_way, found = experiment.gold != IS_OTHER, []
    for table in (table for table in (COMBINATIONS, METHODS) if table in trials):
        rows, where = two_way, "subject and object rows"
        is_unfair = (table == METHODS or experiment.train) and (two_way & experiment.trained_on).any()
        if is_unfair and (fair := two_way & ~experiment.trained_on).any():
            rows, where = fair, f"{where} whose pair was not trained on"
        elif is_unfair:
            where += ", all of whose pairs were trained on"
        found.append(_winner(experiment, trials[table], rows, where))
    return found


def how_fitted(experiment: Experiment) -> str:
    if experiment.train:
        return f"Every method was fitted on {', '.join(experiment.train.names)} alone."
    folds = f"cross-validated on these rows, in {len(experiment.splits)} folds grouped by {experiment.group_by}"
    if not experiment.uses_stored:
        return f"Every method was {folds}."
    return f"Methods marked 'stored' are the model's own, trained on its data; those marked 'folds' were {folds}."


def lack_of_context(experiment: Experiment) -> list[str]:
    """A column of sentences under a name that we do not know would otherwise be passed over in silence."""
    if experiment.in_sentence.any():
        return []
    return ["No compound was found in a sentence, so context played no part: --sentence-column names the sentences."]
