"""Which trials an evaluation makes, and running them."""

from dataclasses import dataclass
from functools import partial

from nomdisamb.corpus.workers import map_in_order
from nomdisamb.errors import InputError
from nomdisamb.evaluation import paper
from nomdisamb.evaluation.baselines import BASELINES, baseline_trials
from nomdisamb.evaluation.combinations import COMBINATIONS, WINDOWS, logistic, subset_steps, window_steps
from nomdisamb.evaluation.experiment import Experiment
from nomdisamb.evaluation.sweeps import sweep_steps
from nomdisamb.evaluation.trials import MASKED, METHODS, THREE_WAY, Contender, Step, Trial, contenders, method_trials
from nomdisamb.features.sources import SOURCES
from nomdisamb.io.callbacks import Progress
from nomdisamb.methods import registry
from nomdisamb.methods.base import Settings
from nomdisamb.nominals.labelled import Labelled


def _take(experiment: Experiment, steps: list[Step], number: int) -> list[Trial]:
    return steps[number](experiment)


@dataclass(frozen=True)
class Plan:
    smoothers: tuple[str, ...]
    combinations: bool
    by_paper: bool
    baseline: str | None

    def __post_init__(self) -> None:
        names = [*BASELINES, *(contender.name for contender in self._contenders)]
        if taken := [name for name in self.smoothers if names.count(name) > 1 or name in SOURCES]:
            raise InputError(
                f"a smoother is named {taken[0]!r}, as a method or a source of evidence is: set its `name`"
            )
        if self.baseline not in (None, *names):
            raise InputError(f"the baseline {self.baseline!r} is not a method: use one of {', '.join(names)}")

    @property
    def _contenders(self) -> list[Contender]:
        """The default method comes last."""
        return contenders(paper.KINDS if self.by_paper else reversed(registry.METHOD_KINDS), self.smoothers)

    def settings(self, scored: Labelled, seed: int) -> Settings:
        if not self.by_paper:
            return Settings(self.smoothers, seed=seed)
        has_sentences = any(nominal.sentence.strip() for nominal in scored.nominals)
        return Settings(self.smoothers, context=has_sentences, replace=paper.REPLACE, seed=seed)

    def _steps(self, experiment: Experiment) -> list[Step]:
        steps: list[Step] = [baseline_trials, *(partial(method_trials, contender) for contender in self._contenders)]
        learner, has_sentences = paper.ripper if self.by_paper else logistic, bool(experiment.in_sentence.any())
        if self.combinations or self.by_paper:
            steps += subset_steps(learner, self.smoothers, has_sentences)
            steps += window_steps(learner, WINDOWS, self.smoothers) if has_sentences else []
        if self.by_paper and has_sentences:
            steps += window_steps(learner, paper.WINDOWS_ALONE, ())
        return steps + (sweep_steps(experiment) if self.combinations else [])

    def run(self, experiment: Experiment, jobs: int, progress: Progress | None) -> dict[str, list[Trial]]:
        """The trials, by table. No table is empty."""
        steps = self._steps(experiment)
        tables: dict[str, list[Trial]] = {
            name: [] for name in (METHODS, MASKED, THREE_WAY, COMBINATIONS, paper.LEFT_OUT)
        }
        for number, trials in map_in_order(partial(_take, experiment, steps), range(len(steps)), jobs):
            for trial in trials:
                tables.setdefault(trial.table, []).append(trial)
            if progress:
                progress(number + 1, len(steps))
        if self.by_paper:
            del tables[THREE_WAY]
            tables[paper.LEFT_OUT] = paper.left_out(tables[COMBINATIONS], self.smoothers)
        return {name: trials for name, trials in tables.items() if trials}
