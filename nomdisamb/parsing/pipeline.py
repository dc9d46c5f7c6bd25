"""Parses raw text with a spaCy pipeline, and turns spaCy's documents into `Parse`."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from nomdisamb.errors import InputError, MissingDependencyError
from nomdisamb.parsing.parse import Parse

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

DEFAULT_PARSER = "en_core_web_sm"
# The rule-based components take 40% of the small pipeline's time; tags and our lexicon do their job.
_UNUSED_COMPONENTS = ["ner", "attribute_ruler", "lemmatizer", "senter"]
_BATCH_SIZE = 48


@cache
def load_pipeline(name: str) -> "Language":
    import spacy
    from thinc.api import use_ops

    try:
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(name, exclude=_UNUSED_COMPONENTS)
    except OSError:
        raise MissingDependencyError(
            f"the spaCy pipeline {name!r} is not installed: run `python -m spacy download {name}`"
        ) from None
    if not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise InputError(f"the spaCy pipeline {name!r} needs a tagger and a parser: use one like {DEFAULT_PARSER}")
    return nlp


def from_doc(doc: "Doc") -> Parse:
    table = doc.to_array(["ORTH", "TAG", "DEP", "LEMMA", "HEAD", "SPACY", "SENT_START"]).reshape(-1, 7)
    strings = doc.vocab.strings
    words, tags, deps, lemmas = ([strings[key] for key in column] for column in table[:, :4].T.tolist())
    offsets, spaces, starts = table[:, 4:].astype(np.int64).T
    heads = (offsets + np.arange(len(doc))).tolist()
    return Parse(words, tags, deps, lemmas, heads, (spaces == 1).tolist(), (starts == 1).tolist())


def parse_texts(texts: Sequence[str], parser: str) -> list[Parse]:
    """Parse each text, with its runs of white space read as one space."""
    nlp = load_pipeline(parser)
    # A batch takes as many steps as its longest text, so texts of like length go together.
    order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    docs = nlp.pipe((" ".join(texts[index].split()) + " " for index in order), batch_size=_BATCH_SIZE)
    parses = dict(zip(order, map(from_doc, docs), strict=True))
    return [parses[index] for index in range(len(texts))]
