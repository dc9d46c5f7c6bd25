import json
import sys

import pytest

from nomdisamb import NominalizationClassifier
from nomdisamb.cli.smoothers import named_smoother

MODULE = """
from nomdisamb import Smoother

class Subjects(Smoother):
    name = "all-subjects"

    def frequencies(self, predicates, relation, arguments):
        return [7.0 if relation == "subject" else 1.0 for _ in arguments]

class Negative(Subjects):
    def frequencies(self, predicates, relation, arguments):
        return [-1.0 for _ in arguments]

ready, number = Subjects(), 3
"""
ROWS = "compound\tlabel\ncar lover\tobject\nwaste disposal\tobject\nchild behaviour\tsubject\nbank failure\tsubject\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MODULE)
    (tmp_path / "broken.py").write_text("def (:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    sys.modules.pop("mine", None)


@pytest.mark.parametrize("written", ["mine:Subjects", "mine:ready", "mine.py:Subjects"])
def test_label_and_explain_decide_with_it(run, written):
    assert "\tsubject\t" in run("label", "zorblat collection", "--smoother", written).out
    assert "object 1 against subject 7" in run("explain", "zorblat collection", "--smoother", written).out


def test_its_frequencies_are_among_the_evidence(run):
    done = run("label", "zorblat collection", "--smoother", "mine:Subjects", "--evidence", "--format", "jsonl")
    assert list(json.loads(done.out).values())[-3:-1] == [1, 7]


def test_evaluate_and_plausibility_add_it(run):
    done = run("evaluate", "-", "--folds", "2", "--smoother", "mine:Subjects", "--format", "jsonl", stdin=ROWS)
    assert {"wordnet", "all-subjects"} < {json.loads(line)["method"] for line in done.out.splitlines()}
    done = run("plausibility", "dogs bark", "--relation", "subject", "--smoother", "mine:ready", "--format", "jsonl")
    row = json.loads(done.out)
    assert (list(row)[-2:], row["all_subjects"]) == (["plausibility", "all_subjects"], 7)


def test_a_model_that_was_fitted_with_it_gets_it_back(run):
    classifier = NominalizationClassifier("ripper", smoothers=[named_smoother("mine:Subjects")])
    classifier.fit(["tax cut", "oil sale", "bank failure"], ["object", "object", "subject"]).save("model")
    assert "needs the smoother 'all-subjects'" in run("label", "zorblat collection", "--model", "model").err
    assert "\tobject\t" in run("label", "zorblat collection", "--model", "model", "--smoother", "mine:Subjects").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mine"], "write MODULE:NAME"),
        (["mine:Subjects(2)"], "class or instance"),
        (["absent:Subjects"], "No module named 'absent'"),
        (["mine:Absent"], "no attribute 'Absent'"),
        (["broken:Subjects"], "SyntaxError"),
        (["mine:number"], "is no smoother"),
        (["mine:Smoother"], "abstract"),
        (["mine:Negative"], "not negative"),
        (["mine:Subjects", "--method", "ripper"], "give one of the two"),
    ],
)
def test_a_mistake_gets_one_line(run, arguments, cause):
    done = run("label", "zorblat collection", "--smoother", *arguments)
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert cause in done.err
