"""The words nearest to a word."""

from collections.abc import Iterable

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import ADJECTIVE
from nomdisamb.errors import InputError
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.lexicon import Morphology
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.smoothing.neighbourhood import CONFUSION, MEASURES, Neighbourhood

VERB, NOUN = "verb", "noun"
_CONTEXTS = {VERB: (SUBJECT, OBJECT), ADJECTIVE: (ADJECTIVE,), NOUN: (SUBJECT, OBJECT, ADJECTIVE)}


def lemma_of(word: str, kind: str, morphology: Morphology, counts: Counts) -> str:
    """The lemma of a word typed with no tag: a base form stays as it is."""
    word = normalise(word)
    if kind == NOUN:
        return morphology.noun(word)
    if kind == VERB:
        forms = [morphology.verb(word, tag) for tag in ("VB", "VBZ", "VBD", "VBG")]
        return next((form for form in forms if morphology.is_verb(form.partition(" ")[0])), forms[0])
    written, positive = (morphology.adjective(word, tag) for tag in ("JJ", "JJR"))
    # "outer" is no form of "out": the counts have it in its own right. They have a true comparative only by mistake.
    is_graded = written != positive and _uses(counts, positive, kind) > 20 * _uses(counts, written, kind)
    return positive if is_graded else written


def _uses(counts: Counts, lemma: str, kind: str) -> int:
    ids, totals = counts.ids([lemma]), counts.totals(*_CONTEXTS[kind])
    return int((totals.as_argument(ids) if kind == NOUN else totals.as_predicate(ids)).sum())


def _check(value: str, what: str, allowed: Iterable[str]) -> None:
    if value not in allowed:
        raise InputError(f"{value!r} is not a {what}: use {' or '.join(allowed)}")


def nearest(
    word: str, counts: Counts, morphology: Morphology, kind: str | None, measure: str, neighbours: int
) -> list[tuple[str, str, float, int]]:
    """(word, kind, Pc or J, frequency), nearest first. With no `kind`, the word is taken in its commonest use."""
    _check(measure, "measure", MEASURES)
    _check(kind or VERB, "kind of word", _CONTEXTS)
    lemmas = {name: lemma_of(word, name, morphology, counts) for name in ([kind] if kind else _CONTEXTS)}
    uses = {name: _uses(counts, lemma, name) for name, lemma in lemmas.items()}
    if not any(uses.values()):
        role = kind or "verb, adjective or noun"
        raise InputError(f"the counts have no {role} {word[:40]!r}: check its spelling, or give other --counts")
    # An inflected form is weaker evidence of what was meant: "building" is the noun, not "build".
    kind = max(uses, key=lambda name: uses[name] * (1 if lemmas[name] == normalise(word) else 0.1))
    near = Neighbourhood(counts, _CONTEXTS[kind], neighbours, of_arguments=kind == NOUN)
    number = int(counts.ids([lemmas[kind]])[0])
    shared = near.similarities(number, CONFUSION, 0)
    scores = shared if measure == CONFUSION else near.divergences(number)
    order = np.argsort(-scores if measure == CONFUSION else scores, kind="stable")
    order = order[(near.members[order] != number) & (shared[order] > 0)]
    found = zip(near.members[order], scores[order].tolist(), strict=True)
    return [(counts.index[member], kind, float(f"{score:.4g}"), int(near.totals[member])) for member, score in found]
