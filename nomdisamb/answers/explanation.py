"""The evidence behind one answer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nomdisamb.answers.labelling import Answer, Labeller, MethodLike, one_nominal
from nomdisamb.features.counted import NOUN_SLOTS, VERB_SLOTS, slot_counts
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.features.sources import SOURCES
from nomdisamb.io.folders import SHIPPED
from nomdisamb.labels import OBJECT, POSSESSIVE, RELATIONS, SUBJECT
from nomdisamb.model.model import ModelLike
from nomdisamb.nominals.phrases import is_possessor

_SHOWN = 3


class Estimate(NamedTuple):
    """One source's two frequencies, and the classes or verbs that gave most of each, with their shares."""

    object: float
    subject: float
    ra: float
    behind_object: list[tuple[str, float]]
    behind_subject: list[tuple[str, float]]


@dataclass(frozen=True)
class Explanation:
    """Printing it gives one screen. For a refused compound all but `answer` and `derivation` is empty.

    `estimates` holds "raw" and each smoother that the method read, and `counts` the pair's other tuples. For the
    learned method, `pulls` says how far each source moved the log odds of object against subject, beside an average
    compound's values. `without_context` holds the probabilities with no sentence, if there was one.

    >>> explanation = explain("waste collection")
    >>> explanation.answer.relation, explanation.estimates["raw"].object > explanation.estimates["raw"].subject
    ('object', True)
    """

    answer: Answer
    method: str
    noun: str
    derivation: str
    estimates: dict[str, Estimate]
    counts: dict[str, int]
    context: list[str]
    probabilities: dict[str, float]
    without_context: dict[str, float]
    pulls: dict[str, float]
    rule: str
    written: str = ""

    def _estimate_lines(self) -> list[str]:
        lines = [f"{'':16}{'object':>10}{'subject':>11}{'RA':>7}  most from"]
        for name, found in self.estimates.items():
            side = OBJECT if found.object >= found.subject else SUBJECT
            behind = ", ".join(f"{word} {share:.0%}" for word, share in getattr(found, f"behind_{side}"))
            ra = "none" if np.isnan(found.ra) else f"{found.ra:+.2f}"
            frequencies = f"{found.object:10.5g} {found.subject:10.5g}"
            lines.append(f"{name:16}{frequencies}{ra:>7}  {behind and f'{side}: {behind}'}")
        return [line.rstrip() for line in lines]

    def __str__(self) -> str:
        answer = self.answer
        compound = " ".join((self.written or f"{answer.modifier} {answer.head}").split())
        if answer.relation is None:
            return f"{compound}: {answer.note}"
        context = "; ".join(self.context) or "none"
        if self.without_context:
            context += f". Without the sentence: {_shares(self.without_context)}"
        pulls = sorted(self.pulls.items(), key=lambda item: -abs(item[1]))
        facts = {
            "other counts": ", ".join(f"{name} {count}" for name, count in self.counts.items()),
            "context": context,
            "to object": ", ".join(f"{name} {pull:.1f}" for name, pull in pulls if pull >= 0.05),
            "to subject": ", ".join(f"{name} {-pull:.1f}" for name, pull in pulls if pull <= -0.05),
            "rule": self.rule,
            self.method: _shares(self.probabilities),
            "verbal": f"{answer.verbal:.2f}",
            "note": answer.note,
        }
        title = f'{compound}: {answer.relation} ({answer.confidence:.2f}), "{answer.paraphrase}"'
        lines = [title, "", f"{'verb':16}{self.derivation}", f"{'noun':16}{self.noun}", "", *self._estimate_lines(), ""]
        return "\n".join([*lines, *(f"{name:15} {text}" for name, text in facts.items() if text)])


def _shares(probabilities: dict[str, float]) -> str:
    return ", ".join(f"{relation} {share:.2f}" for relation, share in probabilities.items())


def _estimate(evidence: Evidence, name: str) -> Estimate:
    found, [verb], [noun] = evidence.frequencies(name), evidence.readings.verbs, evidence.readings.nouns
    behind = [
        [] if name == RAW else evidence.smoother(name).contributions(verb, relation, noun)[:_SHOWN]
        for relation in (OBJECT, SUBJECT)
    ]
    return Estimate(float(found.object[0]), float(found.subject[0]), float(found.ra[0]), *behind)


def _other_counts(evidence: Evidence) -> dict[str, int]:
    seen = zip((*VERB_SLOTS, *NOUN_SLOTS), slot_counts(evidence)[0].tolist(), strict=True)
    return {slot: count for slot, count in seen if count and slot != OBJECT}


def _as_written(evidence: Evidence) -> str:
    [nominal], [(text, construction, preposition, determiner, *_)] = (
        evidence.readings.nominals,
        evidence.readings.arguments,
    )
    if preposition:
        return f"{nominal.head} {preposition} {determiner} {text}"
    ending = "'s" if construction == POSSESSIVE and not is_possessor(text) else ""
    return f"{determiner} {text}{ending} {nominal.head}"


def explain(
    compound: str | tuple[str, str],
    sentence: str | None = None,
    *,
    verb: str | None = None,
    method: MethodLike = None,
    other: bool = False,
    model: ModelLike = SHIPPED,
) -> Explanation:
    """Label one compound or phrase as `label` does, and give the evidence that the decision used.

    >>> print(explain("peanut butter"))  # doctest: +ELLIPSIS
    peanut butter: not a nominalization: ...
    """
    labeller = Labeller(model, method, other)
    evidence = labeller.evidence([one_nominal(compound, sentence, verb)])
    [answer], [head], [noun] = labeller.answers(evidence), evidence.readings.heads, evidence.readings.nouns
    found = head.derivation
    derivation = f"{found.verb}, from {head.noun} ({found.kind}; {found.source})" if found.verb else ""
    if head.predicate != found.verb:
        derivation += f"; too rare, so counted as {head.predicate}"
    if answer.relation is None:
        return Explanation(answer, labeller.name, noun, derivation, {}, {}, [], {}, {}, {}, "", _as_written(evidence))

    def probabilities(given: Evidence) -> dict[str, float]:
        return dict(zip(RELATIONS, labeller.probabilities(given)[0].tolist(), strict=True))

    grounds, has_sentence = labeller.method.grounds(evidence), bool(evidence.readings.windows)
    unread = ["not read by this method"] if has_sentence else []
    return Explanation(
        answer,
        labeller.name,
        noun,
        derivation,
        {name: _estimate(evidence, name) for name in (RAW, *grounds.sources) if name not in SOURCES},
        _other_counts(evidence) if "pair counts" in grounds.sources else {},
        unread if grounds.context is None else list(grounds.context),
        probabilities(evidence),
        probabilities(evidence.of(evidence.readings.without_sentences())) if has_sentence else {},
        dict(grounds.pulls),
        grounds.rule,
        _as_written(evidence),
    )
