"""The spaCy component. spaCy imports this module for every pipeline, so the rest of the package loads on first use."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from nomdisamb.answers import spans
from nomdisamb.errors import InputError, NomdisambWarning

if TYPE_CHECKING:
    from nomdisamb.corpus.parse import Parse

_TAG_BY_DEP = dict.fromkeys(("compound", "nmod", "nsubj", "nsubjpass", "dobj", "obj", "pobj", "obl", "attr"), "NN")
_TAG_BY_DEP |= {"appos": "NN", "conj": "NN", "ROOT": "NN", "root": "NN", "amod": "JJ", "det": "DT"}


Span.set_extension("nominalization", getter=spans.annotation_of, force=True)
Doc.set_extension("clauses", getter=spans.clauses_of, force=True)


def _parse(doc: Doc) -> "Parse":
    from nomdisamb.corpus.penn import PENN_TAGS, penn_tag
    from nomdisamb.corpus.pipeline import from_doc

    if len(doc) and not doc.has_annotation("DEP"):
        raise InputError(
            "nomdisamb needs a dependency parser before it in the pipeline: load one such as en_core_web_sm"
        )
    parse = from_doc(doc)
    if not PENN_TAGS.issuperset(parse.tags):
        parse.tags = [
            token.tag_
            if token.tag_ in PENN_TAGS
            else penn_tag(token.text, token.lemma_, token.pos_, str(token.morph), token.dep_)
            if token.pos_
            else _TAG_BY_DEP.get(token.dep_, "XX")
            for token in doc
        ]
    return parse


def _unmerged(doc: Doc, nlp: Language) -> Doc:
    """Merging hides the words inside a phrase, so a text with merged tokens goes through the parser again."""
    if all(len(token.text.split()) <= 1 for token in doc):
        return doc
    assigned = [nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names]
    if not any("token.dep" in attributes for attributes in assigned):
        message = "nothing is found inside merged tokens, as this pipeline has no parser: merge after nomdisamb"
        warnings.warn(message, NomdisambWarning, stacklevel=2)
        return doc
    last = max(place for place, attributes in enumerate(assigned) if {"token.dep", "token.tag"} & set(attributes))
    again = nlp.make_doc(doc.text)
    for _, component in nlp.pipeline[: last + 1]:
        again = again if isinstance(component, NominalizationComponent) else component(again)
    return again


@dataclass(eq=False)
class NominalizationComponent:
    """Puts a span for each argument and its head in `doc.spans["nominalizations"]`, labelled with the relation."""

    nlp: Language
    model: str
    min_confidence: float
    arguments: bool
    min_verbal: float

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        from nomdisamb.answers.finding import ClauseReader
        from nomdisamb.corpus.passage import Passage
        from nomdisamb.model.model import Model

        read = ClauseReader(Model.load(self.model), self.arguments, False, self.min_verbal, self.min_confidence)
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call, unused-ignore]
            passages = [Passage.from_parse(_parse(_unmerged(doc, self.nlp))) for doc in batch]
            for doc, clauses in zip(batch, read(passages), strict=True):
                spans.store(doc, clauses, self.arguments)
                yield doc


@Language.factory(
    "nomdisamb",
    default_config={"model": "shipped", "min_confidence": 0.0, "arguments": False, "min_verbal": 0.5},
    requires=["token.dep", "token.head"],
    assigns=["doc.spans", "span._.nominalization", "doc._.clauses"],
)
def make_component(
    nlp: Language, name: str, model: Any, min_confidence: Any, arguments: bool = False, min_verbal: Any = 0.5
) -> NominalizationComponent:
    """The settings' types are checked here, since spaCy's own message prints the whole configuration."""
    if nlp.lang != "en":
        raise InputError(f"nomdisamb reads English, and this pipeline's language is {nlp.lang!r}: load en_core_web_sm")
    if not isinstance(model, str):
        raise InputError(f"model is {model!r}: give a folder's name, or 'shipped'")
    for setting, value in (("min_confidence", min_confidence), ("min_verbal", min_verbal)):
        if not isinstance(value, int | float) or not 0 <= value <= 1:
            raise InputError(f"{setting} is {value!r}: give a probability, from 0 to 1")
    return NominalizationComponent(nlp, model, min_confidence, arguments, min_verbal)
