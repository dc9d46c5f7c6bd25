"""The noun behind a relational adjective."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from nomdisamb.io.arrays import load_arrays, pack_strings, reading, save_arrays, unpack_strings
from nomdisamb.lexicon.morphology import Morphology

# An adjective's ending, and those of the nouns that it may be from.
_ENDINGS = (
    ("ial", ("", "e", "y", "ium", "ion", "ia")),
    ("al", ("", "e", "a", "um", "us", "on")),
    ("otic", ("osis",)),
    ("ic", ("", "e", "y", "ia", "a", "us")),
    ("ular", ("ule", "le", "ulus", "ulum")),
    ("ian", ("ia", "y")),
)
_ANY_ENDING = tuple(ending for ending, _ in _ENDINGS)
_SHORTEST_STEM = 4


def nouns_by_ending(adjective: str) -> list[str]:
    """The nouns that the adjective's spelling allows.

    >>> "lysosome" in nouns_by_ending("lysosomal")
    True
    """
    return [
        adjective.removesuffix(ending) + new
        for ending, replacements in _ENDINGS
        if adjective.endswith(ending) and len(adjective) - len(ending) >= _SHORTEST_STEM
        for new in replacements
    ]


@dataclass(frozen=True, repr=False)
class RelationalAdjectives:
    """A table for the dictionary's adjectives, and Latin and Greek endings for the rest."""

    nouns: dict[str, str]
    morphology: Morphology
    with_adverb: frozenset[str] = frozenset()

    @classmethod
    def load(cls, path: Path, morphology: Morphology) -> Self:
        arrays = load_arrays(path)
        with reading(path):
            pairs = zip(unpack_strings(arrays["adjectives"]), unpack_strings(arrays["nouns"]), strict=True)
            # Format 1 has no adverbs.
            with_adverb = unpack_strings(arrays.get("with_adverb", pack_strings(())))
            return cls(dict(pairs), morphology, frozenset(with_adverb))

    def save(self, path: Path) -> None:
        lists = {"adjectives": self.nouns, "nouns": self.nouns.values(), "with_adverb": sorted(self.with_adverb)}
        save_arrays(path, {name: pack_strings(words) for name, words in lists.items()})

    def noun(self, word: str) -> str | None:
        morphology = self.morphology
        word = morphology.adjective(word)
        if (
            not word.endswith(_ANY_ENDING)
            or word in self.nouns
            or morphology.is_adjective(word)
            or morphology.is_noun(word)
        ):
            return self.nouns.get(word)
        found = morphology.nouns.commonest(nouns_by_ending(word))
        return found and morphology.noun(found)
