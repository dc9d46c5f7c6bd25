"""Counts a whole corpus."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from nomdisamb.corpus.batching import batches
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.corpus.sources import Block, Files, SourceReader, open_files
from nomdisamb.corpus.workers import map_in_order, process_count
from nomdisamb.counts import fingerprints, storage, tuple_tables
from nomdisamb.counts.cache import KINDS, Cache
from nomdisamb.counts.cluster import count_on_dask
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.shards import Shard, count_shard
from nomdisamb.errors import InputError
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.text import PathLike, display_name


class Run:
    """Cuts a corpus into shards, and keeps account of the tokens that each file gives."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._tables: list[Counts] = []
        self._tokens: dict[tuple[str, int], int] = {}

    def _blocks(self) -> Iterator[Block]:
        for opened in self._files.each:
            if opened.sheet:
                self._tables.append(tuple_tables.read_tuple_table(opened.sheet))
                self._tokens[opened.sheet.name, 1] = 0
            # A table's other columns are of no use here, and must not move the cuts.
            yield from (block._replace(record={}) for block in opened.blocks)

    def shards(self, parser: str, cache: str | None) -> Iterator[Shard]:
        rules, of_parser = fingerprints.of_rules(), ""
        for batch in batches(self._blocks()):
            contents = [block.content for block in batch]
            needs_parser = any(isinstance(content, str) for content in contents)
            if needs_parser and not of_parser:
                of_parser = fingerprints.of_parser(parser)
            origin = display_name(batch[0].file), len({block.file for block in batch})
            self._tokens.setdefault(origin, 0)
            yield Shard(contents, origin, batch[-1].bytes_read, parser, of_parser if needs_parser else "", rules, cache)

    def parts(self, results: Iterable[tuple[Shard, Counts]], progress: Progress) -> Iterator[Counts]:
        done, size = 0, self._files.size
        progress(done, size)
        for shard, counts in results:
            self._tokens[shard.origin] += counts.tokens
            yield counts
            progress(done := max(done, shard.bytes_read), size)
        yield from self._tables
        progress(size or done, size)

    def provenance(self) -> list[dict[str, object]]:
        return [
            {"name": Path(name).name + (f" and {files - 1} more" if files > 1 else ""), "tokens": tokens}
            for (name, files), tokens in self._tokens.items()
        ]


def count(
    corpus: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    jobs: int | None = None,
    parser: str = DEFAULT_PARSER,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    input_format: str | None = None,
    text_column: str | int | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Counts:
    """Count the tuples in files or folders of text, CoNLL-U, DocBin, or tables of texts or tuples,
    and save them in `output`.

    `jobs` processes do the work (one a core for None or -1), or else the Dask cluster at `scheduler`.
    Finished shards are kept in `cache`, so a run that was stopped resumes. `progress` is told of bytes.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "news.txt").write_text("The bridge was inspected by engineers.")
    ...     counts = count(Path(folder, "news.txt"), cache=folder)
    >>> list(counts.tuples(relation="subject"))
    [('inspect', 'subject', 'engineer', 1)]
    """
    processes, cache_folder = process_count(-1 if jobs is None else jobs), Cache(cache).folder
    if output is not None:
        storage.check_destination(Path(output))
        if cache_folder.resolve().is_relative_to(Path(output).resolve()):
            raise InputError(f"the cache is inside {output}, which will be replaced: name another with --cache")
    reader = SourceReader(input_format, text_column, header, encoding, tuple_tables.LAYOUT)
    paths = [corpus] if isinstance(corpus, str | os.PathLike) else corpus
    with open_files(paths, reader, [output, *(cache_folder / kind for kind in KINDS)]) as files:
        run = Run(files)
        if scheduler is None:
            results = map_in_order(count_shard, run.shards(parser, str(cache_folder)), processes)
        else:
            results = count_on_dask(run.shards(parser, None if cache is None else str(cache_folder)), scheduler)
        with closing(results):
            counts = Counts.sum(run.parts(results, progress or (lambda done, size: None)))
    if not (counts.tokens or counts.words):
        first = display_name(next(iter(files.kinds)))
        raise InputError(f"there is nothing to count in {first}: name files that are not empty")
    counts.sources = run.provenance()
    if output is not None:
        counts.save(output)
    return counts
