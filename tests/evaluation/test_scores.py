import numpy as np
import pytest
from scipy.stats import binom
from sklearn import metrics

from nomdisamb import InputError
from nomdisamb.evaluation import scores
from nomdisamb.evaluation.folds import deal


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.filterwarnings("ignore:y_pred contains")
def test_figures_are_scikit_learns_with_refusals_as_wrong(classes):
    random = np.random.default_rng(0)
    gold = random.integers(classes, size=200)
    answers = np.where(random.random(200) < 0.6, gold, random.choice([*range(classes), 3], 200))
    found = scores.class_figures(gold, answers)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(gold, answers, labels=range(classes))
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(gold, answers))
    assert found["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(gold, answers))
    assert found["macro_f1"] == pytest.approx(f1.mean())
    assert (found["subject_precision"], found["object_recall"]) == pytest.approx((precision[0], recall[1]))
    assert scores.kappa(gold, answers) == pytest.approx(metrics.cohen_kappa_score(gold, answers))


def test_kappa_is_undefined_without_variety():
    assert np.isnan(scores.kappa(np.ones(4, int), np.ones(4, int)))


def test_the_interval_is_binomial_and_repeated_rows_do_not_narrow_it():
    is_right, pairs = np.arange(400) < 320, np.arange(400)
    interval = scores.accuracy_interval(is_right, pairs, 0)
    assert interval == pytest.approx(binom.ppf([0.025, 0.975], 400, 0.8) / 400, abs=0.006)
    assert scores.accuracy_interval(is_right.repeat(5), pairs.repeat(5), 0) == pytest.approx(interval)


def test_the_paired_test_is_mcnemars_and_counts_a_pair_once():
    first, second = np.array([1] * 9 + [0] + [1] * 5, bool), np.array([0] * 9 + [1] + [1] * 5, bool)
    pairs = np.arange(15)
    assert scores.paired_test(first, second, pairs) == pytest.approx(2 * 11 / 1024)
    assert scores.paired_test(first.repeat(3), second.repeat(3), pairs.repeat(3)) == pytest.approx(2 * 11 / 1024)
    assert scores.paired_test(first, first, pairs) == 1


def test_calibration_error_weighs_each_tenth_by_its_rows():
    confidence, is_right = np.array([1.0, 0.9, 0.95, 0.55]), np.array([True, True, False, True])
    assert scores.calibration_error(confidence, is_right) == pytest.approx(0.75 * (0.95 - 2 / 3) + 0.25 * 0.45)


def test_folds_keep_groups_together_and_share_out_each_label():
    groups, labels = np.arange(50).repeat(2), np.array(["subject"] * 20 + ["object"] * 80)
    folds = deal(groups, labels, 5, 0, "x.tsv", "pair")
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds[:20]).tolist() == [4] * 5
    assert np.bincount(folds[20:]).tolist() == [16] * 5
    assert (folds != deal(groups, labels, 5, 1, "x.tsv", "pair")).any()


def test_a_label_in_one_group_cannot_be_cross_validated():
    groups, labels = np.array([0, 0, 1, 2, 3]), np.array(["subject"] * 2 + ["object"] * 3)
    with pytest.raises(InputError, match=r"too few rows for 2 folds \(subject: 1 verb"):
        deal(groups, labels, 2, 0, "x.tsv", "verb")
