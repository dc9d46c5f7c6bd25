"""Keeps the interpreter and BLAS out of the parser's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def undisturbed() -> Iterator[None]:
    """The collector would walk a million live objects again and again, and BLAS threads fight other jobs."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        with threadpool_limits(1):
            yield
    finally:
        if was_enabled:
            gc.enable()
