"""Smoothers as scikit-learn sees them."""

import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.utils import estimator_html_repr

from nomdisamb import Counts, InputError, NominalizationClassifier
from nomdisamb.smoothing import JensenShannonSmoother, Smoother, neighbourhood

COUNTS = Counts.from_tuples(
    [("love", "object", "car", 3), ("sell", "object", "car", 1), ("sell", "subject", "shop", 2)]
)


class Bare(Smoother):
    name = "bare"

    def frequencies(self, predicates, relation, arguments):
        return self.counts_.frequencies(predicates, relation, arguments) + 1.0


class Secretive(Bare):
    def __init__(self, weight, *more, **options):
        self._weight = weight


class Scaled(Bare):
    def __init__(self, inner, scale=1):
        self.inner, self.scale = inner, scale


@pytest.mark.parametrize(
    ("smoother", "shown"),
    [
        (JensenShannonSmoother(beta=2), "JensenShannonSmoother(neighbours=2000, beta=2)"),
        (Bare(), "Bare()"),
        (Secretive(3), "Secretive()"),
        (Scaled(Bare(), 2), "Scaled(inner=Bare(), scale=2)"),
    ],
)
def test_a_clone_has_the_settings_and_not_the_counts(smoother, shown):
    copy = clone(smoother.fit(COUNTS))
    assert repr(copy) == repr(smoother) == shown
    assert vars(copy).keys() == vars(smoother).keys() - {"counts_", "lexicon_"}
    assert type(smoother).__name__ in estimator_html_repr(NominalizationClassifier(copy))


def test_a_clone_keeps_a_changed_name():
    smoother = Bare()
    smoother.name = "mine"
    assert repr(clone(smoother)) == "Bare(name='mine')"


def test_settings_are_read_and_changed_at_any_depth():
    smoother = Scaled(Bare()).set_params(inner__beta=1, inner=JensenShannonSmoother(), scale=3)
    assert smoother.get_params() == {"inner": smoother.inner, "scale": 3, "inner__neighbours": 2000, "inner__beta": 1}
    with pytest.raises(InputError, match="no setting 'bta': it has neighbours, beta"):
        JensenShannonSmoother().set_params(bta=1)


def test_a_grid_search_compares_each_verb_with_its_neighbours_once(monkeypatch):
    compared, compare = [], neighbourhood._compare
    monkeypatch.setattr(neighbourhood, "_compare", lambda tables, word: compared.append(word) or compare(tables, word))
    X, y = ["car sale", "shop sale", "car love", "shop love"], ["object", "subject", "object", "subject"]
    classifier = NominalizationClassifier(JensenShannonSmoother(), counts=COUNTS + COUNTS)
    search = GridSearchCV(classifier, {"method__beta": [1, 20]}, cv=2, error_score="raise").fit(X, y)
    assert search.best_estimator_.method.beta == search.best_params_["method__beta"]
    assert len(compared) == len(set(compared)) == 2
