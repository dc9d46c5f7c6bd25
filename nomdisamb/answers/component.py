"""The spaCy component. spaCy imports this module for every pipeline, so the rest of the package loads on first use."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import minibatch

from nomdisamb.errors import InputError

if TYPE_CHECKING:
    from nomdisamb.answers.annotator import Annotation
    from nomdisamb.corpus.parse import Parse

SPANS_KEY = "nominalizations"
_TAG_BY_DEP = dict.fromkeys(("compound", "nmod", "nsubj", "nsubjpass", "dobj", "obj", "pobj", "obl", "attr"), "NN")
_TAG_BY_DEP |= {"appos": "NN", "conj": "NN", "ROOT": "NN", "root": "NN", "amod": "JJ", "det": "DT"}


def _key(span: Span) -> str:
    return f"{span.start_char}:{span.end_char}"


def _nominalization(span: Span) -> "Annotation | None":
    from nomdisamb.answers.annotator import Annotation

    # A group's attrs are saved with it, even by a DocBin that leaves out the user data.
    fields = span.doc.spans[SPANS_KEY].attrs.get(_key(span)) if SPANS_KEY in span.doc.spans else None
    return Annotation(**fields) if fields else None


Span.set_extension("nominalization", getter=_nominalization, force=True)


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


class NominalizationComponent:
    """Puts a span for each compound in `doc.spans["nominalizations"]`, labelled with its relation."""

    def __init__(self, model: str, min_confidence: float) -> None:
        self.model, self.min_confidence = model, min_confidence

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        from nomdisamb.answers.annotator import label_passages
        from nomdisamb.corpus.passage import Passage
        from nomdisamb.model.model import Model

        model = Model.load(self.model)
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call, unused-ignore]
            passages = [Passage.from_parse(_parse(doc)) for doc in batch]
            for doc, found in zip(batch, label_passages(passages, model, self.min_confidence), strict=True):
                spans = [Span(doc, pair.modifier.start, pair.head.stop, one.relation) for pair, one in found]
                attrs: dict[str, Any] = {_key(span): one._asdict() for span, (_, one) in zip(spans, found, strict=True)}
                doc.spans[SPANS_KEY] = SpanGroup(doc, name=SPANS_KEY, attrs=attrs, spans=spans)
                yield doc


@Language.factory(
    "nomdisamb",
    default_config={"model": "shipped", "min_confidence": 0.0},
    requires=["token.dep", "token.head"],
    assigns=["doc.spans", "span._.nominalization"],
)
def make_component(nlp: Language, name: str, model: str, min_confidence: float) -> NominalizationComponent:
    if nlp.lang != "en":
        raise InputError(f"nomdisamb reads English, and this pipeline's language is {nlp.lang!r}: load en_core_web_sm")
    if not 0 <= min_confidence <= 1:
        raise InputError(f"min_confidence is {min_confidence}: give a probability, from 0 to 1")
    return NominalizationComponent(model, min_confidence)
