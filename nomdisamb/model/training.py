"""Fits a model's learned parts, afresh or going on from its weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Any

import numpy as np

from nomdisamb.counts.relations import COMPOUND
from nomdisamb.errors import InputError
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.features.features import SOURCES
from nomdisamb.io.arrays import Array
from nomdisamb.io.callbacks import Progress
from nomdisamb.labels import NONE, OBJECT, RELATIONS, SUBJECT
from nomdisamb.methods.learning import Examples, Recipe, one_hot, train_network
from nomdisamb.methods.network import Network, softmax
from nomdisamb.methods.ratio import RatioRule
from nomdisamb.methods.ripper import ContextWindow, RuleList, learn_rules
from nomdisamb.model.model import Model, pair_hashes
from nomdisamb.model.storage import GATE_CLASSES
from nomdisamb.nominals.labelled import Labelled
from nomdisamb.nominals.typed import Compound
from nomdisamb.smoothing.registry import SMOOTHERS

GATE_SOURCES = ("word counts", "classes", "encoder", "tuple vectors")
GATE_RECIPE = Recipe(members=1, units=128, epochs=16, penalty=0.03)
GOING_ON = Recipe(epochs=8, rate=5e-4)
# Going on, the network also rehearses its own answers to this many corpus compounds, so that it does not forget.
_REHEARSED = 12_000
_LEAST_SHARE, _MOST_WEIGHT = 0.15, 20
# The paper's methods cannot go on from earlier training, so a few rows do not replace them.
_ROWS_FOR_RULES = 500
_CONTEXTS = (
    "{}",
    "The {} was reported.",
    "The {} of the plan ended.",
    "The {} by the board ended.",
    "Their {} in May.",
)


def all_sources(smoothers: Sequence[str] = tuple(SMOOTHERS), context: bool = True) -> tuple[str, ...]:
    return (RAW, *smoothers, *(source for source in SOURCES if context or source != "context"))


def two_way(evidence: Evidence, labels: Array) -> tuple[Evidence, Array]:
    """The subject and object rows, and which of them are object."""
    rows = np.flatnonzero(np.isin(labels, (SUBJECT, OBJECT)))
    return evidence.take(rows), labels[rows] == OBJECT


def fit_ratios(
    evidence: Evidence,
    labels: Array,
    names: Sequence[str],
    rule: RatioRule,
    j: float | None = None,
    k: float | None = None,
) -> dict[str, RatioRule]:
    evidence, is_object = two_way(evidence, labels)
    return {name: rule.tuned(evidence.for_ratio(name), is_object, j, k) for name in names}


def fit_ripper(
    model: Model, evidence: Evidence, labels: Array, ratios: dict[str, RatioRule], window: ContextWindow, seed: int = 0
) -> RuleList:
    return learn_rules(*two_way(evidence, labels), ratios, window, model.lexicon.morphology, seed)


def fit_network(
    model: Model,
    evidence: Evidence,
    data: Labelled,
    sources: Sequence[str],
    recipe: Recipe,
    progress: Progress | None = None,
) -> Network:
    rows = np.flatnonzero(data.labels != NONE)
    classes = [relation for relation in RELATIONS if relation in data.labels]
    if len(classes) < 2:
        raise InputError(f"the labels have only one class ({data.labels[0]}): training afresh needs at least two")
    targets = one_hot(data.labels[rows].tolist(), classes, data.weights[rows])
    examples = Examples.of(model.featurizer, evidence.take(rows), sources, targets)
    return train_network(examples, classes, recipe, progress=progress)


def _gate_labels(labels: Array) -> list[str]:
    return [GATE_CLASSES[label == NONE] for label in labels.tolist()]


def fit_gate(model: Model, evidence: Evidence, data: Labelled, recipe: Recipe = GATE_RECIPE) -> Network:
    """A head with no verb never reaches the gate, so it is no example for it."""
    rows = np.flatnonzero(evidence.readings.kinds != "")
    targets = one_hot(_gate_labels(data.labels[rows]), GATE_CLASSES, data.weights[rows])
    return train_network(
        Examples.of(model.featurizer, evidence.take(rows), GATE_SOURCES, targets), GATE_CLASSES, recipe
    )


def _rehearsal(model: Model, taught: Evidence, seed: int) -> Evidence:
    """Compounds from the counts, some in made-up sentences. None is a pair that is being taught."""
    table, words, random = model.counts.table(COMPOUND), model.counts.words, np.random.default_rng(seed)
    drawn = np.argsort(random.exponential(size=len(table.keys)) / np.log1p(table.counts) ** 2)[: 3 * _REHEARSED]
    compounds = []
    for head, noun in zip(table.predicates[drawn].tolist(), table.arguments[drawn].tolist(), strict=True):
        frame = _CONTEXTS[random.integers(len(_CONTEXTS))] if random.random() < 0.4 else ""
        compounds.append(Compound(words[noun], words[head], frame.format(f"{words[noun]} {words[head]}")))
    evidence = model.evidence(compounds)
    usable = (evidence.readings.kinds != "") & ~np.isin(pair_hashes(evidence.readings), pair_hashes(taught.readings))
    return evidence.take(np.flatnonzero(usable)[:_REHEARSED])


def _go_on(
    model: Model, start: Network, taught: Evidence, labels: list[str], recipe: Recipe, progress: Progress | None
) -> Network:
    if unknown := sorted(set(labels) - set(start.classes)):
        raise InputError(f"the base model does not know the label {unknown[0]}: train afresh, with --base none")
    rehearsed = _rehearsal(model, taught, recipe.seed)
    weight = np.clip(_LEAST_SHARE * len(rehearsed) / len(labels), 1, _MOST_WEIGHT)
    targets = one_hot(labels, start.classes) * weight
    if len(rehearsed):
        remembered = softmax(start.logits(model.featurizer.features(rehearsed, start.sources)))
        targets = np.vstack([targets, remembered])
    evidence = model.evidence([*taught.readings.compounds, *rehearsed.readings.compounds])
    examples = Examples.of(model.featurizer, evidence, start.sources, targets)
    return train_network(examples, start.classes, recipe, start, progress)


def recorded(model: Model, evidence: Evidence, data: Labelled, afresh: bool) -> Model:
    """The model with a record of what it has just been trained on."""
    labels = dict(sorted(Counter(data.labels.tolist()).items()))
    step = {"files": list(data.names), "labels": labels, "nomdisamb": version("nomdisamb")}
    hashes = pair_hashes(evidence.readings)
    header = {"training": [step] if afresh else [*model.header["training"], step], "estimator": None}
    return model.replace(header, pair_hashes=np.unique(hashes) if afresh else np.union1d(hashes, model.pair_hashes))


def with_rules(model: Model, evidence: Evidence, labels: Array, seed: int = 0) -> Model:
    """The model with the paper's methods fitted."""
    ratios = fit_ratios(evidence, labels, (RAW, *SMOOTHERS), RatioRule())
    ripper = fit_ripper(model, evidence, labels, {name: ratios[name] for name in SMOOTHERS}, ContextWindow(), seed)
    return model.replace(ratios=ratios, ripper=ripper)


def train_model(model: Model, data: Labelled, afresh: bool, seed: int = 0, progress: Progress | None = None) -> Model:
    """Rows labelled none teach the gate, and the others the network."""
    evidence = model.evidence(data.compounds)
    readings = evidence.readings
    has_modifier = np.array([not modifier.problem for modifier in readings.modifiers])[readings.modifier_rows]
    rows = np.flatnonzero(has_modifier & np.array([bool(noun) for noun in readings.head_nouns]))
    if not len(rows):
        raise InputError(f"{', '.join(data.names)} has no compound of two words: check its columns")
    rows = rows[data.take(rows).sorted_rows()]
    data, evidence = data.take(rows), evidence.take(rows)
    is_relation, has_verb = data.labels != NONE, evidence.readings.kinds != ""
    parts: dict[str, Any] = {}
    if afresh:
        parts["network"] = fit_network(model, evidence, data, all_sources(), Recipe(seed=seed), progress)
    elif is_relation.any():
        taught, labels = evidence.take(is_relation), data.labels[is_relation].tolist()
        parts["network"] = _go_on(model, model.network, taught, labels, replace(GOING_ON, seed=seed), progress)
    if (has_verb & (is_relation == np.array(model.refusals(evidence), bool))).any():
        taught, labels = evidence.take(has_verb), _gate_labels(data.labels[has_verb])
        parts["gate"] = _go_on(model, model.gate, taught, labels, replace(GOING_ON, seed=seed), None)
    subjects, objects = ((data.labels == label).sum() for label in (SUBJECT, OBJECT))
    if subjects and objects and (afresh or subjects + objects >= _ROWS_FOR_RULES):
        model = with_rules(model, evidence, data.labels, seed)
    return recorded(model.replace(**parts), evidence, data, afresh)
