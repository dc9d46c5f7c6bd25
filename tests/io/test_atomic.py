import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from nomdisamb.errors import InputError
from nomdisamb.io.atomic import atomic_file, atomic_folder, check_replaceable, settled
from nomdisamb.io.output import write_table


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "old"
    path.write_text("old")
    return path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def python(program, path):
    return subprocess.run([sys.executable, "-c", program, path], capture_output=True, text=True)


@pytest.mark.parametrize("file_format", ["tsv", "csv", "jsonl", "xlsx", "table"])
@pytest.mark.parametrize("failure", [InputError, KeyboardInterrupt])
def test_a_failure_midway_leaves_the_old_file(old, file_format, failure):
    def batches():
        yield [["a"]]
        raise failure

    with pytest.raises(failure):
        write_table(["column"], batches(), old, file_format)
    assert contents(old.parent) == {"old": "old"}


def test_a_disk_that_fills_while_writing(old):
    program = """if True:
        import resource, sys
        from nomdisamb.io.output import write_table
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        write_table(["column"], [[["a" * 100]] * 1000], sys.argv[1], "tsv")
    """
    assert python(program, old).stderr.endswith(f"File too large: '{old}'\n")
    assert contents(old.parent) == {"old": "old"}


def test_a_disk_that_reports_being_full_at_the_end(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as caught, atomic_file(old) as file:
        file.write(b"new")
    assert (caught.value.filename, contents(old.parent)) == (str(old), {"old": "old"})


def test_a_killed_writer_leaves_only_a_hidden_partial_file(old):
    program = """if True:
        import os, pathlib, sys
        from nomdisamb.io.atomic import atomic_file
        with atomic_file(pathlib.Path(sys.argv[1])) as file:
            file.write(b"new" * 10000)
            os._exit(9)
    """
    assert python(program, old).returncode == 9
    assert old.read_text() == "old"
    assert [(path.name[0], path.suffix) for path in old.parent.iterdir() if path != old] == [(".", ".partial")]


def test_links_and_permissions_are_kept(old):
    link = old.with_name("link")
    link.symlink_to(old)
    old.chmod(0o640)
    with atomic_file(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_folder_is_replaced_whole(old, tmp_path):
    with atomic_folder(old.parent, "old", []) as folder:
        (folder / "new").write_text("new")
        assert contents(old.parent) == {"old": "old"}
    assert (contents(old.parent), list(tmp_path.iterdir())) == ({"new": "new"}, [old.parent])


def test_an_interruption_between_the_renames_restores_the_folder(old, monkeypatch):
    rename = Path.rename

    def interrupted(path, target):
        if path.suffix == ".partial":
            raise KeyboardInterrupt
        rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt), atomic_folder(old.parent, "old", []) as folder:
        (folder / "new").touch()
    assert contents(old.parent) == {"old": "old"}


def test_a_folder_is_found_after_a_kill_between_the_renames(old):
    program = """if True:
        import os, pathlib, sys
        from nomdisamb.io.atomic import atomic_folder
        pathlib.Path.rename = lambda path, target: (os.rename(path, target), os._exit(9))
        with atomic_folder(pathlib.Path(sys.argv[1]), "old", []):
            pass
    """
    assert python(program, old.parent).returncode == 9
    assert contents(settled(old.parent)) == {"old": "old"}


def test_only_a_folder_of_our_own_may_be_replaced(old):
    check_replaceable(old.parent, "old", frozenset({"old"}))
    for path, message in ((old, "is a file"), (old.parent, "would be lost")):
        with pytest.raises(InputError, match=message):
            check_replaceable(path, "model.json", frozenset({"model.json", "old"}))


@pytest.mark.parametrize("mine", ["notes.txt", "part/notes.txt", "part/a.npz/notes.txt", ".git/config"])
def test_a_users_file_is_safe_at_any_depth_even_if_it_comes_late(old, mine):
    with pytest.raises(InputError, match="would be lost"), atomic_folder(old.parent, "old", ["part/a.npz"]):
        (old.parent / mine).parent.mkdir(parents=True, exist_ok=True)
        (old.parent / mine).write_text("mine")
    assert (old.parent / mine).read_text() == "mine"


def test_a_folder_keeps_its_permissions_and_a_file_managers_notes(old):
    old.with_name(".DS_Store").write_text("view")
    old.chmod(0o600)
    old.parent.chmod(0o750)
    with atomic_folder(old.parent, "old", []) as folder:
        (folder / "old").write_text("new")
    assert contents(old.parent) == {"old": "new", ".DS_Store": "view"}
    assert [path.stat().st_mode & 0o777 for path in (old, old.parent)] == [0o600, 0o750]


def test_a_folder_that_does_not_read_back_replaces_nothing(old, tmp_path):
    with pytest.raises(FileNotFoundError), atomic_folder(old.parent, "old", [], lambda new: (new / "old").read_text()):
        pass
    assert (contents(old.parent), list(tmp_path.iterdir())) == ({"old": "old"}, [old.parent])


def test_the_working_folder_is_not_replaced(old, monkeypatch):
    monkeypatch.chdir(old.parent)
    with pytest.raises(InputError, match="working folder"):
        check_replaceable(Path(), "old", [])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_file_that_the_shell_opened_is_added_to(old, name):
    program = f"from nomdisamb.io.output import write_table; write_table(['new'], [], {name!r}, 'tsv')"
    with old.open("ab") as opened:
        subprocess.run([sys.executable, "-c", program], stdout=opened, check=True)
    assert old.read_text() == "oldnew\n"
