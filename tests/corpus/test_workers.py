import os
import signal
import subprocess
import sys
import warnings

import pytest

from nomdisamb import InputError, NomdisambError, NomdisambWarning
from nomdisamb.corpus.workers import map_in_order

# The workers share the parent's standard error, so it closes only when they have all ended.
BUSY = """
import itertools, os, signal
from nomdisamb.corpus.workers import map_in_order
from nomdisamb.io.process import unwind_on_signals

for number in (signal.SIGINT, signal.SIGHUP):
    signal.signal(number, signal.SIG_DFL)
unwind_on_signals()
try:
    for item, _ in map_in_order(abs, itertools.count(), 2):
        if item == 10:
            print("busy", flush=True)
except KeyboardInterrupt:
    pass
"""


def test_results_come_in_order_from_as_many_processes_as_were_asked_for():
    found = list(map_in_order(lambda item: (print("noise"), -item, os.getpid()), range(20), 2))
    assert [(item, result[1]) for item, result in found] == [(item, -item) for item in range(20)]
    assert len({result[2] for _, result in found} - {os.getpid()}) == 2


def test_a_lone_item_needs_no_worker():
    assert list(map_in_order(lambda item: os.getpid(), [1], 4)) == [(1, os.getpid())]


def test_a_workers_errors_and_warnings_reach_the_caller():
    def task(item):
        if item:
            raise InputError("bad")
        warnings.warn("odd", NomdisambWarning, stacklevel=1)

    with pytest.warns(NomdisambWarning, match="odd"), pytest.raises(InputError, match="bad"):
        list(map_in_order(task, [0, 1], 2))


def test_a_killed_worker_is_one_line():
    with pytest.raises(NomdisambError, match="a worker process was killed"):
        list(map_in_order(lambda item: item == 3 and os.kill(os.getpid(), signal.SIGKILL), range(20), 2))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_no_worker_outlives_its_parent(number):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BUSY], start_new_session=True, **pipes) as parent:
        assert parent.stdout.readline() == b"busy\n"
        os.killpg(parent.pid, number)
        assert parent.communicate(timeout=120) == (b"", b"")
