"""Labels typed compounds and phrases with a stored model, using numpy and scipy alone."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.answers.details import Detailed, Details
from nomdisamb.answers.paraphrase import Filler, Paraphraser
from nomdisamb.answers.wording import details_of, joined_notes, modifier_notes, verbs_of
from nomdisamb.errors import InputError
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import cell_text
from nomdisamb.labels import OBJECT, OTHER, RELATIONS, SUBJECT
from nomdisamb.methods.base import Method
from nomdisamb.methods.ratio import RatioMethod, RatioRule
from nomdisamb.model import verdicts
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.typed import as_nominal, as_nominals
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import fit_smoothers

MethodLike = str | Smoother | None
LEAST_VERBAL = 0.5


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
            for row in np.flatnonzero(probabilities.argmax(axis=1) == other).tolist():
                yield row, f"likelier other ({probabilities[row, other]:.2f})"
        for row in np.flatnonzero(verbal < LEAST_VERBAL).tolist():
            if not (head := readings.heads[readings.head_rows[row]]).is_given:
                yield row, f"{head.noun} may not have its verb's sense here (verbal {verbal[row]:.2f})"

    def answers(self, evidence: Evidence) -> list[Answer]:
        readings, least = evidence.readings, self._min_confidence
        if not len(readings):
            return []
        probabilities, senses = self.probabilities(evidence), verdicts.senses(self.model, evidence)
        verbal = senses[:, 0] * (readings.kinds != "")
        chosen = probabilities[:, : 3 if self._other else 2].argmax(axis=1)
        relations = [RELATIONS[choice] for choice in chosen.tolist()]
        notes = joined_notes(self._notes(evidence, probabilities, verbal))
        clause, found = evidence.knowledge.helper(Paraphraser).clause, []
        rows = zip(
            readings.nominals,
            verdicts.refusals(evidence, senses),
            verbs_of(readings),
            relations,
            probabilities[np.arange(len(chosen)), chosen].round(4).tolist(),
            details_of(evidence, relations, verbal),
            strict=True,
        )
        for row, (nominal, refusal, verb, relation, confidence, details) in enumerate(rows):
            head, [argument], note = nominal.head, nominal.arguments, notes.get(row, "")
            if refusal:
                answer = Answer(argument.text, head, None, None, None, None, refusal)
                details = Details(details.construction, None, *details[2:5])
            elif confidence < least:
                note = f"{relation}, but under the least confidence of {least:g}" + (note and f"; {note}")
                answer = Answer(argument.text, head, verb, None, confidence, None, note)
            else:
                preposition = details.preposition or ""
                filler = Filler(argument.text, relation, argument.construction, preposition, argument.determiner)
                paraphrase = clause(verb, [filler], head=details.head_lemma or "")
                answer = Answer(argument.text, head, verb, relation, confidence, paraphrase, note)
            found.append(answer.with_details(details))
        return found

    def label(self, nominals: Sequence[Nominal]) -> list[Answer]:
        starts = range(0, len(nominals), verdicts.BATCH)
        return [
            one for start in starts for one in self.answers(self.evidence(nominals[start : start + verdicts.BATCH]))
        ]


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
