import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb import InputError, explain, label, label_all, parse_compound
from nomdisamb.model.model import Model
from nomdisamb.model.verdicts import was_trained_on
from nomdisamb.nominals.labelled import read_labelled
from nomdisamb.nominals.typed import as_nominal
from nomdisamb.nominals.window import find_window

METHODS = ["learned", "ripper", "raw", "backoff", "wordnet", "roget", "confusion", "jensen-shannon"]
SUBJECTS = "student demonstration, child behaviour, IBM announcement, parental refusal, American influence, "
SUBJECTS += "market collapse, cell migration, population growth, police investigation, Zorblax announcement"
OBJECTS = "car lover, tax cut, heart massage, cardiac massage, STAT3 activation, p53 degradation, book review, "
OBJECTS += "IL-6 secretion, QZX4 phosphorylation, waste disposal, cancer treatment"


@pytest.mark.parametrize(("compounds", "relation"), [(SUBJECTS, "subject"), (OBJECTS, "object")])
def test_textbook_compounds(compounds, relation):
    assert [answer for answer in label_all(compounds.split(", ")) if answer.relation != relation] == []


@pytest.mark.parametrize("compound", ["weekend shopping", "soccer competition"])
def test_other_is_an_answer_or_a_note(compound):
    three_way, two_way = label(compound, other=True), label(compound)
    assert three_way.relation == "other"
    assert two_way.relation in ("subject", "object")
    assert two_way.confidence < three_way.confidence
    assert "likelier other" in two_way.note


@pytest.mark.parametrize(
    "compound", ["peanut butter", "oak tree", "plastic bag", "oil company", "vegetable soup", "music box"]
)
def test_heads_that_only_share_a_form_with_a_verb_are_refused(compound):
    answer, parsed = label(compound), parse_compound(compound)
    assert answer[2:6] == (None, None, None, None)
    assert answer.note.startswith("not a nominalization")
    assert (parsed.verb, parsed.tuples, parsed.note) == (None, (), answer.note)


def test_an_empty_pandas_cell_is_no_sentence_and_no_verb():
    assert label("car lover", float("nan"), verb=float("nan")) == label("car lover")


def test_a_whole_compound_may_be_paired_with_its_sentence():
    sentence = "Student evaluation by teachers is rare."
    assert label_all([("student evaluation", sentence)]) == [label("student evaluation", sentence)]


def test_a_given_verb_overrides_the_lexicon():
    assert label("bread butter", verb="spread").verb == "spread"


def test_context_changes_the_answer():
    sentences = [f"We studied student evaluation {word} teachers." for word in ("of", "by")]
    assert [label("student evaluation", sentence).relation for sentence in sentences] == ["subject", "object"]
    assert label("tax cut", "They passed a tax cut of $2 billion.").relation == "object"


@pytest.mark.parametrize(
    "spellings",
    [
        ["data collection", "Data Collections", "DATA COLLECTION", "data_collection", "data-collection"],
        ["data collection", " data\u00a0 collection.", "data – collection", '"data collection"', "data collection "],
        ["labour organisation", "labor organization"],
        ["bank takeover", "bank take-over", "bank take over"],
    ],
)
def test_one_answer_however_it_is_typed(spellings):
    answers = label_all(spellings)
    assert len({answer[2:4] for answer in answers}) == 1
    assert [answer.confidence for answer in answers] == pytest.approx([answers[0].confidence] * len(answers), abs=0.02)


def test_capitals_count_only_where_they_set_the_modifier_apart():
    assert label("Apple purchase").confidence != label("apple purchase").confidence
    opening = [label((word, "purchase"), f"{word} purchase rose.").confidence for word in ("Apple", "apple")]
    assert opening[0] == opening[1]


def test_a_longer_compound_says_which_modifier_was_used():
    assert label("city sewage removal")[3::3] == ("object", "used the modifier sewage")
    assert parse_compound("city sewage removal").noun == "sewage"


@pytest.mark.parametrize("text", ["", "removal", "- removal", "!!! ???", "x" * 5000 + " removal"])
def test_what_is_no_compound_says_so(text):
    assert label(text).relation is None
    assert label(text).note.startswith("not a compound")


def test_an_unsure_answer_is_withheld():
    confidence = label("bank review").confidence
    assert label("bank review", min_confidence=confidence).relation
    withheld = label("bank review", min_confidence=confidence + 0.0001)
    assert (withheld.relation, withheld.confidence) == (None, confidence)
    with pytest.raises(InputError, match="from 0 to 1"):
        label("bank review", min_confidence=90)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_answers_and_explains_the_same(method):
    for compound, relation in (("waste disposal", "object"), ("child behaviour", "subject")):
        explanation = explain(compound, f"The {compound} was studied.", method=method)
        assert explanation.answer == label(compound, f"The {compound} was studied.", method=method)
        assert explanation.answer.relation == relation
        assert len(str(explanation).splitlines()) <= 24


def test_a_smoother_says_when_it_backs_off():
    assert "backed off" in label("zzyzzq removal", method="wordnet").note


def test_explain_shows_the_classes_the_verbs_and_what_the_context_did():
    explanation = explain("student evaluation", "Student evaluation of teachers is common.")
    assert "followed by 'of'" in explanation.context
    assert explanation.pulls["context"] < -1
    assert explanation.without_context["subject"] < explanation.probabilities["subject"]
    for name in ("wordnet", "confusion"):
        assert explanation.estimates[name].behind_object[0][0] in str(explanation) or (
            explanation.estimates[name].behind_subject[0][0] in str(explanation)
        )


def test_answers_do_not_depend_on_the_batch_or_its_order():
    lines = (Path(__file__).parents[2] / "data" / "compounds.tsv").read_text("utf-8").splitlines()[1::20]
    pairs = [tuple(line.split("\t")[:2]) for line in lines]
    whole = dict(zip(pairs, label_all(pairs, other=True), strict=True))
    random.Random(0).shuffle(pairs)
    for part in (pairs[:1], pairs[1:8], pairs[8:]):
        assert label_all(part, other=True) == [whole[pair] for pair in part]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.text(max_size=12), st.sampled_from(["sale", "co-", "ß"]) | st.text(), st.text())))
def test_any_text_gets_an_answer_or_a_reason(triples):
    answers = label_all(triples, other=True)
    assert len(answers) == len(triples)
    assert all(answer.relation or answer.note for answer in answers)


@pytest.mark.parametrize(
    ("sentence", "following"),
    [
        ("No WASTE-disposal by them.", "by"),
        ("Two waste disposals of note.", "of"),
        ("Antiwaste disposal x; waste disposal y.", "y"),
        ("İİİ waste  and sewage disposal in May.", "in"),
    ],
)
def test_a_compound_is_found_in_its_sentence(sentence, following):
    nominal = as_nominal(("waste", "disposal", sentence))
    assert find_window(nominal, nominal.main).right[0] == following


def test_labelling_imports_nothing_heavy():
    code = "import sys, nomdisamb; nomdisamb.explain('car lover'); nomdisamb.label('car lover', method='ripper');"
    code += "print(*sorted({'sklearn', 'spacy', 'pandas', 'nltk', 'torch'} & set(sys.modules)), end='.')"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "."


def test_explain_keeps_long_numbers_apart():
    explanation = explain("waste collection", method="raw")
    explanation.estimates["raw"] = explanation.estimates["raw"]._replace(object=0.0053131, subject=0.00068603)
    assert "0.0053131 0.00068603" in str(explanation)


def test_nine_in_ten_unseen_non_nominalizations_are_refused_or_doubted():
    held_out = read_labelled(Path(__file__).parents[2] / "data" / "non-nominalizations-held-out.tsv").nominals
    assert not was_trained_on(Model.load(), Model.load().evidence(held_out)).any()
    assert sum(answer.relation is None or answer.verbal < 0.5 for answer in label_all(held_out)) >= 0.9 * len(held_out)


def test_many_batches_give_the_answers_and_details_of_one(monkeypatch):
    compounds = f"oak tree, capital flight, demand for oil, {SUBJECTS}, peanut butter, soup, {OBJECTS}".split(", ")
    whole = label_all(compounds, other=True)
    monkeypatch.setattr("nomdisamb.model.verdicts.BATCH", 3)
    found = label_all(compounds, other=True)
    assert [(one, one.details) for one in found] == [(one, one.details) for one in whole]


def test_words_that_recur_in_a_loop_give_the_answers_of_a_batch():
    pairs = [(modifier, head) for modifier in ("police", "Car", "cardiac") for head in ("attack", "police", "lover")]
    found, whole = [label(pair, other=True) for pair in pairs], label_all(pairs, other=True)
    assert [(one, one.details) for one in found] == [(one, one.details) for one in whole]
