import subprocess
import sys
from io import BytesIO, StringIO

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from nomdisamb import InputError, MissingDependencyError
from nomdisamb.corpus import batched, pipeline
from nomdisamb.corpus.cutting import MAX_PASSAGE, blocks, passages
from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.pipeline import DEFAULT_PARSER, Parser, from_doc

TEXT = st.lists(st.sampled_from(["The cat sat", ". ", "\n", "\r\n", "\n\n", " ", "é", "the ", "\x85", "\t"])).map(
    "".join
)
SAMPLES = [
    "The clerk who signed the form that auditors rejected resigned. Farmers and traders grow rice and sell wheat.",
    "Waste-disposal costs $4.50 a tonne (see Fig. 2), doesn't it? “No,” said Dr Müller; the bank took the firm over.",
    "Yes",
    "T cell activation was inhibited by IL-10, whereas protein degradation, though slow, continued. " * 8,
]


@pytest.fixture(scope="module")
def parser():
    return Parser(DEFAULT_PARSER)


@given(TEXT, st.integers(1, 40))
def test_blocks_lose_nothing(text, size):
    found = list(blocks(StringIO(text, newline=""), size))
    assert "".join(block for _, block in found) == text
    assert all(0 < len(block) <= size and text.startswith(block, offset) for offset, block in found)


@given(TEXT)
def test_passages_lose_nothing_but_space(text):
    found = list(passages(text))
    assert [word for _, passage in found for word in passage.split()] == text.split()
    assert all(text.startswith(passage, offset) for offset, passage in found)


def test_a_very_long_line_is_cut_between_sentences():
    text = "The city sewage removal failed. " * 40_000
    found = [passage for _, passage in passages(text)]
    assert "".join(found) == text
    assert all(len(passage) <= MAX_PASSAGE and passage.endswith("failed. ") for passage in found)


def test_wrapped_lines_join_and_headings_do_not():
    text = "Annual report\nThe cost of waste\ndisposal rose.\nIt fell."
    assert [part for _, part in passages(text)] == ["Annual report", "The cost of waste\ndisposal rose.", "It fell."]


def test_the_batched_parser_agrees_with_stock_spacy(parser):
    assert parser._batched is not None
    stock = spacy.load(DEFAULT_PARSER, enable=["tok2vec", "tagger", "parser"])
    assert parser.parse(SAMPLES) == [from_doc(stock(text.strip() + " ")) for text in SAMPLES]


@pytest.mark.parametrize("change", ["a layer is gone", "a layer works otherwise"])
def test_spacy_parses_by_itself_if_its_layers_have_changed(parser, monkeypatch, change):
    if change == "a layer is gone":
        monkeypatch.setattr(batched, "_parameters", lambda *_: [])
    else:
        monkeypatch.setattr(batched.BatchedParser, "_encode", lambda self, embedded, lengths: embedded)
    stock = Parser(DEFAULT_PARSER)
    expected = monkeypatch.undo() or parser.parse(SAMPLES)
    assert (stock._batched, stock.parse(SAMPLES)) == (None, expected)


def test_a_large_vocabulary_is_loaded_once(parser, monkeypatch):
    monkeypatch.setattr(pipeline, "_MAX_STRINGS", 5_000)
    loaded = parser._nlp
    parser.parse(SAMPLES)
    assert parser._nlp is loaded and len(loaded.vocab.strings) > 5_000


def test_the_tokenizer_never_meets_a_long_stretch_without_a_space(parser):
    text = "(" * 300 + "a" * 300
    [parse] = parser.parse([text])
    assert "".join(parse.words) == text and max(map(len, parse.words)) == 100


THREADS_AND_A_FORK = """
import gc, os, random, sys, warnings
from concurrent.futures import ThreadPoolExecutor
import spacy, threadpoolctl
from nomdisamb.corpus.pipeline import Parser, parse_texts

def state():
    return gc.isenabled(), gc.get_threshold(), random.getstate(), warnings.filters[:], threadpoolctl.threadpool_info()

texts = [[f"The w{number}x{word} police investigation delayed it." for word in range(40)] for number in range(12)]
before = state()
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(4) as threads:
    parsed = threads.map(lambda batch: parse_texts(batch, "en_core_web_sm"), texts)
    first = next(parsed)
    if not os.fork():
        os._exit(parse_texts(texts[0], "en_core_web_sm") != first)
    parsed = [first, *parsed]
assert os.wait()[1] == 0 and state() == before
assert parsed == list(map(Parser("en_core_web_sm").parse, texts))
"""


def test_threads_from_a_cold_start_and_a_fork_among_them():
    subprocess.run([sys.executable, "-c", THREADS_AND_A_FORK], check=True, timeout=300)


def test_a_parse_does_not_depend_on_its_batch(parser):
    assert parser.parse(SAMPLES) == [parser.parse([text])[0] for text in SAMPLES]


@pytest.mark.parametrize("texts", [[], SAMPLES])
def test_a_saved_parse_is_the_same(parser, texts):
    parse, file = Parse.joined(parser.parse(texts)), BytesIO()
    parse.save(file)
    assert Parse.load(BytesIO(file.getvalue())) == parse


def test_a_missing_or_unfit_pipeline_is_refused(tmp_path):
    with pytest.raises(MissingDependencyError, match="python -m spacy download en_core_web_none"):
        Parser("en_core_web_none")
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="with a tagger and a parser"):
        Parser(str(tmp_path))
    config = (tmp_path / "config.cfg").read_text()
    (tmp_path / "config.cfg").write_text(config.replace("spacy.Tokenizer.v1", "plugin.Tokenizer.v1"))
    with pytest.raises(MissingDependencyError, match=r"^[^\n]*plugin.Tokenizer[^\n]*plug-in that it needs$"):
        Parser(str(tmp_path))
