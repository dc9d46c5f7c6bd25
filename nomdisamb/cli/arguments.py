"""Reads the command line with Typer, and calls the command that it names."""

import inspect
from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from nomdisamb.cli import options
from nomdisamb.errors import InputError


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"nomdisamb {version('nomdisamb')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find the subjects and objects of English nominalizations, and the clauses that they stand for.

    Try: nomdisamb label "student demonstration" "car lover"
    """


def _with_bom_option(command: Callable[..., None]) -> Callable[..., None]:
    """Every command that has a `file_format` writes tables, and so takes --bom."""
    signature = inspect.signature(command)
    if "file_format" not in signature.parameters:
        return command

    @wraps(command)
    def with_bom(*, bom: bool, **given: Any) -> None:
        from nomdisamb.io.output import WITH_BOM

        context = copy_context()
        context.run(WITH_BOM.set, bom)
        context.run(command, **given)

    bom = inspect.Parameter("bom", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=options.Bom)
    with_bom.__signature__ = signature.replace(parameters=[*signature.parameters.values(), bom])  # type: ignore[attr-defined]
    return with_bom


def dispatch(arguments: list[str], commands: Sequence[str]) -> int:
    """Only the module of the command that is asked for is imported."""
    first = arguments[0]
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_root)
    for name in [first] if first in commands else [] if first == "--version" else commands:
        app.command(name)(_with_bom_option(getattr(import_module(f"nomdisamb.cli.{name}"), name)))
    command = typer.main.get_command(app)
    try:
        with command.make_context("nomdisamb", arguments) as context:
            command.invoke(context)
    except typer.Exit as end:
        return end.exit_code
    except typer.TyperException as error:
        topic = f"nomdisamb {first}" if first in commands else "nomdisamb"
        raise InputError(f"{error.format_message()} See '{topic} --help'.") from None
    return 0
