"""The function `evaluate`."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

from nomdisamb.answers.records import Annotation
from nomdisamb.answers.streaming import annotate
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.corpus.workers import process_count
from nomdisamb.counts.counts import CountsLike, as_counts
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.evaluation import arguments, conclusions, parts, results
from nomdisamb.evaluation.experiment import Experiment
from nomdisamb.evaluation.folds import PAIR, check_folding
from nomdisamb.evaluation.paper import CAUTION
from nomdisamb.evaluation.plan import Plan
from nomdisamb.evaluation.sheets import LabelledSheet
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.output import choose_format, refuse_overwrite
from nomdisamb.io.pages import render_chunks
from nomdisamb.io.text import PathLike
from nomdisamb.io.turns import one_at_a_time
from nomdisamb.labels import OBJECT, SUBJECT, parse_label_map
from nomdisamb.model.model import Model, ModelLike
from nomdisamb.nominals.columns import COMPOUNDS
from nomdisamb.nominals.labelled import Labelled, read_labelled
from nomdisamb.nominals.sentences import MarkedSentence, holds_sentences, read_sentences
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, unfitted_smoothers


def _checked(data: Labelled) -> Labelled:
    present = sorted(set(data.labels.tolist()))
    if missing := [label for label in (SUBJECT, OBJECT) if label not in present]:
        cause = f"only one class ({present[0]})" if len(present) == 1 else f"no {' or '.join(missing)} rows"
        raise InputError(
            f"{', '.join(data.names) or 'the data'} has {cause}: evaluation needs both subject and object, "
            "so check the labels and any --label-map"
        )
    return data


def _write_page(path: PathLike, template: str, **values: Any) -> None:
    with atomic_file(Path(path)) as file:
        file.writelines(render_chunks(template, **values))


def _score_sentences(
    sentences: Sequence[MarkedSentence],
    name: str,
    by: str | int | None,
    report: PathLike | None,
    annotator: Callable[[list[str]], Iterable[Annotation]],
) -> pd.DataFrame:
    if by not in (None, "source"):
        raise InputError(
            f"{name} holds marked sentences, which are broken down by their source alone: give --by source"
        )
    if not any(sentence.heads for sentence in sentences):
        raise InputError(f"{name} has no marked heads: there is nothing to score")
    if misplaced := arguments.misplaced_heads(sentences):
        cause = f"{len(misplaced):,} marked head(s) do not end where a word does, first {misplaced[0][:40]!r}"
        warnings.warn(f"{name}: {cause}: offsets must count the characters of text", NomdisambWarning, stacklevel=4)
    tables = {"arguments": np.ones(len(sentences), bool)}
    tables |= parts.by_value("source", [sentence.source for sentence in sentences]) if by else {}
    found, rows = list(annotator([sentence.text for sentence in sentences])), []
    for table, kept in tables.items():
        marked = [one if is_kept else one._replace(heads=()) for one, is_kept in zip(sentences, kept, strict=True)]
        figures = arguments.score(marked, found)
        rows += [[table, figure, round(percent, 3), count] for figure, (percent, count) in figures.items()]
    if report is not None:
        _write_page(report, "arguments.html", name=name, sentences=len(sentences), rows=rows)
    return pd.DataFrame(rows, columns=["table", "figure", "percent", "count"])


@one_at_a_time()
def evaluate(
    labelled: Any,
    *,
    train: Any = None,
    afresh: bool = False,
    combinations: bool = False,
    paper: bool = False,
    by: str | int | None = None,
    smoothers: Sequence[str | Smoother] = tuple(SMOOTHERS),
    baseline: str | None = None,
    folds: int = 5,
    group_by: str = PAIR,
    seed: int = 0,
    counts: CountsLike | None = None,
    model: ModelLike = SHIPPED,
    label_map: str | Mapping[str, str] | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    predictions: PathLike | None = None,
    report: PathLike | None = None,
    parser: str = DEFAULT_PARSER,
    jobs: int = 1,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Compare the methods on labelled compounds, from a file or a DataFrame. One row per result.

    With `train`, every method is fitted on that data alone. Without it, the model's own methods are scored as they
    are stored, and the rest (with `afresh`, all) are cross-validated in `folds` that keep together the rows of a
    "pair" or a "verb". Each row is tested against `baseline`, or else the best of its table. `combinations` adds
    every subset of `smoothers`, the context windows, kappa and the sweeps; `paper` follows the 2002 protocol; and
    `by` names a column to break the scores down by. `columns` maps a role such as "label" to a column. `predictions`
    and `report` name files to write: every method's answers, and an HTML page. The result's `attrs["conclusions"]`
    give the answer in sentences.

    Given a file of marked sentences instead, it scores what `annotate` finds in them with `parser`.

    >>> names = ["car lover", "waste disposal", "tax collection", "child behaviour", "student protest"]
    >>> rows = pd.DataFrame({"compound": names, "label": ["OBJ", "OBJ", "OBJ", "SUBJ", "SUBJ"]})
    >>> found = evaluate(rows[1:4], train=rows[::4], smoothers=["wordnet"])
    >>> found.loc[0, ["table", "method", "accuracy"]].to_dict()
    {'table': 'methods', 'method': 'majority', 'accuracy': 0.666667}
    """
    inputs = [labelled, *(train if isinstance(train, list | tuple) else [train])]
    refuse_overwrite([predictions, report], [path for path in inputs if isinstance(path, str | os.PathLike)])
    jobs = process_count(jobs)
    base = Model.load(model) if counts is None else Model.load(model).with_counts(as_counts(counts))
    listed = list(smoothers) if isinstance(smoothers, Iterable) and not isinstance(smoothers, str) else [smoothers]
    if holds_sentences(labelled, encoding):
        given = {"train": train is not None, "afresh": afresh, "combinations": combinations, "paper": paper}
        given |= {"smoother": listed != list(SMOOTHERS), "baseline": bool(baseline), "predictions": bool(predictions)}
        if any(given.values()):
            raise InputError(
                f"{labelled} holds marked sentences: --{max(given, key=given.__getitem__)} is for compounds"
            )
        sentences = read_sentences(labelled, encoding, parse_label_map(label_map))
        annotator = partial(
            annotate, arguments=True, parser=parser, model=cast(Any, base), jobs=jobs, progress=progress
        )
        return _score_sentences(sentences, Path(labelled).name, by, report, annotator)

    names = tuple(smoother.name for smoother in unfitted_smoothers(listed))
    plan = Plan(names, combinations, paper, baseline)
    check_folding(folds, group_by, seed)
    if train is not None and group_by != PAIR:
        raise InputError(f"with --train there are no folds to group by {group_by}: leave out one of the two")
    choose_format(None, predictions)
    options = COMPOUNDS.options(columns, header, encoding)
    sheet = LabelledSheet.read(labelled, options, label_map)
    breakdown = {} if by is None else parts.by_value(*sheet.column(str(by)))
    scored, taught = _checked(sheet.data), None
    if train is not None:
        taught = _checked(read_labelled(train, options, label_map))
        taught = taught.take(taught.sorted_rows())
    if progress:
        progress(0, None)
    own = unfitted_smoothers([smoother for smoother in listed if isinstance(smoother, Smoother)])
    experiment = Experiment(scored, taught, base, own, plan.settings(scored, seed), afresh or paper, folds, group_by)
    trials = plan.run(experiment, jobs, progress)
    if experiment.overlap:
        warnings.warn(experiment.overlap, NomdisambWarning, stacklevel=3)

    breakdown = parts.fair_part(experiment) | ({} if paper else parts.usual_parts(experiment)) | breakdown
    rows = results.result_rows(experiment, trials, breakdown, baseline)
    said = [*conclusions.winners(experiment, trials), conclusions.how_fitted(experiment)]
    said += [*conclusions.lack_of_context(experiment), *[CAUTION] * paper]
    if predictions is not None:
        sheet.write_predictions(experiment, trials, predictions)
    if report is not None:
        from nomdisamb.evaluation.report import page_values

        _write_page(report, "evaluation.html", said=said, **page_values(experiment, trials, rows, paper))
    frame = pd.DataFrame(rows, columns=[*results.COLUMNS, *[results.PUBLISHED] * paper])
    frame = frame.astype({name: float for name in frame if frame[name].isna().all()} | {"refused": "Int64"})
    frame.attrs["conclusions"] = said
    return frame
