"""The verb behind a noun: a table for the nouns of the dictionary, and word formation for the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from nomdisamb.io.arrays import load_arrays, pack_strings, reading, require, save_arrays, unpack_strings
from nomdisamb.lexicon import affixes
from nomdisamb.lexicon.affixes import Candidate
from nomdisamb.lexicon.morphology import Morphology
from nomdisamb.lexicon.rows import positions

KINDS = ("agent", "patient", "gerund", "suffixed", "zero", "phrasal")

# A word outside the dictionary has no senses to weigh, so its eventiveness is that of its formation.
_REGULAR, _BARE, _COINED = 0.9, 0.6, 0.7
# In "chipmaker" the verb's object is already there, so a modifier is seldom its argument.
_OBJECT_INSIDE = 0.5
_SHORTEST_PART = 3
_PERCENT = 100


class Derivation(NamedTuple):
    """How a noun comes from a verb.

    `verb` is a lemma in American spelling, with its particle if it has one. `kind` is one of `KINDS`; "suffixed"
    covers every change of form that the others do not (loss, threat). `source` says how the verb was found.
    `eventiveness`, from 0 to 1, is the share of the noun's uses that name the verb's act, agent or result.

    >>> from nomdisamb.lexicon import Lexicon
    >>> Lexicon.shipped().derivation("takeovers")[:2]
    ('take over', 'phrasal')
    """

    verb: str
    kind: str
    source: str
    eventiveness: float


def describe(candidate: Candidate) -> str:
    if candidate.suffix:
        return f"the ending -{candidate.suffix}"
    return "a verb and its particle" if candidate.kind == "phrasal" else "the same form as the verb"


@dataclass(frozen=True, repr=False)
class Derivations:
    """`listed` holds the dictionary's nouns that have a verb; `verbs` holds every known verb, with its frequency.

    `other_verbs` holds some listed nouns' further verbs, and `verbless` words outside the dictionary that have none.
    """

    listed: Mapping[str, Derivation]
    verbs: Mapping[str, int]
    morphology: Morphology
    other_verbs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    verbless: frozenset[str] = frozenset()

    @classmethod
    def load(cls, path: Path, morphology: Morphology) -> Self:
        arrays = load_arrays(path)
        with reading(path):
            verbs, sources = unpack_strings(arrays["verbs"]), unpack_strings(arrays["sources"])
            entries = arrays["entries"]
            require(entries.dtype.kind == "u" and (entries[3] <= _PERCENT).all(), "an entry is out of range")
            listed = {
                noun: Derivation(verbs[verb], KINDS[kind], sources[source], percent / _PERCENT)
                for noun, verb, kind, source, percent in zip(
                    unpack_strings(arrays["nouns"]), *entries.tolist(), strict=True
                )
            }
            frequency = dict(zip(verbs, map(int, arrays["frequency"].tolist()), strict=True))
            # Format 1 has neither of these.
            lines, verbless = (unpack_strings(arrays.get(name, pack_strings(()))) for name in ("others", "verbless"))
            others = {noun: tuple(further) for noun, *further in (line.split("\t") for line in lines)}
            return cls(listed, frequency, morphology, others, frozenset(verbless))

    def save(self, path: Path) -> None:
        verbs = positions(sorted({*self.verbs, *(entry.verb for entry in self.listed.values())}))
        sources = positions(sorted({entry.source for entry in self.listed.values()}))
        entries = [
            (verbs[verb], KINDS.index(kind), sources[source], round(eventiveness * _PERCENT))
            for verb, kind, source, eventiveness in self.listed.values()
        ]
        arrays = {"nouns": pack_strings(self.listed), "verbs": pack_strings(verbs), "sources": pack_strings(sources)}
        arrays["frequency"] = np.array([self.verbs.get(verb, 0) for verb in verbs], np.int64)
        arrays["entries"] = np.ascontiguousarray(np.array(entries, np.uint32).reshape(-1, 4).T)
        arrays["others"] = pack_strings("\t".join([noun, *further]) for noun, further in self.other_verbs.items())
        arrays["verbless"] = pack_strings(sorted(self.verbless))
        save_arrays(path, arrays)

    def find(self, head: str) -> Derivation | None:
        *before, word = head.split(" ")
        if before and word in affixes.PARTICLES:
            word = f"{before[-1]}-{word}"
        if len(word) > affixes.MAX_WORD_LENGTH:
            return None
        noun = self.morphology.noun(word.strip("-"))
        solid = self.morphology.noun(noun.replace("-", ""))
        for spelling in (noun, solid):
            if spelling in self.listed or spelling in self.verbless or self.morphology.is_noun(spelling):
                # The dictionary knows "sellers" only as a surname.
                is_plural = spelling.endswith(("ers", "ors"))
                return self.listed.get(spelling) or (self.listed.get(spelling[:-1]) if is_plural else None)
        return self._from_known_verb(noun, solid) or next(self.from_parts(noun), None) or self._from_new_verb(noun)

    def _from_known_verb(self, noun: str, solid: str) -> Derivation | None:
        options = []
        for spelling in dict.fromkeys((noun, solid)):
            options += [Candidate(spelling, "zero"), *affixes.with_particle(spelling)]
            # One letter is too little to go by without senses to check it against.
            options += [option for option in affixes.without_suffix(spelling) if len(option.suffix) > 1]
        known = [option for option in options if option.verb in self.verbs and len(option.verb) >= _SHORTEST_PART]
        if known:
            best = max(known, key=lambda option: self.verbs[option.verb])
            return Derivation(best.verb, best.kind, describe(best), _BARE if best.kind == "zero" else _REGULAR)
        for option in affixes.with_particle(noun):
            verb, particle = option.verb.split(" ")
            if verb in self.verbs and noun.endswith(f"-{particle}"):
                return Derivation(option.verb, option.kind, describe(option), _BARE)
        return None

    def from_parts(self, noun: str) -> Iterator[Derivation]:
        """Readings of the noun as a prefix or a word, followed by a listed noun."""
        for prefix, rest in affixes.without_prefix(noun, affixes.VERB_PREFIXES):
            if (base := self.listed.get(rest)) and (base.kind != "zero" or base.eventiveness >= _OBJECT_INSIDE):
                spellings = (prefix + base.verb, f"{prefix}-{base.verb}")
                verb = max(spellings, key=lambda spelling: self.verbs.get(spelling, -1))
                yield base._replace(verb=base.verb if " " in verb else verb, source=f"{prefix}- and {rest}")
        for prefix, rest in affixes.without_prefix(noun, affixes.NOUN_PREFIXES):
            if base := self.listed.get(rest):
                yield base._replace(source=f"{prefix}- and {rest}")
        if "-" in noun:
            rest = noun.partition("-")[2]
            if rest not in affixes.PARTICLES and (base := self.find(rest)):
                yield base._replace(source=f"its last part, {rest}")
            return
        for cut in range(_SHORTEST_PART, len(noun) - _SHORTEST_PART - 1):
            first, rest = noun[:cut], noun[cut:]
            base = self.listed.get(rest)
            if base and base.kind != "zero" and self.morphology.is_noun(first):
                yield base._replace(source=f"its last part, {rest}", eventiveness=base.eventiveness * _OBJECT_INSIDE)

    def _from_new_verb(self, noun: str) -> Derivation | None:
        new = affixes.coined(noun)
        return new and Derivation(new.verb, new.kind, f"guessed from {describe(new)}", _COINED)

    def object_inside(self, noun: str) -> str:
        parts = affixes.WITH_OBJECT_INSIDE.fullmatch(noun)
        return parts[1] if parts and self.morphology.is_noun(parts[1]) else ""

    def simple_verb(self, verb: str) -> str:
        word = verb.partition(" ")[0]
        if word != verb:
            return word
        rests = [rest for _, rest in affixes.without_prefix(word, affixes.VERB_PREFIXES)] + [word.rpartition("-")[2]]
        return next((rest for rest in rests if rest in self.verbs), word)
