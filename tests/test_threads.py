"""Every public function gives its serial answers from many threads at once, from a cold start, and after a fork."""

import subprocess
import sys

SCRIPT = """
import gc, multiprocessing, random, sys
from concurrent.futures import ThreadPoolExecutor
import numpy as np
import nomdisamb

TEXTS = [
    "The police investigation delayed waste collection.",
    "Rome's destruction of Carthage shocked the Greeks.",
    "FDA drug approval followed the arrival of the shipment.",
    "The bank's investment in Brazil met a strong demand for oil.",
]
WORK = [
    lambda text: list(nomdisamb.annotate(text)),
    lambda text: list(nomdisamb.clauses(text)),
    lambda text: nomdisamb.label_all(list(zip(text.split(), text.split()[1:]))),
    lambda text: str(nomdisamb.explain(" ".join(text.split()[1:3]), text)),
    lambda text: nomdisamb.NominalizationClassifier.pretrained().predict_proba([text.split()[1:3]]).tolist(),
]
TASKS = [(work, text) for text in TEXTS for work in range(len(WORK))]


def do(task):
    return repr(WORK[task[0]](task[1]))


def state():
    return random.getstate(), np.random.get_state()[1].tolist(), gc.isenabled(), sys.getswitchinterval()


before = state()
with ThreadPoolExecutor(8) as pool:
    together = list(pool.map(do, TASKS * 2))
assert state() == before
assert together == list(map(do, TASKS)) * 2
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map_async(do, TASKS).get(120) == together[: len(TASKS)]
print(sum("destroy" in answer for answer in together))
"""


def test_threads_from_a_cold_start_and_then_a_fork():
    finished = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=300)
    assert finished.returncode == 0, finished.stderr
    assert int(finished.stdout) >= 4
