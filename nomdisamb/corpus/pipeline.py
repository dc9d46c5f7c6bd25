"""Parses raw text with a spaCy pipeline, and turns spaCy's documents into `Parse`."""

import os
import shutil
import sys
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nomdisamb.corpus import batched
from nomdisamb.corpus.parse import Parse
from nomdisamb.errors import InputError, MissingDependencyError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

DEFAULT_PARSER = "en_core_web_sm"
# The rule-based components take 40% of the small pipeline's time; tags and our lexicon do their job.
_UNUSED_COMPONENTS = ["ner", "attribute_ruler", "lemmatizer", "senter"]
_BATCH_CHARACTERS = 100_000
_TOKENIZER_CACHE = 200_000
# spaCy keeps every word that it has met, so a pipeline is loaded afresh after this many new ones.
_MAX_STRINGS = 500_000
# The tokenizer's time grows as the square of the length of a stretch without a space.
_LONGEST_WORD = 100
_TEXTS: dict[int, str] = {}

# A pipeline changes as it parses, so threads take turns, and a fork waits until none is half way.
_TURN = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_TURN.acquire, after_in_parent=_TURN.release, after_in_child=_TURN.release)


def not_installed(name: str) -> MissingDependencyError:
    # Under pipx, or outside its virtual environment, the user's `python` is not the one that runs us.
    ours = Path(sys.executable).with_name("python")
    is_on_path = Path(shutil.which("python") or "").parent == ours.parent
    python = "python" if is_on_path else ours if ours.exists() else sys.executable
    return MissingDependencyError(
        f"the spaCy pipeline {name!r} is not installed: run `{python} -m spacy download {name}`"
    )


def _load(name: str) -> "Language":
    import spacy
    from thinc.api import use_ops

    if not (Path(name).exists() or spacy.util.is_package(name)):
        raise not_installed(name)
    try:
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(name, exclude=_UNUSED_COMPONENTS)
    except Exception as error:  # spaCy and its plug-ins raise errors of many kinds
        cause = " ".join(str(error).split())[:150]
        raise MissingDependencyError(
            f"the spaCy pipeline {name!r} cannot be loaded ({cause}): install it again, with any plug-in that it needs"
        ) from None
    if nlp.lang != "en" or not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise InputError(f"{name!r} is not an English spaCy pipeline with a tagger and a parser: try {DEFAULT_PARSER}")
    if hasattr(nlp.tokenizer, "max_cache_size"):
        nlp.tokenizer.max_cache_size = _TOKENIZER_CACHE
    return nlp


def _strings(doc: "Doc", keys: list[int]) -> list[str]:
    """A key is its string's hash, so it means the same in every document."""
    if len(_TEXTS) > _MAX_STRINGS:
        _TEXTS.clear()
    strings = doc.vocab.strings
    return [_TEXTS.get(key) or _TEXTS.setdefault(key, strings[key]) for key in keys]


def from_doc(doc: "Doc") -> Parse:
    table = doc.to_array(["ORTH", "TAG", "DEP", "LEMMA", "HEAD", "SPACY", "SENT_START"]).reshape(-1, 7)
    words, tags, deps, lemmas = (_strings(doc, column) for column in table[:, :4].T.tolist())
    offsets, spaces, starts = table[:, 4:].astype(np.int64).T
    heads = (offsets + np.arange(len(doc))).tolist()
    return Parse(words, tags, deps, lemmas, heads, (spaces == 1).tolist(), (starts == 1).tolist())


def _batches(texts: Sequence[str]) -> Iterator[list[int]]:
    """A batch takes as many steps as its longest text, so texts of like length go together."""
    batch: list[int] = []
    size = 0
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        batch.append(index)
        size += len(texts[index])
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _spaced(text: str) -> str:
    words = text.split()
    if max(map(len, words), default=0) > _LONGEST_WORD:
        words = [word[start : start + _LONGEST_WORD] for word in words for start in range(0, len(word), _LONGEST_WORD)]
    return " ".join(words) + " "


class Parser:
    """A spaCy pipeline, named as `spacy.load` takes it. It is for one thread at a time."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._reload()

    def _reload(self) -> None:
        self._nlp = _load(self._name)
        self._batched = batched.for_pipeline(self._nlp)
        self._strings_at_start = len(self._nlp.vocab.strings)

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        """Parse each text, with its runs of white space read as one space."""
        if len(self._nlp.vocab.strings) - self._strings_at_start > _MAX_STRINGS:
            self._reload()
        parses: dict[int, Parse] = {}
        for batch in _batches(texts):
            docs = [self._nlp.make_doc(_spaced(texts[index])) for index in batch]
            parses.update(zip(batch, self._parse_docs(docs), strict=True))
        return [parses[index] for index in range(len(texts))]

    def _parse_docs(self, docs: list["Doc"]) -> Iterator[Parse]:
        if self._batched is None:
            yield from map(from_doc, self._nlp.pipe(docs, batch_size=48))
            return
        for doc, tags in zip(docs, self._batched.parse(docs), strict=True):
            parse = from_doc(doc)
            parse.tags = tags
            yield parse


@lru_cache(2)
def _shared_parser(name: str, version: str) -> Parser:
    return Parser(name)


def parse_texts(texts: Sequence[str], parser: str, version: str = "") -> list[Parse]:
    """Parse, from any thread, with a pipeline that is loaded once. A new `version` makes it load afresh."""
    if not texts:
        return []
    with _TURN:
        return _shared_parser(parser, version).parse(texts)
