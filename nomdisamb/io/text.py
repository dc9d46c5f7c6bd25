"""Finds a user's files and opens them as text, compressed or not."""

import bz2
import glob
import gzip
import io
import lzma
import os
import sys
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from nomdisamb.errors import InputError, NomdisambWarning

PathLike = str | os.PathLike[str]

STANDARD_INPUT = "-"
_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_SAMPLE_BYTES = 4 << 20
# Nothing in a file proves these, unlike UTF-8 and the encodings that have a byte-order mark.
_GUESSES = ("utf-16-le", "utf-16-be", "cp1252")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", *_GUESSES)
# gzip and bz2 report damage as an OSError.
_READ_ERRORS = (UnicodeError, EOFError, OSError, lzma.LZMAError, zlib.error)


def _unreadable(name: str, encoding: str | None, error: Exception) -> InputError:
    if isinstance(error, UnicodeDecodeError):
        near = error.object[max(0, error.start - 20) : error.end + 10]
        return InputError(f"{name} is not all {encoding}, near {near!r}: name its encoding with --encoding")
    if isinstance(error, UnicodeError):
        return InputError(f"{name} is not {encoding} ({error}): name its encoding with --encoding")
    if isinstance(error, OSError) and error.errno:
        return InputError(f"{name} cannot be read: {error.strerror}")
    return InputError(f"{name} cannot be unpacked ({error}): get a whole copy")


class Text(io.TextIOWrapper):
    """A stream with its line endings as they were. `stored` is the file beneath any compression."""

    title: str
    stored: IO[bytes]
    opening: str

    @property
    def bytes_read(self) -> int:
        return self.stored.tell() if self.stored.seekable() else 0

    def read(self, size: int | None = -1) -> str:
        try:
            return super().read(size)
        except _READ_ERRORS as error:
            raise _unreadable(self.title, self.encoding, error) from None

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        try:
            return super().readline(size)
        except _READ_ERRORS as error:
            raise _unreadable(self.title, self.encoding, error) from None


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def suffix_of(path: PathLike) -> str:
    """The extension that says what a file holds: ".txt" for "news.TXT.gz"."""
    plain = Path(str(path).lower())
    return (plain.with_suffix("") if plain.suffix in _OPENERS else plain).suffix


def _encoding_of(sample: bytes, name: str) -> str:
    from chardet import detect

    found = detect(
        sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )["encoding"]
    if found in _GUESSES:
        message = f"{name} is not UTF-8, and was read as {found}: if that is wrong, give --encoding"
        warnings.warn(message, NomdisambWarning, stacklevel=2)
    # Plain ASCII at the start says nothing about the rest.
    return "utf-8" if found is None or found == "ascii" else found


@contextmanager
def open_binary(path: PathLike) -> Iterator[IO[bytes]]:
    if path == STANDARD_INPUT:
        yield sys.stdin.buffer
        return
    with ExitStack() as stack:
        try:
            file = stack.enter_context(Path(path).open("rb"))
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}") from None
        yield file


@contextmanager
def open_text(path: PathLike, encoding: str | None = None) -> Iterator[Text]:
    """Open a file, or standard input for "-". `opening` holds the first few thousand characters."""
    name = display_name(path)
    with open_binary(path) as stored, ExitStack() as wrappers:
        opener = _OPENERS.get(Path(path).suffix.lower())
        buffer = io.BufferedReader(opener(stored) if opener else stored, _SAMPLE_BYTES + 4)  # type: ignore[arg-type, type-var, unused-ignore]
        # Otherwise the wrappers would close standard input.
        wrappers.callback(buffer.detach)
        try:
            sample = buffer.peek()
            encoding = encoding or _encoding_of(sample, name)
            stream = Text(buffer, encoding, newline="")
            wrappers.callback(stream.detach)
            stream.title, stream.stored, stream.opening = name, stored, sample[:8192].decode(encoding, "ignore")
        except LookupError:
            raise InputError(f"{encoding!r} is not an encoding: try utf-8, utf-16 or cp1252") from None
        except _READ_ERRORS as error:
            raise _unreadable(name, encoding, error) from None
        if "\0" in stream.opening:
            raise InputError(f"{name} is not text (it holds a NUL): save it as text, or give its --encoding")
        yield stream


def _matches(given: str) -> list[str]:
    """Windows leaves a pattern such as *.txt for the program to expand."""
    if given == STANDARD_INPUT or Path(given).exists():
        return [given]
    if not (found := sorted(glob.glob(given))):  # noqa: PTH207 (pathlib takes no absolute pattern)
        raise InputError(f"{given} cannot be read: there is no such file or folder")
    return found


def _visible_files(folder: Path) -> Iterator[str]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith("."):
            continue
        if entry.is_file():
            yield str(entry)
        elif entry.is_dir() and os.access(entry, os.R_OK) and not entry.is_symlink():
            yield from _visible_files(entry)
        else:
            warnings.warn(f"passed over {entry}: to read it, name it", NomdisambWarning, stacklevel=2)


def find_files(paths: Iterable[PathLike]) -> Iterator[tuple[str, bool]]:
    """(file, whether it was named itself) for each file, once. A folder gives its files, less the hidden ones."""
    seen: set[Path] = set()
    for given in (match for path in paths for match in _matches(str(path))):
        is_folder = given != STANDARD_INPUT and Path(given).is_dir()
        for file in _visible_files(Path(given)) if is_folder else [given]:
            if (real := Path(file).resolve()) not in seen:
                seen.add(real)
                yield file, not is_folder
