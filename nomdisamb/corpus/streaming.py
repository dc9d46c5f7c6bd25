"""Parses a stream of blocks and hands the passages to a caller's work, a batch at a time and in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from nomdisamb.corpus.cutting import passages
from nomdisamb.corpus.effort import undisturbed
from nomdisamb.corpus.passage import Passage
from nomdisamb.corpus.pipeline import DEFAULT_PARSER, Parser
from nomdisamb.corpus.sources import BLOCK_CHARACTERS, OVERLAP, Block
from nomdisamb.corpus.workers import ignore_interrupts, start_shielded
from nomdisamb.errors import InputError, NomdisambError
from nomdisamb.io.callbacks import Progress

T = TypeVar("T")
Work = Callable[[list[Passage]], list[list[T]]]

_BATCH_CHARACTERS, _BATCH_BLOCKS = BLOCK_CHARACTERS // 2, 2_000
_SENTENCE_ENDS = (".", "!", "?")


class _Passage(NamedTuple):
    """Text to parse. `offset` is its place in the document, and it answers for the heads that start in `own`."""

    text: str
    offset: int
    own: range


def _passages(block: Block) -> Iterator[_Passage]:
    whole, shift = block.before + block.text + block.after, block.offset - len(block.before)

    spans = [(start, start + len(text)) for start, text in passages(whole)]
    # Parts of one long paragraph touch, and a cut between them that ends no sentence may fall inside a compound.
    cuts = {start for start, _ in spans} & {end for _, end in spans}
    unsafe = {cut for cut in cuts if not whole[max(0, cut - 3) : cut].rstrip().endswith(_SENTENCE_ENDS)}
    for start, end in spans:
        own = range(max(start + shift, block.offset), min(end + shift, block.offset + len(block.text)))
        if own:
            first, last = max(0, start - OVERLAP * (start in unsafe)), end + OVERLAP * (end in unsafe)
            yield _Passage(whole[first:last], first + shift, own)


@lru_cache(1)
def _parser(name: str) -> Parser:
    return Parser(name)


def _batches(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    batch: list[Block] = []
    size = 0
    for block in blocks:
        batch.append(block)
        size += len(block.text) + sum(len(cell) for cell in block.record.values() if isinstance(cell, str))
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_BLOCKS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _work_on(work: Work[T], parser: str, batch: Sequence[Block]) -> list[list[T]]:
    with undisturbed():
        numbered = [
            (n, Passage.from_parse(one.sentence.parse, one.text)) for n, one in enumerate(batch) if one.sentence
        ]
        raw = [(number, part) for number, block in enumerate(batch) if not block.sentence for part in _passages(block)]
        parses = _parser(parser).parse([part.text for _, part in raw]) if raw else []
        numbered += [(number, Passage(parse, *part)) for (number, part), parse in zip(raw, parses, strict=True)]
        results: list[list[T]] = [[] for _ in batch]
        for (number, _), found in zip(numbered, work([passage for _, passage in numbered]), strict=True):
            results[number] += found
        return results


def _in_processes(
    task: Callable[[list[Block]], T], batches: Iterator[list[Block]], jobs: int
) -> Iterator[tuple[list[Block], T]]:
    from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=ignore_interrupts)
    waiting: deque[tuple[list[Block], Any]] = deque()
    try:
        start_shielded(lambda: pool.submit(int).result())
        while True:
            while len(waiting) <= jobs and (batch := next(batches, None)):
                waiting.append((batch, pool.submit(task, batch)))
            if not waiting:
                return
            done, future = waiting.popleft()
            yield done, future.result()
    except BrokenProcessPool:
        raise NomdisambError("a worker process was killed, perhaps for want of memory: use fewer jobs") from None
    finally:
        pool.shutdown(kill_workers=True)


def read_passages(
    blocks: Iterable[Block],
    work: Work[T],
    parser: str = DEFAULT_PARSER,
    jobs: int = 1,
    progress: Progress | None = None,
    size: int | None = None,
) -> Iterator[list[tuple[Block, list[T]]]]:
    """Yield batches of blocks, each with all that `work` found in its passages.

    `work` gives one list for each passage, and leaves out what the passage does not own. It is pickled if there are
    several `jobs`. `progress` is told how much of `size`, the files' bytes, is done.
    """
    if jobs == -1:
        jobs = os.cpu_count() or 1
    if jobs < 1:
        raise InputError(f"--jobs is {jobs}: give 1 or more, or -1 for every core")
    task, batches = partial(_work_on, work, parser), _batches(blocks)

    def stream() -> Iterator[list[tuple[Block, list[T]]]]:
        characters = 0
        for batch, found in _in_processes(task, batches, jobs) if jobs > 1 else ((one, task(one)) for one in batches):
            yield list(zip(batch, found, strict=True))
            characters += sum(len(block.text) for block in batch)
            if progress:
                # A table's reader does not say how far into its file it is.
                progress(min(size, max(batch[-1].bytes_read, characters)) if size else characters, size)

    return stream()
