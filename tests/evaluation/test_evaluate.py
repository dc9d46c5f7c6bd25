import random
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from nomdisamb import Counts, InputError, NomdisambWarning, NominalizationClassifier, evaluate, label_all, plausibility
from nomdisamb.methods import registry
from nomdisamb.methods.base import Method, subject_or_object
from nomdisamb.smoothing import ConfusionSmoother, Smoother

pytestmark = pytest.mark.filterwarnings("ignore:.*overlaps the model")

SMOOTHERS = ["backoff", "wordnet", "roget", "confusion", "jensen-shannon"]


def table(found, name):
    return found[found.table == name].set_index("method")


def read(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False)


@pytest.fixture(scope="module")
def stored(labelled, tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "answers.tsv"
    return evaluate(labelled, combinations=True, folds=2, predictions=path), read(path)


def test_there_is_a_row_for_each_method(stored):
    methods = table(stored[0], "methods")
    ratios = [name + ending for name in ["raw", *SMOOTHERS] for ending in ("-no-suffix", "")]
    assert list(methods.index) == ["majority", "head-majority", "suffix-rule", *ratios, "ripper", "learned"]
    assert set(methods.index[methods.fitted == "stored"]) == {"raw", *SMOOTHERS, "ripper", "learned"}
    assert (methods.rows == 22).all()
    assert methods.loc["majority", ["accuracy", "balanced_accuracy"]].tolist() == pytest.approx([12 / 22, 0.5], 1e-5)
    assert methods.loc["suffix-rule", ["accuracy", "coverage"]].tolist() == pytest.approx([13 / 22, 4 / 22], 1e-5)
    assert ((methods.accuracy_low <= methods.accuracy) & (methods.accuracy <= methods.accuracy_high)).all()
    [best] = methods.index[methods.p_value.isna()]
    assert methods.accuracy[best] == methods.accuracy.max()
    assert set(methods.against) == {best, ""}


@pytest.mark.parametrize("method", ["learned", "ripper", "raw", *SMOOTHERS])
def test_stored_methods_answer_as_label_does_and_a_refusal_is_wrong(labelled, stored, method):
    found, answers = stored
    assert answers[method].tolist() == [answer.relation or "" for answer in label_all(labelled, method=method)]
    two_way, row = answers[answers.label != "other"], table(found, "methods").loc[method]
    assert row.accuracy == pytest.approx((two_way[method] == two_way.label).mean(), abs=1e-6)
    assert row.refused == (two_way[method] == "").sum() >= 1


def test_three_way_figures_count_a_refusal_as_other(labelled, stored):
    found, answers = stored
    expected = [answer.relation or "other" for answer in label_all(labelled, other=True)]
    assert answers["learned-three-way"].tolist() == expected
    row = table(found, "three-way").loc["learned"]
    assert (row.rows, row.accuracy) == pytest.approx((26, (labelled.label == expected).mean()), abs=1e-6)
    assert 0 < row.calibration_error < 1


def test_parts_of_the_file_are_scored_apart(stored):
    found, answers = stored
    seen = answers.seen[answers.label != "other"].sum()
    assert not answers.seen[answers.modifier == "zorblat"].any()
    rows = [table(found, name).rows["learned"] for name in ("seen", "unseen", "sentence", "masked")]
    assert rows == [seen, 22 - seen, 2, 22]
    assert table(found, "unseen").coverage["raw-no-suffix"] == 0
    by_head = answers[answers.modifier.isin(["tax", "data"])]
    assert by_head["learned-masked-confidence"].nunique() == 1
    assert (answers["learned-masked-confidence"] != answers["learned-confidence"]).any()


def test_combinations_add_the_papers_other_tables(stored):
    found = stored[0]
    subsets = found[found.table == "combinations"]
    assert len(subsets) == len(set(zip(subsets.smoothers, subsets.context, strict=True))) == 62
    assert subsets.smoothers.nunique() == 31
    sizes = found.table.value_counts()[["windows", "kappa", "sweep-j", "sweep-k", "sweep-beta", "sweep-neighbours"]]
    assert sizes.tolist() == [31, 10, 45, 35, 7, 10]
    by_j = table(found, "sweep-j").loc["wordnet"]
    assert by_j.subject_recall.is_monotonic_increasing
    assert by_j.subject_recall.nunique() > 1


def test_row_order_makes_no_difference(labelled, stored, tmp_path):
    found = evaluate(labelled[::-1], folds=2, predictions=tmp_path / "answers.tsv")
    pd.testing.assert_frame_equal(found, stored[0][: len(found)])
    pd.testing.assert_frame_equal(read(tmp_path / "answers.tsv")[::-1].reset_index(drop=True), stored[1])


def test_folds_hold_out_whole_pairs_or_verbs(labelled, tmp_path):
    twice, path = pd.concat([labelled, labelled.assign(modifier=labelled.modifier.str.upper())]), tmp_path / "a.tsv"
    by_pair = evaluate(twice, smoothers=[], predictions=path)
    assert (read(path).fold[:26].to_numpy() == read(path).fold[26:].to_numpy()).all()
    assert table(by_pair, "methods").coverage["head-majority"] > 0
    by_verb = evaluate(twice, smoothers=[], group_by="verb", predictions=path)
    assert (read(path).groupby("head").fold.nunique() == 1).all()
    assert table(by_verb, "methods").coverage["head-majority"] == 0


def test_with_train_everything_is_learned_from_that_file_alone(labelled):
    flipped = labelled.replace({"label": {"subject": "object", "object": "subject"}})
    with pytest.warns(NomdisambWarning, match="overlaps the training pairs of .* in 26 of 26 rows"):
        methods = table(evaluate(flipped, train=flipped, smoothers=["wordnet"], baseline="majority"), "methods")
    assert set(methods.fitted) == {"train"}
    assert methods.accuracy["learned"] == pytest.approx(21 / 22, abs=1e-6)
    assert methods.accuracy["head-majority"] == 1
    assert methods.loc["head-majority", ["against", "p_value"]].tolist() == ["majority", pytest.approx(2 / 1024, 1e-3)]


def test_afresh_never_scores_a_row_that_it_learned_from():
    words = [
        first + second for first in ("zor", "qua", "vex", "ulm", "yip") for second in ("blat", "nik", "fum", "dax")
    ]
    rows = pd.DataFrame({"modifier": "zorblat", "head": [f"{word}ification" for word in words]})
    rows = rows.assign(label=["subject", "object"] * 10, given=words)
    methods = table(evaluate(rows, afresh=True, folds=2, smoothers=[], columns={"verb": "given"}), "methods")
    assert set(methods.fitted) == {"folds"}
    assert methods.refused["learned"] == 0
    assert (methods.accuracy == 0.5).all()


class Oracle(Smoother):
    name = "oracle"

    def __init__(self, objects):
        self.objects = objects

    def frequencies(self, predicates, relation, arguments):
        return np.array([1.0 + 99 * ((noun in self.objects) == (relation == "object")) for noun in arguments])


def test_a_users_smoother_and_counts_join_the_comparison():
    nouns = ["car", "tax", "oil", "tea", "dog", "cat", "boy", "king"]
    rows = pd.DataFrame({"modifier": nouns, "head": "collection", "label": ["OBJ"] * 4 + ["nsubj"] * 4})
    smoothers, counts = ["wordnet", Oracle(nouns[:4])], Counts.from_tuples([("collect", "object", "car", 3)])
    found = evaluate(rows[::2], train=rows[1::2], smoothers=smoothers, counts=counts, combinations=True)
    assert table(found, "methods").accuracy["oracle"] == 1
    assert table(found, "seen").rows["raw"] == 1
    subsets = found[(found.table == "combinations") & ~found.context].set_index("smoothers")
    assert list(subsets.index) == ["wordnet", "oracle", "wordnet+oracle"]
    assert subsets.accuracy["oracle"] == 1


def test_changed_settings_are_cross_validated_and_leave_the_stored_model_alone(labelled, stored):
    methods = table(evaluate(labelled, smoothers=[ConfusionSmoother(neighbours=3)], folds=2), "methods")
    assert methods.fitted["confusion"] == "folds"
    assert methods.calibration_error["learned"] == table(stored[0], "methods").calibration_error["learned"]


def test_overlap_with_the_models_training_pairs_is_reported(labelled):
    with pytest.warns(NomdisambWarning, match=r"overlaps the model's training pairs in \d+ of 26 rows"):
        evaluate(labelled, smoothers=[])


@pytest.mark.parametrize("name", ["majority", "classes"])
def test_a_smoother_cannot_take_a_name_that_is_in_use(labelled, name):
    smoother = Oracle([])
    smoother.name = name
    with pytest.raises(InputError, match=f"named '{name}'"):
        evaluate(labelled, smoothers=[smoother])


def test_an_unknown_role_is_refused(labelled):
    with pytest.raises(InputError, match="the key 'gold': use modifier"):
        evaluate(labelled, columns={"gold": "label"})


def test_rows_labelled_none_teach_refusals_and_count_as_other(labelled):
    plain = pd.DataFrame({"modifier": ["music", "tool", "shoe"], "head": "box", "label": "none"})
    scored = pd.concat([labelled, plain[:1], plain[1:2].assign(label="object")])
    with pytest.warns(NomdisambWarning, match="overlaps"):
        found = evaluate(scored, train=[labelled, plain], smoothers=[])
    assert table(found, "methods").refused["learned"] == 2
    assert table(found, "three-way").loc["learned", ["rows", "other_recall"]].tolist() == [28, 1]


def test_without_sentences_nothing_is_tried_with_context(labelled):
    found = evaluate(labelled.drop(columns="sentence"), smoothers=["backoff", "roget"], combinations=True, folds=2)
    assert table(found, "combinations").smoothers.tolist() == ["backoff", "roget", "backoff+roget"]
    assert not {"windows", "sentence"} & set(found.table)


def test_scores_are_broken_down_by_a_column_and_by_kind_of_head(labelled, tmp_path):
    rows = labelled.assign(Genre=["law", "news"] * 13)
    found = evaluate(rows, smoothers=[], by="genre", predictions=tmp_path / "a.tsv")
    for genre, part in read(tmp_path / "a.tsv").query("label != 'other'").groupby("Genre"):
        row = table(found, f"Genre={genre}").loc["raw"]
        assert (row.rows, row.accuracy) == pytest.approx((11, (part.raw == part.label).mean()), abs=1e-6)
    assert table(found, "head-kind=agent").loc["suffix-rule", ["rows", "accuracy"]].tolist() == [3, 1]
    assert found[found.table.str.startswith("head-kind=") & (found.method == "raw")].rows.sum() == 22


def test_a_saved_estimators_pairs_are_left_out_of_the_second_score(tmp_path):
    heads = ["collection", "disposal", "protest", "arrival"] * 2
    rows = pd.DataFrame({"modifier": ["zorblat"] * 4 + ["quixfum"] * 4, "head": heads})
    rows["label"] = ["object", "object", "subject", "subject"] * 2
    NominalizationClassifier("wordnet").fit(rows[:3], rows.label[:3]).save(tmp_path / "model")
    with pytest.warns(NomdisambWarning, match="training pairs in 3 of 8 rows"):
        found = evaluate(rows, model=tmp_path / "model", smoothers=["wordnet"], folds=2)
    assert set(table(found, "not-trained-on").rows) == {5}
    assert found.attrs["conclusions"][0].startswith("On the 5 subject and object rows whose pair was not trained on")


@dataclass
class AlwaysSubject(Method):
    name, FILE = "always-subject", "always.json"

    @classmethod
    def fit(cls, name, lesson, settings):
        return cls()

    def probabilities(self, evidence):
        return subject_or_object(np.zeros(len(evidence)))


def test_a_new_kind_of_method_shows_up_by_itself(labelled, monkeypatch):
    monkeypatch.setattr(registry, "METHOD_KINDS", (*registry.METHOD_KINDS, AlwaysSubject))
    row = table(evaluate(labelled, smoothers=[]), "methods").loc["always-subject"]
    assert (row.fitted, row.object_recall, row.subject_recall) == ("folds", 0, 0.9)


def test_the_conclusion_tells_clear_losers_from_close_ones():
    nouns = [first + second for first in "bcdfg" for second in ("ab", "eb", "ib", "ob", "ub", "ax", "ex", "ix")]
    rows = pd.DataFrame({"modifier": nouns, "head": "collection", "label": ["object", "subject"] * 20})
    oracle, nearly, blind = Oracle(nouns[::2]), Oracle(nouns[2::2]), Oracle([])
    nearly.name, blind.name = "nearly", "blind"
    found = evaluate(rows, smoothers=[oracle, nearly, blind], paper=True, folds=2, counts=Counts.from_tuples([]))
    of_methods = found.attrs["conclusions"][1]
    assert "(100.0%); 4 cannot be told from it (at the 5% level, corrected for 11 comparisons)" in of_methods
    assert ("nearly" in of_methods, "blind" in of_methods) == (True, False)


def test_the_papers_protocol_has_its_figures_beside_ours(labelled):
    steps = []
    found = evaluate(labelled, paper=True, folds=2, progress=lambda *step: steps.append(step))
    tables = ["methods", "combinations", "left-out", "windows", "windows-alone", "kappa"]
    assert found.table.value_counts(sort=False).to_dict() == dict(zip(tables, [16, 62, 6, 31, 31, 10], strict=True))
    assert (set(found.fitted), found.columns[-1], steps[-1][0]) == ({"folds"}, "published", steps[-1][1])
    published = table(found, "methods").published
    assert published[["majority", "wordnet-no-suffix", "wordnet", "ripper"]].tolist() == [0.615, 0.727, 0.742, 0.851]
    subsets = table(found, "combinations").loc["ripper"].set_index(["smoothers", "context"]).published.dropna()
    assert (len(subsets), subsets["wordnet", True], subsets["+".join(SMOOTHERS), False]) == (7, 0.861, 0.804)
    assert table(found, "windows").published.dropna().tolist() == [0.804, 0.851]
    assert table(found, "left-out").set_index("setting").smoothers["without backoff"] == "+".join(SMOOTHERS[1:])


def test_workers_give_the_serial_results_with_a_class_from_the_users_script(labelled):
    class ByLength(Smoother):
        name = "by-length"

        def frequencies(self, predicates, relation, arguments):
            return [len(noun) if relation == "subject" else 5 for noun in arguments]

    few = {"smoothers": ["backoff", ByLength()], "paper": True, "folds": 2}
    serial, parallel = (evaluate(labelled.drop(columns="sentence"), jobs=jobs, **few) for jobs in (1, 2))
    pd.testing.assert_frame_equal(serial, parallel)


def test_the_paper_replaces_each_count_by_itself():
    """Only a recreated count in place of the lone zero can outweigh the other relation's raw count."""
    nouns = ["car", "tax", "oil", "tea", "dog", "cat", "boy", "king"]
    rows = pd.DataFrame({"modifier": nouns, "head": "collection", "label": ["object"] * 4 + ["subject"] * 4})
    counts = Counts.from_tuples([("collect", "subject", noun, 60) for noun in nouns])
    found = evaluate(rows, smoothers=[Oracle(nouns[:4])], counts=counts, paper=True, combinations=True, folds=2)
    assert table(found, "methods").accuracy["oracle"] == 1
    assert table(found, "sweep-replace").set_index("setting").accuracy["replace=both"] == 0.5


def test_threads_get_the_serial_answers_and_leave_no_trace(labelled):
    two_way, counts = labelled[labelled.label != "other"], Counts.from_tuples([("eat", "object", "pizza", 3)])
    tasks = [
        lambda: evaluate(labelled, smoothers=["backoff"], folds=2).to_csv(),
        lambda: NominalizationClassifier("ripper").fit(two_way, two_way.label).predict_proba(labelled).tolist(),
        lambda: plausibility([("eat", "object", "pizza")], counts=counts).to_csv(),
    ]
    serial = [task() for task in tasks]
    state = random.getstate(), np.random.get_state()[1].tolist(), warnings.filters[:]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda task: task(), tasks * 3)) == serial * 3
    assert (random.getstate(), np.random.get_state()[1].tolist(), warnings.filters) == state
