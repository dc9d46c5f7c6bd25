"""Writes that either finish or leave what was there before, and that replace only what we wrote."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from nomdisamb.errors import InputError

# File managers leave these in any folder that they show.
_CLUTTER = (".DS_Store", "._*", "Thumbs.db", "desktop.ini", ".directory")


def _scratch_beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.partial")


def _set_aside(path: Path) -> Path:
    return path.with_name(f".{path.name}.previous")


def _descriptor(path: Path) -> int | None:
    """The number of the open file that a name such as /dev/stdout stands for."""
    if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return _descriptor(path.parent / path.readlink()) if path.is_symlink() and path.exists() else None


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the name `path` only once it is whole and on disk.

    A device, a named pipe or a file that the shell opened for us is written to as it is.
    """
    descriptor = _descriptor(path)
    if descriptor is not None or (path.exists() and not path.is_file()):
        with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as file:
            yield file
        return
    target = path.resolve()
    scratch = _scratch_beside(target)
    try:
        with scratch.open("xb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            yield file
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def _is_clutter(path: Path) -> bool:
    return any(map(path.match, _CLUTTER)) and path.is_file()


def _inside(folder: Path) -> Iterator[Path]:
    """The relative path of each entry at any depth, a folder before what it holds."""
    for entry in sorted(folder.iterdir()):
        yield Path(entry.name)
        if entry.is_dir() and not entry.is_symlink():
            yield from (entry.name / inner for inner in _inside(entry))


def check_replaceable(path: Path, marker: str, ours: Collection[str]) -> None:
    """Refuse a destination that holds anything but an earlier folder of the same kind.

    Such a folder has the file `marker`, and otherwise only files in `ours`: relative paths, as "counts/words.npz".
    """
    if not path.exists():
        return
    if not path.is_dir():
        raise InputError(f"{path} is a file: name a folder to write")
    files = set(map(Path, [marker, *ours])) if (path / marker).exists() else set()
    folders = {folder for file in files for folder in file.parents}
    for name in _inside(path):
        entry = path / name
        if entry.is_symlink() or not (name in (folders if entry.is_dir() else files) or _is_clutter(entry)):
            raise InputError(f"{path} holds other files ({name}), which would be lost: name a new or empty folder")
    if Path.cwd().is_relative_to(path.resolve()) or os.path.ismount(path.resolve()):
        raise InputError(f"{path} is the working folder or a mount point, and cannot be replaced: name a new folder")
    if not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only: name another folder")


def settled(path: Path) -> Path:
    """Where the folder `path` is: a writer killed between its two renames left it under another name."""
    previous = _set_aside(path.resolve()) if not path.exists() else path
    return previous if previous.is_dir() else path


def _inherit(old: Path, new: Path) -> None:
    """Keep the old folder's permissions, and what a file manager noted in it."""
    for name in _inside(old):
        if (new / name).exists():
            shutil.copymode(old / name, new / name)
        elif _is_clutter(old / name) and (new / name).parent.is_dir():
            shutil.copy2(old / name, new / name)


@contextmanager
def atomic_folder(
    path: Path, marker: str, ours: Collection[str], read_back: Callable[[Path], object] | None = None
) -> Iterator[Path]:
    """Yield an empty folder that replaces `path` once the block ends, unless `read_back` raises an error on it.

    `marker` and `ours` are as in `check_replaceable`.
    """
    check_replaceable(path, marker, ours)
    target = path.resolve()
    scratch, previous = _scratch_beside(target), _set_aside(target)
    try:
        scratch.mkdir(parents=True)
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        if read_back:
            read_back(scratch)
        if target.exists():
            # A file may have been put there while we wrote.
            check_replaceable(path, marker, ours)
            _inherit(target, scratch)
            shutil.rmtree(previous, ignore_errors=True)
            target.rename(previous)
        scratch.rename(target)
    except OSError as error:
        if error.filename is None or str(error.filename).startswith(str(scratch)):
            error.filename = str(path)
        raise
    finally:
        if previous.is_dir() and not target.exists():
            previous.rename(target)
        for leftover in (scratch, previous):
            shutil.rmtree(leftover, ignore_errors=True)
