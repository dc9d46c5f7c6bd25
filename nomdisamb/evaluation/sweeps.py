"""The RA rule, with the suffix rule, as one setting at a time is varied."""

from dataclasses import replace
from functools import partial
from typing import Any

from nomdisamb.evaluation.experiment import Experiment
from nomdisamb.evaluation.trials import Step, Trial, trial_of
from nomdisamb.features.evidence import Evidence
from nomdisamb.methods.ratio import K_VALUES, REPLACEMENTS, RatioMethod
from nomdisamb.smoothing.distance import DistanceSmoother, JensenShannonSmoother
from nomdisamb.smoothing.registry import unfitted_smoothers

SWEEP = "sweep-"


def _tuned(experiment: Experiment, name: str, evidence: Evidence, **changes: Any) -> list[RatioMethod]:
    evidence.frequencies(name)  # once for all the splits
    settings = replace(experiment.settings, **changes)
    return [RatioMethod.fit(name, experiment.lesson(split.two_way, evidence), settings) for split in experiment.splits]


def _trials(name: str, setting: str, values: tuple[Any, ...], experiment: Experiment) -> list[Trial]:
    """`j` and `k` each keep the other's tuned value. For any other setting, both are tuned again."""
    model, evidence, trials = experiment.model, experiment.evidence, []
    tuned = _tuned(experiment, name, evidence)
    for value in values:
        change = {setting: value}
        if setting in ("j", "k"):
            methods = [replace(method, rule=replace(method.rule, **change)) for method in tuned]
        elif setting == "replace":
            methods = _tuned(experiment, name, evidence, **change)
        else:
            [smoother] = unfitted_smoothers(model.smoother_setting(name))
            smoother.set_params(**change).fit(model.counts, model.lexicon)
            evidence = experiment.evidence.with_smoothers({name: smoother})
            methods = _tuned(experiment, name, evidence)
        trial = trial_of(experiment, SWEEP + setting, name, methods, evidence)
        trials.append(trial._replace(setting=f"{setting}={value}"))
    return trials


def sweep_steps(experiment: Experiment) -> list[Step]:
    sweeps: list[tuple[str, tuple[Any, ...], type]] = [
        ("j", (-3, -2, -1, -0.5, 0, 0.5, 1, 2, 3), object),
        ("k", K_VALUES, object),
        ("replace", REPLACEMENTS, object),
        ("beta", (0.5, 1, 2, 5, 10, 20, 50), JensenShannonSmoother),
        ("neighbours", (100, 500, 1000, 2000, 5000), DistanceSmoother),
    ]
    return [
        partial(_trials, name, setting, values)
        for setting, values, kind in sweeps
        for name in experiment.settings.smoothers
        if isinstance(experiment.model.smoother(name), kind)
    ]
