"""What a release offered keeps working: a later one may add to it, and takes nothing away.

fixtures/release-1/ was written by commit 30f9e65, and is never written again.
"""

import inspect
import json
import pickle
from importlib import import_module
from pathlib import Path

import pytest
import spacy
import typer
from spacy.tokens import DocBin

import nomdisamb

FIXTURE = Path(__file__).parent / "fixtures" / "release-1"
RELEASED = json.loads((FIXTURE / "interface.json").read_text("utf-8"))
SENTENCE = "The police investigation delayed waste collection."


def find(name):
    module, _, path = name.partition(":")
    found = import_module(module)
    for part in path.split("."):
        found = getattr(found, part)
    return found


def described(parameter):
    return [
        parameter.name,
        parameter.kind.name,
        None if parameter.default is parameter.empty else repr(parameter.default),
    ]


def test_every_public_name_is_still_there():
    assert set(RELEASED["names"]) <= set(nomdisamb.__all__)
    for name in RELEASED["attributes"]:
        find(name)


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_a_released_call_still_fits(name):
    then, now = RELEASED["signatures"][name], list(map(described, inspect.signature(find(name)).parameters.values()))
    by_place = [parameter for parameter in then if parameter[1] != "KEYWORD_ONLY"]
    assert now[: len(by_place)] == by_place
    assert [parameter for parameter in then if parameter not in now] == []
    assert [parameter for parameter in now if parameter not in then and parameter[2] is None] == []


@pytest.mark.parametrize("name", RELEASED["fields"])
def test_a_named_tuple_has_the_same_fields(name):
    assert list(find(name)._fields) == RELEASED["fields"][name]


def test_answers_unpack_compare_and_pickle_as_tuples():
    for found in (nomdisamb.label("car lover"), next(nomdisamb.annotate(SENTENCE))):
        assert found == tuple(found) == type(found)(*found) == pickle.loads(pickle.dumps(found))
        assert list(found._asdict()) == list(found._fields)
        assert found._replace(note="mine").note == "mine"


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_has_its_flags(command):
    app = typer.Typer(add_completion=False)
    app.command()(find(f"nomdisamb.cli.{command}:{command}"))
    flags = {flag for option in typer.main.get_command(app).params for flag in (*option.opts, *option.secondary_opts)}
    assert set(RELEASED["flags"][command]) <= flags


@pytest.mark.parametrize("case", RELEASED["columns"], ids=lambda case: " ".join(case["arguments"]))
def test_a_command_has_the_same_columns(run, case):
    finished = run(*case["arguments"], stdin=case["stdin"])
    assert finished.out.partition("\n")[0].split("\t") == case["columns"]


def test_a_saved_pipeline_opens_and_runs():
    doc = spacy.load(FIXTURE / "pipeline")(spacy.load("en_core_web_sm")(SENTENCE))
    found = [(span.text, span.label_) for span in doc.spans["nominalizations"]]
    assert found == [("police investigation", "subject"), ("waste collection", "object")]


def test_saved_documents_keep_their_annotations():
    [doc] = DocBin().from_disk(FIXTURE / "documents.spacy").get_docs(spacy.blank("en").vocab)
    assert [list(span._.nominalization) for span in doc.spans["nominalizations"]] == RELEASED["saved_annotations"]
