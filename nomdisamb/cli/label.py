"""The command `label`."""

import gc
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from nomdisamb.answers.details import Details
from nomdisamb.answers.labelling import Answer, Labeller
from nomdisamb.cli import options
from nomdisamb.cli.progress import progress
from nomdisamb.cli.smoothers import model_and_method
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.features.evidence import evidence_columns
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.output import added_columns, choose_format, refuse_overwrite, within_limit, write_table
from nomdisamb.io.tables import TABLE_SUFFIXES, Batch, Sheet, open_table
from nomdisamb.io.text import suffix_of
from nomdisamb.model.verdicts import BATCH
from nomdisamb.nominals.columns import COMPOUNDS
from nomdisamb.nominals.phrases import split_phrase
from nomdisamb.nominals.typed import from_batch

_UNLABELLED = replace(COMPOUNDS, names={role: names for role, names in COMPOUNDS.names.items() if role != "label"})


@contextmanager
def _sheet(compounds: list[str], path: str | None, reading: ReadOptions) -> Iterator[Sheet]:
    if bool(compounds) == (path is not None):
        raise InputError('give either compounds, as in label "car lover", or a file, as in label -i compounds.tsv')
    if path is not None:
        with open_table(path, _UNLABELLED, reading) as sheet:
            yield sheet
    else:
        if suffix_of(compounds[0]) in (*TABLE_SUFFIXES, ".txt"):
            raise InputError(f"{compounds[0]} looks like a file: give it with -i")
        if not any(split_phrase(compound)[1].text for compound in compounds):
            warnings.warn('put each compound in quotes, as in label "car lover"', NomdisambWarning, stacklevel=1)
        rows = ((number, [compound]) for number, compound in enumerate(compounds, 1))
        yield Sheet("the command line", ["compound"], {"compound": 0}, rows)


def _rows(labeller: Labeller, with_details: bool, with_evidence: bool, batch: Batch) -> list[list[Any]]:
    evidence = labeller.evidence(from_batch(batch))
    found, details = labeller.cells(evidence, with_details)
    rows = [[*row, *cells] for row, cells in zip(batch.rows, found, strict=True)]
    if with_details:
        for row, own in zip(rows, details, strict=True):
            row += own
    if with_evidence:
        for row, (verb, *_), values in zip(rows, found, evidence.table(labeller.smoother_names).tolist(), strict=True):
            row += [float(f"{value:.6g}") if verb else None for value in values]
    return rows


def _with_progress(batches: Iterable[list[list[Any]]], output: str | None) -> Iterator[list[list[Any]]]:
    done = 0
    with progress("Labelling", output in (None, "-")) as report:
        for rows in batches:
            yield rows
            report(done := done + len(rows), None)


def label(
    compounds: Annotated[list[str] | None, Argument(help='Each in quotes: "car lover", "demand for oil".')] = None,
    input_file: options.Input = None,
    output: options.Output = None,
    file_format: options.Format = None,
    method: options.Method = None,
    smoother: options.OwnSmoother = None,
    other: options.Other = False,
    details: options.Details = False,
    evidence: Annotated[bool, Option("--evidence", help="Add the counts, and each smoother's frequencies.")] = False,
    min_confidence: options.MinConfidence = 0.0,
    model: options.Model = SHIPPED,
    modifier_column: options.ModifierColumn = None,
    head_column: options.HeadColumn = None,
    compound_column: options.CompoundColumn = None,
    sentence_column: options.SentenceColumn = None,
    verb_column: options.VerbColumn = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
) -> None:
    """Say whether each compound's modifier is the subject or the object of its head's verb."""
    file_format = choose_format(file_format, output)
    refuse_overwrite([output], [input_file])
    labeller = Labeller(*model_and_method(model, method, smoother), other, min_confidence)
    roles = {"modifier": modifier_column, "head": head_column, "compound": compound_column}
    reading = ReadOptions(roles | {"sentence": sentence_column, "verb": verb_column}, header, encoding)
    # Rows hold no cycles, and looking for them would take a fifth of the time.
    gc.set_threshold(1_000_000)
    # A thread that is back from numpy would else wait 5 ms for the other to give up the interpreter's lock.
    sys.setswitchinterval(2e-4)
    with _sheet(compounds or [], input_file, reading) as sheet:
        sheet.rows = within_limit(sheet.rows, file_format)
        ours = [
            *Answer._fields[2:],
            *(Details._fields if details else ()),
            *(evidence_columns(labeller.smoother_names) if evidence else ()),
        ]
        columns = [*sheet.columns, *added_columns(sheet.columns, ours)]
        with closing(labeller.each(partial(_rows, labeller, details, evidence), sheet.batches(BATCH))) as batches:
            write_table(columns, _with_progress(batches, output), output, file_format)
