import multiprocessing
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from nomdisamb import InputError, ModelError, NomdisambWarning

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


STORY = "We heard that the Roman Empire's destruction of Carthage had delayed the collection and analysis of data."


@pytest.fixture(scope="module")
def parser():
    return spacy.load("en_core_web_sm")


@pytest.fixture
def pipeline(parser):
    """Adds the named components after the parser's own."""
    own = list(parser.pipe_names)

    def with_pipes(*names, **config):
        for name in names:
            parser.add_pipe(name, config={"arguments": True} | config if name == "nomdisamb" else {})
        return parser

    yield with_pipes
    for name in set(parser.pipe_names) - set(own):
        parser.remove_pipe(name)


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab))


def read(doc):
    """Each argument as the document's own text has it at the argument's offsets."""
    annotations = [span._.nominalization for span in doc.spans["nominalizations"]]
    for span, one in zip(doc.spans["nominalizations"], annotations, strict=True):
        assert doc.text[one.start : one.end] in span.text
    assert sorted(annotations) == sorted(one for clause in doc._.clauses for one in clause.arguments)
    text = doc.text
    return [
        (text[one.modifier_start : one.modifier_end], text[one.head_start : one.head_end], one.construction)
        for one in annotations
    ]


ARGUMENTS = [
    ("Roman Empire", "destruction", "possessive"),
    ("Carthage", "destruction", "of"),
    ("data", "collection", "of"),
    ("data", "analysis", "of"),
]


def test_clauses_are_the_readers_own(pipeline):
    from nomdisamb.answers.finding import ClauseReader
    from nomdisamb.corpus.passage import Passage
    from nomdisamb.corpus.pipeline import from_doc
    from nomdisamb.model.model import Model

    doc = pipeline("nomdisamb")(STORY)
    assert read(doc) == ARGUMENTS
    assert [doc._.clauses] == ClauseReader(Model.load("shipped"))([Passage.from_parse(from_doc(doc))])


def test_no_clauses_unless_they_are_asked_for(nlp, parser):
    assert nlp(TEXT)._.clauses is None
    assert parser(TEXT)._.clauses is None


def test_a_slice_has_the_find_at_its_place(nlp):
    doc = nlp(TEXT)
    assert doc[4:6]._.nominalization == doc.spans["nominalizations"][0]._.nominalization
    assert doc[4:5]._.nominalization is None


def test_clauses_outlast_processes_and_storage(pipeline, tmp_path):
    nlp = pipeline("nomdisamb")
    expected = nlp(STORY)._.clauses
    docs = list(nlp.pipe([STORY, "", " ", "No.", STORY], batch_size=2, n_process=2))
    assert [doc._.clauses for doc in docs] == [expected, [], [], [], expected]
    docs[0].to_disk(tmp_path / "doc")
    from_disk = Doc(spacy.blank("en").vocab).from_disk(tmp_path / "doc")
    for doc in (from_disk, through_docbin(docs[0]), pickle.loads(pickle.dumps(from_disk)), docs[0].copy()):
        assert (doc._.clauses, read(doc)) == (expected, ARGUMENTS)


@pytest.mark.parametrize("merge", ["merge_entities", "merge_noun_chunks"])
@pytest.mark.parametrize("is_merged_first", [True, False])
def test_merged_tokens_lose_nothing(pipeline, merge, is_merged_first):
    nlp = pipeline(*([merge, "nomdisamb"] if is_merged_first else ["nomdisamb", merge]))
    assert len(nlp(STORY)) < len(nlp.make_doc(STORY))
    assert read(nlp(STORY)) == read(through_docbin(nlp(STORY))) == read(nlp(STORY).copy()) == ARGUMENTS
    assert read(Doc.from_docs([nlp("No."), nlp(STORY), nlp(STORY)])) == ARGUMENTS * 2


def test_joined_documents_keep_their_finds(pipeline):
    nlp = pipeline("nomdisamb")
    docs = [nlp(STORY), nlp(""), nlp(STORY)]
    stored = list(DocBin(docs=docs).get_docs(spacy.blank("en").vocab))
    for joined in (Doc.from_docs(docs), Doc.from_docs(stored), through_docbin(Doc.from_docs(docs))):
        assert read(joined) == ARGUMENTS * 2
        assert [clause.head_start for clause in joined._.clauses][3] == len(STORY) + 1 + STORY.index("destruction")


def test_two_arguments_in_one_token_stay_two(pipeline):
    doc = pipeline("nomdisamb", "merge_noun_chunks")("We await the government's drug approval.")
    first, second = doc.spans["nominalizations"]
    assert (first.start, first.end) == (second.start, second.end)
    assert read(doc) == [("government", "approval", "possessive"), ("drug", "approval", "compound")]


def test_merged_tokens_with_no_parser_get_a_warning(pipeline):
    blank = spacy.blank("en")
    blank.add_pipe("nomdisamb")
    with pytest.warns(NomdisambWarning, match="merged tokens"):
        blank(pipeline("merge_noun_chunks")(STORY))


def test_threads_and_a_fork_give_the_serial_answers(pipeline):
    nlp = pipeline("nomdisamb")
    texts = [f"{STORY} {TEXT}"[cut:] for cut in range(0, 160, 10)]
    serial = [nlp(text)._.clauses for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: nlp(text)._.clauses, texts)) == serial
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(nlp(texts[0])._.clauses != serial[0]))
    child.start()
    child.join()
    assert child.exitcode == 0


@pytest.mark.parametrize(("setting", "value"), [("model", None), ("min_confidence", None), ("min_verbal", 50)])
def test_a_missing_or_wrong_setting_gets_one_line(setting, value):
    with pytest.raises(InputError, match=rf"\A{setting} is {value}: give[^\n]*\Z"):
        spacy.blank("en").add_pipe("nomdisamb", config={setting: value})


def test_a_missing_model_gets_one_line(pipeline, tmp_path):
    with pytest.raises(ModelError, match=r"\A[^\n]*absent[^\n]*\Z"):
        pipeline("nomdisamb", model=str(tmp_path / "absent"))(STORY)


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "annotate.md").read_text("utf-8")
    exec(re.search(r"## In spaCy\s+```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("police investigation subject the police investigate\n")
