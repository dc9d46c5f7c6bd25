"""The `survey` command."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from nomdisamb.cli import options

if TYPE_CHECKING:
    import pandas as pd

_HEADS_ON_A_TERMINAL = 10


def _for_a_terminal(table: "pd.DataFrame") -> "pd.DataFrame":
    """The commonest heads alone, and few enough columns to fit."""
    is_shown = (table.table != "head") | (table.groupby(["table", "group"]).cumcount() < _HEADS_ON_A_TERMINAL)
    columns = ["table", "group", "value", "tokens", "types", "hapaxes", "per_thousand"]
    return table.loc[is_shown, [*columns, *(["log_likelihood"] if table.group.nunique() > 1 else ["bare"])]]


def survey(
    files: options.Texts,
    by: Annotated[
        str | None,
        Option("--by", metavar="GROUP", help="Compare groups: folder, file, or a column of a table of texts."),
    ] = None,
    report: Annotated[str | None, Option(metavar="FILE.html", help="Write plots and concordance lines.")] = None,
    output: options.Output = None,
    file_format: options.Format = None,
    min_confidence: Annotated[
        float, Option("--min-confidence", metavar="P", help="Leave out nominalizations whose clause is less sure.")
    ] = 0,
    min_verbal: options.MinVerbal = 0.5,
    text_column: options.TextColumn = None,
    input_format: options.TextFormat = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    parser: options.Parser = "en_core_web_sm",
    model: options.Model = "shipped",
    jobs: options.Jobs = 1,
) -> None:
    """Count how a corpus uses nominalizations, and what sets its parts apart.

    Try: nomdisamb survey corpus/ --by folder --report survey.html
    """
    from nomdisamb.answers.finding import ClauseReader
    from nomdisamb.cli.progress import progress
    from nomdisamb.corpus.sources import SourceReader, open_files
    from nomdisamb.evaluation.survey import survey_blocks
    from nomdisamb.io.output import choose_format, refuse_overwrite, write_table
    from nomdisamb.model.model import Model

    chosen = choose_format(file_format, output)
    reader = ClauseReader(Model.load(model), True, True, min_verbal)
    sources = SourceReader(input_format, text_column, header, encoding)
    with open_files(files, sources, [output, report]) as opened, progress("Reading") as advance:
        refuse_overwrite([output, report], opened.kinds)
        table = survey_blocks(
            opened.blocks,
            by,
            report,
            reader,
            min_confidence=min_confidence,
            parser=parser,
            jobs=jobs,
            progress=advance,
            size=opened.size,
        )
    table = _for_a_terminal(table) if chosen == "table" else table
    write_table(list(table.columns), [table.astype(object).to_numpy().tolist()], output, chosen)
