"""The functions `annotate` and `clauses`, which read a stream of blocks a batch at a time and in order."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nomdisamb.answers.finding import ClauseReader
from nomdisamb.answers.labelling import LEAST_VERBAL, check_probability
from nomdisamb.answers.records import Annotation, Clause, annotations_of
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.corpus.sources import Block, SourceReader, blocks_of
from nomdisamb.corpus.streaming import read_passages
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED
from nomdisamb.model.model import Model, ModelLike


class Annotated(NamedTuple):
    """A block, with the nominalizations whose heads start in it."""

    block: Block
    clauses: list[Clause]


def annotated_blocks(
    blocks: Iterable[Block],
    reader: ClauseReader,
    parser: str,
    jobs: int,
    progress: Progress | None,
    size: int | None = None,
    min_confidence: float = 0.0,
) -> Iterator[list[Annotated]]:
    """`min_confidence` applies to each whole clause."""
    check_probability("confidence", min_confidence)
    return (
        [
            Annotated(
                block, [one.placed(block.file, block.record) for one in found if one.confidence >= min_confidence]
            )
            for block, found in batch
        ]
        for batch in read_passages(blocks, reader, parser, jobs, progress, size)
    )


def annotate(
    source: Any,
    *,
    arguments: bool = False,
    min_verbal: float = LEAST_VERBAL,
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

    With `arguments`, give every argument in the head's phrase. A string is always text. The input is read as the
    results are used, so it may be of any size.

    >>> [(found.modifier, found.relation) for found in annotate("The police investigation delayed waste collection.")]
    [('police', 'subject'), ('waste', 'object')]
    """
    reader = ClauseReader(Model.load(model), arguments, False, min_verbal, min_confidence)
    blocks = blocks_of(source, SourceReader(input_format, text_column, None, encoding))
    batches = annotated_blocks(blocks, reader, parser, jobs, progress)
    return (annotation for batch in batches for _, found in batch for annotation in annotations_of(found))


def clauses(
    source: Any,
    *,
    all: bool = False,
    min_verbal: float = LEAST_VERBAL,
    min_confidence: float = 0.0,
    text_column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    parser: str = DEFAULT_PARSER,
    model: ModelLike = SHIPPED,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Iterator[Clause]:
    """Give the clause behind each nominalization that has an argument; with `all`, behind each one.

    It reads what `annotate` reads.

    >>> [clause.paraphrase for clause in clauses("We pay for waste collection.")]
    ['someone collects waste']
    """
    reader = ClauseReader(Model.load(model), True, all, min_verbal)
    blocks = blocks_of(source, SourceReader(input_format, text_column, None, encoding))
    batches = annotated_blocks(blocks, reader, parser, jobs, progress, min_confidence=min_confidence)
    return (clause for batch in batches for _, found in batch for clause in found)
