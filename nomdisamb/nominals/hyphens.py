"""Splits a compound that a treebank keeps as one token (waste-disposal), as spaCy's tokenizer would."""

import re

from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.tree import NOUN_TAGS
from nomdisamb.nominals.vocabulary import Vocabulary

_HYPHENATED = re.compile(r"(.{2,100})([-‐‑])([^\W\d_]{3,})")


def split_hyphenated(parse: Parse, vocabulary: Vocabulary) -> Parse:
    """The parse with such tokens in three."""
    parts = {
        token: match.groups()
        for token, word in enumerate(parse.words)
        if not word.isalnum()
        and parse.tags[token] in NOUN_TAGS
        and (match := _HYPHENATED.fullmatch(word))
        and vocabulary.derivation(match[3])
        and not vocabulary.is_prefix(match[1])
        and (vocabulary.is_mostly_noun(match[1]) or not match[1].islower())
    }
    if not parts:
        return parse
    origins = [token for token in range(len(parse)) for _ in range(3 if token in parts else 1)]
    last = {origin: token for token, origin in enumerate(origins)}
    split = Parse()
    for token, origin in enumerate(origins):
        piece = token - last[origin]
        split.words.append(parts[origin][piece - 1] if origin in parts else parse.words[origin])
        split.tags.append(("NN", "HYPH", parse.tags[origin])[piece - 1])
        split.deps.append(("compound", "punct", parse.deps[origin])[piece - 1])
        split.lemmas.append("")
        split.heads.append(last[origin] if piece else last[parse.heads[origin]])
        split.space_after.append(not piece and parse.space_after[origin])
        split.starts_sentence.append(parse.starts_sentence[origin] and origin not in origins[token - 1 : token])
    return split
