"""The evidence behind one answer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nomdisamb.answers.labelling import Answer, answers, one_compound
from nomdisamb.counts.table import pair_keys
from nomdisamb.features.evidence import RAW, Evidence
from nomdisamb.features.features import NOUN_RELATIONS, SOURCES, VERB_RELATIONS
from nomdisamb.io.folders import SHIPPED
from nomdisamb.labels import OBJECT, RELATIONS, SUBJECT
from nomdisamb.model.model import LEARNED, RIPPER, Model, ModelLike

_SHOWN = 3
_SMOOTHED = "smoothed frequencies"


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
        answer, compound = self.answer, " ".join(f"{self.answer.modifier} {self.answer.head}".split())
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
            "note": answer.note,
        }
        title = f'{compound}: {answer.relation} ({answer.confidence:.2f}), "{answer.paraphrase}"'
        lines = [title, "", f"{'verb':16}{self.derivation}", f"{'noun':16}{self.noun}", "", *self._estimate_lines(), ""]
        return "\n".join([*lines, *(f"{name:15} {text}" for name, text in facts.items() if text)])


def _shares(probabilities: dict[str, float]) -> str:
    return ", ".join(f"{relation} {share:.2f}" for relation, share in probabilities.items())


def _estimate(model: Model, evidence: Evidence, name: str) -> Estimate:
    found, [verb], [noun] = evidence.frequencies(name), evidence.readings.verbs, evidence.readings.nouns
    behind = [
        [] if name == RAW else model.smoother(name).contributions(verb, relation, noun)[:_SHOWN]
        for relation in (OBJECT, SUBJECT)
    ]
    return Estimate(float(found.object[0]), float(found.subject[0]), float(found.ra[0]), *behind)


def _other_counts(model: Model, evidence: Evidence) -> dict[str, int]:
    counts, readings = model.counts, evidence.readings
    found: dict[str, int] = {}
    for relations, predicates in ((VERB_RELATIONS[1:], readings.verbs), (NOUN_RELATIONS, readings.head_nouns)):
        keys = pair_keys(counts.ids(predicates), counts.ids(readings.nouns))
        found |= {relation: int(counts.look_up(relation, keys)[0]) for relation in relations}
    return {relation: count for relation, count in found.items() if count}


def _pulls(model: Model, evidence: Evidence) -> dict[str, float]:
    """Each source in turn is set to its mean over the training rows, or for the context to no sentence."""
    network = model.network
    if not {SUBJECT, OBJECT} <= set(network.classes):
        return {}
    features = model.featurizer.features(evidence, network.sources)
    groups = np.array([source if source in (RAW, *SOURCES) else _SMOOTHED for source in features.sources])
    names = list(dict.fromkeys(groups.tolist()))
    neutral = np.where(groups == "context", 0, network.mean)
    rows = np.vstack([features.matrix(), *(np.where(groups == name, neutral, features.matrix()) for name in names)])
    logits = network.logits(features.of_matrix(rows, features.sources)) / network.temperature
    odds = logits[:, network.classes.index(OBJECT)] - logits[:, network.classes.index(SUBJECT)]
    return dict(zip(names, (odds[0] - odds[1:]).tolist(), strict=True))


def _rule(model: Model, evidence: Evidence, method: str) -> str:
    if method == RIPPER:
        return str(model.ripper.rules[model.ripper.deciding(evidence, model.lexicon.morphology)[0]])
    rule, found = model.ratios[method], evidence.for_ratio(method)
    if rule.by_suffix(found.kinds)[0]:
        return f"the suffix rule, for the {found.kinds[0]} of a verb; the counts are not read"
    used, ra = rule.frequencies(found), rule.ra(found)[0]
    compared = f"object {used.object[0]:.5g} against subject {used.subject[0]:.5g} (k = {rule.k:g})"
    if np.isnan(ra):
        return f"{compared}: object by default"
    return f"{compared}: RA {ra:.2f} is {'below' if ra < rule.j else 'at least'} j = {rule.j:g}"


def _context(model: Model, evidence: Evidence, method: str) -> list[str]:
    window = evidence.readings.windows.get(0)
    if window is None:
        return []
    if method == LEARNED and "context" in model.network.sources:
        return model.featurizer.context.cues(window)[1:]
    if method == RIPPER:
        left, right, _ = model.ripper.window
        return [" ".join([*window.left[:left][::-1], "_", *window.right[:right]])]
    return ["not read by this method"]


def explain(
    compound: str | tuple[str, str],
    sentence: str | None = None,
    *,
    verb: str | None = None,
    method: str | None = None,
    other: bool = False,
    model: ModelLike = SHIPPED,
) -> Explanation:
    """Label one compound as `label` does, and give the evidence that the decision used.

    >>> print(explain("peanut butter"))  # doctest: +ELLIPSIS
    peanut butter: not a nominalization: ...
    """
    stored = Model.load(model)
    method, evidence = stored.check_method(method), stored.evidence([one_compound(compound, sentence, verb)])
    [answer], [head], [noun] = (
        answers(stored, evidence, method, other, 0),
        evidence.readings.heads,
        evidence.readings.nouns,
    )
    found = head.derivation
    derivation = f"{found.verb}, from {head.noun} ({found.kind}; {found.source})" if found.verb else ""
    if head.predicate != found.verb:
        derivation += f"; too rare, so counted as {head.predicate}"
    if answer.relation is None:
        return Explanation(answer, method, noun, derivation, {}, {}, [], {}, {}, {}, "")

    def probabilities(given: Evidence) -> dict[str, float]:
        return dict(zip(RELATIONS, stored.probabilities(given, method)[0].tolist(), strict=True))

    is_learned = method == LEARNED
    read = stored.network.sources if is_learned else stored.ripper.ratios if method == RIPPER else [method]
    bare = evidence.of(evidence.readings.without_sentences())
    return Explanation(
        answer,
        method,
        noun,
        derivation,
        {name: _estimate(stored, evidence, name) for name in (RAW, *read) if name not in SOURCES},
        _other_counts(stored, evidence) if is_learned else {},
        _context(stored, evidence, method),
        probabilities(evidence),
        probabilities(bare) if evidence.readings.windows else {},
        _pulls(stored, evidence) if is_learned else {},
        "" if is_learned else _rule(stored, evidence, method),
    )
