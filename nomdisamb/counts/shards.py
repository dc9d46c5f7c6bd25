"""Counts one shard of a corpus, in this process, in a worker or on another machine."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nomdisamb.corpus.cleaning import clean
from nomdisamb.corpus.conllu import Sentence
from nomdisamb.corpus.cutting import passages
from nomdisamb.corpus.parse import Parse
from nomdisamb.corpus.pipeline import parse_texts
from nomdisamb.counts import fingerprints
from nomdisamb.counts.cache import Cache
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.extraction import count_parse
from nomdisamb.errors import InputError
from nomdisamb.lexicon import Lexicon


class Shard(NamedTuple):
    """A batch of blocks' contents that ends `bytes_read` into the corpus. `origin` is its first file and their number.

    The fingerprints are those of the process that asked. With no `cache`, a worker uses its own.
    """

    contents: list[str | Sentence | Parse]
    origin: tuple[str, int]
    bytes_read: int
    parser: str
    parser_fingerprint: str
    rules_fingerprint: str
    cache: str | None


def _mismatch(what: str) -> InputError:
    return InputError(f"a worker has {what} than this process: install the same on every machine, and restart workers")


@lru_cache(1)
def _check_parser(name: str, fingerprint: str) -> None:
    if fingerprints.of_parser(name) != fingerprint:
        raise _mismatch(f"another spaCy, {name} or nomdisamb")


def _parse_raw(raw: list[str], shard: Shard, cache: Cache) -> Parse:
    cleaned = (clean(passage).for_parser() for text in raw for _, passage in passages(text))
    texts = [text for text in cleaned if text.strip()]
    key = fingerprints.digest([shard.parser_fingerprint, *texts])
    if (parse := cache.parse(key)) is None:
        _check_parser(shard.parser, shard.parser_fingerprint)
        parse = Parse.joined(parse_texts(texts, shard.parser, shard.parser_fingerprint))
        cache.keep_parse(key, parse)
    return parse


def _parses(shard: Shard, cache: Cache) -> Iterator[Parse]:
    if raw := [content for content in shard.contents if isinstance(content, str)]:
        yield _parse_raw(raw, shard, cache)
    for content in shard.contents:
        if not isinstance(content, str):
            yield content.parse if isinstance(content, Sentence) else content


def _key_parts(shard: Shard) -> Iterator[str]:
    yield from (shard.rules_fingerprint, shard.parser_fingerprint)
    for content in shard.contents:
        if isinstance(content, Sentence):
            yield from (str(content.columns), content.written)
        else:
            yield from (type(content).__name__, str(content))


def count_shard(shard: Shard) -> Counts:
    if fingerprints.of_rules() != shard.rules_fingerprint:
        raise _mismatch("another version of nomdisamb")
    cache, key = Cache(shard.cache), fingerprints.digest(_key_parts(shard))
    if (counts := cache.counts(key)) is None:
        counts = count_parse(Parse.joined(_parses(shard, cache)), Lexicon.shipped().morphology)
        cache.keep_counts(key, counts)
    return counts
