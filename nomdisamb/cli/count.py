"""`nomdisamb count`"""

import sys
from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.cli.progress import progress
from nomdisamb.corpus.pipeline import DEFAULT_PARSER


def count(
    corpus: Annotated[
        list[str], Argument(metavar="CORPUS...", help="Files or folders, also .gz, .xz or .bz2; - is standard input.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The counts folder to write.")],
    jobs: Annotated[
        int | None, Option("--jobs", "-j", metavar="N", help="How many processes to use.  [default: one a core]")
    ] = None,
    parser: options.Parser = DEFAULT_PARSER,
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")
    ] = None,
    cache: Annotated[
        str | None,
        Option("--cache", metavar="DIR", help="Keep finished shards here.  [default: NOMDISAMB_CACHE, or your own]"),
    ] = None,
    input_format: Annotated[
        str | None,
        Option("--input-format", metavar="FORMAT", help="Read every file as text, conllu, table, docbin or tuples."),
    ] = None,
    text_column: options.TextColumn = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
) -> None:
    """Count the tuples in text, CoNLL-U, DocBin, tables of texts or tables of tuples.

    A run that was stopped goes on from its last finished shard.
    """
    from nomdisamb.counts import counting

    with progress("Counting") as report:
        counts = counting.count(
            corpus,
            output,
            jobs=jobs,
            parser=parser,
            scheduler=scheduler,
            cache=cache,
            input_format=input_format,
            text_column=text_column,
            header=header,
            encoding=encoding,
            progress=report,
        )
    if sys.stderr.isatty():
        print(f"Counted {len(counts.words):,} different words in {counts.tokens:,} tokens.", file=sys.stderr)
