"""The command `info`."""

from collections.abc import Iterator
from typing import Annotated, Any

from typer import Option

from nomdisamb.cli import options
from nomdisamb.counts.relations import ADJECTIVE
from nomdisamb.io.arrays import reading
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.output import choose_format, refuse_overwrite, write_table
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.methods.ripper import RIPPER
from nomdisamb.model.model import Model
from nomdisamb.model.storage import HEADER, read_whole


def _facts(model: Model) -> Iterator[tuple[str, Any]]:
    read_whole(model.folder)
    counts, network = model.counts, model.learned.network
    yield "folder", str(model.folder)
    yield "format_version", model.header["format_version"]
    yield "corpus_tokens", counts.tokens
    yield "corpus_files", len(counts.sources)
    yield "words", len(counts.words)
    yield from ((f"{name}_tuple_types", len(counts.table(name).keys)) for name in (SUBJECT, OBJECT, ADJECTIVE))
    with reading(model.folder / HEADER):
        yield from dict(model.header.get("built_from", {})).items()
        for number, step in enumerate(model.header["training"], 1):
            labels = ", ".join(f"{count:,} {label}" for label, count in step["labels"].items())
            yield f"training_{number}", f"{', '.join(step['files']) or 'data given in Python'} ({labels})"
    yield "default_method", model.default_method
    yield "classes", ", ".join(network.classes)
    yield "network", "{} member(s), {} inputs, {} hidden units each".format(*network.hidden.shape)
    yield "evidence", ", ".join(network.sources)
    for method in model.methods.values():
        yield from method.facts().items()


def info(
    model: options.Model = SHIPPED,
    rules: Annotated[bool, Option("--rules", help="List Ripper's rules instead.")] = False,
    output: options.Output = None,
    file_format: options.Format = None,
) -> None:
    """Say what a model was built from."""
    file_format, stored = choose_format(file_format, output), Model.load(model)
    refuse_overwrite([output], [])
    if rules:
        write_table(
            ["number", "rule"], [list(enumerate(str(stored.method(RIPPER)).splitlines(), 1))], output, file_format
        )
    else:
        write_table(["property", "value"], [list(_facts(stored))], output, file_format)
