import errno
import multiprocessing
import os
import signal
import socket
import subprocess
import sys

import pytest

from nomdisamb import Counts, InputError, count
from nomdisamb.counts import fingerprints, shards

KILLED_AT_FOURTH_SHARD = """
import itertools, os, signal, sys
from nomdisamb import count
from nomdisamb.corpus import sources
sources.BLOCK_CHARACTERS, calls = 200, itertools.count()
count(*sys.argv[1:], jobs=1, progress=lambda *_: next(calls) == 4 and os.kill(os.getpid(), signal.SIGKILL))
"""


def change_code(module, monkeypatch):
    of_code = fingerprints.of_code
    monkeypatch.setattr(fingerprints, "of_code", lambda name: of_code(name) + "changed" * (name == module))


@pytest.fixture
def done(monkeypatch):
    """The stages that really ran."""
    stages = []
    for stage, name in {"parse": "parse_texts", "count": "count_parse"}.items():
        real = getattr(shards, name)
        monkeypatch.setattr(shards, name, lambda *given, stage=stage, real=real: stages.append(stage) or real(*given))
    return stages


def test_a_killed_run_keeps_the_old_output_and_resumes(conllu, tmp_path, small_shards, done, contents):
    out = tmp_path / "out"
    Counts.from_tuples([("love", "object", "car", 1)]).save(out)
    assert subprocess.run([sys.executable, "-c", KILLED_AT_FOURTH_SHARD, conllu, out]).returncode == -signal.SIGKILL
    assert list(Counts.load(out).tuples()) == [("love", "object", "car", 1)]
    count(conllu, out, jobs=1)
    resumed = len(done)
    assert contents(Counts.load(out)) == contents(count(conllu, jobs=1, cache=tmp_path / "fresh"))
    assert len(done) - resumed == resumed + 4


def test_only_what_changed_is_done_again(text, done, monkeypatch):
    def stages():
        done.clear()
        count(text)
        return done

    assert stages() == ["parse", "count"]
    assert stages() == []
    change_code("counts.shards", monkeypatch)
    assert stages() == ["count"]
    monkeypatch.setattr(fingerprints, "of_lexicon", lambda: "other")
    assert stages() == ["count"]
    text.write_text(text.read_text().replace("cars", "vans"))
    assert stages() == ["parse", "count"]
    change_code("corpus.pipeline", monkeypatch)
    assert stages() == ["parse", "count"]


def test_a_fingerprint_covers_all_the_code_that_is_imported():
    program = """if True:
        import sys, nomdisamb.counts.shards
        print(*(module.__file__ for name, module in sys.modules.items() if "nomdisamb." in name), sep="\\n")
    """
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    covered = set(map(str, fingerprints.code_files("counts.shards")))
    assert {file for file in imported if not file.endswith("__init__.py")} <= covered
    parsing = {file.stem for file in fingerprints.code_files("corpus.pipeline")}
    assert "batched" in parsing and "extraction" not in parsing


def test_new_weights_make_a_new_parser(tmp_path):
    (tmp_path / "meta.json").write_text("{}")
    (tmp_path / "weights").write_text("1")
    before = fingerprints.of_parser(str(tmp_path))
    (tmp_path / "weights").write_text("2")
    assert fingerprints.of_parser(str(tmp_path)) != before


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:90] + bytes(20) + data[110:]]
)
def test_damaged_entries_are_recomputed(text, cache, done, contents, damage):
    expected = contents(count(text))
    for entry in cache.rglob("*.npz"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert contents(count(text)) == contents(count(text)) == expected
    assert done == ["parse", "count"] * 2


@pytest.mark.parametrize("writes", [0, 1, 3])
def test_a_full_disk_leaves_the_old_output(run, conllu, tmp_path, monkeypatch, writes):
    out, room = tmp_path / "out", iter(range(writes))
    Counts.from_tuples([("love", "object", "car", 1)]).save(out)

    def sync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", sync)
    code, _, err = run("count", conllu, "-o", out)
    assert (code, err.count("\n"), "No space left" in err) == (2, 1, True)
    assert list(Counts.load(out).tuples()) == [("love", "object", "car", 1)]
    assert not list(tmp_path.rglob("*.partial"))


def test_the_output_never_replaces_the_input(conllu, tmp_path):
    for output in (conllu, tmp_path):
        with pytest.raises(InputError, match=r"is a file|holds other files"):
            count(conllu, output)
    assert conllu.read_text().startswith("1\tFarmers")


def test_two_jobs_write_the_same_bytes_as_one(text, conllu, tmp_path, small_shards):
    written = []
    for jobs in (1, 2):
        count([text, conllu], tmp_path / f"out{jobs}", jobs=jobs, cache=tmp_path / f"cache{jobs}")
        written.append({file.name: file.read_bytes() for file in (tmp_path / f"out{jobs}").iterdir()})
    assert written[0] == written[1]


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as started:
        yield started


def test_a_worker_with_other_rules_is_refused(cluster, conllu, monkeypatch):
    change_code("counts.shards", monkeypatch)
    with pytest.raises(InputError, match="a worker has another version of nomdisamb"):
        count(conllu, scheduler=cluster.scheduler_address)


def test_dask_gives_the_same_counts_though_a_worker_is_killed(cluster, conllu, tmp_path, small_shards, contents):
    victim, calls = cluster.workers[0].pid, []
    assert victim in [child.pid for child in multiprocessing.active_children()]

    def kill_midway(*call):
        calls.append(call)
        if len(calls) == 3:
            os.kill(victim, signal.SIGKILL)

    counts = count(conllu, scheduler=cluster.scheduler_address, cache=tmp_path / "workers", progress=kill_midway)
    assert len(calls) > 8
    assert contents(counts) == contents(count(conllu, jobs=1))


def test_a_scheduler_that_does_not_answer(conllu):
    config = pytest.importorskip("dask.config")
    with socket.socket() as silent, config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            count(conllu, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
