"""Finds the subjects and objects of English nominalizations, and gives the clauses that they stand for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nomdisamb.answers.explanation import Explanation, explain
    from nomdisamb.answers.labelling import Answer, ParsedCompound, label, label_all, parse_compound
    from nomdisamb.answers.records import Annotation, Clause
    from nomdisamb.answers.streaming import annotate, clauses
    from nomdisamb.counts.counting import count
    from nomdisamb.counts.counts import Counts
    from nomdisamb.errors import InputError, MissingDependencyError, ModelError, NomdisambError, NomdisambWarning
    from nomdisamb.estimators import NominalizationClassifier, SmoothedFeatures
    from nomdisamb.evaluation.comparison import evaluate
    from nomdisamb.evaluation.survey import survey
    from nomdisamb.selectional.tables import plausibility
    from nomdisamb.smoothing.base import Smoother

# Each name is imported on first use, so that labelling does not wait for scikit-learn, spaCy or pandas.
_HOMES = {
    "plausibility": "selectional.tables",
    "Smoother": "smoothing.base",
    "Explanation": "answers.explanation",
    "explain": "answers.explanation",
    "survey": "evaluation.survey",
    "evaluate": "evaluation.comparison",
    "NominalizationClassifier": "estimators",
    "SmoothedFeatures": "estimators",
    "Answer": "answers.labelling",
    "ParsedCompound": "answers.labelling",
    "label": "answers.labelling",
    "label_all": "answers.labelling",
    "parse_compound": "answers.labelling",
    "Annotation": "answers.records",
    "Clause": "answers.records",
    "clauses": "answers.streaming",
    "annotate": "answers.streaming",
    "Counts": "counts.counts",
    "InputError": "errors",
    "MissingDependencyError": "errors",
    "ModelError": "errors",
    "NomdisambError": "errors",
    "NomdisambWarning": "errors",
    "count": "counts.counting",
}

__all__ = [
    "Annotation",
    "Answer",
    "Clause",
    "Counts",
    "Explanation",
    "InputError",
    "MissingDependencyError",
    "ModelError",
    "NomdisambError",
    "NomdisambWarning",
    "NominalizationClassifier",
    "ParsedCompound",
    "SmoothedFeatures",
    "Smoother",
    "annotate",
    "clauses",
    "count",
    "evaluate",
    "explain",
    "label",
    "label_all",
    "parse_compound",
    "plausibility",
    "survey",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nomdisamb' has no attribute {name!r}")
    return getattr(import_module(f"nomdisamb.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
