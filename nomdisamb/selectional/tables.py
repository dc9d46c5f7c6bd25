"""From a table of pairs to a table of scores or correlations, for Python and for the command."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nomdisamb.counts.counts import CountsLike, as_counts
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED, locate
from nomdisamb.io.numbers import read_decimal
from nomdisamb.io.output import added_columns, refuse_overwrite
from nomdisamb.io.tables import Batch, Sheet, from_frame, open_table
from nomdisamb.io.text import PathLike
from nomdisamb.io.turns import one_at_a_time
from nomdisamb.selectional import correlation
from nomdisamb.selectional.pairs import LAYOUT, Pair, PairReader
from nomdisamb.selectional.scoring import BETA, NEIGHBOURS, Scorer
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import unfitted_smoothers

if TYPE_CHECKING:
    import pandas as pd


class Request(NamedTuple):
    relation: str | None
    unseen: bool
    correlate: bool
    report: PathLike | None
    counts: CountsLike | None
    model: PathLike
    neighbours: int
    beta: float
    smoothers: Sequence[str | Smoother]


def typed_pairs(pairs: Iterable[str | Sequence[str]]) -> Sheet:
    """Phrases, or else (predicate, relation, argument) triples."""
    listed = list(pairs)
    if all(isinstance(pair, str) for pair in listed):
        columns, rows = ["pair"], [[pair] for pair in listed]
    elif all(isinstance(pair, tuple | list) and len(pair) == 3 for pair in listed):
        columns, rows = list(Pair._fields), [list(pair) for pair in listed]
    else:
        raise InputError('pairs must all be phrases, such as "proud chief", or all (predicate, relation, argument)')
    return Sheet("the pairs given", columns, {name: place for place, name in enumerate(columns)}, enumerate(rows, 1))


def _warn_of_unknown(batch: Batch, pairs: list[Pair], unknown: list[int]) -> None:
    if unknown:
        predicate, relation, argument = pairs[unknown[0]]
        warnings.warn(
            f"{batch.place(unknown[0])}: {len(unknown):,} row(s) have a word that the counts lack in that role, "
            f"first ({predicate[:40]!r}, {relation}, {argument[:40]!r}): their plausibility is a guess",
            NomdisambWarning,
            stacklevel=5,
        )


def answer(sheet: Sheet, request: Request, progress: Progress | None) -> tuple[list[str], list[list[Any]]]:
    """The columns and rows to add to the sheet; or, to `correlate`, to give in its place."""
    scorer = Scorer(locate(request.model), unfitted_smoothers(request.smoothers), request.neighbours, request.beta)
    batch, compared = sheet.whole(), request.correlate or request.report is not None
    written = batch.column("rating") if compared else []
    ratings = np.array([read_decimal(text, batch.place(row)) for row, text in enumerate(written)])
    counts = as_counts(request.model if request.counts is None else request.counts)
    reader = PairReader(counts, scorer.lexicon.morphology)
    pairs = reader.read(batch, request.relation)
    scored = scorer.score(reader.lemmas(pairs), counts, request.unseen, progress)
    found = correlation.comparisons(scored, ratings, sheet.name) if compared else []
    _warn_of_unknown(batch, pairs, np.flatnonzero(~scored.known).tolist())
    if request.report is not None:
        from nomdisamb.selectional.report import report_page

        with atomic_file(Path(request.report)) as file:
            file.write(report_page(found, Path(sheet.name).name, request.unseen).encode(errors="replace"))
    if request.correlate:
        return correlation.COLUMNS, [comparison.row() for comparison in found]
    added = {role: [getattr(pair, role) for pair in pairs] for role in Pair._fields if role not in sheet.roles}
    added |= {name: values.tolist() for name, values in scored.columns.items()}
    rows = [[*cells, *ours] for cells, *ours in zip(batch.rows, *added.values(), strict=True)]
    return [*sheet.columns, *added_columns(sheet.columns, added)], rows


@one_at_a_time()
def plausibility(
    pairs: "pd.DataFrame | PathLike | Iterable[str | Sequence[str]]",
    *,
    relation: str | None = None,
    unseen: bool = False,
    correlate: bool = False,
    report: PathLike | None = None,
    counts: CountsLike | None = None,
    model: PathLike = SHIPPED,
    neighbours: int = NEIGHBOURS,
    beta: float = BETA,
    smoothers: Sequence[str | Smoother] = (),
    columns: Mapping[str, str | int | None] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> "pd.DataFrame":
    """Recreated frequencies and a plausibility from 0 to 10 for adjective-noun, verb-object and subject-verb pairs.

    `pairs` is a phrase, a list of phrases or of (predicate, relation, argument), a DataFrame or a table's path.
    `relation` serves rows that give none. `unseen` first removes the pairs from the counts. `correlate` returns each
    estimate's correlation with the `rating` column instead, and `report` names an HTML file for scatter plots.
    `neighbours` and `beta` set the paper's distance-weighted estimates, and leave `plausibility` as it is.
    Each of `smoothers` adds a column. `columns` maps a role such as "rating" to a table's column.

    >>> table = plausibility(["eat pizza", "eat theory"])
    >>> table.relation.tolist(), bool(table.plausibility[0] > table.plausibility[1])
    (['object', 'object'], True)
    """
    import pandas as pd

    request = Request(relation, unseen, correlate, report, counts, model, neighbours, beta, smoothers)
    options = LAYOUT.options(columns, header, encoding)
    if isinstance(pairs, os.PathLike) or (isinstance(pairs, str) and (Path(pairs).suffix[1:].isalnum())):
        refuse_overwrite([report], [pairs])
        with open_table(pairs, LAYOUT, options) as sheet:
            names, rows = answer(sheet, request, progress)
        return pd.DataFrame(rows, columns=names)
    refuse_overwrite([report], [])
    if not isinstance(pairs, pd.DataFrame):
        names, rows = answer(typed_pairs([pairs] if isinstance(pairs, str) else pairs), request, progress)
        return pd.DataFrame(rows, columns=names)
    names, rows = answer(from_frame(pairs, LAYOUT, options), request, progress)
    table = pd.DataFrame(rows, columns=names)
    if correlate:
        return table
    return pairs.assign(**{name: table[name].to_numpy() for name in names[pairs.shape[1] :]})
