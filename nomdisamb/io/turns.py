"""Lets one thread at a time use libraries that change global settings as they work.

scikit-learn, pandas and matplotlib change the warnings filters or their own settings for a moment, and put them back.
Two threads that do so at once can leave the change in place for good.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_lock = RLock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """It also serves as a decorator."""
    with _lock:
        yield


def _forget_other_threads() -> None:
    global _lock
    _lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_other_threads)
