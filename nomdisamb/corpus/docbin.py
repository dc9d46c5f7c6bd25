"""Reads the parses in a spaCy DocBin file."""

import zlib
from collections.abc import Iterator

from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.penn import PENN_TAGS, penn_tag
from nomdisamb.corpus.pipeline import from_doc
from nomdisamb.corpus.tree import KNOWN_LABELS, spacy_name
from nomdisamb.errors import InputError
from nomdisamb.io.text import PathLike, display_name, open_binary


def read_docbin(path: PathLike) -> Iterator[Parse]:
    """One parse a document. The format cannot be streamed, so the file is held in memory."""
    import spacy

    name = display_name(path)
    with open_binary(path) as file:
        stored = file.read()
    try:
        for number, doc in enumerate(spacy.tokens.DocBin().from_bytes(stored).get_docs(spacy.vocab.Vocab()), 1):
            if not (doc.has_annotation("DEP") and (doc.has_annotation("TAG") or doc.has_annotation("POS"))):
                raise InputError(f"{name}, document {number}: it has no tags or no parse: give its plain text instead")
            parse = from_doc(doc)
            if not PENN_TAGS.issuperset(parse.tags) and doc.has_annotation("POS"):
                parse.tags = [penn_tag(t.text, t.lemma_, t.pos_, str(t.morph), t.dep_) for t in doc]
            unknown = sorted({label for label in set(parse.deps) if label and spacy_name(label) not in KNOWN_LABELS})
            if 2 * sum(map(parse.deps.count, unknown)) > len(parse):
                raise InputError(
                    f"{name} has unknown dependency labels ({', '.join(unknown[:12])}): give its plain text"
                )
            yield parse
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, OverflowError, zlib.error):
        raise InputError(f"{name} is not a whole spaCy DocBin: write it again with DocBin.to_disk") from None
