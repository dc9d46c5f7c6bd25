"""Lemmas of nouns, verbs and adjectives, in American spelling."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.io.arrays import Array, load_arrays, pack_strings, reading, save_arrays, unpack_strings
from nomdisamb.io.lazy import lazy_property
from nomdisamb.lexicon.inflection import bases_before_s, bases_of_stem, guess_before_s, guess_from_stem, with_s
from nomdisamb.lexicon.spelling import MAY_BE_BRITISH, SAFE_RULES, respellings, with_ize

MORPHOLOGY = "morphology.npz"
_PARTS = ("nouns", "verbs", "adjectives")
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}
_LAST_WORD = re.compile(r"(.*[- ])([^- ]+)")
_VERB_ENDING = re.compile(r"([^aeiouy]*[aeiouy].*)(?:ed|ing)")
_DEGREE_ENDING = re.compile(r"(.{2,})(?:er|est)")


@dataclass(frozen=True)
class WordList:
    """One part of speech: its base forms with a rough frequency, irregular forms, and British spellings."""

    frequency: dict[str, int]
    irregular: dict[str, str]
    american: dict[str, str]

    def commonest(self, candidates: Iterable[str]) -> str | None:
        """The most frequent of the candidates that are listed; the first, of equals."""
        known = [word for word in candidates if word in self.frequency]
        return max(known, key=self._uses) if known else None

    def _uses(self, word: str) -> int:
        return self.frequency[self.american.get(word, word)]

    def respell(self, word: str) -> str:
        if word not in self.frequency and MAY_BE_BRITISH.search(word):
            word = with_ize(word)
            word = self.commonest([word]) or self.commonest(respellings(word, SAFE_RULES)) or word
        return self.american.get(word, word)

    def to_arrays(self, part: str) -> dict[str, Array]:
        arrays = {part: pack_strings(self.frequency), f"{part}_frequency": np.array([*self.frequency.values()], "i4")}
        for name, table in (("irregular", self.irregular), ("american", self.american)):
            arrays[f"{part}_{name}"] = pack_strings(word for pair in table.items() for word in pair)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], part: str) -> Self:
        frequency = dict(
            zip(unpack_strings(arrays[part]), arrays[f"{part}_frequency"].astype(int).tolist(), strict=True)
        )
        pairs = (unpack_strings(arrays[f"{part}_{name}"]) for name in ("irregular", "american"))
        irregular, american = (dict(zip(words[::2], words[1::2], strict=True)) for words in pairs)
        if not all(word in frequency for word in american.values()):
            raise ValueError("a spelling is not among its words")
        return cls(frequency, irregular, american)


@dataclass(frozen=True, repr=False)
class Morphology:
    """Finds lemmas. Every method takes a word that `normalise` has been applied to.

    >>> from importlib.resources import files
    >>> morphology = Morphology.load(files("nomdisamb.models") / "lexicon")
    >>> morphology.noun("organisations"), morphology.verb("saw", "VBD"), morphology.adjective("better", "JJR")
    ('organization', 'see', 'good')
    """

    nouns: WordList
    verbs: WordList
    adjectives: WordList

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        path = Path(folder) / MORPHOLOGY
        arrays = load_arrays(path)
        with reading(path):
            return cls(*(WordList.from_arrays(arrays, part) for part in _PARTS))

    def save(self, folder: Path | str) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        save_arrays(Path(folder) / MORPHOLOGY, self._arrays())

    def _arrays(self) -> dict[str, Array]:
        return {name: array for part in _PARTS for name, array in getattr(self, part).to_arrays(part).items()}

    @lazy_property
    def fingerprint(self) -> str:
        """A hash of the word lists, for cache keys."""
        return hashlib.sha256(b"\0".join(array.tobytes() for array in self._arrays().values())).hexdigest()[:16]

    def _singular(self, word: str) -> str:
        nouns = self.nouns
        if word in nouns.irregular or word in nouns.frequency:
            return nouns.irregular.get(word, word)
        if word.isalnum() and not word.endswith(("s", "men")):
            return word
        bases = [base for base in bases_before_s(word) if len(base) > 2]
        if word.endswith("men"):
            bases.append(f"{word[:-3]}man")
        if known := nouns.commonest(bases):
            return known
        if parts := _LAST_WORD.fullmatch(word):
            return parts[1] + self._singular(parts[2])
        return guess_before_s(word)

    def noun(self, word: str) -> str:
        """The singular. It depends on the string alone, so that counting and look-up agree."""
        nouns = self.nouns
        if word in nouns.frequency and word not in nouns.irregular and word not in nouns.american:
            return word
        # A second round settles forms such as "childrens"; the bound guards against a table with a cycle.
        for _ in range(4):
            lemma = nouns.respell(self._singular(word))
            if not lemma.isalnum() and lemma not in nouns.frequency and (parts := _LAST_WORD.fullmatch(lemma)):
                lemma = parts[1] + nouns.respell(parts[2])
            if lemma == word:
                break
            word = lemma
        return word

    def _verb_base(self, word: str, tag: str) -> str:
        verbs = self.verbs
        uninflected = tag in ("VB", "VBP")
        if uninflected and word in verbs.frequency:
            return word
        if irregular := _CLITICS.get(word) or verbs.irregular.get(word):
            return irregular
        ending = _VERB_ENDING.fullmatch(word)
        if known := verbs.commonest(bases_of_stem(ending[1]) if ending else bases_before_s(word)):
            return known
        if word in verbs.frequency:
            return word
        if parts := _LAST_WORD.fullmatch(word):
            return parts[1] + self._verb_base(parts[2], tag)
        if ending and not uninflected:
            return verbs.commonest([ending[1]]) or guess_from_stem(ending[1])
        return guess_before_s(word) if tag == "VBZ" else word

    def verb(self, word: str, tag: str = "VB") -> str:
        """The base form, given the Penn Treebank tag. In a phrasal verb the first word is the inflected one."""
        first, space, rest = word.partition(" ")
        return self.verbs.respell(self._verb_base(first, tag)) + space + rest

    def adjective(self, word: str, tag: str = "JJ") -> str:
        """The positive degree, given the Penn Treebank tag."""
        if tag in ("JJR", "JJS"):
            ending = _DEGREE_ENDING.fullmatch(word)
            regular = self.adjectives.commonest(bases_of_stem(ending[1])) if ending else None
            word = self.adjectives.irregular.get(word) or regular or word
        return self.adjectives.respell(word)

    def is_noun(self, lemma: str) -> bool:
        return lemma in self.nouns.frequency

    def is_verb(self, lemma: str) -> bool:
        return lemma in self.verbs.frequency

    def is_adjective(self, lemma: str) -> bool:
        return lemma in self.adjectives.frequency

    def is_plural(self, word: str) -> bool:
        """Whether `noun` takes a plural ending off the word."""
        return self._singular(word) != word

    def third_person(self, verb: str) -> str:
        """The form after "it": "takes over", "flies", "has"."""
        first, space, rest = verb.partition(" ")
        return with_s(first) + space + rest
