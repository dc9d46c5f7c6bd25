"""The `nomdisamb` command: loads the subcommand asked for, and turns every expected failure into one line."""

import gc
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from nomdisamb.errors import NomdisambError, NomdisambWarning
from nomdisamb.io.process import tune_for_parsing, unwind_on_signals

COMMANDS = (
    "label",
    "explain",
    "annotate",
    "clauses",
    "survey",
    "count",
    "tuples",
    "train",
    "evaluate",
    "plausibility",
    "similar",
    "info",
)
_PARSING_COMMANDS = ("annotate", "clauses", "count", "survey")
# A shell reports an end by signal as 128 plus the signal's number.
_MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def _say(message: object) -> None:
    # Messages quote users' files, whose control characters must not reach the terminal.
    line = "".join(character if character.isprintable() else " " for character in str(message))
    with suppress(OSError):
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
        # It warns of styles and other parts of a workbook that we do not read.
        warnings.filterwarnings("ignore", module="openpyxl")
        yield


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    # Imported only now, when a Ctrl-C is already handled.
    from nomdisamb.cli.arguments import dispatch

    try:
        with _warnings_as_lines():
            status = dispatch(list(arguments) or ["--help"], COMMANDS)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except NomdisambError as error:
        _say(error)
    except MemoryError:
        _say("there is not enough memory")
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    else:
        return status
    return _MISTAKE


def _open_standard_streams() -> None:
    """Under PYTHONUNBUFFERED a write may stop short without an error, so output gets a buffer of its own."""
    # A stream that the shell closed is opened so that using it fails, and no file of ours takes its number.
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY))
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    else:
        sys.stdout = os.fdopen(1, "w", encoding=sys.stdout.encoding, errors="backslashreplace", closefd=False)
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def main() -> None:
    signals = unwind_on_signals()
    try:
        _open_standard_streams()
        if sys.argv[1:] and sys.argv[1] in (*_PARSING_COMMANDS, "label"):
            tune_for_parsing()
        status = run(sys.argv[1:])
    except BaseException:
        # A library that is interrupted while it is imported may raise any error instead.
        if not signals:
            raise
    if signals:
        status = 128 + signals[0]
    else:
        with suppress(OSError):
            sys.stdout.flush()
    # Python flushes again as it exits, which would fail again, or wait for a reader after a signal.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Taking the model apart, object by object, would add a fifth to a short run.
    gc.freeze()
    sys.exit(status)
