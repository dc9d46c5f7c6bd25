"""Finds the deep subjects and objects of each verb: passives undone, gaps and relative pronouns filled."""

from collections.abc import Iterator
from typing import NamedTuple

from nomdisamb.corpus.tree import NOUN_TAGS, VERB_TAGS, Tree

_NOT_CLAUSES = frozenset({"aux", "auxpass", "cop", "amod", "compound", "nmod", "prep", "case", "mark"})
_RELATIVE_PRONOUNS = frozenset({"who", "whom", "which", "that"})
_TIME_NOUNS = """
    afternoon age april august autumn beginning birthday breakfast bedtime century christmas close date dawn day
    deadline december decade dinner dusk easter end evening fall february friday hour january july june lunch lunchtime
    march may midday midnight minute moment monday month morning night nightfall noon november o'clock october quarter
    a.m. p.m. am pm saturday season september spring start summer sunday sundown sunrise sunset thursday time today
    tomorrow tonight tuesday wednesday week weekend winter year yesterday daybreak
"""
_MANNER_NOUNS = "accident chance contrast default definition far hand manner margin means mistake reason virtue way"
# After "by" these give a time or a manner, and before a relative clause they fill no gap.
ADVERBIAL_NOUNS = frozenset(form for noun in f"{_TIME_NOUNS} {_MANNER_NOUNS}".split() for form in (noun, f"{noun}s"))
_FILLED_GAP = ("dobj", "ccomp", "xcomp", "attr", "acomp", "oprd")


class Predication(NamedTuple):
    verb: int
    particle: int | None
    subjects: list[int]
    objects: list[int]
    is_transitive: bool
    phrases: list[tuple[str, int]]


class _Reader:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._surface: dict[int, tuple[list[int], bool]] = {}

    def _antecedent(self, verb: int) -> int | None:
        """The noun that a relative clause describes, also from the clause's later conjuncts."""
        tree = self._tree
        while tree.deps[verb] in ("conj", "xcomp") and tree.heads[verb] < verb:
            verb = tree.heads[verb]
        return tree.heads[verb] if tree.deps[verb] == "relcl" else None

    def _resolved(self, verb: int, tokens: list[int]) -> list[int]:
        tree, nouns = self._tree, []
        for token in tokens:
            is_relative = token < verb and tree.words[token].lower() in _RELATIVE_PRONOUNS
            antecedent = self._antecedent(verb) if is_relative else None
            nouns.extend(tree.with_conjuncts(token) if antecedent is None else [antecedent])
        return nouns

    def _surface_subjects(self, verb: int, children: dict[str, list[int]]) -> tuple[list[int], bool]:
        """The subjects as written or as understood, and whether the verb is passive."""
        tree = self._tree
        dep, head, tag = tree.deps[verb], tree.heads[verb], tree.tags[verb]
        is_passive = "auxpass" in children or "nsubjpass" in children
        if own := children.get("nsubj") or children.get("nsubjpass"):
            return self._resolved(verb, own), is_passive
        is_bare = not ("aux" in children or "auxpass" in children)
        if dep == "conj":
            # A verb is not coordinated with an object; a parser that says so means the object's verb.
            while tree.tags[head] in NOUN_TAGS and tree.deps[head] in ("dobj", "conj") and tree.heads[head] < head:
                head = tree.heads[head]
            if head not in self._surface:
                return self._resolved(head, tree.children(head, ("nsubj",))), is_passive or (is_bare and tag == "VBN")
            subjects, head_is_passive = self._surface[head]
            return subjects, is_passive or (head_is_passive and is_bare and tag == "VBN" and "dobj" not in children)
        if dep == "xcomp" and head in self._surface and not tree.children(head, ("dobj", "dative")):
            return self._surface[head][0], is_passive
        is_passive = is_passive or (is_bare and tag == "VBN" and "dobj" not in children)
        is_participle = tag in ("VBN", "VBG") and "aux" not in children and "mark" not in children
        if dep == "acl" and is_participle and tree.tags[head] in NOUN_TAGS:
            return [head], is_passive
        return [], is_passive

    def _shared_objects(self, verb: int, children: dict[str, list[int]]) -> list[int]:
        """In "buy and sell shares", either scheme gives the object to one verb only."""
        tree = self._tree
        partners = [*children.get("conj", ()), *([tree.heads[verb]] if tree.deps[verb] == "conj" else ())]
        for partner in partners:
            if abs(partner - verb) == 2 and tree.deps[(partner + verb) // 2] == "cc":
                return [noun for noun in tree.children(partner, ("dobj",)) if noun > max(verb, partner)]
        return []

    def _has_object_gap(self, verb: int, children: dict[str, list[int]]) -> bool:
        """Whether the clause is like "the form auditors rejected", with no pronoun to stand for the noun."""
        tree = self._tree
        noun = tree.heads[verb]
        if tree.deps[verb] != "relcl" or "nsubj" not in children or any(dep in children for dep in _FILLED_GAP):
            return False
        has_pronoun = any(tag.startswith("W") for tag in tree.tags[noun + 1 : verb])
        has_pronoun |= tree.words[children["nsubj"][0]].lower() in _RELATIVE_PRONOUNS
        is_stranded = any(not tree.children(prep, ("pobj", "pcomp")) for prep in children.get("prep", ()))
        is_stranded |= any(tree.tags[oblique] in ("IN", "TO") for oblique in children.get("obl", ()))
        return not (has_pronoun or is_stranded or tree.words[noun].lower() in ADVERBIAL_NOUNS)

    def read(self, verb: int) -> Predication:
        tree = self._tree
        children = tree.children_by_label(verb)
        surface, is_passive = self._surface[verb] = self._surface_subjects(verb, children)
        particle = children["prt"][0] if "prt" in children else None
        objects = self._resolved(verb, children.get("dobj") or self._shared_objects(verb, children))
        phrases = list(tree.prepositional_phrases(verb))
        if is_passive:
            agents = [
                noun for word, noun in phrases if word == "by" and tree.words[noun].lower() not in ADVERBIAL_NOUNS
            ]
            others = [(word, noun) for word, noun in phrases if noun not in agents]
            agents = self._resolved(verb, agents[:1])[:1] + agents[1:]
            return Predication(verb, particle, agents, surface + objects, True, others)
        if not objects and self._has_object_gap(verb, children):
            objects = [tree.heads[verb]]
        return Predication(verb, particle, surface, objects, bool(objects) or "ccomp" in children, phrases)


def predications(tree: Tree) -> Iterator[Predication]:
    reader = _Reader(tree)
    for token, tag in enumerate(tree.tags):
        if tag in VERB_TAGS and tree.deps[token] not in _NOT_CLAUSES:
            yield reader.read(token)
