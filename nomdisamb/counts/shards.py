"""Cuts a corpus into shards of like size: large files are split, and small ones are packed together."""

import io
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TextIO

from nomdisamb.corpus.conllu import line_groups
from nomdisamb.corpus.cutting import blocks
from nomdisamb.corpus.docbin import read_docbin
from nomdisamb.corpus.parse import Parse
from nomdisamb.counts.sources import CONLLU, DOCBIN, TEXT, TUPLES, Source, format_of_opening
from nomdisamb.errors import InputError
from nomdisamb.io.text import display_name, open_text

# Characters of text or CoNLL-U, and tokens of a DocBin: a few seconds of work each.
SIZES = {TEXT: 1_000_000, CONLLU: 4_000_000, DOCBIN: 200_000}
_SMALL_SHARE = 10


class Piece(NamedTuple):
    """Part of one file. The content of a DocBin's piece is a saved `Parse`."""

    name: str
    content: str | bytes
    first_line: int = 1


class Shard(NamedTuple):
    """`stored_bytes` is how much of the files on disk it stands for."""

    format: str
    pieces: tuple[Piece, ...]
    stored_bytes: int


def _conllu_pieces(stream: TextIO, name: str) -> Iterator[Piece]:
    held: list[str] = []
    start, size = 1, 0
    for first_line, lines in line_groups(stream, name):
        if size >= SIZES[CONLLU]:
            yield Piece(name, "".join(held), start)
            held, start, size = [], first_line, 0
        held += lines
        size += sum(map(len, lines))
    yield Piece(name, "".join(held), start)


def _docbin_shards(source: Source) -> Iterator[Shard]:
    def shard(parse: Parse, stored_bytes: int) -> Shard:
        parse.save(file := io.BytesIO())
        return Shard(DOCBIN, (Piece(display_name(source.path), file.getvalue()),), stored_bytes)

    held = Parse()
    for parse in read_docbin(source.path):
        if len(held) >= SIZES[DOCBIN]:
            yield shard(held, 0)
            held = Parse()
        held.extend(parse)
    yield shard(held, source.size or 0)


def _file_shards(source: Source, encoding: str | None) -> Iterator[Shard]:
    if source.format == DOCBIN:
        yield from _docbin_shards(source)
        return
    name, done = display_name(source.path), 0
    with open_text(source.path, encoding) as stream:
        kind = source.format or format_of_opening(stream.opening)
        if kind == TUPLES:
            raise InputError(f"{name} starts like a table of tuples: give --input-format tuples")
        # The tokenizer misreads a word whose accent is stored apart from its letter.
        texts = (Piece(name, unicodedata.normalize("NFC", text)) for _, text in blocks(stream, SIZES[TEXT]))
        for piece in texts if kind == TEXT else _conllu_pieces(stream, name):
            before, done = done, stream.bytes_read
            yield Shard(kind, (piece,), done - before)


def _packed(small: list[Shard]) -> Shard:
    return Shard(small[0].format, tuple(shard.pieces[0] for shard in small), sum(shard.stored_bytes for shard in small))


def shards(sources: Iterable[Source], encoding: str | None) -> Iterator[Shard]:
    """The cuts in a large file depend on that file alone, so its cache entries outlast changes to the others."""
    small: dict[str, list[Shard]] = {}
    sizes = dict.fromkeys(SIZES, 0)
    for source in sources:
        rest = _file_shards(source, encoding)
        start = list(islice(rest, 2))
        if len(start) != 1 or (size := len(start[0].pieces[0].content)) * _SMALL_SHARE >= SIZES[start[0].format]:
            yield from chain(start, rest)
            continue
        kind = start[0].format
        small.setdefault(kind, []).extend(start)
        sizes[kind] += size
        if sizes[kind] >= SIZES[kind]:
            yield _packed(small.pop(kind))
            sizes[kind] = 0
    yield from map(_packed, small.values())
