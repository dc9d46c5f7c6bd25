"""Fits a model's learned parts, afresh or going on from its weights."""

import warnings
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version

import numpy as np

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.features.sources import HEAD_SYNTAX
from nomdisamb.io.callbacks import Progress
from nomdisamb.labels import DRIFTED, NONE, OBJECT, SENSES, SUBJECT, UNRELATED, VERBAL
from nomdisamb.methods.base import Lesson, Settings
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.methods.learning import Examples, Recipe, one_hot, train_network
from nomdisamb.methods.network import Network
from nomdisamb.methods.registry import method_kinds
from nomdisamb.model import verdicts
from nomdisamb.model.lessons import Course, lesson
from nomdisamb.model.model import Model
from nomdisamb.model.rehearsal import train_further

GATE_RECIPE = Recipe(members=1, units=128, epochs=16, penalty=0.03)
_GATE_SOURCES = ("word counts", "classes", "encoder", "tuple vectors")
_GATE_SOURCES_FOR_PARSES = ("raw", "prototypes", "spelling", "shape", "construction", HEAD_SYNTAX)
# The paper's methods cannot go on from earlier training, so a few rows do not replace them.
_ROWS_FOR_RULES = 500


def with_verbs(taught: Lesson) -> Lesson:
    """A head with no verb never reaches the gate, so it is no example for it."""
    return taught._replace(weights=taught.weights * (taught.evidence.readings.kinds != ""))


def fit_gate(taught: Lesson, recipe: Recipe = GATE_RECIPE) -> Network:
    """The lesson's labels are `SENSES`."""
    evidence, labels, weights = with_verbs(taught)
    classes = [sense for sense in SENSES if sense != DRIFTED or sense in labels]
    sources = (*_GATE_SOURCES, *(_GATE_SOURCES_FOR_PARSES if evidence.readings.parsed else ()))
    return train_network(Examples.of(evidence, sources, one_hot(labels, classes, weights)), classes, recipe)


def with_rules(model: Model, taught: Lesson, seed: int = 0) -> Model:
    """The model with every method fitted but the network."""
    settings = Settings(seed=seed)
    kinds = {name: kind for name, kind in method_kinds(settings.smoothers).items() if kind is not LearnedMethod}
    return model.with_methods({name: kind.fit(name, taught, settings) for name, kind in kinds.items()})


def recorded(model: Model, lessons: Sequence[Lesson], files: Sequence[str], afresh: bool) -> Model:
    """The model with a record of what it has just been trained on. Unless `afresh`, it adds to the earlier record."""
    labels = Counter(label for one in lessons for label in one.labels[one.weights > 0].tolist() if label != VERBAL)
    step = {"files": list(files), "labels": dict(sorted(labels.items())), "nomdisamb": version("nomdisamb")}
    hashes = [one.evidence.readings.pair_hashes()[one.weights > 0] for one in lessons] + (
        [] if afresh else [model.pair_hashes]
    )
    header = {"training": [step] if afresh else [*model.header["training"], step], "estimator": None}
    return model.replace(header, pair_hashes=np.unique(np.concatenate(hashes)))


def _usable(taught: Lesson) -> Lesson:
    """Rows that lack a word teach nothing."""
    readings = taught.evidence.readings
    has_modifier = np.array([not modifier.problem for modifier in readings.modifiers], bool)[readings.modifier_rows]
    has_modifier[readings.parsed] = True
    return taught._replace(
        weights=taught.weights * (has_modifier & np.array(list(map(bool, readings.head_nouns)), bool))
    )


def _within(taught: Lesson, network: Network) -> Lesson:
    """A network that never read a parse has no answer "unrelated", and takes a drifted head for none."""
    if verdicts.reads_parses(network):
        return taught
    labels = np.where(taught.labels == DRIFTED, NONE, taught.labels)
    return taught._replace(labels=labels, weights=taught.weights * (labels != UNRELATED))


def _with_gate_taught(model: Model, taught: Lesson, seed: int) -> Model:
    """The gate is left alone if it already agrees with every row."""
    taught = with_verbs(_within(taught, model.gate))
    readings = taught.evidence.readings
    is_verbal = ~verdicts.refused(model, taught.evidence)
    is_verbal[readings.parsed] = verdicts.senses(model, taught.evidence)[readings.parsed, 0] >= 0.5
    if not (taught.weights * (is_verbal != (taught.labels == VERBAL))).any():
        return model
    return model.replace(gate=train_further(model, model.gate, taught, seed, None))


def train_model(
    model: Model, course: Course, files: Sequence[str], afresh: bool, seed: int = 0, progress: Progress | None = None
) -> Model:
    relations, senses = (_usable(lesson(model, examples)) for examples in course)
    if not (relations.weights.any() or senses.weights.any()):
        raise InputError(f"{', '.join(files)} has no compound of two words, nor a marked head: check its columns")
    if afresh:
        if not relations.weights.any():
            raise InputError("the labels have only one class (none): training afresh needs at least two")
        learned = LearnedMethod.fit(LEARNED, relations, Settings(seed=seed, progress=progress))
        trained = model.with_methods({LEARNED: learned})
        if (senses.labels != VERBAL).any():
            message = "--base none keeps the shipped refusals, so it passed over what is labelled none or no event"
            warnings.warn(message, NomdisambWarning, stacklevel=2)
    else:
        trained, start = _with_gate_taught(model, senses, seed), model.learned.network
        if (taught := _within(relations, start)).weights.any():
            trained = trained.with_methods(
                {LEARNED: LearnedMethod(train_further(model, start, taught, seed, progress))}
            )
    compounds = relations.take(np.flatnonzero([not one.preposition for one in relations.evidence.readings.arguments]))
    subjects, objects = ((compounds.labels[compounds.weights > 0] == label).sum() for label in (SUBJECT, OBJECT))
    if subjects and objects and (afresh or subjects + objects >= _ROWS_FOR_RULES):
        trained = with_rules(trained, compounds, seed)
    return recorded(trained, [relations, senses], files, afresh)
