import numpy as np
import pytest

from nomdisamb import InputError
from nomdisamb.features.evidence import Frequencies, RatioEvidence
from nomdisamb.methods.ratio import RatioRule


def evidence(raw, recreated=None, kinds=None, backed_off=(0.6, 0.4)):
    def pairs(rows):
        return Frequencies(*np.array(rows, float).T)

    kinds = np.array(kinds or ["suffixed"] * len(raw))
    return RatioEvidence(pairs(raw), recreated and pairs(recreated), pairs([backed_off] * len(raw)), kinds)


# Lapata (2002): student administration, unit establishment, government promotion.
PAPER = evidence([(0, 0), (22, 1), (3, 10)], [(5.06, 2.59), (99, 14.99), (99, 99)])


def test_the_papers_worked_examples():
    ra = RatioRule(k=2, replace="each").ra(PAPER)
    assert (np.trunc(ra * 100) / 100).tolist() == [0.96, 0.55, -1.73]


def test_replacing_both_keeps_a_seen_pair_raw():
    assert RatioRule(k=2).ra(PAPER)[:2] == pytest.approx(np.log2([5.06 / 2.59, 22]))


def test_object_needs_ra_of_at_least_j():
    found = evidence([(2, 1), (3, 2), (1, 0), (0, 1)])
    assert RatioRule(j=1).is_object(found).tolist() == [True, False, True, False]
    assert (RatioRule(j=1).object_share(found) > 0.5).tolist() == [True, False, True, False]


def test_at_zero_over_zero_a_smoother_backs_off_and_raw_counts_answer_object():
    assert not RatioRule().is_object(evidence([(0, 0)], [(0, 0)], backed_off=(0.2, 0.8)))[0]
    assert RatioRule(j=3).is_object(evidence([(0, 0)], backed_off=(0.2, 0.8)))[0]


def test_the_suffix_rule_does_not_read_the_counts():
    found = evidence([(0, 9), (9, 0)], kinds=["agent", "patient"])
    assert RatioRule().is_object(found).tolist() == [True, False]
    assert RatioRule(suffix_rule=False).is_object(found).tolist() == [False, True]


def test_tuning_finds_j_and_k_and_keeps_those_given():
    found = evidence([(8, 1), (2, 1), (0, 2), (2, 0)], [(1, 1), (2, 1), (8, 1), (1, 8)])
    is_object = np.array([True, False, True, False])
    tuned = RatioRule().tuned(found, is_object, np.ones(len(is_object)))
    assert (tuned.j, tuned.k) == (1.25, 3)
    kept = RatioRule().tuned(found, is_object, np.ones(len(is_object)), j=-2, k=7)
    assert (kept.j, kept.k) == (-2, 7)


@pytest.mark.parametrize("settings", [{"replace": "either"}, {"k": -1}, {"j": float("nan")}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        RatioRule(**settings)
