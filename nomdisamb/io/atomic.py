"""Writes that either finish or leave what was there before."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from nomdisamb.errors import InputError


def _scratch_beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{uuid.uuid4().hex[:8]}.partial")


def _set_aside(path: Path) -> Path:
    return path.with_name(f".{path.name}.previous")


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the name `path` only once it is whole and on disk."""
    if path.exists() and not path.is_file():
        # A device or a named pipe must be written to, not replaced.
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    scratch = _scratch_beside(target)
    try:
        with scratch.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def check_replaceable(path: Path, marker: str, contents: frozenset[str]) -> None:
    """Refuse a destination that holds anything but an earlier folder of the same kind."""
    if not path.exists():
        return
    if not path.is_dir():
        raise InputError(f"{path} is a file: name a folder to write")
    present = {entry.name for entry in path.iterdir()}
    foreign = sorted(present - contents if marker in present else present)
    if foreign:
        raise InputError(f"{path} holds other files ({foreign[0]}), which would be lost: name a new or empty folder")


def settled(path: Path) -> Path:
    """Where the folder `path` is: a writer killed between its two renames left it under another name."""
    previous = _set_aside(path.resolve()) if not path.exists() else path
    return previous if previous.is_dir() else path


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that replaces `path` once the block ends."""
    target = path.resolve()
    scratch, previous = _scratch_beside(target), _set_aside(target)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if target.exists():
            shutil.rmtree(previous, ignore_errors=True)
            target.rename(previous)
        scratch.rename(target)
        shutil.rmtree(previous, ignore_errors=True)
    finally:
        if previous.is_dir() and not target.exists():
            previous.rename(target)
        shutil.rmtree(scratch, ignore_errors=True)
