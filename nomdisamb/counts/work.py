"""Counts one shard, in this process, in a child process or on another machine."""

import io
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nomdisamb.corpus.conllu import sentences
from nomdisamb.corpus.cutting import passages
from nomdisamb.corpus.effort import undisturbed
from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.pipeline import Parser
from nomdisamb.counts import fingerprints
from nomdisamb.counts.cache import Cache
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.extraction import count_parse
from nomdisamb.counts.shards import Piece, Shard
from nomdisamb.counts.sources import TEXT
from nomdisamb.errors import InputError
from nomdisamb.lexicon import Lexicon

# A parser is not safe to share among the threads of a Dask worker.
_ONE_AT_A_TIME = threading.Lock()


class Job(NamedTuple):
    """The fingerprints are those of the process that asked. With no `cache`, a worker uses its own."""

    number: int
    shard: Shard
    parser: str
    parser_fingerprint: str
    rules_fingerprint: str
    cache: str | None

    @property
    def parse_key(self) -> str:
        contents = (piece.content for piece in self.shard.pieces)
        return fingerprints.digest([self.shard.format, self.parser_fingerprint, *contents])


def _mismatch(what: str) -> InputError:
    return InputError(f"a worker has {what} than this process: install the same on every machine, and restart workers")


@lru_cache(maxsize=1)
def _parser(name: str, fingerprint: str) -> Parser:
    if fingerprints.of_parser(name) != fingerprint:
        raise _mismatch(f"another spaCy, {name} or nomdisamb")
    return Parser(name)


def _ready_parses(piece: Piece) -> Iterator[Parse]:
    if isinstance(piece.content, bytes):
        yield Parse.load(io.BytesIO(piece.content))
    else:
        stream = io.StringIO(piece.content, newline="")
        yield from (sentence.parse for sentence in sentences(stream, piece.name, piece.first_line))


def _parse(job: Job, cache: Cache) -> Parse:
    if job.shard.format != TEXT:
        return Parse.joined(parse for piece in job.shard.pieces for parse in _ready_parses(piece))
    if (parse := cache.parse(job.parse_key)) is None:
        texts = [text for piece in job.shard.pieces for _, text in passages(str(piece.content))]
        parse = Parse.joined(_parser(job.parser, job.parser_fingerprint).parse(texts))
        cache.keep_parse(job.parse_key, parse)
    return parse


def count_shard(job: Job) -> tuple[int, Counts]:
    if fingerprints.of_rules() != job.rules_fingerprint:
        raise _mismatch("another version of nomdisamb")
    cache, key = Cache(job.cache), fingerprints.digest([job.parse_key, job.rules_fingerprint])
    if (counts := cache.counts(key)) is None:
        with _ONE_AT_A_TIME, undisturbed():
            counts = count_parse(_parse(job, cache), Lexicon.shipped().morphology)
        cache.keep_counts(key, counts)
    return job.number, counts
