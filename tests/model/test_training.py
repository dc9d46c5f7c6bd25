import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from nomdisamb import Counts, annotate, label, label_all
from nomdisamb.io.folders import shipped_folder
from nomdisamb.model.model import Model
from nomdisamb.model.verdicts import was_trained_on
from nomdisamb.nominals.typed import as_nominals

KEPT = {"waste disposal": "object", "child behaviour": "subject", "market collapse": "subject", "oak tree": None}


def relations(compounds, model):
    return [answer.relation for answer in label_all(list(compounds), model=model)]


def test_counts_alone_teach_a_new_word(run, tmp_path):
    verbs = ["say", "announce", "decide", "argue", "write", "claim", "read", "publish", "review", "revise"]
    roles = {"blorf": "subject-transitive", "plonf": "object"}
    Counts.from_tuples([(verb, roles[noun], noun, 40) for verb in verbs for noun in roles]).save(tmp_path / "theirs")
    assert run("train", "-o", tmp_path / "model", "--counts", "shipped", "--counts", tmp_path / "theirs").code == 0
    new = ["blorf review", "plonf review"]
    assert len(set(relations(new, "shipped"))) == 1
    assert relations([*new, *KEPT], tmp_path / "model") == ["subject", "object", *KEPT.values()]


def test_labels_go_on_from_the_shipped_weights(run, tmp_path):
    words = ["cargo", "freight", "steel", "grain", "coal", "timber"]
    table = "compound;label\n" + "".join(f"{word} inspection;ARG0\n" for word in words)
    (tmp_path / "mine.csv").write_text(table)
    finished = run("train", tmp_path / "mine.csv", "-o", tmp_path / "model", "--label-map", "ARG0=subject")
    assert finished.code == 0
    assert label("cargo inspection").relation == "object"
    assert relations(["cargo inspection", *KEPT], tmp_path / "model") == ["subject", *KEPT.values()]
    model = Model.load(tmp_path / "model")
    evidence = model.evidence(as_nominals(["Timber Inspections", "blorf inspection"]))
    assert was_trained_on(model, evidence).tolist() == [True, False]
    assert "timber" not in (tmp_path / "model" / "model.json").read_text()


def marked(text, head, **labels):
    def span(words):
        return {"start": text.index(words), "end": text.index(words) + len(words)}

    arguments = [span(words) | {"label": label} for label, words in labels.items()]
    return json.dumps({"text": text, "heads": [span(head) | {"arguments": arguments}]}) + "\n"


def test_marked_sentences_teach_a_construction_and_the_rest_is_kept(run, tmp_path):
    def found(text, model):
        return [one.relation for one in annotate(text, arguments=True, model=model)]

    crews = ["the engineers", "our staff", "the crew", "the mechanics", "the auditors", "the guards"]
    lines = [marked(f"The inspection of {crew} ended.", "inspection", subject=crew) for crew in crews]
    (tmp_path / "mine.jsonl").write_text("".join(lines))
    assert run("train", tmp_path / "mine.jsonl", "-o", tmp_path / "model").code == 0
    text, kept = "The inspection of the workers ended.", "Rome's destruction of Carthage shocked the Greeks."
    assert (found(text, "shipped"), found(text, tmp_path / "model")) == (["object"], ["subject"])
    assert found(kept, tmp_path / "model") == ["subject", "object"]
    assert relations(KEPT, tmp_path / "model") == list(KEPT.values())


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"text": "Go.", "heads": [{"start": 0, "end": 9}]}', "line 2: 0:9 is not a stretch of its text"),
        ('{"text": "Go.", "heads": [{"start": 0}]}', "line 2: it lacks 'end'"),
        (marked("Tax cuts.", "cuts", ARG1="Tax"), "line 2: the label 'arg1'"),
    ],
)
def test_a_malformed_sentence_is_named(run, tmp_path, record, message):
    (tmp_path / "mine.jsonl").write_text(marked("Tax cuts.", "cuts", object="Tax") + record)
    finished = run("train", tmp_path / "mine.jsonl", "-o", tmp_path / "model")
    assert (finished.code, message in finished.err) == (2, True)


def test_training_afresh_keeps_the_shipped_refusals(run, tmp_path):
    table = "compound\tlabel\ncar lover\tobj\nchild behaviour\tsubj\noak tree\tobj\nwaste disposal\tnone\n"
    finished = run("train", "-", "--base", "none", "-o", tmp_path / "model", stdin=table)
    assert (finished.code, "keeps the shipped refusals" in finished.err) == (0, True)
    assert (tmp_path / "model" / "gate.npz").read_bytes() == (shipped_folder() / "gate.npz").read_bytes()
    assert label("acquisition of shares", model=tmp_path / "model").relation == "object"


@pytest.mark.parametrize("name", ["network.npz", "lexicon/roget.npz", "encoder.npz"])
def test_a_damaged_base_never_replaces_a_good_model(run, tmp_path, name):
    fixture = Path(__file__).parents[1] / "fixtures" / "format-1"
    for folder in ("damaged", "good"):
        shutil.copytree(fixture / "model", tmp_path / folder)
    truncate(tmp_path / "damaged" / name)
    finished = run("train", "--base", tmp_path / "damaged", "--counts", fixture / "model", "-o", tmp_path / "good")
    assert (finished.code, "damaged" in finished.err, ".partial" in finished.err) == (2, True, False)
    assert (tmp_path / "good" / name).read_bytes() == (fixture / "model" / name).read_bytes()


def test_a_users_file_deep_in_the_model_is_kept(run, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "model", tmp_path / "model")
    (tmp_path / "model" / "counts" / "notes.txt").write_text("mine")
    assert run("train", "--counts", "shipped", "-o", tmp_path / "model").code == 2
    assert (tmp_path / "model" / "counts" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        ("compound\ncar lover\n", (), "has no labels"),
        ("compound\tlabel\ncar lover\tARG1\n", (), "line 2: the label 'ARG1'"),
        ("compound\tlabel\ncar lover\tobj\n", ("--base", "none"), "only one class"),
        ("compound\tlabel\nlover\tobj\n", (), "no compound of two words"),
    ],
)
def test_unusable_labels_name_the_cause(run, tmp_path, table, arguments, message):
    finished = run("train", "-", "-o", tmp_path / "model", *arguments, stdin=table)
    assert (finished.code, message in finished.err, (tmp_path / "model").exists()) == (2, True, False)


def test_a_folder_of_other_files_is_not_replaced(run, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    assert run("train", "-o", tmp_path, "--counts", "shipped").code == 2
    assert (tmp_path / "thesis.txt").exists()


def test_a_failed_save_leaves_the_old_model_whole(tmp_path, monkeypatch):
    Model.load().save(tmp_path / "model")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full_disk)
    with pytest.raises(OSError, match="No space"):
        Model.load().replace(gate=Model.load().gate).save(tmp_path / "model")
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def edit_json(change):
    def edit(path):
        path.write_text(json.dumps(change(json.loads(path.read_text()))))

    return edit


def edit_arrays(name, change):
    def edit(path):
        with np.load(path) as stored:
            arrays = dict(stored)
        np.savez(path, **arrays | {name: change(arrays[name])})

    return edit


def truncate(path):
    path.write_bytes(path.read_bytes()[:300])


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.json", edit_json(lambda header: header | {"format_version": 99}), "newer"),
        ("model.json", edit_json(lambda header: header | {"smoothers": {"confusion": {"x": 1}}}), "damaged"),
        ("model.json", edit_json(lambda header: header | {"estimator": 5}), "damaged"),
        ("network.npz", truncate, "damaged"),
        ("network.npz", edit_arrays("hidden", lambda array: array[:, 1:]), "do not fit"),
        ("network.npz", edit_arrays("scale", lambda array: array * np.nan), "NaN"),
        ("gate.npz", edit_arrays("mean", lambda array: np.array([print], object)), "does not hold numbers"),
        ("encoder.npz", edit_arrays("vectors", lambda array: array[:, :5]), "does not fit"),
        ("tuple-vectors/nouns.npz", lambda path: path.unlink(), "missing"),
        ("ripper.json", edit_json(lambda rules: rules | {"rules": []}), "damaged"),
    ],
)
def test_a_damaged_model_gets_one_line(run, tmp_path, name, damage, message):
    shutil.copytree(shipped_folder(), tmp_path / "model")
    damage(tmp_path / "model" / name)
    method = ("--method", "ripper") if name == "ripper.json" else ()
    finished = run("label", "car lover", "--model", tmp_path / "model", *method)
    assert (finished.code, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert message in finished.err


def test_the_shipped_model_is_within_55_megabytes():
    assert sum(path.stat().st_size for path in shipped_folder().rglob("*") if path.is_file()) <= 55_000_000
