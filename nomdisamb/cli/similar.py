"""The `similar` command."""

from typing import Annotated

from typer import Argument, Option

from nomdisamb.cli import options
from nomdisamb.counts.counts import as_counts
from nomdisamb.io.folders import SHIPPED, locate
from nomdisamb.io.output import choose_format, refuse_overwrite, write_table
from nomdisamb.lexicon import Lexicon
from nomdisamb.smoothing.nearest import nearest
from nomdisamb.smoothing.neighbourhood import CONFUSION


def similar(
    word: Annotated[str, Argument(metavar="WORD", help="A verb, an adjective or a noun.")],
    measure: Annotated[
        str, Option(metavar="NAME", help="confusion (a probability: high is near) or jensen-shannon (low is near).")
    ] = CONFUSION,
    kind: Annotated[
        str | None, Option("--kind", metavar="KIND", help="verb, adjective or noun. By default, its commonest use.")
    ] = None,
    limit: Annotated[int, Option("--limit", "-n", metavar="N", min=1, help="How many words to list.")] = 10,
    neighbours: Annotated[int, Option(metavar="N", min=1, help="Search this many of the commonest words.")] = 2000,
    counts: options.CountsOption = None,
    model: options.Model = SHIPPED,
    output: options.Output = None,
    file_format: options.Format = None,
) -> None:
    """List the verbs, adjectives or nouns that are used most like a word.

    Example: nomdisamb similar accept --measure jensen-shannon
    """
    chosen = choose_format(file_format, output)
    refuse_overwrite([output], [])
    morphology = Lexicon.load(locate(model) / "lexicon").morphology
    rows = nearest(word, as_counts(counts or model), morphology, kind, measure, neighbours)
    write_table(["word", "kind", measure.replace("-", "_"), "frequency"], [rows[:limit]], output, chosen)
