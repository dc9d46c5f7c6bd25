"""Parses a stream of blocks and hands the passages to a caller's work, a batch at a time and in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeVar

from nomdisamb.corpus.batching import batches
from nomdisamb.corpus.cleaning import Cleaned, clean
from nomdisamb.corpus.cutting import passages
from nomdisamb.corpus.passage import Passage
from nomdisamb.corpus.pipeline import DEFAULT_PARSER, parse_texts
from nomdisamb.corpus.sources import OVERLAP, Block
from nomdisamb.corpus.workers import map_in_order, process_count
from nomdisamb.io.callbacks import Progress

T = TypeVar("T")
Work = Callable[[list[Passage]], list[list[T]]]

_SENTENCE_ENDS = (".", "!", "?")


class _Unparsed(NamedTuple):
    """A `Passage` that lacks only its parse."""

    text: str
    offset: int
    own: range
    cleaned: Cleaned
    parsed_text: str


def _unparsed(block: Block) -> Iterator[_Unparsed]:
    whole, shift = block.before + block.text + block.after, block.offset - len(block.before)
    spans = [(start, start + len(text)) for start, text in passages(whole)]
    # Parts of one long paragraph touch, and a cut between them that ends no sentence may fall inside a compound.
    cuts = {start for start, _ in spans} & {end for _, end in spans}
    unsafe = {cut for cut in cuts if not whole[max(0, cut - 3) : cut].rstrip().endswith(_SENTENCE_ENDS)}
    for start, end in spans:
        own = range(max(start + shift, block.offset), min(end + shift, block.offset + len(block.text)))
        if own:
            first, last = max(0, start - OVERLAP * (start in unsafe)), end + OVERLAP * (end in unsafe)
            cleaned = clean(whole[first:last])
            if cleaned.text.strip():
                yield _Unparsed(whole[first:last], first + shift, own, cleaned, cleaned.for_parser())


def _work_on(work: Work[T], parser: str, batch: Sequence[Block]) -> list[list[T]]:
    numbered: list[tuple[int, Passage]] = []
    raw: list[tuple[int, _Unparsed]] = []
    for number, block in enumerate(batch):
        if block.parse is None:
            raw += [(number, part) for part in _unparsed(block)]
        else:
            numbered.append((number, Passage.from_parse(block.parse, block.text)))
    parses = parse_texts([part.parsed_text for _, part in raw], parser)
    numbered += [(number, Passage(parse, *part)) for (number, part), parse in zip(raw, parses, strict=True)]
    results: list[list[T]] = [[] for _ in batch]
    for (number, _), found in zip(numbered, work([passage for _, passage in numbered]), strict=True):
        results[number] += found
    return results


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
    results = map_in_order(partial(_work_on, work, parser), batches(blocks), process_count(jobs))

    def stream() -> Iterator[list[tuple[Block, list[T]]]]:
        characters = 0
        with closing(results):
            for batch, found in results:
                yield list(zip(batch, found, strict=True))
                if progress:
                    # Without a size, or where a reader cannot say how far it is, the amount is in characters.
                    characters += sum(len(one.sentence.written if one.sentence else one.text) for one in batch)
                    progress(min(size, batch[-1].bytes_read or characters) if size else characters, size)

    return stream()
