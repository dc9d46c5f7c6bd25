"""The one pool of worker processes.

A worker is a fresh Python that reads pickles on its standard input, so it ends by itself when its parent is gone.
Unlike multiprocessing's workers, it does not run the caller's script again, and a terminal's Ctrl-C does not reach it.
"""

import os
import pickle
import subprocess
import sys
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from queue import SimpleQueue
from typing import Any, TypeVar

from nomdisamb.errors import InputError, NomdisambError, NomdisambWarning
from nomdisamb.io.process import tune_for_parsing, unwind_on_signals

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items that wait for each worker, so that none is idle while the oldest result is awaited.
_AHEAD = 3


def process_count(jobs: int) -> int:
    if jobs == -1:
        from joblib import cpu_count

        return int(cpu_count())
    if jobs < 1:
        raise InputError(f"--jobs is {jobs}: give 1 or more, or -1 for every core")
    return jobs


class _Worker:
    def __init__(self, pickled_task: bytes) -> None:
        self._unsent = pickled_task
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,
        )

    def ask(self, item: object) -> Any:
        """The task's result or None, its error or None, and its warnings."""
        try:
            self.process.stdin.write(self._unsent + pickle.dumps(item))
            self.process.stdin.flush()
            self._unsent = b""
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise NomdisambError("a worker process was killed, perhaps for want of memory: use fewer --jobs") from None

    def close(self) -> None:
        with suppress(OSError):
            self.process.stdin.close()
        self.process.stdout.close()
        self.process.wait()


def _in_workers(
    task: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[tuple[Item, Result], None, None]:
    import cloudpickle

    # Wrapped, so that a task that the worker cannot import fails as any other task does.
    pickled_task = pickle.dumps(cloudpickle.dumps(task))
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()
    waiting: deque[tuple[Item, Future[Any]]] = deque()

    def ask_any(item: Item) -> Any:
        worker = idle.get()
        try:
            return worker.ask(item)
        finally:
            idle.put(worker)

    def oldest() -> tuple[Item, Result]:
        item, future = waiting.popleft()
        result, error, said = future.result()
        for warning in said:
            warnings.warn(warning, stacklevel=2)
        if error:
            raise error
        return item, result

    threads = ThreadPoolExecutor(jobs)
    try:
        for item in items:
            if len(workers) < jobs:
                workers.append(_Worker(pickled_task))
                idle.put(workers[-1])
            waiting.append((item, threads.submit(ask_any, item)))
            if len(waiting) >= _AHEAD * jobs:
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        for worker in workers:
            worker.process.terminate()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def map_in_order(
    task: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[tuple[Item, Result], None, None]:
    """Yield each item with its result. Only a few items are held at a time, and a lone one is done in this process."""
    items = iter(items)
    start = list(islice(items, min(2, jobs)))
    if len(start) > 1:
        yield from _in_workers(task, chain(start, items), jobs)
    else:
        yield from ((item, task(item)) for item in chain(start, items))


def _serve() -> None:
    unwind_on_signals()
    tune_for_parsing()
    # Whatever a library prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    pickled_task = pickle.load(sys.stdin.buffer)
    load_task = cache(lambda: pickle.loads(pickled_task))
    while True:
        item, result, error = pickle.load(sys.stdin.buffer), None, None
        with warnings.catch_warnings(record=True, action="always", category=NomdisambWarning) as said:
            try:
                result = load_task()(item)
            except Exception as failure:
                error = failure
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
        pickle.dump((result, error, [warning.message for warning in said]), replies)
        replies.flush()


if __name__ == "__main__":
    try:
        with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent is gone
            _serve()
    except Exception:
        traceback.print_exc()
    finally:
        # The parent's signal to stop may come at any point above, and must print nothing.
        os._exit(0)
