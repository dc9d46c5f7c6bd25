"""A progress bar for long work, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from nomdisamb.io import callbacks

_QUIET_SECONDS = 0.5


@contextmanager
def _bar(description: str) -> Iterator[callbacks.Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    title = TextColumn("{task.description}", markup=False)
    columns = (
        title,
        BarColumn(),
        TaskProgressColumn("{task.percentage:.0f}%", "{task.completed:,}"),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def progress(description: str = "Working", prints_rows: bool = False) -> Iterator[callbacks.Progress]:
    """Yield a `(done, total or None)` callback. Work that ends at once draws nothing and does not wait for rich."""
    # Rows that reach the screen meanwhile would be mixed with the bar.
    on_terminal, started = sys.stderr.isatty() and not (prints_rows and sys.stdout.isatty()), monotonic()
    draw: callbacks.Progress | None = None

    def report(done: int, total: int | None) -> None:
        nonlocal draw
        if draw is None and on_terminal and (done == 0 or monotonic() - started > _QUIET_SECONDS):
            draw = stack.enter_context(_bar(description))
        if draw is not None:
            draw(done, total)

    with ExitStack() as stack:
        yield report
