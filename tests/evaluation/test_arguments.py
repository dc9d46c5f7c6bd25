import json
from types import SimpleNamespace

import pytest

from nomdisamb import annotate, evaluate
from nomdisamb.evaluation.arguments import score
from nomdisamb.nominals.sentences import MarkedArgument, MarkedHead, MarkedSentence, read_sentences

TEXT = "The council's disposal of waste and sewage in May"
COUNCIL, WASTE, SEWAGE, MAY = (4, 11), (26, 31), (36, 42), (46, 49)
MARKS = (MarkedArgument(*COUNCIL, "subject", True, "possessive"), MarkedArgument(26, 42, "object", True, "of", "of"))


def scored(answers, marks=MARKS, event=None):
    found = [
        SimpleNamespace(modifier_start=start, modifier_end=end, relation=relation, confidence=confidence)
        for (start, end), relation, confidence in answers
    ]
    for one in found:
        one.head_end, one.record, one.preposition = 22, {"row": 1}, "of"
    return score([MarkedSentence(TEXT, (MarkedHead(14, 22, marks, event),))], found)


def test_conjuncts_count_once_and_an_unmarked_subject_is_wrong():
    found = scored([(WASTE, "object", 0.95), (SEWAGE, "object", 0.5), (MAY, "subject", 0.5), (COUNCIL, "other", 1)])
    assert found == {
        "f1": (50, 2),
        "precision": (50, 2),
        "precision at 0.9": (100, 1),
        "recall": (50, 2),
        "recall, of": (100, 1),
        "recall, possessive": (0, 1),
        "both arguments": (0, 1),
        "preposition": (100, 1),
    }


def test_a_mark_that_is_not_firm_counts_neither_way():
    found = scored([(WASTE, "object", 1), (COUNCIL, "object", 1)], (MARKS[0]._replace(firm=False), MARKS[1]))
    assert (found["precision"], found["recall"]) == ((100, 1), (100, 1))


def test_a_head_that_is_no_event_counts_only_among_verbal_heads():
    assert scored([(WASTE, "object", 1)], event=False) == {"f1": (0, 0), "verbal heads": (0, 1)}


@pytest.fixture
def marked(tmp_path):
    arguments = [{"start": 11, "end": 16, "label": "object"}]
    record = {"text": "We pay for waste collection.", "heads": [{"start": 17, "end": 27, "arguments": arguments}]}
    right = json.dumps(record | {"source": "right"})
    (tmp_path / "marked.jsonl").write_text(f"{right}\n\n{right.replace('right', 'wrong').replace('object', 'subject')}")
    return tmp_path / "marked.jsonl"


def test_evaluate_scores_what_annotate_finds(marked, tmp_path):
    found = evaluate(marked, by="source", report=tmp_path / "a.html").set_index(["table", "figure"]).percent
    assert found[:, "f1"].to_dict() == {"arguments": 50, "source=right": 100, "source=wrong": 0}
    sentences = read_sentences(marked)
    expected = score(sentences, annotate([one.text for one in sentences], arguments=True))
    assert found["arguments"].to_dict() == {name: percent for name, (percent, _) in expected.items()}
    assert "objects is 50.0" in (tmp_path / "a.html").read_text("utf-8")


def test_the_command_refuses_options_for_compounds(run, marked):
    assert run("evaluate", marked).out.splitlines()[:2] == ["table\tfigure\tpercent\tcount", "arguments\tf1\t50.0\t2"]
    assert "--paper is for compounds" in run("evaluate", marked, "--paper").err


def test_offsets_that_miss_their_words_get_a_warning(run, marked):
    marked.write_text(marked.read_text().replace("We pay", " We pay"))
    assert "2 marked head(s) do not end where a word does, first ' collectio'" in run("evaluate", marked).err
