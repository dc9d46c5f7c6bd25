import pickle
from copy import deepcopy

import numpy as np
import pytest

from nomdisamb import Counts, InputError
from nomdisamb.counts.words import Words
from nomdisamb.smoothing import ConfusionSmoother, JensenShannonSmoother, Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, fit_smoothers

NOUNS = ["cart", "wagon", "dog", "horse", "water", "wine", "king", "queen", "zzyzx", *(f"n{i}" for i in range(200))]
VERBS = [f"v{i}" for i in range(300)]
each = pytest.mark.parametrize("name", SMOOTHERS)


class AddK(Smoother):
    name = "add-k"

    def __init__(self, k=1):
        self.k = k

    def frequencies(self, predicates, relation, arguments):
        return self.counts_.frequencies(predicates, relation, arguments) + self.k


def drawn(words, size, seed):
    chances = 1 / np.arange(1, len(words) + 1)
    return np.random.default_rng(seed).choice(words, size, p=chances / chances.sum()).tolist()


@pytest.fixture(scope="module")
def counts():
    columns = drawn(VERBS, 30_000, 1), drawn(["object", "subject"], 30_000, 2), drawn(NOUNS, 30_000, 3)
    return Counts.from_tuples((*triple, 1) for triple in zip(*columns, strict=True))


@each
def test_a_result_is_the_same_alone_and_in_any_batch(name, counts):
    verbs, nouns = drawn(VERBS, 3000, 4), drawn(NOUNS, 3000, 5)
    smoother = SMOOTHERS[name]().fit(counts)
    alone = [smoother.frequencies([v], "object", [n])[0] for v, n in zip(verbs[:40], nouns, strict=False)]
    smoother = SMOOTHERS[name]().fit(counts + Counts.from_tuples([]))
    together = smoother.frequencies(Words.of(verbs), "object", Words.of(nouns)).tolist()
    assert any(alone)
    assert together[:40] == alone
    assert smoother.frequencies(verbs[::-1], "object", nouns[::-1]).tolist() == together[::-1]
    assert smoother.frequencies([], "object", []).shape == (0,)


@each
def test_several_relations_at_once_are_as_one_at_a_time(name, counts):
    verbs, nouns, relations = drawn(VERBS, 300, 4), drawn(NOUNS, 300, 5), ["object", "subject"]

    class Doubled(SMOOTHERS[name]):
        def frequencies(self, predicates, relation, arguments):
            return 2 * super().frequencies(predicates, relation, arguments)

    smoother = SMOOTHERS[name]().fit(counts)
    expected = np.array([smoother.frequencies(verbs, relation, nouns) for relation in relations])
    assert np.array_equal(smoother.frequencies_in(verbs, relations, nouns), expected)
    assert np.array_equal(Doubled().fit(counts).frequencies_in(verbs, relations, nouns), 2 * expected)


@each
def test_copies_leave_caches_behind(name, counts):
    smoother = SMOOTHERS[name]().fit(counts)
    size = len(pickle.dumps(smoother))
    expected = smoother.frequencies(VERBS, "object", ["cart"] * 300).tolist()
    assert len(pickle.dumps(smoother)) == size
    for copy in (deepcopy(smoother), pickle.loads(pickle.dumps(smoother))):
        assert copy.frequencies(VERBS, "object", ["cart"] * 300).tolist() == expected


@each
def test_fitting_again_forgets_the_old_counts(name, counts):
    smoother, other = SMOOTHERS[name]().fit(counts), counts.without([("v0", "object", "cart")])
    pairs = VERBS, "object", ["cart"] * 300
    before, after = smoother.frequencies(*pairs), smoother.fit(other).frequencies(*pairs)
    assert before.tolist() != after.tolist() == SMOOTHERS[name]().fit(other).frequencies(*pairs).tolist()


@pytest.mark.parametrize("name", list(SMOOTHERS)[1:])
def test_contributions_are_shares_largest_first(name, counts):
    smoother = SMOOTHERS[name]().fit(counts)
    shares = [share for _, share in smoother.contributions("v1", "object", "cart")]
    assert sum(shares) == pytest.approx(1)
    assert shares == sorted(shares, reverse=True)
    assert smoother.contributions("absent", "object", "cart") == smoother.contributions("v1", "object", "qqq") == []


def test_a_sixth_smoother_joins_the_five(counts):
    own = AddK(k=2)
    fitted = fit_smoothers([*SMOOTHERS, own], counts)
    assert [each.name for each in fitted] == ["backoff", "wordnet", "roget", "confusion", "jensen-shannon", "add-k"]
    assert fitted[-1].frequencies(["absent"], "object", ["cart"]).tolist() == [2]
    assert not hasattr(own, "counts_")


@pytest.mark.parametrize(
    ("smoothers", "message"),
    [
        (["wordnett"], "not a smoother: use backoff"),
        ([AddK], "an instance of Smoother"),
        (["confusion", ConfusionSmoother(5)], "two smoothers are named 'confusion'"),
        ([type("Raw", (AddK,), {"name": "raw"})()], "needs a `name` of its own"),
        ([ConfusionSmoother(0)], "neighbours is 0"),
        ([JensenShannonSmoother(beta=float("nan"))], "beta is nan"),
    ],
)
def test_bad_choices_are_named(smoothers, message, counts):
    with pytest.raises(InputError, match=message):
        fit_smoothers(smoothers, counts)


@each
def test_misuse_is_named(name, counts):
    with pytest.raises(InputError, match="fit"):
        SMOOTHERS[name]().frequencies(["v1"], "object", ["cart"])
    with pytest.raises(InputError, match="same length"):
        SMOOTHERS[name]().fit(counts).frequencies(["v1"], "object", ["cart", "dog"])
    with pytest.raises(InputError, match="'objet'"):
        SMOOTHERS[name]().fit(counts).frequencies(["v1"], "objet", ["cart"])
