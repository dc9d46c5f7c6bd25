"""Settings for a process that is ours alone: the command line or a worker. No library call makes them."""

import gc
import os
import signal
import sys
from typing import Any

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def unwind_on_signals() -> list[int]:
    """Make the signals that end a program act as Ctrl-C does, so that partial files and workers are cleared away.

    Their numbers go into the list that is returned.
    """
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        # A second signal must not cut short the clearing up.
        if not isinstance(sys.exception(), KeyboardInterrupt):
            raise KeyboardInterrupt

    def on_lost_exception(lost: Any) -> None:
        """Python cannot raise from a finalizer, so a signal that arrived in one is sent again."""
        if lost.exc_type is KeyboardInterrupt and received:
            from threading import Timer

            Timer(0.05, signal.raise_signal, received[:1]).start()
        elif not received:
            sys.__unraisablehook__(lost)

    sys.unraisablehook = on_lost_exception
    for number in _ENDING_SIGNALS:
        # nohup ignores SIGHUP, and means it.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    return received


def tune_for_parsing() -> None:
    """Call this before numpy is imported. Its threads gain nothing on small arrays, and fight other jobs."""
    for variable in _THREAD_VARIABLES:
        os.environ.setdefault(variable, "1")
    # The collector would walk a million live objects again and again.
    gc.set_threshold(200_000)
