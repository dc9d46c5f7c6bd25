import numpy as np
import pytest
from scipy.stats import binomtest

from nomdisamb import InputError
from nomdisamb.evaluation import scores
from nomdisamb.evaluation.folds import fold_numbers


def test_a_refusal_is_wrong_and_no_class_of_its_own():
    found = scores.class_figures(np.array([0, 0, 1, 1, 1, 1]), np.array([0, 3, 1, 1, 1, 0]))
    assert (found["accuracy"], found["balanced_accuracy"]) == pytest.approx((4 / 6, (1 / 2 + 3 / 4) / 2))
    assert (found["subject_precision"], found["object_precision"]) == (0.5, 1)
    assert found["macro_f1"] == pytest.approx((1 / 2 + 6 / 7) / 2)


def test_kappa_is_undefined_without_variety():
    assert np.isnan(scores.kappa(np.ones(4, int), np.ones(4, int)))


@pytest.mark.parametrize(("right", "rows"), [(320, 400), (10, 10), (1000, 1000), (0, 5)])
def test_the_interval_is_wilsons_and_repeated_rows_do_not_narrow_it(right, rows):
    is_right, pairs = np.arange(rows) < right, np.arange(rows)
    expected = pytest.approx(tuple(binomtest(right, rows).proportion_ci(method="wilson")), abs=1e-6)
    assert scores.accuracy_interval(is_right, pairs) == expected
    assert scores.accuracy_interval(is_right.repeat(5), pairs.repeat(5)) == expected


def test_holms_correction_stops_at_the_first_test_that_fails():
    assert scores.significant([0.04, 0.01, 0.03, 0.015]).tolist() == [False, True, False, True]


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
    folds = fold_numbers(groups, labels, 5, 0, "x.tsv", "pair")
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds[:20]).tolist() == [4] * 5
    assert np.bincount(folds[20:]).tolist() == [16] * 5
    assert (folds != fold_numbers(groups, labels, 5, 1, "x.tsv", "pair")).any()


def test_a_label_in_one_group_cannot_be_cross_validated():
    groups, labels = np.array([0, 0, 1, 2, 3]), np.array(["subject"] * 2 + ["object"] * 3)
    with pytest.raises(InputError, match=r"too few rows for 2 folds \(subject: 1 verb"):
        fold_numbers(groups, labels, 2, 0, "x.tsv", "verb")


@pytest.mark.filterwarnings("error")
def test_a_label_with_fewer_rows_than_folds_is_spread_out():
    folds = fold_numbers(np.arange(13), np.array(["subject"] * 3 + ["object"] * 10), 5, 0, "x.tsv", "pair")
    assert len(set(folds[:3])) == 3
