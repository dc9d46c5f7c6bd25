import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from nomdisamb import ModelError
from nomdisamb.io import derived as module
from nomdisamb.io.arrays import save_arrays
from nomdisamb.io.derived import DerivedRows, derived, let_go, unpacked

ARRAYS = {
    "keys": np.arange(50_000),
    "table": np.arange(6, dtype=np.float32).reshape(2, 3).T,
    "odd": np.ones(3, np.int8),
    "empty": np.zeros((0, 4), np.int16),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMDISAMB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "arrays"


def build(calls):
    calls.append(1)
    return ARRAYS


def builds(*sources):
    """How many times the arrays had to be made. They must be right either way."""
    calls = []
    found = derived(build, calls, sources=sources)
    let_go(found["keys"], 10**6)
    assert found.keys() == ARRAYS.keys()
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(found[name], array, strict=True)
    return len(calls)


def test_arrays_are_made_once_for_each_source():
    assert [builds("a"), builds("a"), builds("b"), builds("a", 1), builds("a")] == [1, 0, 1, 1, 0]


def test_what_lives_only_in_memory_is_not_cached(folder):
    assert [builds("a", None), builds("a", None), folder.exists()] == [1, 1, False]


@pytest.mark.parametrize("damage", ["empty", "cut", "header", "one bit", "another entry"])
def test_a_damaged_entry_is_made_again(folder, damage):
    builds("a")
    [entry] = folder.glob("*.arrays")
    builds("b")
    [other] = set(folder.glob("*.arrays")) - {entry}
    content, status = entry.read_bytes(), entry.stat()
    damaged = {"empty": b"", "cut": content[:-100], "header": b"[" + content[1:], "another entry": other.read_bytes()}
    time.sleep(0.02)  # the clock of some file systems is coarse
    entry.write_bytes(damaged.get(damage, content[:9000] + bytes([content[9000] ^ 1]) + content[9001:]))
    os.utime(entry, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert [builds("a"), builds("a")] == [1, 0]


def test_a_cache_that_was_moved_is_checked_and_used(folder):
    builds("a")
    for note in folder.glob("*.checked"):
        note.write_bytes(b"\xff")
    assert builds("a") == 0


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.parent.write_text("a file, where the folder should be")
    assert [builds("a"), builds("a")] == [1, 1]
    assert DerivedRows(DerivedRows, (2,), ("a",)).row(0, lambda: np.ones(2, np.float32)).tolist() == [1, 1]


def test_with_no_home_nothing_is_written_to_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("NOMDISAMB_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    monkeypatch.chdir(tmp_path)
    assert [builds("no home"), list(tmp_path.iterdir())] == [1, []]


def test_the_oldest_entries_make_room_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(module, "MAX_CACHE_BYTES", 1_000_000)
    folder.mkdir(parents=True)
    (folder / "mine.txt").touch()
    for source in range(8):
        builds(source)
        for path in folder.iterdir():
            os.utime(path, (path.stat().st_mtime - 60,) * 2)
    assert len(list(folder.glob("*.arrays"))) == 3
    assert (folder / "mine.txt").exists()
    assert [builds(7), builds(0)] == [0, 1]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_processes_and_threads_build_the_same_entries_at_once(folder):
    def work():
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(builds, [source for source in range(4) for _ in range(4)]))

    processes = [multiprocessing.get_context("fork").Process(target=work) for _ in range(3)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0, 0]
    assert [builds(source) for source in range(4)] == [0] * 4
    assert sorted(path.suffix for path in folder.iterdir()) == [".arrays"] * 4 + [".checked"] * 4


@pytest.mark.parametrize(("size", "entries"), [(10, 0), (20_000, 2)])
def test_a_file_is_cached_by_its_content_if_it_is_large(tmp_path, folder, size, entries):
    for seed, name in [(0, "a.npz"), (0, "copy.npz"), (1, "a.npz")]:
        values = np.random.default_rng(seed).random(size)
        save_arrays(tmp_path / name, {"values": values})
        assert np.array_equal(unpacked(tmp_path / name, unchanged).arrays["values"], values)
    assert len(list(folder.glob("*.arrays"))) == entries
    (tmp_path / "a.npz").write_bytes((tmp_path / "a.npz").read_bytes()[:-30])
    with pytest.raises(ModelError, match=r"a\.npz is damaged"):
        unpacked(tmp_path / "a.npz", unchanged)


def unchanged(arrays):
    return arrays


def test_each_row_is_worked_out_once_and_again_if_it_is_damaged(folder):
    def computed(*numbers):
        calls, rows = [], DerivedRows(DerivedRows, (2, 3), ("a",))
        for number in numbers:
            row = rows.row(number, lambda number=number: calls.append(number) or np.full((2, 3), number, np.float32))
            assert row.tolist() == [[number] * 3] * 2
        return calls

    assert [computed(5, 1, 5), computed(0, 1, 5, 6, 10**9, 10**9)] == [[5, 1], [0, 6, 10**9, 10**9]]
    [file] = folder.iterdir()
    content = bytearray(file.read_bytes()[:-1])
    content[40] ^= 1
    file.write_bytes(content)
    assert [computed(0, 1, 5, 6), computed(0, 1, 5, 6)] == [[1, 6], []]
