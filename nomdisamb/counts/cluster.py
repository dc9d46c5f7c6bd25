"""Counts shards on a Dask cluster, with only a few of them in memory at a time."""

import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from functools import partial
from itertools import islice

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.shards import Shard, count_shard
from nomdisamb.errors import InputError, MissingDependencyError, NomdisambError, NomdisambWarning

_IN_FLIGHT_A_WORKER = 3
_RESUME = "finished shards are cached, so run the command again"


def count_on_dask(shards: Iterator[Shard], scheduler: str) -> Generator[tuple[Shard, Counts], None, None]:
    """Yield each shard with its counts, as they finish."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise MissingDependencyError("--scheduler needs Dask: run `pip install 'nomdisamb[dask]'`") from None
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {scheduler}: give the address that `dask scheduler` prints"
        ) from None
    with client:
        if not client.nthreads():
            warnings.warn(f"waiting for a worker: run `dask worker {scheduler}`", NomdisambWarning, stacklevel=2)
        pending = as_completed(loop=client.loop)
        sent: dict[object, Shard] = {}
        try:
            while True:
                room = _IN_FLIGHT_A_WORKER * max(1, len(client.nthreads())) - pending.count()
                for shard in islice(shards, max(0, room)):
                    # As a bound argument, the shard is not searched for tasks and futures.
                    future = client.submit(partial(count_shard, shard), pure=False)
                    sent[future.key] = shard
                    pending.add(future)
                if pending.is_empty():
                    return
                future = next(pending)
                yield sent.pop(future.key), future.result()
        except KilledWorker:
            raise NomdisambError(f"workers keep dying on one shard: {_RESUME} with more memory for each") from None
        except ImportError as error:
            raise MissingDependencyError(f"a Dask worker lacks {error.name}: install it on every machine") from None
        except (CancelledError, OSError):
            raise NomdisambError(f"the scheduler at {scheduler} was lost: {_RESUME}") from None
