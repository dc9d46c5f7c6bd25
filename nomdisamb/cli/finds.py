"""What `annotate` and `clauses` share: reading the files, and writing what was found in them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from nomdisamb.answers.finding import ClauseReader
from nomdisamb.answers.records import Clause
from nomdisamb.answers.streaming import annotated_blocks
from nomdisamb.answers.treebank import conllu_chunks
from nomdisamb.cli.progress import progress
from nomdisamb.corpus.sources import CONLLU, SourceReader, open_files
from nomdisamb.errors import InputError
from nomdisamb.io.output import added_columns, choose_format, destination, refuse_overwrite, write_table
from nomdisamb.io.text import display_name

_NOT_ON_A_TERMINAL = ("_start", "_end", "note", "sentence", "_lemma")


def write_finds(
    files: Sequence[str],
    sources: SourceReader,
    reader: ClauseReader,
    rows_of: Callable[[list[Clause]], Iterable[Any]],
    columns: Sequence[str],
    *,
    parser: str,
    jobs: int,
    output: str | None,
    file_format: str | None,
    min_clause_confidence: float = 0.0,
) -> None:
    """In a table, each of `rows_of` a block's clauses gives its attributes named in `columns`."""
    chosen = choose_format(file_format, output, ["html", CONLLU])
    with open_files(files, sources, [output]) as opened, progress("Reading", output in (None, "-")) as report:
        refuse_overwrite([output], opened.kinds)
        if chosen == CONLLU and (raw := [file for file, kind in opened.kinds.items() if kind != CONLLU]):
            raise InputError(f"{display_name(raw[0])} is not CoNLL-U, so it cannot be written back as that: try jsonl")
        stream = annotated_blocks(opened.blocks, reader, parser, jobs, report, opened.size, min_clause_confidence)
        # A missing parser shows in the first batch, before anything is written.
        batches = chain(list(islice(stream, 1)), stream)
        if chosen in ("html", CONLLU):
            from nomdisamb.answers.highlighting import html_chunks

            blocks, is_one_file = chain.from_iterable(batches), len(opened.kinds) == 1
            with destination(output) as file:
                file.writelines(
                    html_chunks(blocks, reader.arguments) if chosen == "html" else conllu_chunks(blocks, is_one_file)
                )
            return
        ours = [name for name in columns if chosen != "table" or not name.endswith(_NOT_ON_A_TERMINAL)]

        def cells(row: Any) -> list[Any]:
            values = (getattr(row, name) for name in ours)
            own = ("; ".join(value) if type(value) is list and chosen != "jsonl" else value for value in values)
            return [*map(row.record.get, opened.fields), *own]

        rows = ([cells(row) for _, found in batch for row in rows_of(found)] for batch in batches)
        write_table([*opened.fields, *added_columns(opened.fields, ours)], rows, output, chosen)
