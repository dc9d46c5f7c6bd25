"""The function `survey`: how a corpus, or each part of it, uses nominalizations."""

import os
import unicodedata
import warnings
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nomdisamb.answers.finding import ClauseReader
from nomdisamb.answers.labelling import LEAST_VERBAL
from nomdisamb.answers.streaming import annotated_blocks
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.corpus.sources import Block, SourceReader, blocks_of
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.evaluation.survey_tally import ALL, GroupTally, SurveyTally
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.callbacks import Progress
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.layouts import cell_text, column_key
from nomdisamb.io.output import refuse_overwrite
from nomdisamb.io.text import STANDARD_INPUT, PathLike, display_name
from nomdisamb.model.model import Model, ModelLike

if TYPE_CHECKING:
    import pandas as pd

_FILE, _FOLDER = "file", "folder"
_BLANK = "(blank)"


class _Grouping:
    """Says which group a block is in. A table's own column named file or folder comes before the path."""

    def __init__(self, by: str | None) -> None:
        self._by = by
        self._paths: set[str] = set()

    def __call__(self, block: Block) -> str:
        if self._by is None:
            return ALL
        names = [name for name in block.record if column_key(name) == column_key(self._by)]
        if names:
            written = cell_text(block.record[self._by if self._by in names else names[0]])
            return unicodedata.normalize("NFC", " ".join(written.split())) or _BLANK
        if self._by not in (_FILE, _FOLDER) or not block.file:
            choices = ", ".join([*([_FOLDER, _FILE] if block.file else []), *block.record])
            advice = f"group by one of {choices}" if choices else "give files, or a table of texts"
            raise InputError(f"{display_name(block.file) or 'the text'} has no {self._by!r} to group by: {advice}")
        if block.file == STANDARD_INPUT:
            return display_name(block.file)
        path = os.path.abspath(block.file)  # noqa: PTH100 (a link keeps its own name)
        self._paths.add(group := path if self._by == _FILE else str(Path(path).parent))
        return group

    def short_names(self, groups: Collection[str]) -> dict[str, str]:
        """Paths lose the folders that they all share, unless another group has that name."""
        shared = len(os.path.commonprefix([Path(path).parent.parts for path in self._paths]))
        short = {path: Path(*Path(path).parts[shared:]).as_posix() for path in self._paths}
        return {group: short[group] if short.get(group, group) not in groups else group for group in groups}


def _warn_of_near_twins(groups: Iterable[str]) -> None:
    first_spellings: dict[str, str] = {}
    for group in groups:
        if (first := first_spellings.setdefault(group.casefold(), group)) != group:
            message = f"{first!r} and {group!r} were counted as two groups: spell them alike if they are one"
            warnings.warn(message, NomdisambWarning, stacklevel=4)
            return


def survey_blocks(
    blocks: Iterable[Block],
    by: str | None,
    report: PathLike | None,
    reader: ClauseReader,
    *,
    min_confidence: float,
    parser: str,
    jobs: int,
    progress: Progress | None,
    size: int | None = None,
) -> "pd.DataFrame":
    from nomdisamb.evaluation.survey_table import survey_table

    tally, group_of = SurveyTally(), _Grouping(by)
    file = None
    for batch in annotated_blocks(blocks, reader, parser, jobs, progress, size, min_confidence):
        for block, found in batch:
            if block.file != file:
                refuse_overwrite([report], [file := block.file])
            tally.add(group_of(block), block, found)
    tally.rename(group_of.short_names(tally.groups))
    _warn_of_near_twins(tally.groups)
    if not tally.groups:
        tally.groups[ALL] = GroupTally()
    table = survey_table(tally)
    if report is not None:
        from nomdisamb.evaluation.survey_report import report_page

        with atomic_file(Path(report)) as page:
            page.write(report_page(table, tally.lines).encode(errors="replace"))
    return table


def survey(
    source: Any,
    *,
    by: str | None = None,
    report: PathLike | None = None,
    min_verbal: float = LEAST_VERBAL,
    min_confidence: float = 0.0,
    text_column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    parser: str = DEFAULT_PARSER,
    model: ModelLike = SHIPPED,
    jobs: int = 1,
    progress: Progress | None = None,
) -> "pd.DataFrame":
    """Count what `clauses(source, all=True)` gives, by suffix, kind, construction, relation and head.

    `by` is "folder", "file" or a column of a table of texts; each group is then compared with the rest. `report` names
    an HTML file for plots and concordance lines.

    >>> table = survey("The collection of data began. The collection ended.")
    >>> table.query("table == 'head'")[["value", "tokens", "bare", "per_thousand"]].values.tolist()
    [['collection', 2, 1, 250.0]]
    """
    refuse_overwrite([report], [])
    reader = ClauseReader(Model.load(model), True, True, min_verbal)
    blocks = blocks_of(source, SourceReader(input_format, text_column, None, encoding))
    return survey_blocks(
        blocks, by, report, reader, min_confidence=min_confidence, parser=parser, jobs=jobs, progress=progress
    )
