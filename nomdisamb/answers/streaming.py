"""Labels a stream of blocks, a batch at a time and in order."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from nomdisamb.answers.annotator import Annotation, label_passages
from nomdisamb.answers.labelling import check_min_confidence
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.corpus.sources import Block, SourceReader, blocks_of
from nomdisamb.corpus.streaming import read_passages
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.compounds import Pair

Found = list[tuple[Pair, Annotation]]


class Annotated(NamedTuple):
    """A block, with the compounds whose heads start in it."""

    block: Block
    found: Found


def annotated_blocks(
    blocks: Iterable[Block],
    model: Model,
    min_confidence: float,
    parser: str,
    jobs: int,
    progress: Progress | None,
    size: int | None = None,
) -> Iterator[list[Annotated]]:
    check_min_confidence(min_confidence)
    work = partial(label_passages, model=model, min_confidence=min_confidence)
    return (
        [
            Annotated(block, [(pair, one._replace(file=block.file, record=block.record)) for pair, one in found])
            for block, found in batch
        ]
        for batch in read_passages(blocks, work, parser, jobs, progress, size)
    )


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
    blocks = blocks_of(source, SourceReader(input_format, text_column, None, encoding))
    batches = annotated_blocks(blocks, Model.load(model), min_confidence, parser, jobs, progress)
    return (annotation for batch in batches for _, found in batch for _, annotation in found)
