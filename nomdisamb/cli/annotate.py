"""The `annotate` command."""

from itertools import chain, islice
from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.cli.progress import progress
from nomdisamb.errors import InputError
from nomdisamb.io.output import added_columns, choose_format, destination, refuse_overwrite, write_table
from nomdisamb.io.text import display_name

_FORMATS = "table (on a terminal), tsv (in a pipe), csv, jsonl, xlsx, html, or conllu for CoNLL-U input."


def annotate(
    files: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Text, CoNLL-U, tables of texts, or folders of them; - is standard input."),
    ],
    output: options.Output = None,
    file_format: Annotated[str | None, Option("--format", metavar="FORMAT", help=_FORMATS)] = None,
    min_confidence: Annotated[
        float, Option(metavar="P", help="Leave out compounds labelled with less confidence.")
    ] = 0,
    text_column: Annotated[
        str | None, Option(metavar="COLUMN", help="A table's column of texts: its name, or position from 1.")
    ] = None,
    input_format: Annotated[
        str | None, Option(metavar="FORMAT", help="text, conllu or table, if a file's name does not say.")
    ] = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    parser: options.Parser = "en_core_web_sm",
    model: options.Model = "shipped",
    jobs: options.Jobs = 1,
) -> None:
    """Find the compound nominalizations in running text, and label them.

    Try: echo "The police investigation delayed waste collection." | nomdisamb annotate -
    """
    from nomdisamb.answers.annotator import Annotation
    from nomdisamb.answers.highlighting import html_chunks
    from nomdisamb.answers.streaming import annotated_blocks
    from nomdisamb.answers.treebank import conllu_chunks
    from nomdisamb.corpus.sources import CONLLU, SourceReader, open_files
    from nomdisamb.model.model import Model

    chosen = choose_format(file_format, output, ["html", CONLLU])
    stored = Model.load(model)
    reader = SourceReader(input_format, text_column, header, encoding)
    with open_files(files, reader, [output]) as opened, progress("Annotating") as report:
        refuse_overwrite([output], opened.kinds)
        if chosen == CONLLU and (raw := [file for file, kind in opened.kinds.items() if kind != CONLLU]):
            raise InputError(f"{display_name(raw[0])} is not CoNLL-U, so it cannot be written back as that: try jsonl")
        stream = annotated_blocks(opened.blocks, stored, min_confidence, parser, jobs, report, opened.size)
        # A missing parser shows in the first batch, before anything is written.
        batches = chain(list(islice(stream, 1)), stream)
        if chosen in ("html", CONLLU):
            blocks = chain.from_iterable(batches)
            with destination(output) as file:
                file.writelines(
                    html_chunks(blocks) if chosen == "html" else conllu_chunks(blocks, len(opened.kinds) == 1)
                )
            return
        ours: tuple[str, ...] = Annotation._fields[:-1]
        if chosen == "table":
            ours = tuple(name for name in ours if not name.endswith(("_start", "_end", "note", "sentence")))
        rows = (
            [
                [*map(one.record.get, opened.fields), *(getattr(one, name) for name in ours)]
                for _, found in batch
                for _, one in found
            ]
            for batch in batches
        )
        write_table([*opened.fields, *added_columns(opened.fields, ours)], rows, output, chosen)
