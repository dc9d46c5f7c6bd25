"""Turns parses into counts of (predicate, relation, argument) and of how each word is used."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.tree import ADJECTIVE_TAGS, NOUN_TAGS, VERB_TAGS, Tree, names_headed_last
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.predications import predications
from nomdisamb.counts.relations import (
    ADJECTIVE,
    COMPOUND,
    INTRANSITIVE,
    NOUN_PREPOSITIONS,
    POSSESSIVE,
    TRANSITIVE,
    VERB_PREPOSITIONS,
)
from nomdisamb.labels import OBJECT
from nomdisamb.lexicon.morphology import Morphology
from nomdisamb.lexicon.normalise import normalise

Triple = tuple[str, str, str]

_CONTENT_TAGS = NOUN_TAGS | VERB_TAGS | ADJECTIVE_TAGS
_WORD = re.compile(r"(?=.{0,39}$)(?=.*[^\W\d])\w[\w'&.+-]*")
_PRONOUNS = frozenset(
    [f"{first}{second}" for first in ("any", "every", "no", "some") for second in ("body", "one", "thing")]
    + ["that", "which", "who", "whom", "one", "other", "none", "it"]
)
_PREFIXES = frozenset({"anti", "co", "counter", "de", "e", "ex", "mis", "non", "pre", "re", "sub", "un"})
_VERB_PREFIXES = _PREFIXES | {"down", "out", "over", "under", "up"}
_VARIANTS = {"upon": "on", "towards": "toward", "amongst": "among", "onto": "on"}
_VERB_PHRASES = {word: f"verb-{_VARIANTS.get(word, word)}" for word in (*VERB_PREPOSITIONS, *_VARIANTS)}
_NOUN_PHRASES = {word: f"noun-{word}" for word in NOUN_PREPOSITIONS}


def _rejoined(parse: Parse) -> Parse:
    """The parse with "re", "-", "elect" made one word again, in the last token. The prefix is left empty."""
    words, deps, heads = list(parse.words), list(parse.deps), list(parse.heads)
    moved: dict[int, int] = {}
    for hyphen in [token for token in range(1, len(words) - 1) if words[token] == "-"]:
        prefix, stem = hyphen - 1, hyphen + 1
        prefixes = _VERB_PREFIXES if parse.tags[stem] in VERB_TAGS else _PREFIXES
        if words[prefix].lower() in prefixes and not any(parse.space_after[prefix:stem]):
            words[prefix], words[stem] = "", f"{words[prefix]}-{words[stem]}"
            if heads[stem] == prefix:
                deps[stem], heads[stem] = deps[prefix], heads[prefix]
            deps[prefix] = deps[hyphen] = "dep"
            heads[prefix] = heads[hyphen] = moved[prefix] = stem
    return replace(parse, words=words, deps=deps, heads=[moved.get(head, head) for head in heads])


def verb_lemma(word: str, tag: str, morphology: Morphology) -> str:
    """The second look settles a mistagged form such as "findings", so that a lemma is its own lemma."""
    lemma = morphology.verb(morphology.verb(word, tag))
    return morphology.verb(closed) if morphology.is_verb(closed := lemma.replace("-", "")) else lemma


def _lemma(word: str, tag: str, given: str, morphology: Morphology) -> str:
    """Empty for what is not counted: pronouns, symbols, and "be", which one label scheme gives no arguments."""
    word = normalise(word)
    if not _WORD.fullmatch(word):
        return ""
    if tag in NOUN_TAGS:
        lemma = morphology.noun(word)
        return "" if lemma in _PRONOUNS else lemma
    if tag in ADJECTIVE_TAGS:
        return morphology.adjective(word, tag)
    is_given = given and "-" not in word
    lemma = verb_lemma(normalise(given), "VB", morphology) if is_given else verb_lemma(word, tag, morphology)
    return "" if lemma == "be" else lemma


class _Extractor:
    def __init__(self, parse: Parse, morphology: Morphology) -> None:
        self._parse, self._tree, self._morphology = parse, Tree(parse), morphology
        tokens = list(zip(parse.words, parse.tags, parse.lemmas, strict=True))
        known = {token: _lemma(*token, morphology) for token in set(tokens) if token[1] in _CONTENT_TAGS}
        self._lemmas = [known.get(token, "") for token in tokens]
        self._nouns = [lemma if tag in NOUN_TAGS else "" for lemma, tag in zip(self._lemmas, parse.tags, strict=True)]
        self.usage: Counter[tuple[str, str]] = Counter()

    def verb_tuples(self) -> Iterator[Triple]:
        nouns = self._nouns
        for predication in predications(self._tree):
            if not (verb := self._lemmas[predication.verb]):
                continue
            if (
                predication.particle is not None
                and (particle := normalise(self._parse.words[predication.particle])).isalpha()
            ):
                verb = f"{verb} {particle}"
            self.usage[verb, "verb"] += 1
            subject = TRANSITIVE if predication.is_transitive else INTRANSITIVE
            yield from ((verb, subject, nouns[token]) for token in predication.subjects)
            yield from ((verb, OBJECT, nouns[token]) for token in predication.objects)
            yield from ((verb, _VERB_PHRASES.get(word, ""), nouns[token]) for word, token in predication.phrases)

    def _adjectives(self, first: int) -> Iterator[str]:
        for token in self._tree.with_conjuncts(first):
            if self._tree.tags[token] in ADJECTIVE_TAGS:
                yield self._lemmas[token]
            elif self._tree.tags[token] in ("VBN", "VBG") and self._lemmas[token]:
                yield self._morphology.adjective(normalise(self._parse.words[token]))

    def noun_tuples(self) -> Iterator[Triple]:
        tree, nouns = self._tree, self._nouns
        for token, noun in enumerate(nouns):
            if not noun:
                continue
            for child in tree.children(token, ("amod", "poss")):
                if tree.deps[child] == "amod":
                    yield from ((adjective, ADJECTIVE, noun) for adjective in self._adjectives(child))
                else:
                    yield noun, POSSESSIVE, nouns[child]
            yield from ((noun, _NOUN_PHRASES.get(word, ""), nouns[n]) for word, n in tree.prepositional_phrases(token))
            # A flat parse hangs every noun of a run on the last one, so a modifier is paired with its neighbour.
            modifier = token - 2 if token > 1 and tree.words[token - 1] == "-" else token - 1
            if modifier >= 0 and tree.deps[modifier] == "compound" and tree.heads[modifier] >= token:
                yield noun, COMPOUND, nouns[modifier]

    def count_words(self) -> None:
        parse = self._parse
        for token, lemma in enumerate(self._lemmas):
            if self._nouns[token]:
                self.usage[lemma, "noun"] += 1
                if parse.tags[token].endswith("S"):
                    self.usage[lemma, "plural"] += 1
                if token and not parse.starts_sentence[token] and parse.tags[token - 1] != "``":
                    self.usage[lemma, "capitalised" if parse.words[token][0].isupper() else "lowercase"] += 1
            elif lemma and parse.tags[token] in ADJECTIVE_TAGS:
                self.usage[lemma, "adjective"] += 1


def count_parse(parse: Parse, morphology: Morphology) -> Counts:
    extractor = _Extractor(_rejoined(names_headed_last(parse)), morphology)
    triples = Counter(extractor.verb_tuples())
    triples.update(extractor.noun_tuples())
    extractor.count_words()
    found = {triple: count for triple, count in triples.items() if all(triple)}
    return Counts.from_lemmas(found, extractor.usage, tokens=len(parse))
