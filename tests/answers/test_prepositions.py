import pytest

from nomdisamb import Counts, label
from nomdisamb.answers.prepositions import Prepositions
from nomdisamb.answers.wording import prepositions_of
from nomdisamb.lexicon import Lexicon
from nomdisamb.model.model import Model
from nomdisamb.nominals.typed import as_nominals

SETTLED = {
    ("dispose", "waste", "object", "compound", ""): "of",
    ("comply", "rule", "object", "preposition", "with"): "with",
    ("invest", "money", "object", "compound", ""): "",
    ("invest", "infrastructure", "object", "compound", ""): "in",
    ("prepare", "zorblat", "object", "of", "of"): "",
    ("resorb", "bone", "object", "compound", ""): "",
    ("love", "car", "object", "compound", ""): "",
    ("demand", "oil", "object", "preposition", "for"): "",
    ("attack", "city", "object", "preposition", "on"): "",
    ("increase", "price", "subject", "preposition", "in"): "",
    ("invest", "brazil", "other", "preposition", "in"): "in",
    ("fly", "night", "other", "compound", ""): "at",
    ("elect", "1998", "other", "compound", ""): "in",
    ("announce", "yesterday", "other", "possessive", ""): "",
    ("grow", "%", "other", "of", "of"): "by",
    ("result", "war", "other", "of", "of"): "from",
    ("treat", "steroid", "other", "compound", ""): None,
}
GUESSED = {"ibuprofen treatment": "with", "Zorblat resident": "in", "tram travel": "by", "pension dispute": "over"}


def guessed(model, compounds):
    return prepositions_of(model.evidence(as_nominals(compounds)), ["other"] * len(compounds))


@pytest.mark.parametrize("row", SETTLED, ids=" ".join)
def test_the_words_or_the_construction_settle_most(row):
    assert Prepositions(Lexicon.shipped(), Counts.load()).settled(*row) == SETTLED[row]


def test_the_rest_are_guessed_alike_in_any_batch():
    model = Model.load()
    assert guessed(model, [*GUESSED, "night flight"]) == [*GUESSED.values(), "at"]
    assert [guessed(model, [compound])[0] for compound in GUESSED] == [*GUESSED.values()]
    assert guessed(model, []) == []


def test_an_unsure_guess_is_not_given():
    answer = label("balloon payment", other=True)
    assert (answer.preposition, answer.paraphrase) == ("", "someone pays in connection with balloons")


def test_an_adjective_that_tells_how_gets_its_adverb():
    answer = label("surgical removal", other=True)
    assert (answer.preposition, answer.paraphrase) == ("", "someone removes something surgically")


def test_a_guess_reads_ones_own_counts():
    def with_count(preposition):
        return Model.load().replace(counts=Counts.from_tuples([("fish", f"verb-{preposition}", "zorblat", 300)]))

    assert [guessed(with_count(word), ["zorblat fishing"]) for word in ("for", "with")] == [["for"], ["with"]]
