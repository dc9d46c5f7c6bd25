"""The `annotate` command."""

from typing import Annotated

from typer import Option

from nomdisamb.cli import options


def annotate(
    files: options.Texts,
    output: options.Output = None,
    file_format: options.FindsFormat = None,
    arguments: Annotated[
        bool, Option("--arguments", help="Give a row for every argument in the head's phrase. Implies --details.")
    ] = False,
    details: options.Details = False,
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
    """Find the compound nominalizations in running text, and label them.

    Try: echo "The police investigation delayed waste collection." | nomdisamb annotate -
    """
    from nomdisamb.answers.details import Details
    from nomdisamb.answers.finding import ClauseReader
    from nomdisamb.answers.records import ANNOTATION_COLUMNS, annotations_of
    from nomdisamb.cli.finds import write_finds
    from nomdisamb.corpus.sources import SourceReader
    from nomdisamb.model.model import Model

    write_finds(
        files,
        SourceReader(input_format, text_column, header, encoding),
        ClauseReader(Model.load(model), arguments, False, min_verbal, min_confidence),
        annotations_of,
        [*ANNOTATION_COLUMNS, *(Details._fields if details or arguments else ())],
        parser=parser,
        jobs=jobs,
        output=output,
        file_format=file_format,
    )
