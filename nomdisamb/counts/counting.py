"""Counts a whole corpus."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from joblib import cpu_count

from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.counts import fingerprints, storage
from nomdisamb.counts.cache import Cache
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.runners import Results, run_locally, run_on_dask
from nomdisamb.counts.shards import shards
from nomdisamb.counts.sources import TEXT, TUPLES, Source, find_sources
from nomdisamb.counts.tuple_tables import read_tuple_table
from nomdisamb.counts.work import Job
from nomdisamb.errors import InputError
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.text import PathLike, display_name
from nomdisamb.lexicon import Lexicon


class _Run:
    """Hands out the jobs, and keeps account of the files that they come from."""

    def __init__(self, sources: list[Source], encoding: str | None, progress: Progress | None):
        self._sources, self._encoding, self._progress = sources, encoding, progress
        sizes = [source.size for source in sources]
        self._done, self._total = 0, None if None in sizes else sum(filter(None, sizes))
        self._pending: dict[int, tuple[tuple[str, int], int]] = {}
        self._tokens: Counter[tuple[str, int]] = Counter()

    def _advance(self, stored_bytes: int) -> None:
        self._done += stored_bytes
        if self._progress:
            self._progress(self._done, self._total)

    def jobs(self, parser: str, cache: str | None) -> Iterator[Job]:
        rules, of_parser = fingerprints.of_rules(), ""
        cut = shards((source for source in self._sources if source.format != TUPLES), self._encoding)
        for number, shard in enumerate(cut):
            if shard.format == TEXT and not of_parser:
                of_parser = fingerprints.of_parser(parser)
            origin = shard.pieces[0].name, len(shard.pieces)
            self._pending[number] = origin, shard.stored_bytes
            self._tokens[origin] += 0
            yield Job(number, shard, parser, of_parser if shard.format == TEXT else "", rules, cache)

    def parts(self, results: Results) -> Iterator[Counts]:
        self._advance(0)
        for source in self._sources:
            if source.format == TUPLES:
                yield read_tuple_table(source.path, self._encoding, Lexicon.shipped().morphology)
                self._tokens[display_name(source.path), 1] = 0
                self._advance(source.size or 0)
        for number, counts in results:
            origin, stored_bytes = self._pending.pop(number)
            self._tokens[origin] += counts.tokens
            yield counts
            self._advance(stored_bytes)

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
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Counts:
    """Count the tuples in files or folders of text, CoNLL-U, DocBin or tuple tables, and save them in `output`.

    `jobs` processes do the work (one a core for None or -1), or else the Dask cluster at `scheduler`.
    Finished shards are kept in `cache`, so a run that was stopped resumes. `progress` is told of bytes.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "news.txt").write_text("The bridge was inspected by engineers.")
    ...     counts = count(Path(folder, "news.txt"), cache=folder)
    >>> list(counts.tuples(relation="subject"))
    [('inspect', 'subject', 'engineer', 1)]
    """
    if jobs is not None and jobs < 1 and jobs != -1:
        raise InputError(f"--jobs is {jobs}: give 1 or more, or -1 for every core")
    if output is not None:
        storage.check_destination(Path(output))
        if Cache(cache).folder.resolve().is_relative_to(Path(output).resolve()):
            raise InputError(f"the cache is inside {output}, which will be replaced: name another with --cache")
    sources = find_sources([corpus] if isinstance(corpus, str | os.PathLike) else corpus, input_format, encoding)
    run = _Run(sources, encoding, progress)
    if scheduler is None:
        processes = cpu_count() if jobs is None or jobs == -1 else jobs
        results = run_locally(run.jobs(parser, str(Cache(cache).folder)), processes)
    else:
        results = run_on_dask(run.jobs(parser, None if cache is None else str(Cache(cache).folder)), scheduler)
    with closing(results):
        counts = Counts.sum(run.parts(results))
    if not (counts.tokens or counts.words):
        raise InputError(f"there is nothing to count in {display_name(sources[0].path)}: name files that are not empty")
    counts.sources = run.provenance()
    if output is not None:
        counts.save(output)
    return counts
