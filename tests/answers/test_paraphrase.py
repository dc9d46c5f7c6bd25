import pytest

from nomdisamb import Counts
from nomdisamb.answers.paraphrase import Paraphraser
from nomdisamb.lexicon import Lexicon


@pytest.fixture(scope="module")
def paraphrase():
    return Paraphraser(Lexicon.shipped(), Counts.load()).paraphrase


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("police", "investigate", "subject"), "the police investigate"),
        (("waste", "collect", "object"), "someone collects waste"),
        (("bank", "take over", "object"), "someone takes over banks"),
        (("car", "love", "object"), "someone loves cars"),
        (("child", "behave", "subject"), "children behave"),
        (("woman", "vote", "subject"), "women vote"),
        (("government", "deny", "subject"), "the government denies"),
        (("physics", "teach", "object"), "someone teaches physics"),
        (("IBM", "announce", "subject"), "IBM announces"),
        (("Apple", "purchase", "subject"), "Apple purchases"),
        (("apple", "purchase", "object"), "someone purchases apples"),
        (("WHO", "approve", "subject"), "the WHO approves"),
        (("STAT3", "activate", "object"), "something activates STAT3"),
        (("T cell", "activate", "object"), "something activates T cells"),
        (("Supreme Court", "decide", "subject"), "the Supreme Court decides"),
        (("New York", "vote", "subject"), "New York votes"),
        (("weekend", "shop", "other", "in"), "someone shops at the weekend"),
        (("parental", "refuse", "subject"), "parents refuse"),
        (("Russian", "invade", "subject"), "Russia invades"),
        (("cardiac", "massage", "object"), "someone massages the heart"),
        (("weekend", "shop", "other", "at"), "someone shops at the weekend"),
        (("", "collect", "object"), "someone collects something"),
    ],
)
def test_paraphrase(paraphrase, arguments, expected):
    assert paraphrase(*arguments) == expected


@pytest.mark.parametrize("word", ["data", "car", "police", "government", "waste", "students", "parental"])
def test_the_case_of_a_common_word_does_not_count(paraphrase, word):
    assert len({paraphrase(form, "collect", "object") for form in (word, word.title(), word.upper())}) == 1


def test_counts_without_usage_give_a_safe_article():
    paraphraser = Paraphraser(Lexicon.shipped(), Counts.from_tuples([("love", "object", "car", 1)]))
    assert paraphraser.paraphrase("Car", "love", "object") == "someone loves the car"
