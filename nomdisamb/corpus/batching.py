"""Groups blocks into the batches that a worker is given."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from nomdisamb.corpus import sources
from nomdisamb.corpus.conllu import Sentence
from nomdisamb.corpus.sources import Block

# What a block costs however short it is, and how many characters of CoNLL-U cost as much as one of raw text.
_LEAST_EFFORT, _CONLLU_CHARACTERS = 20, 10


def _effort(block: Block) -> int:
    """How much work and memory a block takes, in characters of raw text."""
    content = block.content
    own = len(content.written) // _CONLLU_CHARACTERS if isinstance(content, Sentence) else len(content)
    return _LEAST_EFFORT + own + sum(len(cell) for cell in block.record.values() if isinstance(cell, str))


def _batches_of_one_file(stream: Iterable[Block], full: int) -> Iterator[tuple[list[Block], int]]:
    """Each batch with its effort. All but the last are full."""
    batch: list[Block] = []
    effort = 0
    for block in stream:
        batch.append(block)
        effort += _effort(block)
        if effort >= full:
            yield batch, effort
            batch, effort = [], 0
    if batch:
        yield batch, effort


def batches(stream: Iterable[Block]) -> Iterator[list[Block]]:
    """Blocks in order, in batches of like effort. Only small files share a batch.

    So the cuts in a large file depend on that file alone, and its entries in a cache outlast changes to the others.
    """
    # A long text is cut in the second half of a block, so each of its blocks fills a batch.
    full = sources.BLOCK_CHARACTERS // 2
    small: list[Block] = []
    total = 0
    for _, of_file in groupby(stream, key=lambda block: block.file):
        for number, (batch, effort) in enumerate(_batches_of_one_file(of_file, full)):
            is_small = number == 0 and effort < full
            if is_small:
                small += batch
                total += effort
            if small and (not is_small or total >= full):
                yield small
                small, total = [], 0
            if not is_small:
                yield batch
    if small:
        yield small
