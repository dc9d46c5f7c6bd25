"""`nomdisamb tuples`"""

from itertools import chain, islice, takewhile
from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.io.folders import SHIPPED

_BATCH_ROWS = 10_000


def tuples(
    word: Annotated[
        str | None, Argument(metavar="[WORD]", help="List only the tuples with this word, in any of its forms.")
    ] = None,
    relation: Annotated[
        list[str] | None,
        Option("--relation", metavar="NAME", help="subject, object, adjective, compound, verb-with ... Repeatable."),
    ] = None,
    counts: options.CountsOption = None,
    model: options.Model = SHIPPED,
    limit: Annotated[int | None, Option("--limit", "-n", metavar="N", min=1, help="List at most N rows.")] = None,
    min_count: Annotated[int, Option("--min-count", metavar="N", min=0, help="Leave out rarer tuples.")] = 1,
    output: options.Output = None,
    file_format: options.Format = None,
) -> None:
    """List counted tuples, the commonest first.

    A subject row includes the same pair's subject-transitive and subject-intransitive rows.
    """
    from nomdisamb.counts.counts import as_counts
    from nomdisamb.counts.relations import TUPLE_RELATIONS, read_relation
    from nomdisamb.counts.tuple_tables import COLUMNS, listed_tuples
    from nomdisamb.io.output import choose_format, refuse_overwrite, write_table

    file_format = choose_format(file_format, output)
    refuse_overwrite([output], [])
    relations = dict.fromkeys(
        read_relation(name, TUPLE_RELATIONS, "--relation") for name in relation or TUPLE_RELATIONS
    )
    found = listed_tuples(as_counts(counts or model), relations, word)
    rows = islice(takewhile(lambda row: row[3] >= min_count, found), limit)
    batches = iter(lambda: list(islice(rows, _BATCH_ROWS)), [])
    write_table(COLUMNS, chain([next(batches, [])], batches), output, file_format)
