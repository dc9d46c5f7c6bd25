from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomdisamb.model.slots import decide

SUBJECT, OBJECT, OTHER, UNRELATED = range(4)
SHARES = st.lists(st.floats(0.01, 1), min_size=4, max_size=4).map(lambda row: np.array(row) / sum(row))


def decided(rows, groups=None, owners=None):
    arguments = [SimpleNamespace(site=SimpleNamespace(group=group)) for group in groups or range(len(rows))]
    return decide(SimpleNamespace(owners=np.array(owners or [0] * len(rows)), arguments=arguments), np.array(rows))


@given(st.lists(SHARES, min_size=1, max_size=4))
def test_a_slot_is_given_once_with_its_exact_probability(rows):
    choices, confidences = decided(rows)
    assert max(choices.tolist().count(slot) for slot in (SUBJECT, OBJECT)) <= 1
    ways = [way for way in product(range(4), repeat=len(rows)) if way.count(SUBJECT) < 2 and way.count(OBJECT) < 2]
    weights = {way: np.prod([row[outcome] for row, outcome in zip(rows, way, strict=True)]) for way in ways}
    for place, choice in enumerate(choices):
        share = sum(weight for way, weight in weights.items() if way[place] == choice) / sum(weights.values())
        assert confidences[place] == pytest.approx(share, abs=1e-5)


def test_a_sure_argument_moves_its_neighbour_but_not_another_heads():
    rows = [[0.6, 0.35, 0.04, 0.01], [0.97, 0.01, 0.01, 0.01]]
    assert decided(rows)[0].tolist() == [OBJECT, SUBJECT]
    assert decided(rows, owners=[0, 1])[0].tolist() == [SUBJECT, SUBJECT]


def test_coordinated_words_share_a_slot_unless_one_is_unrelated():
    rows = [[0.05, 0.9, 0.04, 0.01], [0.5, 0.45, 0.04, 0.01], [0.05, 0.1, 0.05, 0.8]]
    assert decided(rows, groups=[7, 7, 7])[0].tolist() == [OBJECT, OBJECT, UNRELATED]
