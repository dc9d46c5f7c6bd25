"""Labels compounds with a stored model, using numpy and scipy alone."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from nomdisamb.answers.paraphrase import Paraphraser
from nomdisamb.counts.table import pair_keys
from nomdisamb.errors import InputError
from nomdisamb.features.evidence import Evidence
from nomdisamb.features.features import NOUN_RELATIONS, SOURCES, VERB_RELATIONS, Block
from nomdisamb.io.arrays import Array
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import cell_text
from nomdisamb.labels import OBJECT, OTHER, RELATIONS, SUBJECT
from nomdisamb.lexicon import NOUN_CATEGORIES
from nomdisamb.model.model import LEARNED, RIPPER, Model, ModelLike
from nomdisamb.nominals.typed import Compound, as_compound, as_compounds

_Batch = TypeVar("_Batch")
_Verdicts = tuple[Array, list[str]]
_BATCHES_AHEAD = 1
_PREPOSITIONS = ("in", "on", "at", "for", "with", "to", "from")
_USUAL_PREPOSITIONS = {"time": "in", "location": "in", "artifact": "with", "substance": "with", "body": "in"}


class Answer(NamedTuple):
    """What `label` says of one compound. If `relation` is None, `note` says why.

    >>> label("car lovers")[:4]
    ('car', 'lovers', 'love', 'object')
    """

    modifier: str
    head: str
    verb: str | None
    relation: str | None
    confidence: float | None
    paraphrase: str | None
    note: str


class ParsedCompound(NamedTuple):
    """A compound's lemmas and its two candidate tuples. If `verb` is None there are none, and `note` says why.

    >>> parsed = parse_compound("parental refusal")
    >>> parsed.noun, parsed.verb, parsed.kind
    ('parent', 'refuse', 'suffixed')
    """

    modifier: str
    head: str
    noun: str
    verb: str | None
    kind: str | None
    tuples: tuple[tuple[str, str, str], ...]
    note: str


@lru_cache(3)
def _paraphraser(model: Model) -> Paraphraser:
    return Paraphraser(model.lexicon, model.counts)


def _prepositions(model: Model, evidence: Evidence) -> list[str]:
    """The preposition that most often joins each compound's words, or else the one that suits the modifier."""
    readings, counts = evidence.readings, model.counts
    scores = np.zeros((len(readings), len(_PREPOSITIONS)))
    for part, predicates in (("verb", readings.verbs), ("noun", readings.head_nouns)):
        keys = pair_keys(counts.ids(predicates), counts.ids(readings.nouns))
        for column, word in enumerate(_PREPOSITIONS):
            if f"{part}-{word}" in (*VERB_RELATIONS, *NOUN_RELATIONS):
                scores[:, column] += counts.look_up(f"{part}-{word}", keys)
    usual = np.array([_PREPOSITIONS.index(_USUAL_PREPOSITIONS.get(name, "for")) for name in NOUN_CATEGORIES])
    categories = readings.nouns.spread(lambda nouns: model.lexicon.noun_categories(nouns).argmax(axis=1))
    scores[np.arange(len(scores)), usual[categories]] += 0.5
    return [_PREPOSITIONS[column] for column in scores.argmax(axis=1).tolist()]


def _notes(
    model: Model, evidence: Evidence, method: str, probabilities: Array, other: bool
) -> Iterator[tuple[int, str]]:
    readings = evidence.readings
    longer = np.array([len(modifier.written.replace("_", " ").split()) > 1 for modifier in readings.modifiers])
    for row in np.flatnonzero(longer[readings.modifier_rows]).tolist():
        yield row, f"used the modifier {readings.modifiers[readings.modifier_rows[row]].word}"
    for row, compound in enumerate(readings.compounds):
        if compound.sentence and row not in readings.windows and compound.sentence.strip():
            yield row, "not found in its sentence"
    if method not in (LEARNED, RIPPER):
        rule, found = model.ratios[method], evidence.for_ratio(method)
        for row in np.flatnonzero(np.isnan(rule.frequencies(found).ra) & ~rule.by_suffix(found.kinds)).tolist():
            yield row, "no counts: " + ("backed off to the noun's own" if found.recreated else "object by default")
    if not other:
        for row in np.flatnonzero(probabilities.argmax(axis=1) == RELATIONS.index(OTHER)).tolist():
            yield row, f"likelier other ({probabilities[row, RELATIONS.index(OTHER)]:.2f})"


def check_min_confidence(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"the least confidence is {min_confidence}: use a probability from 0 to 1, such as 0.9")


def answers(model: Model, evidence: Evidence, method: str | None, other: bool, min_confidence: float) -> list[Answer]:
    check_min_confidence(min_confidence)
    method = model.check_method(method)
    return _worded(model, evidence, method, other, min_confidence, _verdicts(model, evidence, method))


def _verdicts(model: Model, evidence: Evidence, method: str, blocks: Iterable[Future[Block]] = ()) -> _Verdicts:
    for block in blocks:
        block.result()
    verdicts = model.probabilities(evidence, method), model.refusals(evidence)
    model.featurizer.forget(evidence)
    return verdicts


def _worded(
    model: Model, evidence: Evidence, method: str, other: bool, min_confidence: float, verdicts: _Verdicts
) -> list[Answer]:
    readings, (probabilities, refusals) = evidence.readings, verdicts
    if not len(readings):
        return []
    chosen = probabilities[:, : 3 if other else 2].argmax(axis=1)
    confidences = probabilities[np.arange(len(chosen)), chosen].round(4).tolist()
    notes: dict[int, str] = {}
    for row, note in _notes(model, evidence, method, probabilities, other):
        notes[row] = f"{notes[row]}; {note}" if row in notes else note
    others = np.flatnonzero(chosen == RELATIONS.index(OTHER))
    prepositions = dict(zip(others.tolist(), _prepositions(model, evidence.take(others)), strict=True)) if other else {}
    verbs = np.array([head.derivation.verb for head in readings.heads], object)[readings.head_rows].tolist()
    paraphrase, found = _paraphraser(model).paraphrase, []
    rows = zip(readings.compounds, refusals, verbs, chosen.tolist(), confidences, strict=True)
    for row, ((modifier, head, *_), refusal, verb, choice, confidence) in enumerate(rows):
        relation, note = RELATIONS[choice], notes.get(row, "")
        if refusal:
            found.append(Answer(modifier, head, None, None, None, None, refusal))
        elif confidence < min_confidence:
            note = f"{relation}, but under the least confidence of {min_confidence:g}" + (note and f"; {note}")
            found.append(Answer(modifier, head, verb, None, confidence, None, note))
        else:
            sentence = paraphrase(modifier, verb, relation, prepositions.get(row, ""))
            found.append(Answer(modifier, head, verb, relation, confidence, sentence, note))
    return found


def answer_batches(
    model: Model,
    batches: Iterable[_Batch],
    compounds_of: Callable[[_Batch], Sequence[Compound]],
    method: str | None,
    other: bool,
    min_confidence: float,
) -> Generator[tuple[_Batch, Evidence, list[Answer]], None, None]:
    """`answers` for each batch, none empty. Other threads do the arithmetic while this one reads and writes words."""
    check_min_confidence(min_confidence)
    method = model.check_method(method)
    waiting: deque[tuple[_Batch, Evidence, Future[_Verdicts]]] = deque()

    def finished(left: int) -> Iterator[tuple[_Batch, Evidence, list[Answer]]]:
        while len(waiting) > left:
            batch, evidence, verdicts = waiting.popleft()
            yield batch, evidence, _worded(model, evidence, method, other, min_confidence, verdicts.result())

    with ExitStack() as stack:
        stack.enter_context(threadpool_limits(1, "blas"))
        # A source keeps to one thread, so that its tables are not built twice.
        smoothing, deciding = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        for thread in (deciding, smoothing):
            stack.callback(thread.shutdown, cancel_futures=True)
        # The tables are unpacked while this thread opens the vectors and reads the first words.
        for relation in (SUBJECT, OBJECT):
            smoothing.submit(model.counts.matrix, relation)
        deciding.submit(model.featurizer.load_tables)
        for batch in batches:
            evidence = model.evidence(compounds_of(batch))
            blocks = [
                (deciding if source in SOURCES else smoothing).submit(model.featurizer.block, evidence, source)
                for source in model.network.sources
            ]
            waiting.append((batch, evidence, deciding.submit(_verdicts, model, evidence, method, blocks)))
            yield from finished(_BATCHES_AHEAD)
        yield from finished(0)


def label_compounds(
    compounds: Sequence[Compound],
    model: Model,
    *,
    method: str | None = None,
    other: bool = False,
    min_confidence: float = 0.0,
) -> list[Answer]:
    batches = model.batches(compounds)
    return [answer for evidence in batches for answer in answers(model, evidence, method, other, min_confidence)]


def one_compound(compound: Any, sentence: str | None = None, verb: str | None = None) -> Compound:
    if isinstance(compound, list) and any(not isinstance(word, str) or " " in word.strip() for word in compound[-1:]):
        raise InputError("this takes one compound: give a list of them to label_all")
    found = as_compound(compound)
    return found._replace(sentence=cell_text(sentence) or found.sentence, verb=cell_text(verb) or found.verb)


def label(
    compound: str | tuple[str, str],
    sentence: str | None = None,
    *,
    verb: str | None = None,
    method: str | None = None,
    other: bool = False,
    min_confidence: float = 0.0,
    model: ModelLike = SHIPPED,
) -> Answer:
    """Say whether the modifier is the subject or the object of the head's verb; with `other`, or neither.

    >>> label("student demonstration").relation, label("peanut butter").relation
    ('subject', None)
    >>> label("government promotion", sentence="Government promotion of exports rose.").relation
    'subject'
    """
    compounds = [one_compound(compound, sentence, verb)]
    return label_compounds(compounds, Model.load(model), method=method, other=other, min_confidence=min_confidence)[0]


def label_all(
    compounds: Any,
    *,
    method: str | None = None,
    other: bool = False,
    min_confidence: float = 0.0,
    model: ModelLike = SHIPPED,
) -> list[Answer]:
    """`label` for many compounds, and far faster: strings, pairs, triples with a sentence, or a DataFrame.

    >>> [answer.relation for answer in label_all(["car lover", ("child", "behaviour"), "oak tree"])]
    ['object', 'subject', None]
    """
    found = as_compounds(compounds)
    return label_compounds(found, Model.load(model), method=method, other=other, min_confidence=min_confidence)


def parse_compound(compound: str | tuple[str, str], *, model: ModelLike = SHIPPED) -> ParsedCompound:
    """Find the lemmas behind a compound.

    >>> parse_compound("car lovers").tuples
    (('love', 'subject', 'car'), ('love', 'object', 'car'))
    """
    stored, found = Model.load(model), one_compound(compound)
    evidence = stored.evidence([found])
    [refusal], [noun], [head] = stored.refusals(evidence), evidence.readings.nouns, evidence.readings.heads
    if refusal:
        return ParsedCompound(found.modifier, found.head, noun, None, None, (), refusal)
    verb, kind, *_ = head.derivation
    return ParsedCompound(
        found.modifier, found.head, noun, verb, kind, ((verb, SUBJECT, noun), (verb, OBJECT, noun)), ""
    )
