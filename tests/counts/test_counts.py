import json
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomdisamb import Counts, InputError, ModelError
from nomdisamb.counts.table import pair_keys

WORDS = st.sampled_from(["love", "car", "take over", "é", "null"])
ROWS = st.lists(st.tuples(WORDS, st.sampled_from(["object", "subject", "verb-to"]), WORDS, st.integers(0, 10**12)))
SAMPLE = [("love", "object", "car", 3), ("love", "object", "child", 70_000), ("red", "adjective", "car", 1)]


@given(ROWS, ROWS)
def test_a_sum_is_that_of_the_rows_in_any_order(first, second):
    expected = Counter()
    for *triple, count in first + second:
        expected[tuple(triple)] += count
    a, b = Counts.from_tuples(first), Counts.from_tuples(second)
    assert {row[:3]: row[3] for row in (a + b).tuples()} == +expected
    assert list((a + b).tuples()) == list((b + a).tuples())


@pytest.fixture
def folder(tmp_path):
    Counts.from_tuples(SAMPLE).save(tmp_path / "counts")
    return tmp_path / "counts"


def test_saved_and_pickled_counts_are_the_same(folder):
    counts = pickle.loads(pickle.dumps(Counts.load(folder)))
    assert sorted(counts.tuples()) == SAMPLE
    assert counts.frequencies(["love", "zebra", "love"], "object", ["child", "car", "yak"]).tolist() == [70_000, 0, 0]
    assert counts.matrix("object")[tuple(counts.ids(["love", "car"]))] == 3
    assert sorted(counts.without([("love", "object", "car")]).tuples()) == SAMPLE[1:]


@pytest.mark.parametrize("name", ["counts.json", "words.npz", "object.npz"])
@pytest.mark.parametrize("damage", ["missing", "cut", "swapped"])
def test_a_damaged_file_is_named(folder, name, damage):
    contents = {"cut": (folder / name).read_bytes()[:-30], "swapped": (folder / "adjective.npz").read_bytes()}
    (folder / name).unlink()
    if damage in contents:
        (folder / name).write_bytes(contents[damage])
    with pytest.raises(ModelError, match=name):
        list(Counts.load(folder).tuples())


def test_a_word_outside_the_vocabulary_is_refused(folder):
    np.savez(folder / "adjective.npz", gaps=np.array([[200]], np.uint8), counts=np.array([[1]], np.uint8))
    with pytest.raises(ModelError, match="not in the vocabulary"):
        Counts.load(folder).matrix("adjective")


@pytest.mark.parametrize(("change", "message"), [({"format_version": 99}, "upgrade"), ({"words": 1}, "does not match")])
def test_a_header_that_does_not_fit_is_refused(folder, change, message):
    header = folder / "counts.json"
    header.write_text(json.dumps(json.loads(header.read_text()) | change))
    with pytest.raises(ModelError, match=message):
        Counts.load(folder)


@given(ROWS)
def test_totals_and_look_ups_agree_with_the_matrices(rows):
    counts, relations = Counts.from_tuples(rows), ("object", "subject", "verb-to")
    ids, totals = np.arange(-1, len(counts.words)), counts.totals(*relations)
    keys = pair_keys(np.tile(ids, len(ids)), np.repeat(ids, len(ids)))
    for column, relation in enumerate(relations):
        matrix = np.pad(counts.matrix(relation).toarray(), (1, 0))
        assert totals.as_predicate(ids)[:, column].tolist() == matrix.sum(axis=1).tolist()
        assert totals.as_argument(ids)[:, column].tolist() == matrix.sum(axis=0).tolist()
        assert totals.overall[column] == matrix.sum()
        assert counts.look_up_each(relations, keys)[:, column].tolist() == matrix.T.ravel().tolist()


def test_a_word_has_one_id_however_many_were_asked_for():
    counts = Counts.from_tuples(SAMPLE)
    expected = [counts.words.index("car"), -1]
    assert [counts.ids(["car", "boat"]).tolist() for _ in range(50)] == [expected] * 50
    assert counts.ids(["car", "boat"] * 50).tolist() == expected * 50


def test_an_unknown_kind_of_use_is_named():
    with pytest.raises(InputError, match="'nouns' is not a kind of use"):
        Counts.from_tuples(SAMPLE).usage("nouns")
