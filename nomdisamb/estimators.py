"""The scikit-learn estimators."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from nomdisamb.counts.counts import CountsLike, as_counts
from nomdisamb.errors import InputError
from nomdisamb.features.evidence import evidence_columns
from nomdisamb.io.arrays import Array, reading, require
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import cell_text
from nomdisamb.io.turns import one_at_a_time
from nomdisamb.labels import OBJECT, OTHER, RELATIONS, SUBJECT, known_label
from nomdisamb.methods.base import Lesson, Settings
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.methods.ratio import RatioRule
from nomdisamb.methods.registry import kind_of
from nomdisamb.methods.ripper import ContextWindow
from nomdisamb.model import training, verdicts
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.labelled import Labelled
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.typed import as_nominals
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, unfitted_smoothers

Smoothers = Sequence[str | Smoother]

_LARGEST_RA = 20.0
_STORED_SETTINGS = ("method", "context", "window", "j", "k", "replace", "suffix_rule", "verbs", "verb_column")


def _prepared(model: ModelLike, counts: CountsLike | None, smoothers: list[Smoother]) -> Model:
    base = Model.load(model)
    return (base if counts is None else base.with_counts(as_counts(counts))).replace(smoothers=smoothers)


def _weights(sample_weight: Any, size: int) -> Array:
    weights = np.ones(size) if sample_weight is None else np.asarray(sample_weight, float)
    if weights.shape != (size,) or not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        raise InputError("give some labelled rows, and for sample_weight a finite number from 0 up for each of them")
    return weights


def _meanings(classes: Array, codes: Array, weights: Array, model: Model, nominals: list[Nominal]) -> list[str]:
    """Which relation each class stands for. Classes such as 0 and 1 take those that the base model sees in them."""
    if not 2 <= len(classes) <= len(RELATIONS):
        raise InputError(f"y has {len(classes)} class(es): give two or three, for subject, object and other")
    spelled = [known_label(str(name)) for name in classes]
    if set(spelled) <= set(RELATIONS):
        if len(set(spelled)) < len(spelled):
            raise InputError(f"y spells one class in two ways ({', '.join(map(str, classes))}): use one spelling")
        return [str(name) for name in spelled]
    found = verdicts.probabilities(model, model.evidence(nominals), model.learned)[:, : len(classes)]
    affinity = np.array([np.average(found, 0, weights * (codes == code)) for code in range(len(classes))])
    return [RELATIONS[column] for column in linear_sum_assignment(affinity, maximize=True)[1]]


def _name(smoother: object) -> str:
    """As it is written in a parameter, where jensen-shannon may also be jensen_shannon."""
    return str(getattr(smoother, "name", smoother)).replace("-", "_")


def _changed(smoother: str | Smoother, setting: str, value: Any) -> Smoother:
    [copy] = unfitted_smoothers([smoother])
    return copy.set_params(**{setting: value})


class _TakesCompounds(BaseEstimator):  # type: ignore[misc]
    """The settings of `smoothers` are parameters too: `smoothers__confusion__neighbours`, or `smoothers__3__...`."""

    smoothers: Smoothers
    verbs: Mapping[str, str] | None = None
    verb_column: str | None = None

    def _members(self) -> list[Any]:
        return list(self.smoothers) if isinstance(self.smoothers, list | tuple) else [self.smoothers]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params: dict[str, Any] = super().get_params(deep)
        for member in self._members() if deep else ():
            smoother = SMOOTHERS[member]() if isinstance(member, str) and member in SMOOTHERS else member
            if isinstance(smoother, Smoother):
                params |= {f"smoothers__{_name(member)}__{key}": value for key, value in smoother.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        inner = {key: value for key, value in params.items() if "__" in key}
        super().set_params(**{key: value for key, value in params.items() if key not in inner})
        for key, value in inner.items():
            if self.get_params().get(key, self) is not value:
                self._set_inner(key, value)
        return self

    def _set_inner(self, key: str, value: Any) -> None:
        """A smoother that was given by its name becomes an instance."""
        outer, _, setting = key.partition("__")
        if outer != "smoothers":
            setattr(self, outer, _changed(self.get_params().get(outer, outer), setting, value))
            return
        members, (member, _, setting) = self._members(), setting.partition("__")
        places = {name: place for place, one in enumerate(members) for name in (_name(one), str(place))}
        if (place := places.get(_name(member))) is None:
            raise InputError(f"smoothers has no member {member!r}: use one of {', '.join(places)}")
        members[place] = _changed(members[place], setting, value)
        self.smoothers = tuple(members)

    def _nominals(self, X: Any) -> list[Nominal]:
        if not isinstance(self.verbs, Mapping | None):
            raise InputError("verbs must map heads to verbs: for a verb in each row, give a DataFrame and verb_column")
        return as_nominals(X, self.verbs, self.verb_column)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags


class NominalizationClassifier(ClassifierMixin, _TakesCompounds):  # type: ignore[misc]
    """Labels compounds given as strings, (modifier, head) pairs, triples with a sentence, or a DataFrame.

    `method` is "learned", "ripper", "raw", or a smoother. The first two combine `smoothers`, and read the sentence if
    `context` is true; Ripper reads `window`. `j`, `k`, `replace` and `suffix_rule` set the RA rule, and `fit` tunes a
    `j` or `k` that is None. `fit` learns from X and y alone: `model` lends only its lexicon, its word vectors and,
    unless `counts` is given, its counts. `verbs` (a mapping from heads) and `verb_column` override the lexicon.

    >>> NominalizationClassifier.pretrained().predict(["car lover", ("child", "behaviour")]).tolist()
    ['object', 'subject']
    >>> X = ["car lover", "waste disposal", "child behaviour", "market collapse"]
    >>> NominalizationClassifier(method="wordnet").fit(X, ["OBJ", "OBJ", "SUBJ", "SUBJ"]).predict(["tax cut"]).tolist()
    ['OBJ']
    """

    def __init__(
        self,
        method: str | Smoother = LEARNED,
        *,
        smoothers: Smoothers = tuple(SMOOTHERS),
        context: bool = True,
        window: tuple[int, int] | tuple[int, int, str] = (0, 2, "lemma"),
        j: float | None = None,
        k: float | None = None,
        replace: str = "both",
        suffix_rule: bool = True,
        counts: CountsLike | None = None,
        model: ModelLike = SHIPPED,
        random_state: Any = 0,
        verbs: Mapping[str, str] | None = None,
        verb_column: str | None = None,
    ) -> None:
        self.method = method
        self.smoothers = smoothers
        self.context = context
        self.window = window
        self.j = j
        self.k = k
        self.replace = replace
        self.suffix_rule = suffix_rule
        self.counts = counts
        self.model = model
        self.random_state = random_state
        self.verbs = verbs
        self.verb_column = verb_column

    def _smoothers(self) -> tuple[list[Smoother], str]:
        """The smoothers that are read, and the method's name."""
        smoothers = unfitted_smoothers(self.smoothers)
        if isinstance(self.method, Smoother):
            return [*(one for one in smoothers if one.name != self.method.name), self.method], self.method.name
        kind_of(self.method, [*SMOOTHERS, *(smoother.name for smoother in smoothers)])
        return smoothers, self.method

    def _labelled(self, X: Any, y: Any, sample_weight: Any, model: Model) -> tuple[Labelled, Array, list[str]]:
        """The rows that have any weight, with relations for labels; the classes; and the relation that each means."""
        # As objects, since numpy would turn a NaN among strings into the word "nan".
        if not all(map(cell_text, np.asarray(y, object).ravel())):
            raise InputError("y has rows with no label: leave them out")
        nominals, y = self._nominals(X), column_or_1d(y, warn=True)
        check_consistent_length(nominals, y)
        data = Labelled(nominals, y, weights := _weights(sample_weight, len(y))).take(weights > 0)
        classes, codes = np.unique(data.labels, return_inverse=True)
        meanings = _meanings(classes, codes, data.weights, model, data.nominals)
        data = Labelled(data.nominals, np.array(meanings)[codes], data.weights / data.weights.mean())
        return data.take(data.sorted_rows()), classes, meanings

    @one_at_a_time()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        smoothers, method = self._smoothers()
        seed = int(check_random_state(self.random_state).randint(2**31))
        model, names = _prepared(self.model, self.counts, smoothers), tuple(smoother.name for smoother in smoothers)
        RatioRule(replace=self.replace), ContextWindow.of(self.window)
        settings = Settings(
            names, self.context, self.window, self.j, self.k, self.replace, bool(self.suffix_rule), seed
        )
        data, classes, meanings = self._labelled(X, y, sample_weight, model)
        lesson = Lesson(model.evidence(data.nominals), data.labels, data.weights)
        methods = {method: kind_of(method, [*SMOOTHERS, *names]).fit(method, lesson, settings)}
        if OTHER in meanings and OTHER not in methods[method].outcomes:
            methods[LEARNED] = LearnedMethod.fit(LEARNED, lesson, settings)
        if not set(meanings) & {SUBJECT, OBJECT} >= set(methods[method].outcomes) - {OTHER}:
            raise InputError(f"the method {method!r} tells subject from object: y needs both")
        model = training.recorded(model.with_methods(methods), [lesson], (), afresh=LEARNED in methods)
        self._adopt(model, method, classes, meanings)
        return self

    def _adopt(self, model: Model, method: str, classes: Array, meanings: list[str]) -> None:
        fitted = model.method(method).fitted_attributes()
        for name in [name for name in vars(self) if name.endswith("_") and not name.startswith("_")]:
            delattr(self, name)
        self.__dict__.update(fitted)
        self.model_, self.method_, self.classes_, self.relations_ = model, method, classes, meanings

    def predict_proba(self, X: Any) -> Array:
        """A column for each of `classes_`. With three classes, a refused compound is other."""
        check_is_fitted(self)
        model, knows_other = self.model_, OTHER in self.relations_
        found = [np.zeros((0, len(RELATIONS)))]
        for evidence in verdicts.batches(model, self._nominals(X)):
            found.append(verdicts.probabilities(model, evidence, model.method(self.method_), knows_other))
            if knows_other:
                found[-1][verdicts.refused(model, evidence)] = [relation == OTHER for relation in RELATIONS]
        shares = np.vstack(found)[:, [RELATIONS.index(relation) for relation in self.relations_]]
        probabilities: Array = shares / shares.sum(axis=1, keepdims=True)
        return probabilities

    def predict(self, X: Any) -> Array:
        chosen = self.predict_proba(X).argmax(axis=1)
        predictions: Array = self.classes_[chosen]
        return predictions

    @classmethod
    def pretrained(cls, other: bool = False, *, method: str = LEARNED, counts: CountsLike | None = None) -> Self:
        """The shipped model, fitted: two classes, or three with `other`."""
        estimator, meanings = cls(method, counts=counts), sorted(RELATIONS if other else (SUBJECT, OBJECT))
        estimator._adopt(_prepared(SHIPPED, counts, []), method, np.array(meanings), meanings)
        return estimator

    def save(self, folder: ModelLike) -> None:
        """Write a complete model, which `load` and the command line's --model read."""
        check_is_fitted(self)
        settings = {name: getattr(self, name) for name in _STORED_SETTINGS}
        settings |= {"method": self.method_, "smoothers": [one.name for one in unfitted_smoothers(self.smoothers)]}
        stored = {"settings": _plain(settings), "classes": _plain(self.classes_.tolist()), "relations": self.relations_}
        self.model_.replace({"estimator": stored}).save(folder)

    @classmethod
    def load(cls, folder: ModelLike, *, other: bool | None = None, smoothers: Sequence[Smoother] = ()) -> Self:
        """Open what `save` or the command `train` wrote. A model holds no code, so give any `smoothers` of your own.

        The classes are those that were saved; after `train`, subject and object. `other` adds or drops the third.
        """
        model = Model.load(folder).replace(smoothers=unfitted_smoothers(smoothers))
        two = [OBJECT, SUBJECT]
        stored = model.header.get("estimator") or {"settings": {}, "classes": two, "relations": two}
        with reading(model.folder):
            names = dict(zip(stored["relations"], stored["classes"], strict=True))
            require(len(names) > 1 and names.keys() <= set(RELATIONS), "its classes are malformed")
            settings: dict[str, Any] = {
                key: tuple(value) if isinstance(value, list) else value for key, value in stored["settings"].items()
            }
            if "smoothers" in settings:
                settings["smoothers"] = tuple(map(model.smoother_setting, settings["smoothers"]))
            estimator = cls(**settings, model=folder)
        if other and OTHER not in model.learned.outcomes:
            raise InputError(f"{folder} was trained without the class other: load it without other=True")
        if other is not None:
            names = {OTHER: OTHER} | names if other else {key: names.get(key, key) for key in two}
        meanings = sorted(names, key=lambda relation: str(names[relation]))
        estimator._adopt(model, str(estimator.method), np.array([names[relation] for relation in meanings]), meanings)
        return estimator


def _plain(value: Any) -> Any:
    """Numbers from a numpy grid as Python's own, which JSON takes."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


class SmoothedFeatures(TransformerMixin, _TakesCompounds):  # type: ignore[misc]
    """Turns compounds into the raw counts and each smoother's two frequencies and RA, for any learner.

    Every value is finite: RA is 0 for 0 / 0, and at most 20 either way. With `log`, a frequency f is log(1 + f).

    >>> features = SmoothedFeatures(smoothers=("wordnet",))
    >>> features.fit_transform(["car lover"]).shape, features.get_feature_names_out()[2:4].tolist()
    ((1, 6), ['raw_ra', 'wordnet_object'])
    """

    def __init__(
        self,
        smoothers: Smoothers = tuple(SMOOTHERS),
        *,
        log: bool = False,
        counts: CountsLike | None = None,
        model: ModelLike = SHIPPED,
        verbs: Mapping[str, str] | None = None,
        verb_column: str | None = None,
    ) -> None:
        self.smoothers = smoothers
        self.log = log
        self.counts = counts
        self.model = model
        self.verbs = verbs
        self.verb_column = verb_column

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Nothing is learned from X or y."""
        smoothers, model = unfitted_smoothers(self.smoothers), Model.load(self.model)
        model = model if self.counts is None else model.replace(counts=as_counts(self.counts))
        self.model_, self.names_ = model.replace(smoothers=smoothers), tuple(smoother.name for smoother in smoothers)
        return self

    def transform(self, X: Any) -> Array:
        check_is_fitted(self)
        tables = [evidence.table(self.names_) for evidence in verdicts.batches(self.model_, self._nominals(X))]
        table = np.vstack([np.zeros((0, 3 + 3 * len(self.names_))), *tables])
        is_ra = np.arange(table.shape[1]) % 3 == 2
        table[:, is_ra] = np.clip(np.nan_to_num(table[:, is_ra]), -_LARGEST_RA, _LARGEST_RA)
        if self.log:
            table[:, ~is_ra] = np.log1p(table[:, ~is_ra])
        return table

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        check_is_fitted(self)
        return np.array(evidence_columns(self.names_), object)
