"""The protocol of Lapata (2002), and the figures that it published."""

from collections.abc import Sequence
from dataclasses import replace

from nomdisamb.evaluation.baselines import MAJORITY
from nomdisamb.evaluation.combinations import COMBINATIONS, WINDOWS
from nomdisamb.evaluation.experiment import Experiment
from nomdisamb.evaluation.trials import METHODS, Trial, trial_of
from nomdisamb.methods.ratio import NO_SUFFIX, RatioMethod
from nomdisamb.methods.ripper import RIPPER, ContextWindow, RipperMethod

KINDS = (RatioMethod, RipperMethod)
REPLACE = "each"
LEFT_OUT, WINDOWS_ALONE = "left-out", "windows-alone"
CAUTION = (
    "The published figures are for 200 compounds from the BNC, which are not public, with the BNC's counts: 61.5% were "
    "object, 47% were unseen and all had a sentence. Your rows and our counts differ, so compare patterns, not levels."
)
# Test accuracy alone, with the suffix rule, and in Ripper with two lemmas to the right.
_BY_SMOOTHER = {
    "backoff": (0.696, 0.696, 0.763),
    "wordnet": (0.727, 0.742, 0.861),
    "roget": (0.686, 0.696, 0.773),
    "confusion": (0.758, 0.763, 0.763),
    "jensen-shannon": (0.691, 0.696, 0.784),
}
# By the method, its smoothers, and whether it reads the context.
_PUBLISHED: dict[tuple[str, frozenset[str], bool], float] = {
    (MAJORITY, frozenset(), False): 0.615,
    (RIPPER, frozenset(_BY_SMOOTHER), False): 0.804,
    (RIPPER, frozenset(_BY_SMOOTHER), True): 0.851,
    **{
        (method, frozenset([name]), method == RIPPER): figure
        for name, figures in _BY_SMOOTHER.items()
        for method, figure in zip((name + NO_SUFFIX, name, RIPPER), figures, strict=True)
    },
}


def published(table: str, trial: Trial) -> float | None:
    has_other_window = trial.table == WINDOWS and trial.setting not in ("", str(ContextWindow()))
    if table not in (METHODS, COMBINATIONS, LEFT_OUT, WINDOWS) or has_other_window:
        return None
    return _PUBLISHED.get((trial.method, frozenset(trial.smoothers), trial.context))


def ripper(experiment: Experiment, table: str, smoothers: tuple[str, ...], window: ContextWindow) -> Trial:
    settings = replace(experiment.settings, smoothers=smoothers, context=True, window=window)
    methods = [RipperMethod.fit(RIPPER, lesson, settings) for lesson in experiment.two_way_lessons]
    return trial_of(experiment, table, RIPPER, methods, experiment.evidence)


def left_out(subsets: Sequence[Trial], smoothers: Sequence[str]) -> list[Trial]:
    """All the smoothers with no context, and then all but each one."""
    plain = {trial.smoothers: trial for trial in subsets if not trial.context}
    wanted = {"all": tuple(smoothers)}
    wanted |= {f"without {name}": tuple(other for other in smoothers if other != name) for name in smoothers}
    return [plain[kept]._replace(table=LEFT_OUT, setting=name) for name, kept in wanted.items() if kept in plain]
