"""Says what the first word of an English compound nominalization does: the verb's subject, or its object."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nomdisamb.annotation.annotator import Annotation
    from nomdisamb.annotation.streaming import annotate
    from nomdisamb.counting.corpus import count
    from nomdisamb.counting.counts import Counts
    from nomdisamb.decision.estimators import NominalizationClassifier, SmoothedFeatures
    from nomdisamb.errors import InputError, MissingDependencyError, ModelError, NomdisambError, NomdisambWarning
    from nomdisamb.evaluation.comparison import evaluate
    from nomdisamb.explanation import Explanation, explain
    from nomdisamb.labelling import Answer, ParsedCompound, label, label_all, parse_compound
    from nomdisamb.preference.tables import plausibility
    from nomdisamb.smoothing.base import Smoother

# Each name is imported on first use, so that labelling does not wait for scikit-learn, spaCy or pandas.
_HOMES = {
    "plausibility": "preference.tables",
    "Smoother": "smoothing.base",
    "Explanation": "explanation",
    "explain": "explanation",
    "evaluate": "evaluation.comparison",
    "NominalizationClassifier": "decision.estimators",
    "SmoothedFeatures": "decision.estimators",
    "Answer": "labelling",
    "ParsedCompound": "labelling",
    "label": "labelling",
    "label_all": "labelling",
    "parse_compound": "labelling",
    "Annotation": "annotation.annotator",
    "annotate": "annotation.streaming",
    "Counts": "counting.counts",
    "InputError": "errors",
    "MissingDependencyError": "errors",
    "ModelError": "errors",
    "NomdisambError": "errors",
    "NomdisambWarning": "errors",
    "count": "counting.corpus",
}

__all__ = [
    "Annotation",
    "Answer",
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
    "count",
    "evaluate",
    "explain",
    "label",
    "label_all",
    "parse_compound",
    "plausibility",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nomdisamb' has no attribute {name!r}")
    return getattr(import_module(f"nomdisamb.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
