"""Works on two batches at once. One thread can read and write words while numpy computes for the other."""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_two_threads(task: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    """Yield each item's result in order. Every other item goes to a second thread, which closing the generator ends."""
    items = iter(items)
    # The first item is done alone, so that what the task loads is loaded once.
    yield from map(task, islice(items, 1))
    if not (theirs := list(islice(items, 1))):
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        waiting = [pool.submit(task, theirs.pop())]
        while waiting:
            ours = list(map(task, islice(items, 1)))
            earlier = waiting.pop().result()
            waiting += [pool.submit(task, item) for item in islice(items, 1)]
            yield from (earlier, *ours)
            del earlier, ours
