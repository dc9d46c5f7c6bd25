"""Labels typed compounds and phrases with a stored model, using numpy and scipy alone."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from nomdisamb.answers.details import Detailed, Details
from nomdisamb.answers.paraphrase import Filler, Paraphraser
from nomdisamb.answers.wording import details_with, joined_notes, modifier_notes, prepositions_of, verbs_of
from nomdisamb.errors import InputError
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import cell_text
from nomdisamb.io.threads import map_in_two_threads
from nomdisamb.labels import OBJECT, OTHER, RELATIONS, SUBJECT
from nomdisamb.methods.base import Method
from nomdisamb.methods.ratio import RatioMethod, RatioRule
from nomdisamb.model import verdicts
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.typed import as_nominal, as_nominals
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, fit_smoothers

MethodLike = str | Smoother | None
LEAST_VERBAL = 0.5
_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")
# An answer's verb, relation, confidence, paraphrase and note.
Cells = tuple[str | None, str | None, float | None, str | None, str]


class _Answer(NamedTuple):
    modifier: str
    head: str
    verb: str | None
    relation: str | None
    confidence: float | None
    paraphrase: str | None
    note: str


class Answer(Detailed, _Answer):
    """What `label` says of one compound or phrase. If `relation` is None, `note` says why.

    Beside its fields it has `construction`, `preposition`, `verbal`, `modifier_lemma`, `head_lemma`, `suffix` and
    `kind`.

    >>> label("car lovers")[:4], label("waste disposal").preposition
    (('car', 'lovers', 'love', 'object'), 'of')
    """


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


def check_probability(what: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise InputError(f"the least {what} is {value}: use a probability from 0 to 1, such as 0.9")


class Labeller:
    """A model, a method and the user's options. A smoother given as the method goes by the RA rule."""

    def __init__(self, model: ModelLike | Model, method: MethodLike, other: bool, min_confidence: float = 0) -> None:
        check_probability("confidence", min_confidence)
        self.model, self._other, self._min_confidence = Model.load(model), other, min_confidence
        self._given: dict[str, Smoother] = {}
        self.method: Method
        if isinstance(method, Smoother):
            [self._given[method.name]] = fit_smoothers([method], self.model.counts, self.model.lexicon)
            self.name, stored = method.name, self.model.methods.get(method.name)
            self.method = stored if isinstance(stored, RatioMethod) else RatioMethod(self.name, RatioRule())
        else:
            self.name = self.model.default_method if method is None else method
            self.method = self.model.method(self.name)

    @property
    def smoother_names(self) -> tuple[str, ...]:
        return tuple({**SMOOTHERS, **self._given})

    def evidence(self, nominals: Sequence[Nominal]) -> Evidence:
        return self.model.evidence(nominals).with_smoothers(self._given)

    def probabilities(self, evidence: Evidence) -> Array:
        return verdicts.probabilities(self.model, evidence, self.method)

    def _notes(self, evidence: Evidence, probabilities: Array, verbal: Array) -> Iterator[tuple[int, str]]:
        readings, other = evidence.readings, RELATIONS.index(OTHER)
        yield from modifier_notes(readings)
        for row, nominal in enumerate(readings.nominals):
            if nominal.sentence.strip() and row not in readings.typed_windows:
                yield (
                    row,
                    "a phrase's sentence is not read" if nominal.main.preposition else "not found in its sentence",
                )
        yield from self.method.notes(evidence)
        if not self._other:
            rows = np.flatnonzero(probabilities.argmax(axis=1) == other)
            for row, probability in zip(rows.tolist(), probabilities[rows, other].tolist(), strict=True):
                yield row, f"likelier other ({probability:.2f})"
        rows = np.flatnonzero(verbal < LEAST_VERBAL)
        for row, own in zip(rows.tolist(), verbal[rows].tolist(), strict=True):
            if not (head := readings.heads[readings.head_rows[row]]).is_given:
                yield row, f"{head.noun} may not have its verb's sense here (verbal {own:.2f})"

    def _decided(self, evidence: Evidence, verbal: Array) -> Iterator[tuple[Cells, str]]:
        """For rows that are not refused: the cells, and the verb's preposition."""
        readings, least, probabilities = evidence.readings, self._min_confidence, self.probabilities(evidence)
        allowed = probabilities[:, : 3 if self._other else 2]
        relations = [RELATIONS[choice] for choice in allowed.argmax(axis=1).tolist()]
        notes = joined_notes(self._notes(evidence, probabilities, verbal))
        clause = evidence.knowledge.helper(Paraphraser).clause
        rows = zip(
            readings.arguments,
            readings.head_nouns,
            verbs_of(readings),
            relations,
            allowed.max(axis=1).round(4).tolist(),
            prepositions_of(evidence, relations),
            strict=True,
        )
        for row, (argument, head, verb, relation, confidence, preposition) in enumerate(rows):
            note = notes.get(row, "")
            if confidence < least:
                note = f"{relation}, but under the least confidence of {least:g}" + (note and f"; {note}")
                yield (verb, None, confidence, None, note), preposition
            else:
                filler = Filler(argument.text, relation, argument.construction, preposition, argument.determiner)
                yield (verb, relation, confidence, clause(verb, [filler], head=head), note), preposition

    def cells(self, evidence: Evidence, with_details: bool) -> tuple[list[Cells], list[Details]]:
        """Each row's cells, and its details if they are asked for. The method reads no row that is refused."""
        senses = verdicts.senses(self.model, evidence)
        verbal, refusals = senses[:, 0] * (evidence.readings.kinds != ""), verdicts.refusals(evidence, senses)
        rows = np.flatnonzero([not refusal for refusal in refusals])
        decided = self._decided(evidence.narrowed(rows), verbal[rows])
        found = [((None, None, None, None, refusal), None) if refusal else next(decided) for refusal in refusals]
        details = details_with(evidence, [preposition for _, preposition in found], verbal) if with_details else []
        for row, own in enumerate(details):
            if refusals[row]:
                details[row] = Details(*own[:5])
        return [cells for cells, _ in found], details

    def answers(self, evidence: Evidence) -> list[Answer]:
        rows = zip(evidence.readings.nominals, *self.cells(evidence, with_details=True), strict=True)
        return [Answer(one.main.text, one.head, *cells).with_details(details) for one, cells, details in rows]

    def each(self, task: Callable[[_Batch], _Result], batches: Iterable[_Batch]) -> Generator[_Result, None, None]:
        """Each batch's result, in order. A user's own smoother need not be safe in threads, so it gets none."""
        if self._given or any("class" in settings for settings in self.model.header["smoothers"].values()):
            return (task(batch) for batch in batches)
        return map_in_two_threads(task, batches)

    def label(self, nominals: Sequence[Nominal]) -> list[Answer]:
        batches = (nominals[start : start + verdicts.BATCH] for start in range(0, len(nominals), verdicts.BATCH))
        with closing(self.each(lambda batch: self.answers(self.evidence(batch)), batches)) as found:
            return list(chain.from_iterable(found))


def one_nominal(compound: Any, sentence: str | None = None, verb: str | None = None) -> Nominal:
    if isinstance(compound, list) and any(not isinstance(word, str) or " " in word.strip() for word in compound[-1:]):
        raise InputError("this takes one compound: give a list of them to label_all")
    found = as_nominal(compound)
    return found._replace(sentence=cell_text(sentence) or found.sentence, verb=cell_text(verb) or found.verb)


def label(
    compound: str | tuple[str, str],
    sentence: str | None = None,
    *,
    verb: str | None = None,
    method: MethodLike = None,
    other: bool = False,
    min_confidence: float = 0.0,
    model: ModelLike = SHIPPED,
) -> Answer:
    """Say whether the argument of a compound or a phrase is its verb's subject or object; with `other`, or neither.

    >>> label("student demonstration").relation, label("peanut butter").relation
    ('subject', None)
    >>> label("government promotion", sentence="Government promotion of exports rose.").relation
    'subject'
    """
    nominal = one_nominal(compound, sentence, verb)
    return Labeller(model, method, other, min_confidence).label([nominal])[0]


def label_all(
    compounds: Any,
    *,
    verbs: Any = None,
    verb_column: str | None = None,
    method: MethodLike = None,
    other: bool = False,
    min_confidence: float = 0.0,
    model: ModelLike = SHIPPED,
) -> list[Answer]:
    """`label` for many compounds, and far faster: strings, pairs, triples with a sentence, or a DataFrame.

    To override the lexicon, give `verbs` (a mapping from heads, or one for each row) or name a DataFrame's column.

    >>> [answer.relation for answer in label_all(["car lover", ("child", "behaviour"), "oak tree"])]
    ['object', 'subject', None]
    """
    nominals = as_nominals(compounds, verbs, verb_column)
    return Labeller(model, method, other, min_confidence).label(nominals)


def parse_compound(compound: str | tuple[str, str], *, model: ModelLike = SHIPPED) -> ParsedCompound:
    """Find the lemmas behind a compound.

    >>> parse_compound("car lovers").tuples
    (('love', 'subject', 'car'), ('love', 'object', 'car'))
    """
    stored, found = Model.load(model), one_nominal(compound)
    evidence = stored.evidence([found])
    [refusal] = verdicts.refusals(evidence, verdicts.senses(stored, evidence))
    words, [noun], [head] = (found.main.text, found.head), evidence.readings.nouns, evidence.readings.heads
    if refusal:
        return ParsedCompound(*words, noun, None, None, (), refusal)
    verb, kind, *_ = head.derivation
    return ParsedCompound(*words, noun, verb, kind, ((verb, SUBJECT, noun), (verb, OBJECT, noun)), "")
