"""The `plausibility` command."""

from contextlib import nullcontext
from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.cli.progress import progress
from nomdisamb.cli.smoothers import named_smoother
from nomdisamb.errors import InputError
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.output import choose_format, refuse_overwrite, write_table
from nomdisamb.io.tables import open_table
from nomdisamb.selectional.pairs import LAYOUT
from nomdisamb.selectional.scoring import BETA, NEIGHBOURS
from nomdisamb.selectional.tables import Request, answer, typed_pairs

_Column = Annotated[str | None, Option(metavar="COLUMN", help="The column's name, or position from 1.")]


def plausibility(
    pairs: Annotated[
        list[str] | None, Argument(metavar="[PAIR]...", help='Each in quotes: "proud chief", "eat pizza", "dog barks".')
    ] = None,
    input_file: options.Input = None,
    relation: Annotated[
        str | None, Option(metavar="NAME", help="adjective, object or subject, for pairs that do not say.")
    ] = None,
    unseen: Annotated[bool, Option("--unseen", help="First remove the pairs from the counts.")] = False,
    correlate: Annotated[
        bool, Option("--correlate", help="Give correlations with the rating column; with --unseen, true counts too.")
    ] = False,
    report: Annotated[str | None, Option(metavar="FILE.html", help="Write correlations and scatter plots.")] = None,
    neighbours: Annotated[int, Option(metavar="N", help="Average over this many of the commonest words.")] = NEIGHBOURS,
    beta: Annotated[float, Option(metavar="B", help="How fast weight falls with Jensen-Shannon divergence.")] = BETA,
    smoother: options.Smoothers = None,
    counts: options.CountsOption = None,
    model: options.Model = SHIPPED,
    output: options.Output = None,
    file_format: options.Format = None,
    predicate_column: _Column = None,
    argument_column: _Column = None,
    relation_column: _Column = None,
    pair_column: _Column = None,
    rating_column: _Column = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
) -> None:
    """Score adjective-noun, verb-object and subject-verb pairs from 0 (nonsense) to 10 (typical).

    A table has the columns predicate, argument, relation and, to correlate, rating.

    Example: nomdisamb plausibility "proud chief" "eat pizza"
    """
    if bool(pairs) == (input_file is not None):
        raise InputError('give either pairs or -i FILE, as in: nomdisamb plausibility "proud chief"')
    chosen = choose_format(file_format, output)
    refuse_overwrite([output, report], [input_file])
    named = {"predicate": predicate_column, "argument": argument_column, "relation": relation_column}
    reading = ReadOptions(named | {"pair": pair_column, "rating": rating_column}, header, encoding)
    own = list(map(named_smoother, smoother or ()))
    request = Request(relation, unseen, correlate, report, counts or None, model, neighbours, beta, own)
    source = nullcontext(typed_pairs(pairs or [])) if input_file is None else open_table(input_file, LAYOUT, reading)
    with source as sheet, progress("Scoring") as advance:
        columns, rows = answer(sheet, request, advance)
    write_table(columns, [rows], output, chosen)
