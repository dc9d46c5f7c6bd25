import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from nomdisamb import InputError

TEXT = "They said that the police investigation had delayed the waste\ncollection again."
EXPECTED = [("police investigation", "subject", "investigate"), ("waste\ncollection", "object", "collect")]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("nomdisamb")
    return nlp


def found(doc):
    return [(span.text, span.label_, span._.nominalization.verb) for span in doc.spans["nominalizations"]]


def test_spans(nlp):
    doc = nlp(TEXT)
    one = doc.spans["nominalizations"][0]._.nominalization
    assert found(doc) == EXPECTED
    assert (one.modifier, one.head, one.paraphrase) == ("police", "investigation", "the police investigate")
    assert TEXT[one.start : one.end] == "police investigation"
    assert doc[:2]._.nominalization is None


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(nlp, processes):
    docs = nlp.pipe([TEXT, "", "No.", TEXT], batch_size=3, n_process=processes)
    assert list(map(found, docs)) == [EXPECTED, [], [], EXPECTED]


def test_docbin(nlp):
    [doc] = DocBin().from_bytes(DocBin(docs=[nlp(TEXT)]).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert found(doc) == EXPECTED


def test_a_saved_pipeline_loads_with_no_import(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    code = "import spacy, sys; doc = spacy.load(sys.argv[1])(sys.argv[2])\n"
    code += "print([span.label_ for span in doc.spans['nominalizations']])"
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path, TEXT], text=True)
    assert printed.strip() == "['subject', 'object']"


@pytest.mark.parametrize("pos", [None, ["NOUN", "NOUN", "VERB"]])
def test_universal_labels_and_no_tagger(nlp, pos):
    doc = Doc(nlp.vocab, ["Waste", "collection", "pays"], heads=[1, 2, 2], deps=["compound", "nsubj", "root"], pos=pos)
    assert found(nlp.get_pipe("nomdisamb")(doc)) == [("Waste collection", "object", "collect")]


def test_says_what_is_missing():
    blank = spacy.blank("en")
    blank.add_pipe("nomdisamb")
    with pytest.raises(InputError, match="needs a dependency parser"):
        blank(TEXT)
    with pytest.raises(InputError, match="English"):
        spacy.blank("de").add_pipe("nomdisamb")


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "annotate.md").read_text("utf-8")
    exec(re.search(r"## In spaCy\s+```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("police investigation subject the police investigate\n")
