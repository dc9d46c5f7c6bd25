"""The command `evaluate`."""

import sys
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.cli.progress import progress
from nomdisamb.cli.smoothers import named_smoother
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.errors import InputError
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.output import choose_format, refuse_overwrite, write_table
from nomdisamb.io.text import STANDARD_INPUT
from nomdisamb.smoothing.registry import SMOOTHERS


def evaluate(
    labelled: Annotated[str, Argument(help="Labelled compounds (- is standard input), or marked sentences.")],
    train: Annotated[
        str | None, Option("--train", metavar="FILE", help="Fit every method on this labelled table alone.")
    ] = None,
    afresh: Annotated[bool, Option("--afresh", help="Cross-validate the model's own methods too.")] = False,
    combinations: Annotated[
        bool, Option("--combinations", help="Add every subset of the smoothers, context windows, kappa and sweeps.")
    ] = False,
    paper: Annotated[
        bool, Option("--paper", help="Follow the 2002 paper's protocol, with its figures beside ours.")
    ] = False,
    smoother: options.Smoothers = None,
    by: Annotated[str | None, Option("--by", metavar="COLUMN", help="Break the scores down by this column.")] = None,
    baseline: Annotated[
        str | None, Option("--baseline", metavar="METHOD", help="Test each row against this one, not the best.")
    ] = None,
    folds: Annotated[int, Option("--folds", metavar="N", help="How many folds to cross-validate in.")] = 5,
    group_by: Annotated[str, Option("--group-by", metavar="pair|verb", help="Whose rows stay in one fold.")] = "pair",
    seed: Annotated[int, Option("--seed", metavar="N", help="The seed of the folds and the learners.")] = 0,
    predictions: Annotated[
        str | None, Option("--predictions", metavar="FILE", help="Write every method's answer for each row.")
    ] = None,
    report: Annotated[
        str | None, Option("--report", metavar="FILE.html", help="Write a page of tables, plots and errors.")
    ] = None,
    output: options.Output = None,
    file_format: options.Format = None,
    model: options.Model = SHIPPED,
    counts: options.CountsOption = None,
    parser: options.Parser = DEFAULT_PARSER,
    jobs: options.Jobs = 1,
    label_map: options.LabelMap = None,
    modifier_column: options.ModifierColumn = None,
    head_column: options.HeadColumn = None,
    compound_column: options.CompoundColumn = None,
    sentence_column: options.SentenceColumn = None,
    label_column: options.LabelColumn = None,
    verb_column: options.VerbColumn = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
) -> None:
    """Compare the methods on labelled compounds, or score annotate on marked sentences."""
    file_format = choose_format(file_format, output)
    refuse_overwrite([output, predictions, report], [labelled, train])
    if report == STANDARD_INPUT or (predictions == STANDARD_INPUT and output in (None, STANDARD_INPUT)):
        raise InputError("standard output is for the results: name a file for --report and for --predictions")
    # Imported here, so that --help does not wait for scikit-learn and pandas.
    from nomdisamb.evaluation import comparison, results

    own = list(map(named_smoother, smoother or ()))
    roles = {"modifier": modifier_column, "head": head_column, "compound": compound_column, "label": label_column}
    with progress("Evaluating") as advance:
        found = comparison.evaluate(
            labelled,
            train=train,
            afresh=afresh,
            combinations=combinations,
            paper=paper,
            by=by,
            smoothers=[*(name for name in SMOOTHERS if name not in (one.name for one in own)), *own],
            baseline=baseline,
            folds=folds,
            group_by=group_by,
            seed=seed,
            counts=counts or None,
            model=model,
            label_map=label_map,
            columns=roles | {"sentence": sentence_column, "verb": verb_column},
            header=header,
            encoding=encoding,
            predictions=predictions,
            report=report,
            parser=parser,
            jobs=jobs,
            progress=advance,
        )
    rows, said = found.to_dict("records"), found.attrs.get("conclusions")
    if file_format == "table" and said:
        rows = [{"table": row["table"], **results.summary(row, paper)} for row in rows]
    tables = [[list(row.values()) for row in table] for _, table in groupby(rows, lambda row: row["table"])]
    write_table(list(rows[0]), tables, output, file_format)
    if said and (file_format == "table" or paper or sys.stderr.isatty()):
        print("", *("".join(filter(str.isprintable, sentence)) for sentence in said), sep="\n", file=sys.stderr)
