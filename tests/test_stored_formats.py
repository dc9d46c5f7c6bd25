"""Every release opens the models and counts of earlier ones, and gets the same answers from them.

The folders in fixtures/ are never regenerated. A failure here means that users' stored models would change their
answers: restore the old reading, and add the new behaviour as a new source or a new format.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from nomdisamb import Counts, NominalizationClassifier, annotate, clauses, label, label_all, plausibility
from nomdisamb.model.model import Model
from nomdisamb.model.verdicts import was_trained_on
from nomdisamb.nominals.typed import as_nominals

FIXTURE = Path(__file__).parent / "fixtures" / "format-1"
MODEL, COUNTS = FIXTURE / "model", FIXTURE / "counts"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text("utf-8"))
# The first half have no sentence. Between them, they give a value to every input of the network.
COMPOUNDS = [tuple(row) for row in EXPECTED["compounds"]]
# Confidences are rounded to four places, so the last may fall either way.
ROUNDING, TOLERANCE = 1.5e-4, 2e-5


@pytest.mark.parametrize("method", EXPECTED["methods"])
def test_each_method_gives_its_answers(method):
    answers, expected = label_all(COMPOUNDS, method=method, model=MODEL), EXPECTED["methods"][method]
    assert [answer.verb for answer in answers] == EXPECTED["verbs"]
    assert [answer.relation for answer in answers] == expected["relations"]
    assert [answer.confidence for answer in answers] == pytest.approx(expected["confidences"], abs=ROUNDING)


@pytest.mark.parametrize(("compound", "reason"), [("river bread", "no verb"), ("city building", "a plain noun")])
def test_the_lexicon_and_the_gate_refuse(compound, reason):
    answer = label(compound, model=MODEL)
    assert answer.relation is None
    assert reason in answer.note


def test_the_classifier_gives_its_probabilities():
    classifier = NominalizationClassifier.load(MODEL, other=True)
    assert classifier.classes_.tolist() == EXPECTED["classes"]
    np.testing.assert_allclose(classifier.predict_proba(COMPOUNDS), EXPECTED["probabilities"], atol=TOLERANCE)


def test_a_saved_estimator_keeps_its_settings_and_class_names(tmp_path):
    shutil.copytree(MODEL, tmp_path / "model")
    shutil.copyfile(FIXTURE / "estimator-header.json", tmp_path / "model" / "model.json")
    classifier = NominalizationClassifier.load(tmp_path / "model")
    assert (classifier.method, classifier.k, classifier.window) == ("wordnet", 3, (1, 1, "tag"))
    assert classifier.predict(COMPOUNDS).tolist() == EXPECTED["estimator_predictions"]


def test_training_pairs_are_recognised():
    model = Model.load(MODEL)
    found = was_trained_on(model, model.evidence(as_nominals(COMPOUNDS)))
    assert np.flatnonzero(found).tolist() == EXPECTED["trained_on"]


@pytest.mark.filterwarnings("ignore:.*their plausibility is a guess")
@pytest.mark.parametrize(("name", "unseen"), [("plausibility", False), ("plausibility_unseen", True)])
def test_plausibility_gives_its_scores(name, unseen):
    table = plausibility(EXPECTED["pairs"], model=MODEL, unseen=unseen)
    for column, values in EXPECTED[name].items():
        tolerance = {"abs": 0.002} if column == "plausibility" else {"rel": 2e-4}
        assert table[column].tolist() == pytest.approx(values, **tolerance), column


def test_training_goes_on_from_the_model(run, tmp_path):
    assert label("car movement", model=MODEL).relation == "object"
    rows = "modifier\thead\tlabel\ncar\tmovement\tsubject\n"
    assert run("train", "-", "--base", MODEL, "-o", tmp_path / "model", stdin=rows).code == 0
    assert label("car movement", model=tmp_path / "model").relation == "subject"
    assert (tmp_path / "model" / "NOTICE").read_bytes() == (MODEL / "NOTICE").read_bytes()


def test_the_model_takes_more_counts(run, tmp_path):
    assert run("train", "--base", MODEL, "--counts", MODEL, "--counts", COUNTS, "-o", tmp_path / "model").code == 0
    confidences = [answer.confidence for answer in label_all(COMPOUNDS, model=tmp_path / "model")]
    # The tuple vectors are rounded to bytes anew.
    assert confidences == pytest.approx(EXPECTED["confidences_with_more_counts"], abs=0.002)


def test_the_counts_give_every_tuple_and_usage():
    counts, expected = Counts.load(COUNTS), EXPECTED["counts"]
    assert sorted(map(list, counts.tuples())) == expected["tuples"]
    assert (counts.tokens, counts.sources) == (expected["tokens"], expected["sources"])
    usage = {(word, kind): uses for word, kind, uses in expected["usage"]}
    cells = [(word, kind) for word in counts.words for kind in {kind for _, kind in usage}]
    assert {cell: counts.uses(*cell) for cell in cells if counts.uses(*cell)} == usage


def test_info_reads_every_part(run):
    finished = run("info", "--model", MODEL)
    assert (finished.code, finished.err) == (0, "")
    assert "invented.tsv" in finished.out


FORMAT_2 = FIXTURE.with_name("format-2")


def test_a_format_2_model_gives_its_answers(tmp_path):
    """The fixture has the files in which the format differs from the first."""
    for folder in (MODEL, FORMAT_2 / "model"):
        shutil.copytree(folder, tmp_path / "model", dirs_exist_ok=True)
    expected, model = json.loads((FORMAT_2 / "expected.json").read_text("utf-8")), tmp_path / "model"
    answers = label_all([*COMPOUNDS, *expected["phrases"]], other=True, model=model)
    found = annotate(FORMAT_2 / "sentences.conllu", arguments=True, min_verbal=0, model=model)
    for name, rows in (("labels", answers), ("annotations", list(found))):
        assert [[one.modifier, one.relation] for one in rows] == [row[:2] for row in expected[name]]
        numbers = [number for one in rows for number in (one.confidence, one.verbal)]
        assert numbers == pytest.approx([number for row in expected[name] for number in row[2:]], abs=ROUNDING)


def test_the_shipped_model_answers_for_constructions_that_format_1_never_learnt():
    [clause] = clauses("The removal of the car by the farmer took an hour.", model=MODEL, min_verbal=0)
    assert (clause.subject, clause.object) == ("farmer", "car")
