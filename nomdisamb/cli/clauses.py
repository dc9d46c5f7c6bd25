"""The `clauses` command."""

from typing import Annotated

from typer import Option

from nomdisamb.cli import options


def clauses(
    files: options.Texts,
    output: options.Output = None,
    file_format: options.FindsFormat = None,
    every_head: Annotated[bool, Option("--all", help="Give nominalizations that have no argument too.")] = False,
    min_confidence: options.MinRowConfidence = 0,
    min_verbal: options.MinVerbal = 0.5,
    text_column: options.TextColumn = None,
    input_format: options.TextFormat = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    parser: options.Parser = "en_core_web_sm",
    model: options.Model = "shipped",
    jobs: options.Jobs = 1,
) -> None:
    """Give the clause that each nominalization in running text stands for.

    Try: echo "Rome's destruction of Carthage shocked the Greeks." | nomdisamb clauses -
    """
    from nomdisamb.answers.finding import ClauseReader
    from nomdisamb.answers.records import CLAUSE_COLUMNS
    from nomdisamb.cli.finds import write_finds
    from nomdisamb.corpus.sources import SourceReader
    from nomdisamb.model.model import Model

    write_finds(
        files,
        SourceReader(input_format, text_column, header, encoding),
        ClauseReader(Model.load(model), True, every_head, min_verbal),
        list,
        CLAUSE_COLUMNS,
        parser=parser,
        jobs=jobs,
        output=output,
        file_format=file_format,
        min_clause_confidence=min_confidence,
    )
