"""The command `explain`."""

from typing import Annotated

from typer import Argument, Option

from nomdisamb.answers import explanation
from nomdisamb.cli import options
from nomdisamb.cli.smoothers import model_and_method
from nomdisamb.io.folders import SHIPPED
from nomdisamb.io.output import destination


def explain(
    compound: Annotated[list[str], Argument(help='One compound: "police investigation".')],
    sentence: Annotated[str | None, Option("--sentence", metavar="TEXT", help="The sentence that it is in.")] = None,
    verb: Annotated[str | None, Option("--verb", metavar="VERB", help="Use this instead of the lexicon's.")] = None,
    method: options.Method = None,
    smoother: options.OwnSmoother = None,
    other: options.Other = False,
    model: options.Model = SHIPPED,
) -> None:
    """Show the evidence behind one answer."""
    stored, chosen = model_and_method(model, method, smoother)
    found = explanation.explain(" ".join(compound), sentence, verb=verb, method=chosen, other=other, model=stored)
    with destination(None) as file:
        file.write(f"{found}\n".encode("utf-8", "backslashreplace"))
