import csv
import io
import json
import pickle

import pytest

from nomdisamb import InputError, annotate, clauses, explain, label

ROME = "Rome's destruction of Carthage in 146 BC shocked the Greeks."


def arguments(text, **options):
    return [(one.modifier, one.construction, one.relation) for one in annotate(text, arguments=True, **options)]


def test_a_clause_has_its_parts():
    [clause] = clauses(ROME)
    assert (clause.verb, clause.subject, clause.object, clause.others) == ("destroy", "Rome", "Carthage", ["in 146 BC"])
    assert clause.paraphrase == "Rome destroys Carthage in 146 BC"
    assert ROME[clause.start : clause.end] == "Rome's destruction of Carthage in 146 BC"
    assert ROME[clause.head_start : clause.head_end] == clause.head == "destruction"
    assert clause.confidence <= min(one.confidence for one in clause.arguments) <= clause.verbal
    assert list(clause.arguments) == list(annotate(ROME, arguments=True))
    assert pickle.loads(pickle.dumps(clause)).arguments[0].construction == "possessive"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FDA drug approval takes years.", [("FDA", "compound", "subject"), ("drug", "compound", "object")]),
        ("She works on heart disease treatment.", [("heart disease", "compound", "object")]),
        ("We saw COX-1 inhibition by aspirin.", [("COX-1", "compound", "object"), ("aspirin", "by", "subject")]),
        ("We saw the city's destruction by the enemy.", [("city", "possessive", "object"), ("enemy", "by", "subject")]),
        ("We awaited the arrival of the train.", [("train", "of", "subject")]),
        ("They resented his refusal.", [("his", "possessive", "subject")]),
        ("They welcomed yesterday's announcement.", [("yesterday", "possessive", "other")]),
        (
            "The bank's investment in Brazil failed.",
            [("bank", "possessive", "subject"), ("Brazil", "preposition", "other")],
        ),
        ("There was an increase in prices.", [("prices", "preposition", "subject")]),
        ("There is a demand for oil.", [("oil", "preposition", "object")]),
        ("He opposed the American invasion of Iraq.", [("American", "adjective", "subject"), ("Iraq", "of", "object")]),
        ("The owner of the car left.", [("car", "of", "object")]),
        ("We fund the collection and analysis of data.", [("data", "of", "object")] * 2),
        ("They expect growth of 5%.", [("5%", "of", "other")]),
        ("There was a 0.9 pct rise.", [("0.9 pct", "compound", "other")]),
        ("There was a substantial increase.", []),
    ],
)
def test_each_construction(text, expected):
    assert arguments(text) == expected


def test_an_ambiguous_phrase_gets_a_low_confidence():
    [found] = annotate("The shooting of the hunters was terrible.", arguments=True)
    assert found.confidence < 0.85


@pytest.mark.parametrize(
    ("text", "paraphrase"),
    [
        ("They resented his refusal.", "he refuses"),
        ("There was an increase in prices.", "prices increase"),
        ("We pay for the disposal of waste.", "someone disposes of waste"),
        ("The arrival of Ann and Tom pleased us.", "Ann and Tom arrive"),
        ("We saw the city's destruction by the enemy.", "the enemy destroys the city"),
    ],
)
def test_a_clause_is_good_english(text, paraphrase):
    assert [clause.paraphrase for clause in clauses(text)] == [paraphrase]


def test_only_coordinated_arguments_share_a_slot():
    [clause] = clauses("We recall the destruction of Corinth and Carthage.")
    assert clause.object == "Corinth and Carthage"
    assert [one.modifier for one in clause.arguments] == ["Corinth", "Carthage"]
    [clause] = clauses("We recall the waste collection of plastic.")
    assert [one.relation for one in clause.arguments].count("object") <= 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The plan covers energy production and waste management.", ["energy production", "waste management"]),
        ("We pay for waste and sewage removal.", ["waste removal", "sewage removal"]),
        ("She told the manager complaints were rare.", []),
        ("The press conference covered oil reserves and gas prices.", []),
    ],
)
def test_false_compounds_get_no_row(text, expected):
    assert [f"{one.modifier} {one.head}" for one in annotate(text)] == expected


def test_a_drifted_head_shows_when_asked_for():
    [found] = annotate("They fear higher gas prices.", min_verbal=0)
    assert found.verbal < 0.5 and found.confidence <= found.verbal
    with pytest.raises(InputError, match="least verbal"):
        annotate("x", min_verbal=50)


def test_a_head_with_no_argument_needs_all():
    text = "The destruction shocked everyone."
    assert not list(clauses(text))
    [clause] = clauses(text, all=True)
    assert (clause.head, clause.arguments, clause.confidence) == ("destruction", (), clause.verbal)


def test_the_command_writes_others_as_a_list_or_joined(run):
    text = "Rome's destruction of Carthage in 146 BC during the spring shocked the Greeks."
    [record] = map(json.loads, run("clauses", "-", "--format", "jsonl", stdin=text).out.splitlines())
    [row] = csv.DictReader(io.StringIO(run("clauses", "-", stdin=text).out), delimiter="\t")
    columns = "file start end head head_start head_end verb verbal subject object others confidence paraphrase sentence"
    assert list(row) == list(record) == columns.split()
    assert record["others"][0] == "in 146 BC"
    assert row["others"] == "; ".join(record["others"])
    assert run("clauses", "-", "--min-confidence", "1", stdin=text).out.count("\n") == 1


@pytest.mark.parametrize("command", [("label", "waste disposal", "--details"), ("annotate", "-", "--details")])
def test_details_follow_the_released_columns(run, command):
    header, row = (line.split("\t") for line in run(*command, stdin="We pay for waste disposal.").out.splitlines())
    details = dict(zip(header[-7:], row[-7:], strict=True))
    assert float(details.pop("verbal")) > 0.9
    assert details == {
        **{"construction": "compound", "preposition": "of", "modifier_lemma": "waste"},
        **{"head_lemma": "disposal", "suffix": "-al", "kind": "act"},
    }


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("acquisition of shares", ("shares", "of", "object", "someone acquires shares")),
        ("the arrival of the train", ("train", "of", "subject", "the train arrives")),
        ("inhibition by aspirin", ("aspirin", "by", "subject", "aspirin inhibits something")),
        ("the minister's resignation", ("minister", "possessive", "subject", "the minister resigns")),
        ("investment in Brazil", ("Brazil", "preposition", "other", "someone invests in Brazil")),
        ("growth of 5%", ("5%", "of", "other", "something grows by 5%")),
    ],
)
def test_a_typed_phrase(phrase, expected):
    answer = label(phrase, other=True)
    assert (answer.modifier, answer.construction, answer.relation, answer.paraphrase) == expected
    explanation = explain(phrase, other=True)
    assert explanation.answer == answer
    assert phrase.removeprefix("the ") in str(explanation).partition("\n")[0]
    assert "construction" in explanation.pulls


@pytest.mark.parametrize("compound", ["share price", "market risk", "side effect", "press conference"])
def test_a_drifted_compound_in_a_list_gets_its_relation_and_a_note(compound):
    answer = label(compound)
    assert answer.relation and answer.verbal < 0.5
    assert "may not have its verb's sense" in answer.note


@pytest.mark.parametrize(
    ("compound", "verb", "relation"),
    [
        ("environmental protection", "protect", "object"),
        ("presidential assassination", "assassinate", "object"),
        ("genetic engineering", "engineer", "other"),
        ("net exports", "export", "other"),
        ("Zorvex purchase", "purchase", "subject"),
        ("Zorvex statement", "state", "subject"),
        ("1987 crash", "crash", "other"),
        ("tumour regression", "regress", "subject"),
        ("refugee flight", "flee", "subject"),
        ("night flight", "fly", "other"),
    ],
)
def test_adjectives_names_measures_and_verbs(compound, verb, relation):
    assert label(compound, other=True)[2:4] == (verb, relation)


def test_one_pattern_has_one_reading():
    places = ("French", "state", "Peruvian", "Danish", "city")
    assert len({label((place, "government"), other=True).relation for place in places}) == 1


@pytest.mark.parametrize("compound", ["bank trustee", "cost pass-through"])
def test_rarer_formations_are_labelled(compound):
    assert label(compound).relation
