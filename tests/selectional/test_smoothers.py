import pytest

from nomdisamb import Counts, InputError, Smoother, plausibility

COUNTS = Counts.from_tuples(
    [("eat", "object", noun, count) for noun, count in [("pizza", 9), ("bread", 4), ("tea", 1)]]
)
PAIRS = [("eat", "object", "pizza"), ("eat", "object", "bread")]


class AddOne(Smoother):
    def __init__(self, name="add-one"):
        self.name = name

    def frequencies(self, predicates, relation, arguments):
        return self.counts_.frequencies(predicates, relation, arguments) + 1.0


@pytest.mark.filterwarnings("ignore:.*their plausibility is a guess")
@pytest.mark.parametrize(("unseen", "expected"), [(False, [10, 5]), (True, [1, 1])])
def test_a_users_smoother_reads_the_counts_in_use_and_leaves_the_score_alone(unseen, expected):
    plain = plausibility(PAIRS, counts=COUNTS, unseen=unseen)
    found = plausibility(PAIRS, counts=COUNTS, unseen=unseen, smoothers=[AddOne(), AddOne("wordnet")])
    assert list(found) == [*plain, "add_one"]
    assert found.add_one.tolist() == found.wordnet.tolist() == expected
    assert found.plausibility.equals(plain.plausibility)


def test_a_smoother_cannot_take_another_columns_name():
    with pytest.raises(InputError, match="named 'count'"):
        plausibility(PAIRS, counts=COUNTS, smoothers=[AddOne("count")])
