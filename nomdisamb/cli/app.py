"""The `nomdisamb` command: loads the subcommand asked for, and turns every expected failure into one line."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer

from nomdisamb.errors import NomdisambError, NomdisambWarning

COMMANDS = ("label", "explain", "annotate", "count", "tuples", "train", "evaluate", "plausibility", "similar", "info")
# A shell reports an end by signal as 128 plus the signal's number.
_MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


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
    """Say whether the first word of an English compound nominalization is its verb's subject or object.

    Try: nomdisamb label "student demonstration" "car lover"
    """


def _application(first_argument: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_root)
    wanted = [first_argument] if first_argument in COMMANDS else [] if first_argument == "--version" else COMMANDS
    for name in wanted:
        app.command(name)(getattr(import_module(f"nomdisamb.cli.{name}"), name))
    return app


def _say(message: object) -> None:
    # Messages quote users' files, whose control characters must not reach the terminal.
    line = "".join(character if character.isprintable() else " " for character in str(message))
    print(f"nomdisamb: {line}", file=sys.stderr)


@contextmanager
def _warnings_as_lines() -> Iterator[None]:
    said: set[str] = set()

    def show(message: Warning | str, *where: Any, **more: Any) -> None:
        if str(message) not in said:
            said.add(str(message))
            _say(f"warning: {message}")

    with warnings.catch_warnings(action="always", category=NomdisambWarning):
        warnings.showwarning = show
        # joblib says this when it replaces a worker that has grown, which loses no work.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        yield


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    arguments = list(arguments) or ["--help"]
    try:
        with _warnings_as_lines():
            command = typer.main.get_command(_application(arguments[0]))
            with command.make_context("nomdisamb", arguments[:]) as context:
                command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as end:
        return end.exit_code
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except typer.TyperException as error:
        topic = f"nomdisamb {arguments[0]}" if arguments[0] in COMMANDS else "nomdisamb"
        _say(f"{error.format_message()} See '{topic} --help'.")
    except NomdisambError as error:
        _say(error)
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    else:
        return 0
    return _MISTAKE


def main() -> None:
    # Unwinding, unlike the default death, removes half-written files and stops worker processes.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again as it exits, and would print that failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Taking the model apart, object by object, would add a fifth to a short run.
    gc.freeze()
    sys.exit(status)
