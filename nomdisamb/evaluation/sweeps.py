"""The RA rule, with the suffix rule, as one setting at a time is varied."""

from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from nomdisamb.evaluation.experiment import Outcome
from nomdisamb.evaluation.methods import Methods, Step
from nomdisamb.methods.ratio import K_VALUES, REPLACEMENTS, RatioRule
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.distance import DistanceSmoother, JensenShannonSmoother

SWEEP = "sweep-"
_OF_RULES: dict[str, tuple[Any, ...]] = {
    "j": (-3, -2, -1, -0.5, 0, 0.5, 1, 2, 3),
    "k": K_VALUES,
    "replace": REPLACEMENTS,
}
_BETAS, _NEIGHBOURS = (0.5, 1, 2, 5, 10, 20, 50), (100, 500, 1000, 2000, 5000)


class Sweeper:
    def __init__(self, methods: Methods) -> None:
        self._methods, self._experiment = methods, methods.experiment
        self._last: Smoother | None = None

    def _vary_rule(self, name: str, parameter: str, value: Any) -> Outcome:
        """`j` and `k` each keep the other's tuned value; both are tuned again for each way of replacing."""
        methods, evidence = self._methods, self._experiment.evidence.for_ratio(name)
        if parameter == "replace":
            rules = methods.tune(evidence, RatioRule(replace=value))
        else:
            rules = [replace(rule, **{parameter: value}) for rule in methods.rules(name)]
        return methods.by_rules(name, evidence, rules)._replace(setting=f"{parameter}={value}")

    def _vary_smoother(self, name: str, parameter: str, value: float) -> Outcome:
        model, methods = self._experiment.model, self._methods
        smoother = copy(model.smoother(name))
        setattr(smoother, parameter, value)
        smoother.fit(model.counts, model.lexicon)
        evidence = self._experiment.evidence.with_smoothers({name: smoother}).for_ratio(name)
        # While it lives, the next smoother with as many neighbours shares its similarities.
        self._last = smoother
        outcome = methods.by_rules(name, evidence, methods.tune(evidence, RatioRule()))
        return outcome._replace(setting=f"{parameter}={value}")

    def steps(self) -> dict[str, list[Step]]:
        names, model = self._experiment.smoothers, self._experiment.model
        found: dict[str, list[Step]] = {
            SWEEP + parameter: [partial(self._vary_rule, name, parameter, value) for value in values for name in names]
            for parameter, values in _OF_RULES.items()
        }
        for parameter, values, kind in (
            ("beta", _BETAS, JensenShannonSmoother),
            ("neighbours", _NEIGHBOURS, DistanceSmoother),
        ):
            having = [name for name in names if isinstance(model.smoother(name), kind)]
            found[SWEEP + parameter] = [
                partial(self._vary_smoother, name, parameter, value) for value in values for name in having
            ]
        return found
