"""Finds the noun and the verb that stand for a nominal in the counts."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import INTRANSITIVE, TRANSITIVE
from nomdisamb.counts.table import pair_keys
from nomdisamb.counts.words import Words
from nomdisamb.io.arrays import Array
from nomdisamb.io.lazy import lazy_property
from nomdisamb.labels import OBJECT
from nomdisamb.lexicon import Derivation, Lexicon
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.nominals.nominal import MAX_COMPOUND, Argument, Nominal
from nomdisamb.nominals.window import Window, find_window

NO_VERB = Derivation("", "", "", 0.0)
# A verb with fewer uses than this is looked up without its prefix or particle.
_ENOUGH_USES = 30
_CHOOSING_SLOTS, _BENEFIT_OF_DOUBT = (OBJECT, TRANSITIVE, INTRANSITIVE, "verb-from", "verb-to", "verb-for"), 1.5
_REMEMBERED = 20_000
_EDGE_PUNCTUATION = "\"'.,;:!?()[]{}<>*/\\|=+@#-— "
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_COMPANY_FORMS = frozenset({"inc", "corp", "co", "ltd", "plc", "llc", "ag", "sa", "nv", "gmbh"})


class Modifier(NamedTuple):
    """`word` is the one that was used, as written; `noun` is its lemma, or the noun behind an adjective."""

    written: str
    word: str
    noun: str
    adjective: str
    is_plural: bool
    problem: str


class Head(NamedTuple):
    """`predicate` is the verb that is looked up: the derivation's, or a commoner one inside it."""

    written: str
    noun: str
    derivation: Derivation
    predicate: str
    is_given: bool
    problem: str


def _problem(text: str, role: str) -> str:
    if len(text) > MAX_COMPOUND:
        return f"not a compound: over {MAX_COMPOUND} characters"
    return "" if _LETTER_OR_DIGIT.search(text) else f"not a compound: it has no {role}"


@dataclass(frozen=True, eq=False)
class Readings:
    """A batch of nominals, with a row for each argument. A typed compound has one row.

    Each distinct modifier (an argument's words) and head is read once; `*_rows` say which a row has. `owners` number
    the rows' nominals.
    """

    nominals: Sequence[Nominal]
    arguments: Sequence[Argument]
    owners: Array
    modifiers: list[Modifier]
    modifier_rows: Array
    heads: list[Head]
    head_rows: Array

    def __len__(self) -> int:
        return len(self.arguments)

    @lazy_property
    def lemmas(self) -> tuple[Words, Words, Words]:
        """Each distinct modifier's noun, and each distinct head's noun and predicate."""
        nouns = Words.of([modifier.noun for modifier in self.modifiers])
        return nouns, Words.of([head.noun for head in self.heads]), Words.of([head.predicate for head in self.heads])

    @lazy_property
    def nouns(self) -> Words:
        return self.lemmas[0].repeated(self.modifier_rows)

    @lazy_property
    def head_nouns(self) -> Words:
        return self.lemmas[1].repeated(self.head_rows)

    @lazy_property
    def verbs(self) -> Words:
        return self.lemmas[2].repeated(self.head_rows)

    @lazy_property
    def kinds(self) -> Array:
        """Each row's kind of derivation; "" if its head has no verb."""
        kinds: Array = np.array([head.derivation.kind for head in self.heads], str)[self.head_rows]
        return kinds

    @lazy_property
    def problems(self) -> list[str]:
        """For each row, why its words make no nominalization, or ""."""
        modifiers, heads = self.modifier_rows.tolist(), self.head_rows.tolist()
        pairs = zip(map(self.modifiers.__getitem__, modifiers), map(self.heads.__getitem__, heads), strict=True)
        return [(head.problem if not head.noun else "") or modifier.problem or head.problem for modifier, head in pairs]

    @lazy_property
    def parsed(self) -> list[int]:
        """The rows that were found in a parse."""
        return [row for row, nominal in enumerate(self.nominals) if nominal.place]

    def _windows(self, rows: Iterable[int]) -> dict[int, Window]:
        return {row: found for row in rows if (found := find_window(self.nominals[row], self.arguments[row]))}

    @lazy_property
    def typed_windows(self) -> dict[int, Window]:
        """By row, for each typed compound that is in the sentence given with it."""
        return self._windows(row for row, nominal in enumerate(self.nominals) if nominal.sentence)

    @lazy_property
    def windows(self) -> dict[int, Window]:
        """The same, and for each compound that was found in a parse."""
        return dict(sorted((self.typed_windows | self._windows(self.parsed)).items()))

    def pair_hashes(self) -> Array:
        """A number for each row's pair of lemmas, from which the words cannot be read back."""
        pairs = (f"{noun}\t{head}".encode() for noun, head in zip(self.nouns, self.head_nouns, strict=True))
        return np.frombuffer(b"".join(hashlib.blake2b(pair, digest_size=8).digest() for pair in pairs), "<u8")

    def take(self, rows: Array) -> "Readings":
        listed = np.arange(len(self))[rows].tolist()
        (modifiers, modifier_rows), (heads, head_rows) = (
            np.unique(places[rows], return_inverse=True) for places in (self.modifier_rows, self.head_rows)
        )
        return Readings(
            [self.nominals[row] for row in listed],
            [self.arguments[row] for row in listed],
            self.owners[rows],
            [self.modifiers[place] for place in modifiers.tolist()],
            modifier_rows,
            [self.heads[place] for place in heads.tolist()],
            head_rows,
        )

    def masked(self) -> "Readings":
        """As if no modifier had ever been seen. Their spelling still shows."""
        return replace(self, modifiers=[modifier._replace(noun="", adjective="") for modifier in self.modifiers])

    def without_sentences(self) -> "Readings":
        return replace(self, nominals=[nominal._replace(sentence="") for nominal in self.nominals])


class Reader:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts, self._uses = lexicon, counts, counts.uses
        self._modifier = lru_cache(_REMEMBERED)(self._read_modifier)
        self._head = lru_cache(_REMEMBERED)(self._read_head)
        self._other_verbs = lru_cache(_REMEMBERED)(lexicon.other_verbs)
        self.suffix_and_kind = lru_cache(_REMEMBERED)(lambda noun: (lexicon.suffix(noun), lexicon.denotation(noun)))

    def _read_modifier(self, written: str) -> Modifier:
        if problem := _problem(written, "modifier"):
            return Modifier("", "", "", "", False, problem)
        words = [word for word in written.replace("_", " ").split() if _LETTER_OR_DIGIT.search(word)]
        # "Acme Corp." and "caspase 3" are known by the word before the last.
        while len(words) > 1 and (words[-1].isdecimal() or words[-1].lower().strip(".") in _COMPANY_FORMS):
            words.pop()
        morphology = self._lexicon.morphology
        word = normalise(words[-1]).strip(_EDGE_PUNCTUATION).removesuffix("'s")
        if "-" in word and not self._uses(morphology.noun(word), "noun"):
            solid, last = word.replace("-", ""), word.rpartition("-")[2]
            if self._uses(morphology.noun(solid), "noun"):
                word = solid
            elif len(last) > 2 and last.isalpha():
                word = last
        behind = self._lexicon.noun_of_adjective(word)
        noun = behind.rpartition(" ")[2] if behind else morphology.noun(word)
        return Modifier(written, words[-1], noun, word if behind else "", morphology.is_plural(word), "")

    def _read_head(self, written: str, verb: str, chosen: str = "") -> Head:
        if problem := _problem(written, "head") or (_problem(verb, "verb") if len(verb) > MAX_COMPOUND else ""):
            return Head("", "", NO_VERB, "", False, problem)
        morphology, word = self._lexicon.morphology, normalise(written).strip(_EDGE_PUNCTUATION).removesuffix("'s")
        derivation = self._lexicon.derivation(word) or NO_VERB
        if verb := normalise(verb):
            given = morphology.verb(verb)
            derivation = Derivation(given, derivation.kind or "suffixed", "given", derivation.eventiveness or 1.0)
        elif chosen:
            derivation = derivation._replace(verb=chosen, source="the head's other verb, chosen by its argument")
        predicate = derivation.verb
        if predicate and (uses := self._uses(predicate, "verb")) < _ENOUGH_USES:
            simple = self._lexicon.simple_verb(predicate)
            predicate = simple if self._uses(simple, "verb") >= max(_ENOUGH_USES, uses) else predicate
        noun = morphology.noun(word)
        if "-" in word or " " in word:
            solid = morphology.noun(re.sub("[- ]", "", word))
            noun = solid if self._uses(solid, "noun") > self._uses(noun, "noun") else noun
        problem = "" if predicate else f"not a nominalization: no verb for {word}"
        return Head(written, noun, derivation, predicate, bool(verb), problem)

    def _verbs_chosen(self, nominals: Sequence[Nominal], head: Head) -> list[str]:
        """For each, one of the head's other verbs if the argument is clearly more at home with it (capital flight)."""
        nouns = [self._modifier((one.main.term or one.main.text)[: MAX_COMPOUND + 1]).noun for one in nominals]
        verbs = [head.derivation.verb, *self._other_verbs(head.noun)]
        keys = pair_keys(self._counts.ids(verbs), self._counts.ids(nouns)[:, None])
        seen = self._counts.look_up_each(_CHOOSING_SLOTS, keys.ravel()).sum(axis=1).reshape(keys.shape)
        # A rare verb must not win by one stray tuple, nor a common one by its size alone.
        sizes = np.sqrt([1000 + self._uses(verb, "verb") for verb in verbs])
        fit = (seen + np.eye(len(verbs))[0] * _BENEFIT_OF_DOUBT) / sizes
        return [verbs[best] if best else "" for best in fit.argmax(axis=1).tolist()]

    def read(self, nominals: Sequence[Nominal]) -> Readings:
        owners = np.repeat(np.arange(len(nominals)), [len(nominal.arguments) for nominal in nominals])
        arguments = [argument for nominal in nominals for argument in nominal.arguments]
        # Cutting just past the limit keeps an overlong cell out of the memory of words.
        modifiers = Words.of([(argument.term or argument.text)[: MAX_COMPOUND + 1] for argument in arguments])
        heads: dict[tuple[str, str], int] = {}
        head_places = np.array([heads.setdefault((one.head, one.verb), len(heads)) for one in nominals], np.intp)
        read = [self._head(head[: MAX_COMPOUND + 1], verb[: MAX_COMPOUND + 1]) for head, verb in heads]
        with_choice = [place for place, head in enumerate(read) if not head.is_given and self._other_verbs(head.noun)]
        for place in with_choice:
            numbers, head = np.flatnonzero(head_places == place).tolist(), read[place]
            for number, verb in zip(numbers, self._verbs_chosen([nominals[one] for one in numbers], head), strict=True):
                if verb:
                    head_places[number] = len(read)
                    read.append(self._head(head.written, "", verb))
        return Readings(
            [nominals[owner] for owner in owners.tolist()],
            arguments,
            owners,
            [self._modifier(written) for written in modifiers.distinct],
            modifiers.places,
            read,
            head_places[owners],
        )
