import pytest

from nomdisamb import Counts
from nomdisamb.answers.prepositions import Prepositions
from nomdisamb.lexicon import Lexicon

CASES = {
    ("dispose", "disposal", "waste", "object", "compound", ""): "of",
    ("comply", "compliance", "rule", "object", "preposition", "with"): "with",
    ("invest", "investment", "money", "object", "compound", ""): "",
    ("invest", "investment", "infrastructure", "object", "compound", ""): "in",
    ("prepare", "preparation", "zorblat", "object", "of", "of"): "",
    ("resorb", "resorption", "bone", "object", "compound", ""): "",
    ("love", "lover", "car", "object", "compound", ""): "",
    ("demand", "demand", "oil", "object", "preposition", "for"): "",
    ("attack", "attack", "city", "object", "preposition", "on"): "",
    ("increase", "increase", "price", "subject", "preposition", "in"): "",
    ("invest", "investment", "brazil", "other", "preposition", "in"): "in",
    ("fly", "flight", "night", "other", "compound", ""): "at",
    ("elect", "election", "1998", "other", "compound", ""): "in",
    ("announce", "announcement", "yesterday", "other", "possessive", ""): "",
    ("grow", "growth", "%", "other", "of", "of"): "by",
    ("result", "result", "war", "other", "of", "of"): "from",
    ("treat", "treatment", "steroid", "other", "compound", ""): "with",
    ("reside", "resident", "zorblat", "other", "compound", ""): "in",
}


@pytest.fixture(scope="module")
def prepositions():
    return Prepositions(Lexicon.shipped(), Counts.load())


@pytest.mark.parametrize("row", CASES, ids=" ".join)
def test_one_argument(prepositions, row):
    assert prepositions.choose(*zip(row)) == [CASES[row]]


def test_a_batch_gives_each_row_its_own_answer(prepositions):
    assert prepositions.choose(*zip(*CASES, strict=True)) == [*CASES.values()]
    assert prepositions.choose(*[[]] * 6) == []


def test_the_argument_chooses_from_ones_own_counts():
    counts = Counts.from_tuples([("fish", "verb-on", "ice", 30), ("fish", "verb-for", "trout", 30)])
    rows = [("fish", "fishing", noun, "other", "compound", "") for noun in ("ice", "trout")]
    assert Prepositions(Lexicon.shipped(), counts).choose(*zip(*rows, strict=True)) == ["on", "for"]
