"""Parses and labels a stream of blocks, a batch at a time and in order."""

import os
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nomdisamb.answers.annotator import Annotation, Candidate, candidates, label_candidates
from nomdisamb.answers.labelling import check_min_confidence
from nomdisamb.corpus.effort import undisturbed
from nomdisamb.corpus.passages import passages
from nomdisamb.corpus.pipeline import DEFAULT_PARSER, Parser
from nomdisamb.corpus.sources import BLOCK_CHARACTERS, OVERLAP, Block, SourceReader, open_files, string_blocks
from nomdisamb.corpus.workers import ignore_interrupts, start_shielded
from nomdisamb.errors import InputError, NomdisambError, NomdisambWarning
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.compounds import Pair

Found = list[tuple[Pair, Annotation]]

_BATCH_CHARACTERS, _BATCH_BLOCKS = BLOCK_CHARACTERS // 2, 2_000
_SENTENCE_ENDS = (".", "!", "?")


class Annotated(NamedTuple):
    """A block, with the compounds whose heads start in it."""

    block: Block
    found: Found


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


@dataclass(frozen=True)
class Annotator:
    model: Model
    parser: str = DEFAULT_PARSER
    min_confidence: float = 0.0
    jobs: int = 1

    def __post_init__(self) -> None:
        check_min_confidence(self.min_confidence)
        if self.jobs == -1:
            object.__setattr__(self, "jobs", os.cpu_count() or 1)
        if self.jobs < 1:
            raise InputError(f"--jobs is {self.jobs}: give 1 or more, or -1 for every core")

    def _candidates(self, batch: Sequence[Block]) -> list[list[Candidate]]:
        groups = [
            list(candidates(block.sentence.parse, block.text, self.model)) if block.sentence else [] for block in batch
        ]
        raw = [(number, part) for number, block in enumerate(batch) if not block.sentence for part in _passages(block)]
        parses = _parser(self.parser).parse([part.text for _, part in raw]) if raw else []
        for (number, part), parse in zip(raw, parses, strict=True):
            found = candidates(parse, part.text, self.model, part.offset)
            groups[number].extend(candidate for candidate in found if candidate.places[2] in part.own)
        return groups

    def _annotate(self, batch: Sequence[Block]) -> list[Found]:
        with undisturbed():
            return label_candidates(self._candidates(batch), self.model, self.min_confidence)

    def _in_processes(self, batches: Iterator[list[Block]]) -> Iterator[tuple[list[Block], list[Found]]]:
        from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

        pool = ProcessPoolExecutor(self.jobs, initializer=ignore_interrupts)
        waiting: deque[tuple[list[Block], Any]] = deque()
        try:
            start_shielded(lambda: pool.submit(int).result())
            while True:
                while len(waiting) <= self.jobs and (batch := next(batches, None)):
                    waiting.append((batch, pool.submit(self._annotate, batch)))
                if not waiting:
                    return
                done, future = waiting.popleft()
                yield done, future.result()
        except BrokenProcessPool:
            raise NomdisambError("a worker process was killed, perhaps for want of memory: use fewer jobs") from None
        finally:
            pool.shutdown(kill_workers=True)

    def stream(
        self, blocks: Iterable[Block], progress: Progress | None = None, size: int | None = None
    ) -> Iterator[list[Annotated]]:
        batches = _batches(blocks)
        results = self._in_processes(batches) if self.jobs > 1 else ((one, self._annotate(one)) for one in batches)
        characters = 0
        for batch, groups in results:
            yield [
                Annotated(block, [(pair, one._replace(file=block.file, record=block.record)) for pair, one in found])
                for block, found in zip(batch, groups, strict=True)
            ]
            characters += sum(len(block.text) for block in batch)
            if progress:
                # A table's reader does not say how far into its file it is.
                progress(min(size, max(batch[-1].bytes_read, characters)) if size else characters, size)


def _blocks(source: Any, reader: SourceReader) -> Iterator[Block]:
    if hasattr(source, "columns") and hasattr(source, "to_numpy"):
        yield from reader.frame_blocks(source)
        return
    is_one = isinstance(source, str | bytes | os.PathLike | dict) or not isinstance(source, Iterable)
    for number, item in enumerate([source] if is_one else source, 1):
        if isinstance(item, os.PathLike):
            with open_files([item], reader) as files:
                yield from files.blocks
        elif isinstance(item, str):
            if Path(item[-20:]).suffix[1:].isalpha() and os.path.isfile(item):  # noqa: PTH113 (it allows any length)
                warnings.warn(f"{item!r} was read as text: give Path({item!r}) to read the file", NomdisambWarning, 2)
            yield from string_blocks(item, "", {} if is_one else {"row": number})
        else:
            raise InputError(f"a {type(item).__name__} cannot be annotated: give text, a Path or a DataFrame")


def annotate(
    source: Any,
    *,
    min_confidence: float = 0.0,
    text_column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    parser: str = DEFAULT_PARSER,
    model: ModelLike = SHIPPED,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Iterator[Annotation]:
    """Find and label the compound nominalizations in a text, a `Path`, an iterable of those, or a DataFrame.

    A string is always text. The input is read as the results are used, so it may be of any size.

    >>> [(found.modifier, found.relation) for found in annotate("The police investigation delayed waste collection.")]
    [('police', 'subject'), ('waste', 'object')]
    """
    annotator = Annotator(Model.load(model), parser, min_confidence, jobs)
    batches = annotator.stream(_blocks(source, SourceReader(input_format, text_column, None, encoding)), progress)
    return (annotation for batch in batches for _, found in batch for _, annotation in found)
