"""The command `train`."""

import sys
import warnings
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.cli.progress import progress
from nomdisamb.counts.counts import Counts, as_counts
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.labels import OBJECT, parse_label_map
from nomdisamb.model.lessons import Course, find_marked, from_compounds, from_marked
from nomdisamb.model.model import Model
from nomdisamb.model.storage import check_destination
from nomdisamb.model.training import train_model
from nomdisamb.nominals.labelled import read_labelled
from nomdisamb.nominals.sentences import holds_sentences, read_sentences

_AFRESH = "none"
_LEAST_SHARE = 0.1


def _warn_if_scarce(given: Counts, expected: Counts, base: str) -> None:
    have, had = (int(counts.table(OBJECT).counts.sum()) for counts in (given, expected))
    if have < _LEAST_SHARE * had:
        warnings.warn(
            f"the counts hold {have:,} objects, but the base model's weights expect about {had:,}, so its answers "
            f"will be worse: add --counts {base}, or give labels and --base none",
            NomdisambWarning,
            stacklevel=2,
        )


def train(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model folder to write.")],
    labelled: Annotated[
        list[str] | None, Argument(help="Tables of labelled compounds, or JSON Lines of marked sentences.")
    ] = None,
    base: Annotated[
        str, Option("--base", metavar="shipped|DIR|none", help="The model to go on from; none starts afresh.")
    ] = SHIPPED,
    counts: options.CountsOption = None,
    label_map: options.LabelMap = None,
    seed: Annotated[int, Option("--seed", min=0, metavar="N", help="The seed of the training's random choices.")] = 0,
    modifier_column: options.ModifierColumn = None,
    head_column: options.HeadColumn = None,
    compound_column: options.CompoundColumn = None,
    sentence_column: options.SentenceColumn = None,
    label_column: options.LabelColumn = None,
    verb_column: options.VerbColumn = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    parser: options.Parser = "en_core_web_sm",
) -> None:
    """Write a complete model, from your own counts, your own labels, or both."""
    afresh = base == _AFRESH
    if not labelled and (afresh or not counts):
        raise InputError("there is nothing to train on: give a labelled file" + ("" if afresh else ", or --counts"))
    check_destination(output)
    roles = {"modifier": modifier_column, "head": head_column, "compound": compound_column, "label": label_column}
    reading = ReadOptions(roles | {"sentence": sentence_column, "verb": verb_column}, header, encoding)
    files = labelled or []
    marked = [file for file in files if holds_sentences(file, encoding)]
    sentences = [one for file in marked for one in read_sentences(file, encoding, parse_label_map(label_map))]
    data = read_labelled([file for file in files if file not in marked], reading, label_map)
    model = Model.load(SHIPPED if afresh else base)
    with progress("Training") as report:
        report(0, None)
        if counts:
            given = as_counts(counts)
            if not afresh:
                _warn_if_scarce(given, model.counts, base)
            model = model.with_counts(given)
        if labelled:
            found = chain.from_iterable(find_marked(model, sentences, parser))
            course = Course.joined([from_compounds(data.take(data.sorted_rows())), from_marked(found)])
            model = train_model(
                model, course, [*data.names, *(Path(file).name for file in marked)], afresh, seed, report
            )
        model.save(output)
    rows = len(data) + len(sentences)
    print(f"Wrote {output}: {model.counts.tokens:,} tokens counted, {rows:,} labelled rows.", file=sys.stderr)
