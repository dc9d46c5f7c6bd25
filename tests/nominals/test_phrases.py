import pytest

from nomdisamb import InputError, label, label_all
from nomdisamb.nominals.phrases import split_phrase


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the destruction of the city of Carthage", ("destruction", "city of Carthage", "of", "of", "the", "city")),
        ("Acquisition BY its rival", ("Acquisition", "rival", "by", "by", "its", "")),
        ("a take over of firms", ("take over", "firms", "of", "of", "", "")),
        ("the workers’ demands", ("demands", "workers", "possessive", "", "the", "")),
        ("their refusal", ("refusal", "their", "possessive", "", "", "")),
        ("the waste disposal", ("disposal", "waste", "compound", "", "", "")),
        ("Bank of America acquisition", ("acquisition", "Bank of America", "compound", "", "", "")),
        ("cost-of-living increase", ("increase", "cost-of-living", "compound", "", "", "")),
        ("bank buy in", ("buy in", "bank", "compound", "", "", "")),
    ],
)
def test_the_head_and_its_argument(text, expected):
    head, argument = split_phrase(text)
    assert (head, *argument[:5]) == expected


def test_a_sentence_is_never_taken_for_a_head():
    sentence = "Two company inquiries led to a review"
    assert label_all([("company inquiry", sentence)]) == [label("company inquiry", sentence)]
    with pytest.raises(InputError, match=r"\(modifier, head, sentence\)"):
        label_all([("company inquiry", "Nothing came of the review")])


def test_verbs_can_be_given_for_a_list():
    compounds = ["bread butter", "car lover"]
    for given in ({"verbs": {"butter": "spread"}}, {"verbs": ["spread", None]}):
        assert [answer.verb for answer in label_all(compounds, **given)] == ["spread", "love"]
    assert label_all([{"compound": "bread butter", "v": "spread"}], verb_column="v")[0].verb == "spread"
    with pytest.raises(InputError, match="each compound"):
        label_all(compounds, verbs=["spread"])
