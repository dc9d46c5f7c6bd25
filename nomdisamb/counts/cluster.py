"""Runs shard jobs on local cores or on a Dask cluster, with only a few shards in memory at a time."""

import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from itertools import chain, islice

from joblib import Parallel, delayed, parallel_config

from nomdisamb.corpus.workers import ignore_interrupts, start_shielded
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.work import Job, count_shard
from nomdisamb.errors import InputError, MissingDependencyError, NomdisambError, NomdisambWarning

Results = Generator[tuple[int, Counts], None, None]

# joblib does not wait for results to be taken, so it is given this many shards a process at a time.
_ROUND = 64
_IN_FLIGHT_A_WORKER = 3
_RESUME = "finished shards are cached, so run the command again"


def run_locally(jobs: Iterator[Job], processes: int) -> Results:
    start = list(islice(jobs, processes))
    processes, jobs = len(start), chain(start, jobs)
    if processes <= 1:
        yield from map(count_shard, jobs)
        return
    with parallel_config("loky", inner_max_num_threads=1, initializer=ignore_interrupts):
        parallel = Parallel(processes, return_as="generator_unordered", batch_size=1)
    try:
        start_shielded(lambda: list(parallel([delayed(int)()])))
        for first in jobs:
            yield from parallel(map(delayed(count_shard), chain([first], islice(jobs, _ROUND * processes))))
    except BrokenExecutor:
        raise NomdisambError(f"a worker was killed, perhaps for its memory: {_RESUME} with fewer --jobs") from None


def run_on_dask(jobs: Iterator[Job], scheduler: str) -> Results:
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
        try:
            while True:
                room = _IN_FLIGHT_A_WORKER * max(1, len(client.nthreads())) - pending.count()
                for job in islice(jobs, max(0, room)):
                    pending.add(client.submit(count_shard, job, pure=False))
                if pending.is_empty():
                    return
                yield next(pending).result()
        except KilledWorker:
            raise NomdisambError(f"workers keep dying on one shard: {_RESUME} with more memory for each") from None
        except ImportError as error:
            raise MissingDependencyError(f"a Dask worker lacks {error.name}: install it on every machine") from None
        except (CancelledError, OSError):
            raise NomdisambError(f"the scheduler at {scheduler} was lost: {_RESUME}") from None
