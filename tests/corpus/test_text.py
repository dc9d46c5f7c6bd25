from io import BytesIO, StringIO

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from nomdisamb import InputError, MissingDependencyError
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
