"""Reads a parse in either label scheme, spaCy's or Universal Dependencies, as one tree."""

from collections.abc import Container, Iterator

from nomdisamb.corpus.parse import Parse

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
ADJECTIVE_TAGS = frozenset({"JJ", "JJR", "JJS"})

# Universal Dependencies labels under spaCy's names. Other subtypes are read as their main type.
_SPACY_NAMES = {
    "nsubj:pass": "nsubjpass",
    "aux:pass": "auxpass",
    "obj": "dobj",
    "iobj": "dative",
    "compound:prt": "prt",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nn": "compound",
    "ROOT": "root",
}
_PREPOSITION_HEADS = ("prep", "agent", "dative")
_CASE_MARKED = ("obl", "nmod")


class Tree:
    """A `Parse` with each token's children, and spaCy's name for each label."""

    def __init__(self, parse: Parse) -> None:
        self.words, self.tags, self.heads = parse.words, parse.tags, parse.heads
        names = {dep: _SPACY_NAMES.get(dep, dep.partition(":")[0]) for dep in set(parse.deps)}
        self.deps = [names[dep] for dep in parse.deps]
        self._children: dict[int, list[int]] = {}
        for token, head in enumerate(parse.heads):
            if head != token:
                self._children.setdefault(head, []).append(token)

    def children(self, token: int, deps: Container[str]) -> list[int]:
        return [child for child in self._children.get(token, ()) if self.deps[child] in deps]

    def children_by_label(self, token: int) -> dict[str, list[int]]:
        grouped: dict[str, list[int]] = {}
        for child in self._children.get(token, ()):
            grouped.setdefault(self.deps[child], []).append(child)
        return grouped

    def with_conjuncts(self, token: int) -> list[int]:
        """The token and all that are coordinated under it, flat or chained."""
        found = [token]
        for member in found:
            if member in self._children:
                found.extend(child for child in self.children(member, ("conj",)) if child != token)
        return found

    def prepositional_phrases(self, token: int) -> Iterator[tuple[str, int]]:
        """(preposition, its object) for each phrase attached to the token, coordinated objects included."""
        for child in self._children.get(token, ()):
            if self.deps[child] in _PREPOSITION_HEADS:
                for preposition in self.with_conjuncts(child):
                    for first in self.children(preposition, ("pobj",)):
                        for noun in self.with_conjuncts(first):
                            yield self.words[preposition].lower(), noun
            elif self.deps[child] in _CASE_MARKED and (markers := self.children(child, ("case",))):
                for noun in self.with_conjuncts(child):
                    yield self.words[(self.children(noun, ("case",)) or markers)[0]].lower(), noun
