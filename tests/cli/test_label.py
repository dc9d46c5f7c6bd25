import json
import threading
from itertools import islice

import pytest


def rows(finished):
    assert (finished.code, finished.err) == (0, "")
    return [json.loads(line) for line in finished.out.splitlines()]


def test_compounds_on_the_command_line(run):
    header, *lines = run("label", "student demonstration", "car lover").out.splitlines()
    assert header == "compound\tverb\trelation\tconfidence\tparaphrase\tnote"
    assert [line.split("\t")[1:3] for line in lines] == [["demonstrate", "subject"], ["love", "object"]]


def test_every_row_keeps_its_place_and_its_columns(run):
    table = "id,Modifier,Head,note,label\n007,car,lover,x,subject\n2,oak,tree,,\n3,,sale,,\n"
    found = rows(run("label", "-i", "-", "--format", "jsonl", stdin=table))
    assert [(row["id"], row["note"], row["relation"]) for row in found] == [
        ("007", "x", "object"),
        ("2", "", None),
        ("3", "", None),
    ]
    assert found[2]["nomdisamb_note"] == "not a compound: it has no modifier"


def test_evidence_columns_are_those_of_smoothed_features(run):
    from nomdisamb import SmoothedFeatures

    [row] = rows(run("label", "waste collection", "--evidence", "--format", "jsonl"))
    features = SmoothedFeatures().set_output(transform="pandas").fit_transform(["waste collection"])
    assert list(row)[6:] == list(features.columns)
    assert row["wordnet_object"] == pytest.approx(features.wordnet_object[0], rel=1e-5)


def test_a_verb_column_is_read_only_when_named(run):
    table, arguments = "compound\tverb\nbird flight\tflee\n", ("label", "-i", "-", "--format", "jsonl")
    assert rows(run(*arguments, stdin=table))[0]["nomdisamb_verb"] == "fly"
    assert rows(run(*arguments, "--verb-column", "verb", stdin=table))[0]["nomdisamb_verb"] == "flee"


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("mine.xlsx",),
        ("a b", "-i", "x"),
        ("-i", "missing.tsv"),
        ("a b", "--method", "x"),
        ("a b", "--min-confidence", "90"),
    ],
)
def test_a_mistake_gets_one_line(run, arguments):
    finished = run("label", *arguments)
    assert (finished.code, finished.out, finished.err.count("\n")) == (2, "", 1)


def test_words_without_quotes_get_a_hint(run):
    assert "in quotes" in run("label", "student", "demonstration").err


def test_the_input_is_not_overwritten(run, tmp_path):
    (path := tmp_path / "in.tsv").write_text("car lover\n")
    assert run("label", "-i", path, "-o", path).code == 2
    assert path.read_text() == "car lover\n"


def test_explain_and_info(run):
    assert run("explain", "police investigation").out.startswith("police investigation: subject")
    facts = dict(line.split("\t") for line in run("info").out.splitlines())
    assert int(facts["corpus_tokens"]) > 91_000_000
    assert run("info", "--rules").out.splitlines()[-1].split("\t")[1].startswith("otherwise object")


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_no_thread_is_left_when_writing_is_cut_short(run, monkeypatch, error):
    before, during = set(threading.enumerate()), set()

    def write_some(columns, batches, *where):
        assert [rows[0][0] for rows in islice(batches, 3)] == ["0", "2", "4"]
        during.update(threading.enumerate())
        raise error

    monkeypatch.setattr("nomdisamb.cli.label.BATCH", 2)
    monkeypatch.setattr("nomdisamb.cli.label.write_table", write_some)
    table = "id,compound\n" + "".join(f"{number},car lover\n" for number in range(20))
    assert run("label", "-i", "-", stdin=table).code == (130 if error is KeyboardInterrupt else 2)
    assert during - before
    assert set(threading.enumerate()) <= before
