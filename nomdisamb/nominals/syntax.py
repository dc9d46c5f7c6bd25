"""A parse as the finder and the features read it, under spaCy's labels or Universal Dependencies."""

from typing import NamedTuple

from nomdisamb.corpus.parse import Parse, text_of
from nomdisamb.corpus.tree import NOUN_TAGS, Tree
from nomdisamb.lexicon.affixes import PARTICLES
from nomdisamb.nominals.vocabulary import Vocabulary

MODIFIER_DEPS = frozenset({"compound", "nmod", "amod", "npadvmod", "flat", "nummod"})
NAME_TAGS = frozenset({"NNP", "NNPS"})
HYPHENS = frozenset("-‐‑–")
COORDINATORS = frozenset({"and", "or", "nor", "and/or", "&"})
LIST_MARKS = COORDINATORS | {",", "/"}
# No walk along the words or the tree goes further, so that time stays linear on any input.
MAX_WORDS = 12
_NOUN_DEPS = frozenset({"compound", "nsubj", "nsubjpass", "dobj", "pobj", "obl", "nmod", "attr", "appos"})
_OFTEN = 10


class Site(NamedTuple):
    """Where in a parse an argument may be. All numbers are tokens, and -1 is none.

    `noun` is the word that stands for the argument. Coordinated arguments have the same `group`. `is_shared` marks one
    that stands beside another head, coordinated with this one. `is_adjacent` marks the word just before the head,
    and `is_plain` says that the parse makes those two a compound.
    """

    head: range
    construction: str
    tokens: range
    noun: int
    group: int
    preposition: int = -1
    determiner: int = -1
    is_shared: bool = False
    is_adjacent: bool = False
    is_plain: bool = False


class Syntax:
    def __init__(self, parse: Parse, vocabulary: Vocabulary) -> None:
        self.parse, self.tree, self.vocabulary = parse, Tree(parse), vocabulary
        self.words, self.tags, self.deps, self.heads = parse.words, parse.tags, self.tree.deps, parse.heads
        # The last place answers for -1.
        self._before, self._after = [-1] * (len(parse) + 1), [-1] * (len(parse) + 1)
        last = -1
        for token, (word, starts_sentence) in enumerate(zip(self.words, parse.starts_sentence, strict=True)):
            last = self._before[token] = -1 if starts_sentence else last
            if not word.isspace():
                if last >= 0 and token - last < 3:
                    self._after[last] = token
                last = token
            elif word.count("\n") > 1:
                last = -1

    def text(self, tokens: range) -> str:
        return self.words[tokens.start].strip() if len(tokens) == 1 else text_of(self.parse, tokens).strip()

    def before(self, token: int) -> int:
        """The token before, past any white space that a pipeline made a token of; -1 if the sentence has none."""
        return self._before[token]

    def after(self, token: int) -> int:
        return self._after[token]

    def word(self, token: int) -> str:
        return self.words[token].lower() if token >= 0 else ""

    def tag(self, token: int) -> str:
        return self.tags[token] if token >= 0 else ""

    def joins(self, token: int) -> bool:
        """Whether the token is a hyphen inside a word. Tokenized text has spaces around it, and only its tag tells."""
        if not 0 < token < len(self.words) - 1 or self.words[token] not in HYPHENS:
            return False
        spaces = self.parse.space_after[token - 1 : token + 1]
        return not any(spaces) or (all(spaces) and self.tags[token] == "HYPH" and self.words[token] == "-")

    def word_ending_at(self, last: int) -> range:
        first = last
        while self.joins(first - 1) and last - first < MAX_WORDS:
            first -= 2
        return range(first, last + 1)

    def head_ending_at(self, last: int) -> range | None:
        """A nominalization, with any hyphenated prefix (re-election) or verb (take-over) that belongs to it."""
        head = range(last, last + 1)
        is_particle = self.word(last) in PARTICLES
        if self.joins(last - 1) and (is_particle or self.vocabulary.is_prefix(self.words[last - 2])):
            head = range(last - 2, last + 1)
        if self.joins(last + 1) and self.word(last + 2) in PARTICLES:
            return None
        is_noun = any(self.tags[token] in NOUN_TAGS for token in head)
        is_noun = is_noun or (self.tags[last] == "VBG" and self.word(self.after(last)) == "of")
        # "decision-making" is a noun elsewhere, and "time-consuming" is not.
        if not is_noun and self.joins(last - 1):
            is_noun = self.vocabulary.times_seen(self.words[last - 2], self.words[last]) >= _OFTEN
        if not is_noun and not any(self.deps[token] in _NOUN_DEPS for token in head):
            return None
        return head if self.vocabulary.derivation("".join(self.words[token] for token in head)) else None

    def governor(self, word: range) -> int:
        """The token that the word modifies, itself or as a conjunct; -1 if it is no modifier."""
        token = next((token for token in reversed(word) if self.heads[token] not in word), word[-1])
        for _ in range(MAX_WORDS):
            if self.heads[token] > word[-1]:
                return self.heads[token] if self.deps[token] in MODIFIER_DEPS else -1
            if self.deps[token] not in ("conj", "flat", "nummod") or self.heads[token] == token:
                break
            token = self.heads[token]
        return -1
