import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from nomdisamb import Counts, InputError, ModelError, NominalizationClassifier, SmoothedFeatures, Smoother, label
from nomdisamb.smoothing.distance import JensenShannonSmoother

ROWS = pd.read_csv(Path(__file__).parents[1] / "data" / "compounds.tsv", sep="\t", keep_default_na=False)
THREE = ROWS.groupby("label").sample(150, random_state=0).sample(frac=1, random_state=0)
TWO = THREE[THREE.label != "other"]
UNSEEN = ROWS.drop(THREE.index).query("label != 'other'").groupby("label").sample(150, random_state=0)


class Marginal(Smoother):
    name = "marginal"

    def frequencies(self, predicates, relation, arguments):
        ids = self.counts_.ids(arguments)
        return np.where(ids >= 0, self.counts_.matrix(relation).sum(axis=0)[ids], 0)


def test_pretrained_takes_every_form_of_input():
    classifier, pairs = NominalizationClassifier.pretrained(), [("car", "lover"), ("child", "behaviour")]
    strings = [" ".join(pair) for pair in pairs]
    forms = [pairs, strings, np.array(pairs), pd.Series(strings, index=[7, 3]), pd.DataFrame(pairs), iter(strings)]
    forms += [pd.DataFrame({"Head": ["lover", "behaviour"], "sentence": [None, np.nan], "modifier": ["car", "child"]})]
    forms += [pd.DataFrame({"text": strings}), [(*pair, None) for pair in pairs], [{"compound": s} for s in strings]]
    assert all(classifier.predict(form).tolist() == ["object", "subject"] for form in forms)
    assert classifier.predict([]).shape == (0,)


@pytest.mark.parametrize("bad", ["car lover", [1, 2], [("a", "b", "c", "d")], np.zeros((2, 2)), None])
def test_what_is_not_a_list_of_compounds_is_refused(bad):
    with pytest.raises(InputError):
        NominalizationClassifier.pretrained().predict(bad)


@pytest.mark.parametrize("other", [False, True])
def test_predict_always_gives_a_class(other):
    classifier = NominalizationClassifier.pretrained(other=other)
    odd = ["peanut butter", "", None, "zzq zzq"]
    assert set(classifier.predict(odd)) <= ({"other"} if other else {"subject", "object"})
    assert classifier.predict_proba(odd).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("method", ["learned", "ripper", "wordnet", "raw"])
def test_fit_learns_and_survives_saving_and_pickling(method, tmp_path):
    classifier = NominalizationClassifier(method, smoothers=("wordnet", "confusion")).fit(TWO, TWO.label)
    assert classifier.score(UNSEEN, UNSEEN.label) > 0.62
    classifier.save(tmp_path / "model")
    for copy in (NominalizationClassifier.load(tmp_path / "model"), pickle.loads(pickle.dumps(classifier))):
        assert (copy.predict_proba(UNSEEN) == classifier.predict_proba(UNSEEN)).all()
        assert (copy.method, copy.smoothers) == (method, ("wordnet", "confusion"))
    assert label("bank merger", model=tmp_path / "model").relation == classifier.predict(["bank merger"])[0]
    if method == "ripper":
        assert str(classifier.rules_).startswith("if ")


def test_fit_starts_afresh():
    swapped = TWO.label.map({"subject": "object", "object": "subject"})
    assert NominalizationClassifier().fit(TWO, swapped).score(UNSEEN, UNSEEN.label) < 0.3


@pytest.mark.parametrize("names", [("SUBJ", "OBJ"), (0, 1), (1, 0), ("ARG0", "ARG1")])
def test_classes_come_from_y(names, tmp_path):
    y = TWO.label.map(dict(zip(("subject", "object"), names, strict=True)))
    NominalizationClassifier("wordnet").fit(TWO, y).save(tmp_path / "model")
    assert tuple(NominalizationClassifier.load(tmp_path / "model").predict(["child behaviour", "car lover"])) == names


def test_at_home_in_scikit_learn():
    search = GridSearchCV(NominalizationClassifier(), {"method": ["raw", "confusion"], "k": np.array([1, 5])}, cv=2)
    assert search.fit(TWO, TWO.label).best_estimator_.k_ == search.best_params_["k"]
    pipeline = make_pipeline(SmoothedFeatures(log=True), LogisticRegression(max_iter=500))
    assert cross_val_score(pipeline, TWO, TWO.label, cv=2).mean() > 0.65
    shares = cross_val_predict(NominalizationClassifier(), THREE, THREE.label, cv=2, method="predict_proba")
    assert (np.unique(THREE.label)[shares.argmax(axis=1)] == THREE.label).mean() > 0.5
    with pytest.raises(NotFittedError):
        clone(NominalizationClassifier.pretrained()).predict(["car lover"])


def test_smoothed_features_read_the_counts_given():
    counts = Counts.from_tuples([("love", "object", "car", 4), ("love", "subject", "car", 1)])
    features = SmoothedFeatures(("wordnet",), counts=counts).set_output(transform="pandas")
    table = features.fit_transform(["car lovers", "peanut soup"])
    assert table[["raw_object", "raw_subject", "raw_ra"]].to_numpy().tolist() == [[4, 1, 2], [0, 0, 0]]


def test_a_users_own_smoother(tmp_path):
    classifier = clone(NominalizationClassifier(smoothers=(Marginal(), JensenShannonSmoother(neighbours=50))))
    classifier.fit(TWO, TWO.label).save(tmp_path / "model")
    with pytest.raises(ModelError, match="needs the smoother 'marginal'"):
        NominalizationClassifier.load(tmp_path / "model")
    loaded = NominalizationClassifier.load(tmp_path / "model", smoothers=[Marginal()])
    assert (loaded.predict_proba(UNSEEN) == classifier.predict_proba(UNSEEN)).all()
    assert loaded.smoothers[1].neighbours == 50
    assert NominalizationClassifier(Marginal()).fit(TWO, TWO.label).score(UNSEEN, UNSEEN.label) > 0.6


@pytest.mark.parametrize(
    ("settings", "y", "message"),
    [
        ({}, ["object", "object"], "1 class"),
        ({}, ["object", None], "no label"),
        ({}, ["object", "OBJ"], "two ways"),
        ({"method": "magic"}, ["object", "subject"], "not a method"),
        ({"smoothers": ("wordnet", "magic")}, ["object", "subject"], "not a smoother"),
        ({"window": (9, 9)}, ["object", "subject"], "window"),
    ],
)
def test_bad_training_input_names_the_cause(settings, y, message):
    with pytest.raises(InputError, match=message):
        NominalizationClassifier(**settings).fit(["car lover", "child behaviour"], y)


def test_the_order_of_the_rows_makes_no_difference():
    def fitted(rows):
        return NominalizationClassifier(smoothers=["backoff"]).fit(rows, rows.label).predict_proba(UNSEEN[::30])

    assert np.array_equal(fitted(TWO[:20]), fitted(TWO[:20][::-1]))


@pytest.mark.parametrize("missing", [np.nan, None, pd.NA, ""])
def test_a_missing_label_in_a_list_is_no_class(missing):
    with pytest.raises(InputError, match="no label"):
        NominalizationClassifier("raw").fit(["car lover", "child behaviour", "tax cut"], ["object", "subject", missing])


@pytest.mark.parametrize(
    ("method", "key"),
    [
        (JensenShannonSmoother(), "method__neighbours"),
        ("jensen-shannon", "method__neighbours"),
        ("jensen-shannon", "smoothers__jensen-shannon__neighbours"),
        ("jensen-shannon", "smoothers__jensen_shannon__neighbours"),
        ("jensen-shannon", "smoothers__1__neighbours"),
    ],
)
def test_a_grid_reaches_the_settings_of_smoothers(method, key):
    classifier = NominalizationClassifier(method, smoothers=["backoff", "jensen-shannon"], k=50)
    search = GridSearchCV(classifier, {key: [2, 50]}, cv=2, error_score="raise").fit(TWO, TWO.label)
    direct = [NominalizationClassifier(JensenShannonSmoother(neighbours=size), k=50) for size in (2, 50)]
    expected = [cross_val_score(one, TWO, TWO.label, cv=2).mean() for one in direct]
    assert search.cv_results_["mean_test_score"].tolist() == expected
    assert expected[0] != expected[1]


def test_settings_are_listed_and_changed_on_a_copy():
    mine = JensenShannonSmoother(beta=2)
    features = SmoothedFeatures(["confusion", mine])
    assert features.set_params(**features.get_params()).smoothers == ["confusion", mine]
    listed = features.set_params(smoothers__jensen_shannon__beta=9).get_params()
    assert (listed["smoothers__jensen_shannon__beta"], listed["smoothers__confusion__neighbours"]) == (9, 2000)
    assert mine.beta == 2
    for key, cause in [("smoothers__roget__beta", "no member"), ("smoothers__0__beta", "no setting")]:
        with pytest.raises(InputError, match=cause):
            features.set_params(**{key: 1})


def test_verbs_override_the_lexicon_in_cross_validation_and_after_saving(tmp_path):
    counts = Counts.from_tuples([("sell", "object", "car", 9), ("skid", "subject", "car", 9)])
    rows = pd.DataFrame({"modifier": "car", "head": ["zorb", "quix"] * 3, "mine": ["sell", "skid"] * 3})
    y, verbs = ["object", "subject"] * 3, {"zorb": "sell", "quix": "skid"}
    for override, score in [({}, 0.5), ({"verb_column": "mine"}, 1), ({"verbs": verbs}, 1)]:
        classifier = NominalizationClassifier("raw", counts=counts, **override)
        assert cross_val_score(classifier, rows, y, cv=3).mean() == score
    classifier.fit(rows, y).save(tmp_path / "model")
    assert NominalizationClassifier.load(tmp_path / "model").predict(rows).tolist() == y
    assert SmoothedFeatures([], counts=counts, verbs=verbs).fit_transform(rows[:2])[:, 0].tolist() == [9, 0]
    with pytest.raises(InputError, match="verb_column"):
        NominalizationClassifier(verbs=["sell"] * 6).fit(rows, y)


@pytest.mark.parametrize("method", ["learned", "ripper", "raw"])
def test_the_heavier_of_two_contradicting_labels_wins(method):
    X, y = ["tax collection"] * 8, ["object", "subject"] * 4
    classifier = NominalizationClassifier(method, smoothers=[])
    classifier.set_params(counts=Counts.from_tuples([("collect", relation, "tax", 2) for relation in y[:2]]))
    found = [classifier.fit(X, y, weights * 4).predict(X[:1])[0] for weights in ([9, 1], [1, 9])]
    assert found == ["object", "subject"]


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, np.nan]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match="sample_weight"):
        NominalizationClassifier("raw").fit(["car lover", "child behaviour"], ["object", "subject"], weights)


@pytest.mark.parametrize(("method", "name"), [("learned", "classes"), ("learned", "prototypes"), ("ripper", "head")])
def test_a_smoother_with_a_taken_name_is_refused_where_it_would_not_be_called(method, name):
    smoother = Marginal()
    smoother.name = name
    with pytest.raises(InputError, match=f"named '{name}'"):
        NominalizationClassifier(method, smoothers=[smoother]).fit(TWO, TWO.label)
    alone = [NominalizationClassifier(one).fit(TWO, TWO.label).predict_proba(TWO) for one in (smoother, Marginal())]
    assert np.array_equal(*alone)


def test_a_pickle_whose_folder_was_trained_again_says_so(tmp_path):
    NominalizationClassifier("raw", j=0).fit(TWO, TWO.label).save(tmp_path / "model")
    pickled = pickle.dumps(NominalizationClassifier.load(tmp_path / "model"))
    NominalizationClassifier("raw", j=3).fit(TWO, TWO.label).save(tmp_path / "model")
    with pytest.raises(ModelError, match="trained again since this classifier was opened or pickled"):
        pickle.loads(pickled).predict(["car lover"])
