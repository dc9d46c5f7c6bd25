"""Finds the modifiers and heads of compounds in a parse, under spaCy's labels or Universal Dependencies.

Parsers bracket runs of nouns poorly, so a head's modifier is the word just before it. The parse only says whether the
two are in one noun phrase, and what is coordinated with either.
"""

from collections.abc import Iterator
from typing import NamedTuple

from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.tree import NOUN_TAGS, Tree
from nomdisamb.lexicon.affixes import PARTICLES
from nomdisamb.nominals.vocabulary import Vocabulary

_MODIFIER_DEPS = frozenset({"compound", "nmod", "amod", "npadvmod", "flat", "nummod"})
_NOUN_DEPS = frozenset({"compound", "nsubj", "nsubjpass", "dobj", "pobj", "obl", "nmod", "attr", "appos"})
_HEAD_TAGS = NOUN_TAGS | {"VBG"}
_NEVER_MODIFY = frozenset({"DT", "IN", "TO", "CC", "PRP", "PRP$", "POS", "MD", "VBD", "RB", ",", "."})
_NAME_TAGS = frozenset({"NNP", "NNPS"})
# A hyphenated word with one of these (long-term, step-by-step, two-year) describes, and names nothing.
_IN_PHRASES = frozenset({"JJ", "JJR", "JJS", "IN", "DT", "TO", "CD", "RB", "RBR"})
_HYPHENS = frozenset("-‐‑–")
_COORDINATORS = frozenset({"and", "or", "nor", "and/or", "&"})
_CLAUSE_PUNCTUATION = frozenset(';!?"“”<>=|[]')
_MAX_WORDS, _OFTEN = 12, 10


class Pair(NamedTuple):
    """Token numbers."""

    modifier: range
    head: range


class _Finder:
    def __init__(self, parse: Parse, vocabulary: Vocabulary) -> None:
        self.parse, self.tree, self.vocabulary = parse, Tree(parse), vocabulary
        self.words, self.tags, self.deps, self.heads = parse.words, parse.tags, self.tree.deps, parse.heads

    def text(self, tokens: range) -> str:
        return "".join(self.words[token] + " " * self.parse.space_after[token] for token in tokens).strip()

    def before(self, token: int) -> int:
        """The token before, past any white space that a pipeline made a token of; -1 if the sentence has none."""
        while token > 0 and not self.parse.starts_sentence[token]:
            token -= 1
            if not self.words[token].isspace():
                return token
            if self.words[token].count("\n") > 1:
                break
        return -1

    def joins(self, token: int) -> bool:
        """Whether the token is a hyphen inside a word. Tokenized text has spaces around it, and only its tag tells."""
        if not 0 < token < len(self.words) - 1 or self.words[token] not in _HYPHENS:
            return False
        spaces = self.parse.space_after[token - 1 : token + 1]
        return not any(spaces) or (all(spaces) and self.tags[token] == "HYPH" and self.words[token] == "-")

    def word_ending_at(self, last: int) -> range:
        first = last
        while self.joins(first - 1) and last - first < _MAX_WORDS:
            first -= 2
        return range(first, last + 1)

    def head_ending_at(self, last: int) -> range | None:
        """A nominalization, with any hyphenated prefix (re-election) or verb (take-over) that belongs to it."""
        head = range(last, last + 1)
        is_particle = self.words[last].lower() in PARTICLES
        if self.joins(last - 1) and (is_particle or self.vocabulary.is_prefix(self.words[last - 2])):
            head = range(last - 2, last + 1)
        if self.joins(last + 1) and self.words[last + 2].lower() in PARTICLES:
            return None
        is_noun = any(self.tags[token] in NOUN_TAGS for token in head)
        # "decision-making" is a noun elsewhere, and "time-consuming" is not.
        if not is_noun and self.joins(last - 1):
            is_noun = self.vocabulary.times_seen(self.words[last - 2], self.words[last]) >= _OFTEN
        if not is_noun and not any(self.deps[token] in _NOUN_DEPS for token in head):
            return None
        return head if self.vocabulary.derivation("".join(self.words[token] for token in head)) else None

    def governor(self, word: range) -> int:
        """The token that the word modifies, itself or as a conjunct; -1 if it is no modifier."""
        token = next((token for token in reversed(word) if self.heads[token] not in word), word[-1])
        for _ in range(_MAX_WORDS):
            if self.heads[token] > word[-1]:
                return self.heads[token] if self.deps[token] in _MODIFIER_DEPS else -1
            if self.deps[token] not in ("conj", "flat", "nummod") or self.heads[token] == token:
                break
            token = self.heads[token]
        return -1

    def is_adjective(self, word: range) -> bool:
        return self.vocabulary.is_relational(self.words[word[-1]])

    def describes(self, token: int) -> bool:
        word, vocabulary = self.words[token], self.vocabulary
        if self.tags[token] not in _IN_PHRASES or vocabulary.is_prefix(word):
            return False
        return self.tags[token] != "JJ" or (
            word.islower() and not (vocabulary.is_mostly_noun(word) or vocabulary.is_relational(word))
        )

    def is_nominal(self, word: range) -> bool:
        last, text = word[-1], self.text(word)
        if not any(map(str.isalpha, text)) or not _CLAUSE_PUNCTUATION.isdisjoint(text):
            return False
        if self.is_adjective(word):
            return self.tags[last] in NOUN_TAGS or self.tags[last] == "JJ"
        if any(self.describes(token) for token in word[:-1]):
            return False
        if len(word) > 1 and self.tags[last] not in NOUN_TAGS:
            return self.words[last].isdecimal() or self.vocabulary.is_mostly_noun(text)
        return self.vocabulary.can_modify(self.words[last], self.tags[last], self.deps[last])

    def modifier_ending_at(self, last: int) -> range | None:
        if last < 0:
            return None
        word = self.word_ending_at(last)
        if len(word) == 1 and self.words[last].isdecimal() and (name := self.before(last)) >= 0:
            is_numbered = self.tags[name] in NOUN_TAGS and len(self.words[last]) < 4
            is_numbered = is_numbered and (self.heads[last] == name or self.tags[name] == "NN")
            return range(self.word_ending_at(name).start, last + 1) if is_numbered else None
        return word if self.is_nominal(word) else None

    def whole_term(self, word: range, head: range) -> range:
        """With the rest of its name (New York) or its letter (T cell)."""
        in_title = self.words[head.start][:1].isupper()
        while len(word) < _MAX_WORDS and (last := self.before(word.start)) >= 0:
            earlier, first = self.word_ending_at(last), self.words[word.start]
            longer, text = range(earlier.start, word.stop), self.text(earlier)
            if self.governor(earlier) < 0 and self.deps[word.start] != "flat":
                break
            in_name = self.tags[last] in _NAME_TAGS and self.tags[word.start] in _NAME_TAGS
            in_name = in_name and text[:1].isupper() and first[:1].isupper()
            # A title has capitals on every word, so there they make no name by themselves.
            in_name = in_name and (not in_title or (self.vocabulary.is_name(text) and self.vocabulary.is_name(first)))
            is_letter = len(text) == 1 and text.isalpha() and text not in "aI" and self.tags[last] != "DT"
            if not (in_name or is_letter):
                break
            word = longer
        return word

    def earlier_conjuncts(self, modifier: range, head: range) -> Iterator[range]:
        """In "waste, water and sewage removal", water and waste."""
        for count in range(_MAX_WORDS):
            last = self.before(modifier.start)
            marks: list[str] = []
            while last >= 0 and len(marks) < 2 and self.words[last].lower() in {",", "/", *_COORDINATORS}:
                marks.append(self.words[last])
                last = self.before(last)
            if last > 0 and self.words[last] in _HYPHENS:
                last -= 1
            if not marks or (marks == [","] and not count) or not (word := self.modifier_ending_at(last)):
                return
            if self.governor(word) < modifier.start and not self.is_stranded(word, head):
                return
            if self.head_ending_at(last) and self.is_parallel(word, head):
                return
            modifier = self.whole_term(word, head)
            yield modifier

    def is_stranded(self, word: range, head: range) -> bool:
        """Parsers often read "oil and gas production" as oil, and gas production. The corpus knows "oil production"."""
        is_bare = self.tags[word[-1]] in ("NN", "NNP") and not self.tree.children(word[-1], ("compound", "poss"))
        if not is_bare or self.deps[head[-1]] != "conj":
            return False
        return self.vocabulary.times_seen(self.words[word[-1]], self.words[head[-1]]) > 1

    def is_parallel(self, word: range, head: range) -> bool:
        """In "tax collection and waste disposal services", collection goes with disposal and not with waste."""
        has_modifier = self.modifier_ending_at(self.before(word.start)) is not None
        return has_modifier and self.deps[head[-1]] in ("conj", "compound", "nmod")

    def later_conjuncts(self, head: range) -> Iterator[range]:
        """In "data collection, storage and analysis", storage and analysis: nouns with no modifier of their own."""
        found, last, is_closed = [], head[-1], False
        for token in self.tree.with_conjuncts(head[-1])[1:_MAX_WORDS]:
            conjunct = self.head_ending_at(token)
            between = (
                {word.lower() for word in self.words[last + 1 : conjunct.start] if word.strip()} if conjunct else ()
            )
            if not conjunct or not between or not between <= {",", "/", *_COORDINATORS}:
                break
            if self.tags[token].endswith("S") != self.tags[head[-1]].endswith("S"):
                break
            found.append(conjunct)
            last, is_closed = token, between != {","}
            if is_closed:
                yield from found
                return

    def pairs_headed_by(self, last: int) -> Iterator[Pair]:
        if not (head := self.head_ending_at(last)):
            return
        is_hyphenated = self.joins(head.start - 1)
        word = self.modifier_ending_at(head.start - 2 if is_hyphenated else self.before(head.start))
        if not word or (self.joins(last + 1) and not is_hyphenated and self.governor(word) not in head):
            return
        governor = self.governor(word)
        if governor < 0 and not (is_hyphenated or self.deps[last] == "flat"):
            return
        is_inner = governor not in head and not is_hyphenated
        if is_inner and (self.is_adjective(word) or self.deps[last] not in _MODIFIER_DEPS | {"conj"}):
            return
        modifier = self.whole_term(word, head)
        is_name = self.tags[last] in _NAME_TAGS and self.words[last].istitle()
        if is_name and self.vocabulary.names_someone(self.text(word), self.text(head)):
            return
        if not is_hyphenated and self.vocabulary.is_misread(self.text(word), self.tags[word[-1]], self.text(head)):
            return
        heads = [head, *self.later_conjuncts(head)]
        for each in [modifier, *self.earlier_conjuncts(modifier, head)]:
            yield from (Pair(each, conjunct) for conjunct in heads)


def find_pairs(parse: Parse, vocabulary: Vocabulary) -> list[Pair]:
    """Every modifier with a head that has a verb, in the order of the text."""
    candidates = [
        token
        for token, (word, tag) in enumerate(zip(parse.words, parse.tags, strict=True))
        if (parse.deps[token - 1] == "compound" or (tag in _HEAD_TAGS and parse.tags[token - 1] not in _NEVER_MODIFY))
        if vocabulary.derivation(word)
    ]
    candidates += [
        token + 1
        for token, word in enumerate(parse.words[:-1])
        if word in _HYPHENS and token and parse.words[token + 1].lower() in PARTICLES
    ]
    if not candidates:
        return []
    finder = _Finder(parse, vocabulary)
    pairs = {pair for token in candidates for pair in finder.pairs_headed_by(token)}
    in_names = {token for pair in pairs for token in pair.modifier[1:] if parse.tags[token] in _NAME_TAGS}
    pairs = {pair for pair in pairs if pair.head.start not in in_names}
    return sorted(pairs, key=lambda pair: (pair.modifier.start, pair.head.start))
