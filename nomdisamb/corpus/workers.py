"""Starts worker processes that leave Ctrl-C to their parent, which a terminal would send to them all."""

import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import resource_tracker


def ignore_interrupts() -> None:
    """A pool's initializer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def start_shielded(start: Callable[[], object]) -> None:
    """Workers inherit the signal mask of the thread that starts them, which covers the time before the initializer."""

    def shielded() -> None:
        if sys.platform != "win32":
            # Starting the tracker clears the mask, so it goes first.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        start()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(shielded).result()
