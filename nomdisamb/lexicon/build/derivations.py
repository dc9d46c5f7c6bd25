"""Chooses a verb for each of WordNet's nouns: spelling proposes, senses and corpus frequencies decide."""

import math
import re
from collections.abc import Iterator, Mapping
from os.path import commonprefix

from nomdisamb.lexicon import affixes
from nomdisamb.lexicon.affixes import Candidate
from nomdisamb.lexicon.build.evidence import Evidence, Tie
from nomdisamb.lexicon.build.irregular import IRREGULAR
from nomdisamb.lexicon.build.senses import Hierarchy, Weighted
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
# A tagger takes some nouns for verbs, so a new verb needs this many uses, and this many for each use as a noun.
_NEW_VERB_USES, _NEW_VERB_RATIO = 3, 0.1
_VERB_SPELLING = re.compile(rf"[a-z]{{2,}}(?:-[a-z]{{2,}})?(?: (?:{'|'.join(affixes.PARTICLES)}))?")
# One sense-tagged use stands for this many in the corpus, so that the choice works without a corpus too.
_TAGGED_USE = 5
_COMMON_VERB = 100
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
        enough = uses >= max(_NEW_VERB_USES, _NEW_VERB_RATIO * as_noun.get(verb, 0))
        if enough and _VERB_SPELLING.fullmatch(verb) and morphology.verb(verb, "VBD") == verb:
            verbs.setdefault(verb, uses)
    return dict(sorted(verbs.items()))


class _Chooser:
    def __init__(self, wordnet: WordNet, morphology: Morphology, verbs: dict[str, int], usage: Usage) -> None:
        self.wordnet, self.morphology, self.verbs = wordnet, morphology, verbs
        self.noun_uses = usage.get("noun", {})
        self.evidence, self.hierarchy = Evidence(wordnet, morphology), Hierarchy(wordnet)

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
            for verb in self.evidence.linked_verbs(sense):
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
        ties = [self.evidence.tie(noun, sense, candidate.verb) for sense, _ in senses]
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
            in_use = uses >= min(_COMMON_VERB, max(_TAGGED_USE, _NEW_VERB_RATIO * self.noun_uses.get(noun, 0)))
            return in_use or eventiveness >= _NEGLIGIBLE
        if tie is not Tie.NONE:
            return eventiveness > 0
        return eventiveness >= _UNTIED_ABSTRACT * 0.8 and len(candidate.verb) > 3

    def choose(self, noun: str, senses: Weighted) -> Derivation | None:
        if noun in IRREGULAR:
            verb, kind = IRREGULAR[noun]
            candidate = Candidate(verb, kind, noun)
            eventiveness = sum(weight * self.eventive(noun, candidate, sense) for sense, weight in senses)
            return Derivation(verb, kind, "an irregular pair", min(1, eventiveness))
        options = [self.weigh(noun, senses, self.settle_kind(one, senses)) for one in self.candidates(noun, senses)]
        score, best = max(options, key=lambda option: option[0], default=(0, None))
        return best if score else None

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
        return noun in self.evidence.gloss_words(sense) or self.evidence.tie(noun, sense, verb) is not Tie.NONE


def compile_derivations(
    wordnet: WordNet, morphology: Morphology, nouns: dict[str, Weighted], usage: Usage
) -> Derivations:
    verbs = known_verbs(morphology, usage)
    chooser = _Chooser(wordnet, morphology, verbs, usage)
    words = {noun: senses for noun, senses in nouns.items() if " " not in noun}
    listed = {noun: found for noun, senses in words.items() if (found := chooser.choose(noun, senses))}
    first = Derivations(dict(listed), verbs, morphology)
    for noun, senses in words.items():
        if noun not in listed and (found := next(chooser.second_hand(noun, senses, first), None)):
            listed[noun] = found
    return Derivations(dict(sorted(listed.items())), verbs, morphology)
