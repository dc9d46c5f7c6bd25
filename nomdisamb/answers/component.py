"""The spaCy component. spaCy imports this module for every pipeline, so the rest of the package loads on first use."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import minibatch

from nomdisamb.errors import InputError

if TYPE_CHECKING:
    from nomdisamb.answers.records import Annotation, Clause
    from nomdisamb.corpus.parse import Parse

SPANS_KEY = "nominalizations"
_TAG_BY_DEP = dict.fromkeys(("compound", "nmod", "nsubj", "nsubjpass", "dobj", "obj", "pobj", "obl", "attr"), "NN")
_TAG_BY_DEP |= {"appos": "NN", "conj": "NN", "ROOT": "NN", "root": "NN", "amod": "JJ", "det": "DT"}


def _key(span: Span) -> str:
    return f"{span.start_char}:{span.end_char}"


def _stored(annotation: "Annotation") -> dict[str, Any]:
    return annotation._asdict() | {"details": list(annotation.details)}


def _restored(fields: Mapping[str, Any]) -> "Annotation":
    from nomdisamb.answers.details import Details
    from nomdisamb.answers.records import Annotation

    return Annotation._make(map(fields.get, Annotation._fields)).with_details(Details(*fields.get("details", ())))


def _attrs(doc: Doc) -> Mapping[str, Any]:
    """A group's attrs are saved with it, even by a DocBin that leaves out the user data."""
    return doc.spans[SPANS_KEY].attrs if SPANS_KEY in doc.spans else {}


def _nominalization(span: Span) -> "Annotation | None":
    fields = _attrs(span.doc).get(_key(span))
    return _restored(fields) if fields else None


def _clauses(doc: Doc) -> "list[Clause] | None":
    from nomdisamb.answers.records import Clause

    if (stored := _attrs(doc).get("clauses")) is None:
        return None
    changed = ({"arguments": tuple(map(_restored, one["arguments"])), "others": list(one["others"])} for one in stored)
    return [Clause(**one | more) for one, more in zip(stored, changed, strict=True)]


Span.set_extension("nominalization", getter=_nominalization, force=True)
Doc.set_extension("clauses", getter=_clauses, force=True)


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
    """Puts a span for each argument and its head in `doc.spans["nominalizations"]`, labelled with the relation."""

    def __init__(self, model: str, min_confidence: float, arguments: bool, min_verbal: float) -> None:
        self.model, self.min_confidence, self.arguments, self.min_verbal = model, min_confidence, arguments, min_verbal

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        from nomdisamb.answers.finding import ClauseReader
        from nomdisamb.answers.records import annotations_of
        from nomdisamb.corpus.passage import Passage
        from nomdisamb.model.model import Model

        read = ClauseReader(Model.load(self.model), self.arguments, False, self.min_verbal, self.min_confidence)
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call, unused-ignore]
            for doc, clauses in zip(batch, read([Passage.from_parse(_parse(doc)) for doc in batch]), strict=True):
                found = annotations_of(clauses)
                spans = [doc.char_span(one.start, one.end, one.relation, alignment_mode="expand") for one in found]
                attrs: dict[str, Any] = {_key(span): _stored(one) for span, one in zip(spans, found, strict=True)}
                if self.arguments:
                    attrs["clauses"] = [
                        one._asdict() | {"arguments": list(map(_stored, one.arguments))} for one in clauses
                    ]
                doc.spans[SPANS_KEY] = SpanGroup(doc, name=SPANS_KEY, attrs=attrs, spans=spans)
                yield doc


@Language.factory(
    "nomdisamb",
    default_config={"model": "shipped", "min_confidence": 0.0, "arguments": False, "min_verbal": 0.5},
    requires=["token.dep", "token.head"],
    assigns=["doc.spans", "span._.nominalization", "doc._.clauses"],
)
def make_component(
    nlp: Language, name: str, model: str, min_confidence: float, arguments: bool = False, min_verbal: float = 0.5
) -> NominalizationComponent:
    if nlp.lang != "en":
        raise InputError(f"nomdisamb reads English, and this pipeline's language is {nlp.lang!r}: load en_core_web_sm")
    for setting, value in (("min_confidence", min_confidence), ("min_verbal", min_verbal)):
        if not 0 <= value <= 1:
            raise InputError(f"{setting} is {value}: give a probability, from 0 to 1")
    return NominalizationComponent(model, min_confidence, arguments, min_verbal)
