"""Chooses a verb for each of WordNet's nouns: spelling proposes, senses and corpus frequencies decide."""

import math
import re
from collections.abc import Iterator, Mapping
from os.path import commonprefix

from nomdisamb.lexicon import affixes
from nomdisamb.lexicon.affixes import Candidate
from nomdisamb.lexicon.build.noun_tables import LISTED_VERBS, NO_VERB, OTHER_VERBS
from nomdisamb.lexicon.build.senses import Hierarchy, Weighted
from nomdisamb.lexicon.build.ties import Tie, Ties
from nomdisamb.lexicon.build.wordnet import Sense, WordNet
from nomdisamb.lexicon.derivation import Derivation, Derivations, describe
from nomdisamb.lexicon.morphology import Morphology

Usage = Mapping[str, Mapping[str, int]]

_EVENTS = frozenset({"act", "event", "process"})
_ABSTRACT = frozenset(
    {"Tops", "attribute", "cognition", "communication", "feeling", "motive", "phenomenon", "possession", "relation"}
    | {"state"}
)
_DOERS = frozenset({"person", "artifact", "substance", "group"})
# What an event sense and another abstract sense count for when nothing but the spelling ties them to the verb.
_UNTIED_EVENT, _UNTIED_ABSTRACT = 0.6, 0.25
# A thing named by a suffixed noun is the verb's result or agent (building, government), but only half an event.
_CONCRETE_RESULT = 0.5
_NEGLIGIBLE = 0.05
# A tagger takes some nouns for verbs, so a new verb needs this many uses, and no fewer than it has as a noun.
_NEW_VERB_USES = 3
# A verb is in use if it has this many uses for each of the noun's.
_IN_USE = 0.1
_VERB_SPELLING = re.compile(rf"[a-z]{{2,}}(?:-[a-z]{{2,}})?(?: (?:{'|'.join(affixes.PARTICLES)}))?")
# One sense-tagged use stands for this many in the corpus, so that the choice works without a corpus too.
_TAGGED_USE = 5
_COMMON_VERB = 100
# A noun that is used this many times as often as the verb of the same form is not felt to come from it (job, bank).
_HARDLY_A_VERB = 200
# These endings make verbs of nouns: "systemize" is from "system", and "socialism" is not from "socialize".
_VERB_MAKERS = ("ize", "ise", "ify", "ate")
_PERSON = re.compile(r"(.{3,})(?:man|woman|person)")


def known_verbs(morphology: Morphology, usage: Usage) -> dict[str, int]:
    """WordNet's verbs and those that the corpus uses, with their frequencies."""
    as_verb, as_noun = usage.get("verb", {}), usage.get("noun", {})
    verbs = {
        verb: as_verb.get(verb, 0) + _TAGGED_USE * tagged
        for verb, tagged in morphology.verbs.frequency.items()
        if morphology.verb(verb) == verb
    }
    for verb, uses in as_verb.items():
        enough = uses >= max(_NEW_VERB_USES, as_noun.get(verb, 0))
        is_mistagged = morphology.is_adjective(verb) or morphology.verb(verb, "VBD") != verb
        # A tagger makes "rulemake" of "rulemaking", whose verb is "make".
        has_object_inside = affixes.WITH_OBJECT_INSIDE.fullmatch(f"{verb.removesuffix('e')}ing")
        if enough and _VERB_SPELLING.fullmatch(verb) and not is_mistagged and not has_object_inside:
            verbs.setdefault(verb, uses)
    return dict(sorted(verbs.items()))


def _source(verb: str, kind: str) -> str:
    """How a listed verb is said to have been found."""
    return describe(Candidate(verb, kind)) if kind in ("zero", "phrasal") else "an irregular pair"


class _Chooser:
    def __init__(self, wordnet: WordNet, morphology: Morphology, verbs: dict[str, int], usage: Usage) -> None:
        self.wordnet, self.morphology, self.verbs = wordnet, morphology, verbs
        self.noun_uses, self.verb_uses = usage.get("noun", {}), usage.get("verb", {})
        self.ties, self.hierarchy = Ties(wordnet, morphology), Hierarchy(wordnet)

    def category(self, sense: Sense) -> str:
        return self.wordnet.synsets[sense.synset].category

    def share(self, senses: Weighted, categories: frozenset[str]) -> float:
        return sum(weight for sense, weight in senses if self.category(sense) in categories)

    def candidates(self, noun: str, senses: Weighted) -> list[Candidate]:
        spelled = [Candidate(noun, "zero"), *affixes.with_particle(noun), *affixes.without_suffix(noun)]
        if noun.endswith("ing"):
            # The lemmatiser knows the irregular ones too: dying, lying.
            spelled.insert(1, Candidate(self.morphology.verb(noun), "gerund", "ing"))
        if "-" in noun:
            solid = noun.replace("-", "")
            spelled += [Candidate(solid, "zero"), *affixes.without_suffix(solid)]
        if noun.endswith("ings"):
            spelled += affixes.without_suffix(noun[:-1])
        found: dict[str, Candidate] = {}
        for candidate in spelled:
            # Lemmatising the noun itself would make "lending" the same form as "lend".
            lemma_of = self.morphology.verbs.respell if candidate.kind in ("zero", "agent") else self.morphology.verb
            verb = lemma_of(candidate.verb)
            if verb in self.verbs:
                found.setdefault(verb, candidate._replace(verb=verb))
        for sense, _ in senses:
            for verb in self.ties.linked_verbs(sense):
                if len(commonprefix([noun, verb])) >= min(3, len(verb) - 1) and verb in self.verbs:
                    kind = "phrasal" if " " in verb else "agent" if self.category(sense) == "person" else "suffixed"
                    found.setdefault(verb, Candidate(verb, kind))
        return list(found.values())

    def settle_kind(self, candidate: Candidate, senses: Weighted) -> Candidate:
        """A merger and a prayer are acts, whatever they end in."""
        if candidate.kind in ("agent", "patient") and self.share(senses, _EVENTS) > self.share(senses, _DOERS):
            return candidate._replace(kind="suffixed")
        return candidate

    def support(self, candidate: Candidate, sense: Sense, tie: Tie) -> float:
        """How sure it is that this sense has to do with the verb."""
        if tie is not Tie.NONE:
            return tie.strength
        category = self.category(sense)
        if sense.capitalised or len(candidate.suffix) == 1:
            return 0
        if candidate.kind in ("agent", "patient"):
            return _UNTIED_EVENT if category == "person" else _UNTIED_ABSTRACT * (category in _DOERS)
        return _UNTIED_EVENT if category in _EVENTS else _UNTIED_ABSTRACT * (category in _ABSTRACT)

    def eventive(self, noun: str, candidate: Candidate, sense: Sense) -> float:
        """How far a sense that has to do with the verb names its act, agent or result: "butter" does not."""
        category = self.category(sense)
        if candidate.kind in ("agent", "patient") or category in _EVENTS or category in _ABSTRACT:
            return 1
        noun_came_first = candidate.kind == "zero" or (not candidate.suffix and len(candidate.verb) > len(noun))
        return _CONCRETE_RESULT if category == "person" or not noun_came_first else 0

    def weigh(self, noun: str, senses: Weighted, candidate: Candidate) -> tuple[float, Derivation]:
        ties = [self.ties.tie(noun, sense, candidate.verb) for sense, _ in senses]
        support = eventiveness = 0.0
        for (sense, weight), tie in zip(senses, ties, strict=True):
            part = weight * self.support(candidate, sense, tie)
            support += part
            eventiveness += part * self.eventive(noun, candidate, sense)
        best = max(ties, key=lambda tie: tie.strength)
        source = best.wording if best is Tie.LINK else " and ".join(filter(None, (describe(candidate), best.wording)))
        score = (support + eventiveness + _NEGLIGIBLE) * math.log(2 + self.verbs[candidate.verb])
        if not self.is_credible(noun, candidate, best, eventiveness):
            score = 0
        return score, Derivation(candidate.verb, candidate.kind, source, min(1, eventiveness))

    def is_credible(self, noun: str, candidate: Candidate, tie: Tie, eventiveness: float) -> bool:
        if candidate.kind in ("zero", "gerund"):
            # One can "soup" a racehorse, but nobody does.
            uses = self.verbs[candidate.verb]
            in_use = uses >= min(_COMMON_VERB, max(_TAGGED_USE, _IN_USE * self.noun_uses.get(noun, 0)))
            return in_use or eventiveness >= _NEGLIGIBLE
        if tie is not Tie.NONE:
            return eventiveness > 0
        return eventiveness >= _UNTIED_ABSTRACT * 0.8 and len(candidate.verb) > 3

    def choose(self, noun: str, senses: Weighted) -> Derivation | None:
        if noun in LISTED_VERBS:
            verb, kind = LISTED_VERBS[noun]
            candidate = Candidate(verb, kind, noun)
            eventiveness = sum(weight * self.eventive(noun, candidate, sense) for sense, weight in senses)
            return Derivation(verb, kind, _source(verb, kind), min(1, eventiveness))
        options = {
            one: self.weigh(noun, senses, self.settle_kind(one, senses)) for one in self.candidates(noun, senses)
        }
        if not options:
            return None
        best = max(options, key=lambda one: options[one][0])
        score, derivation = options[best]
        return derivation if score and not self.came_first(noun, best) else None

    def came_first(self, noun: str, candidate: Candidate) -> bool:
        """Whether the verb is made from the noun or from its root, and not the noun from the verb."""
        if candidate.kind == "zero":
            return self.noun_uses.get(noun, 0) > _HARDLY_A_VERB * max(1, self.verb_uses.get(candidate.verb, 0))
        is_loose = candidate.suffix in ("", "ism", "ist") and not noun.endswith(("ion", "ing", "er", "or", "sis"))
        return candidate.suffix == "ness" or (is_loose and candidate.verb.endswith(_VERB_MAKERS))

    def second_hand(self, noun: str, senses: Weighted, first: Derivations) -> Iterator[Derivation]:
        """For a noun with no verb of its own: the verb of the noun inside it, or a verb that WordNet lacks."""
        if all(sense.capitalised for sense, _ in senses):
            return
        if noun.endswith("ship") and (base := first.listed.get(noun[:-4])):
            eventiveness = base.eventiveness * self.share(senses, _EVENTS | _ABSTRACT)
            yield Derivation(base.verb, "suffixed", f"{noun[:-4]} and -ship", eventiveness)
        person = _PERSON.fullmatch(noun)
        if person and (base := first.listed.get(self.morphology.noun(person[1]))) and base.kind == "suffixed":
            yield Derivation(base.verb, "agent", f"{person[1]} and a word for a person", base.eventiveness)
        for reading in first.from_parts(noun):
            inner = reading.source.rpartition(" ")[2]
            if share := sum(weight for sense, weight in senses if self.is_kind_of(sense, inner, reading.verb)):
                yield reading._replace(eventiveness=reading.eventiveness * min(1, share))
        new = affixes.coined(noun)
        if new and (share := self.share(senses, _DOERS if new.kind == "agent" else _EVENTS)) >= _CONCRETE_RESULT:
            yield Derivation(new.verb, new.kind, f"guessed from {describe(new)}", share * _UNTIED_EVENT)
        if new and self.verbs.get(new.verb, 0) >= _COMMON_VERB:
            yield Derivation(new.verb, new.kind, describe(new), _UNTIED_ABSTRACT)

    def is_kind_of(self, sense: Sense, noun: str, verb: str) -> bool:
        related = self.hierarchy.above(sense.synset) | {sense.synset}
        if any(other.synset in related for other in self.wordnet.senses["n"].get(noun, ())):
            return True
        return noun in self.ties.gloss_words(sense) or self.ties.tie(noun, sense, verb) is not Tie.NONE


def compile_derivations(
    wordnet: WordNet, morphology: Morphology, nouns: dict[str, Weighted], usage: Usage
) -> Derivations:
    verbs = known_verbs(morphology, usage)
    chooser = _Chooser(wordnet, morphology, verbs, usage)
    words = {noun: senses for noun, senses in nouns.items() if " " not in noun and noun not in NO_VERB}
    listed = {noun: found for noun, senses in words.items() if (found := chooser.choose(noun, senses))}
    listed |= {
        noun: Derivation(verb, kind, _source(verb, kind), _UNTIED_EVENT)
        for noun, (verb, kind) in LISTED_VERBS.items()
        if noun not in listed and (verb in verbs or verb in usage.get("verb", {}))
    }
    first = Derivations(dict(listed), verbs, morphology)
    for noun, senses in words.items():
        if noun not in listed and (found := next(chooser.second_hand(noun, senses, first), None)):
            listed[noun] = found
    others = {noun: further for noun, further in OTHER_VERBS.items() if noun in listed}
    # WordNet's other nouns need no entry to have no verb.
    verbless = frozenset(noun for noun in NO_VERB if not morphology.is_noun(noun))
    return Derivations(dict(sorted(listed.items())), verbs, morphology, others, verbless)
