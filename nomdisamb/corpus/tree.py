"""Reads a parse in either label scheme, spaCy's or Universal Dependencies, as one tree."""

from collections.abc import Container, Iterator
from dataclasses import replace

from nomdisamb.corpus.parse import Parse

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
ADJECTIVE_TAGS = frozenset({"JJ", "JJR", "JJS"})

# Universal and Stanford Dependencies labels under spaCy's names. Other subtypes are read as their main type.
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
    # In "the problem is that prices rose", the problem does not rise.
    "nsubj:outer": "outer",
    "csubj:outer": "outer",
    "rcmod": "relcl",
    "num": "nummod",
    "possessive": "case",
    "name": "flat",
    "mwe": "fixed",
    **dict.fromkeys(("partmod", "infmod", "vmod"), "acl"),
}
_LABELS = """
    acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp clf complm compound conj cop csubj csubjpass
    dative dep det discourse dislocated dobj expl fixed flat foreign goeswith hmod hyph intj list mark meta neg nmod
    npadvmod nsubj nsubjpass number nummod obl oprd orphan outer parataxis pcomp pobj poss preconj predet prep prt punct
    quantmod relcl remnant reparandum root subtok tmod vocative xcomp
"""
KNOWN_LABELS = frozenset(_LABELS.split())
_PREPOSITION_HEADS = ("prep", "agent", "dative")
_CASE_MARKED = ("obl", "nmod")


def spacy_name(label: str) -> str:
    main_type = label.partition(":")[0]
    return _SPACY_NAMES.get(label) or _SPACY_NAMES.get(main_type, main_type)


def names_headed_last(parse: Parse) -> Parse:
    """Universal Dependencies hangs a name on its first word. This hangs it on its last noun, as a compound."""
    flat = {label for label in set(parse.deps) if spacy_name(label) == "flat"}
    if not flat:
        return parse
    parts = [token for token, head in enumerate(parse.heads) if head < token and parse.deps[token] in flat]
    first_of: dict[int, int] = {}
    for token in parts:
        first_of[token] = first_of.get(parse.heads[token], parse.heads[token])
    last_of = {first: token for token, first in first_of.items() if parse.tags[token] in NOUN_TAGS}
    deps, heads = list(parse.deps), [last_of.get(head, head) for head in parse.heads]
    for token, first in first_of.items():
        if token < last_of.get(first, token):
            deps[token], heads[token] = "compound", last_of[first]
    for first, last in last_of.items():
        deps[last], heads[last] = deps[first], heads[first]
        deps[first], heads[first] = "compound", last
    return replace(parse, deps=deps, heads=heads)


class Tree:
    """A `Parse` with each token's children, and spaCy's name for each label."""

    def __init__(self, parse: Parse) -> None:
        self.words, self.tags, self.heads = parse.words, parse.tags, parse.heads
        names = {dep: spacy_name(dep) for dep in set(parse.deps)}
        self.deps = [names[dep] for dep in parse.deps]
        self._children: dict[int, list[int]] = {}
        for token, head in enumerate(parse.heads):
            if head != token:
                self._children.setdefault(head, []).append(token)
        for token, label in enumerate(parse.deps):
            if label == "iobj" and not self.children(self.heads[token], ("dobj",)):
                # In "she told the manager that ...", the one object is a direct one to spaCy.
                self.deps[token] = "dobj"
            elif label == "nmod" and token < self.heads[token] and self._is_bare_noun(token):
                self.deps[token] = "compound"

    def _is_bare_noun(self, token: int) -> bool:
        return self.tags[token] in NOUN_TAGS and not self.children(token, ("case",))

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
