"""Writes CoNLL-U back as it came, with each argument's keys in the MISC column of its noun."""

import codecs
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from nomdisamb.answers.records import Annotation, annotations_of
from nomdisamb.answers.streaming import Annotated
from nomdisamb.corpus.conllu import Sentence
from nomdisamb.corpus.parse import Parse, token_starts
from nomdisamb.corpus.tree import NOUN_TAGS

_KEYS = ("NomRel", "NomHead", "NomVerb", "NomConf")
_PREFIXES = tuple(f"{key}=" for key in _KEYS)


def _with_misc(line: str, arguments: list[tuple[int, Annotation]]) -> str:
    """What an earlier run wrote is replaced. An argument of several heads has a value for each."""
    row = line.rstrip("\r\n")
    columns, _, misc = row.rpartition("\t")
    items = [] if misc in ("_", "") else misc.split("|")
    kept = [item for item in items if not item.startswith(_PREFIXES)]
    if not arguments and kept == items:
        return line
    values = [(one.relation, str(head), one.verb, f"{one.confidence:.2f}") for head, one in arguments]
    added = [prefix + ",".join(column) for prefix, column in zip(_PREFIXES, zip(*values, strict=True), strict=False)]
    return f"{columns}\t{'|'.join([*kept, *added]) or '_'}{line[len(row) :]}"


def _keyed_token(parse: Parse, starts: list[int], argument: Annotation) -> int:
    """Before the head, the argument's last word. After it, the word on which the others depend."""
    words = range(bisect_right(starts, argument.modifier_start) - 1, bisect_left(starts, argument.modifier_end))
    if argument.modifier_start < argument.head_start:
        return words[-1]
    tops = [token for token in words if parse.heads[token] not in words or parse.heads[token] == token]
    return next((token for token in tops if parse.tags[token] in NOUN_TAGS), tops[0])


def _annotated(sentence: Sentence, text: str, found: list[Annotation]) -> str:
    starts = token_starts(sentence.parse, text) or []
    by_token: dict[int, list[tuple[int, Annotation]]] = {}
    for one in sorted(found, key=lambda one: one.head_start):
        head_id = bisect_left(starts, one.head_end)
        by_token.setdefault(_keyed_token(sentence.parse, starts, one), []).append((head_id, one))
    lines = list(sentence.lines)
    for token, index in enumerate(sentence.token_lines):
        if token in by_token or "Nom" in lines[index]:
            lines[index] = _with_misc(lines[index], by_token.get(token, []))
    return "".join(lines)


def conllu_chunks(blocks: Iterable[Annotated], is_one_file: bool) -> Iterator[bytes]:
    """One file keeps its encoding. Several are joined as UTF-8, with a blank line between them."""
    encoder, file, ending = None, None, "\n\n"
    for block, found in blocks:
        if block.sentence is None:
            continue
        encoder = encoder or codecs.getincrementalencoder(block.encoding if is_one_file else "utf-8")()
        missing_breaks = 2 - ending[len(ending.rstrip()) :].count("\n") if block.file != file else 0
        file, ending = block.file, _annotated(block.sentence, block.text, annotations_of(found))
        yield encoder.encode("\n" * missing_breaks + ending)
