"""Finds a user's files and opens them as text, compressed or not."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from nomdisamb.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_INPUT = "-"
_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_SAMPLE_BYTES = 4 << 20
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# What English never looks like: a UTF-8 mark read as cp1252, or no ASCII at all (UTF-16 in the wrong order).
_MISREAD = re.compile(r"\Aï»¿|\A[^\x00-\x7f]+\Z")


class Text(io.TextIOWrapper):
    """A stream with its line endings as they were. `stored` is the file beneath any compression."""

    stored: IO[bytes]
    opening: str

    @property
    def bytes_read(self) -> int:
        return self.stored.tell() if self.stored.seekable() else 0


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def suffix_of(path: PathLike) -> str:
    """The extension that says what a file holds: ".txt" for "news.TXT.gz"."""
    plain = Path(str(path).lower())
    return (plain.with_suffix("") if plain.suffix in _OPENERS else plain).suffix


def _encoding_of(sample: bytes) -> str:
    from chardet import detect

    found = detect(
        sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )["encoding"]
    # Decoding is strict, so a file that turns out not to be UTF-8 is refused.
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
    with open_binary(path) as stored:
        opener = _OPENERS.get(Path(path).suffix.lower())
        buffer = io.BufferedReader(opener(stored) if opener else stored, _SAMPLE_BYTES + 4)  # type: ignore[arg-type, type-var, unused-ignore]
        stream = None
        try:
            sample, is_named = buffer.peek(), bool(encoding)
            encoding = encoding or _encoding_of(sample)
            try:
                stream = Text(buffer, encoding, newline="")
            except LookupError:
                raise InputError(f"{encoding!r} is not an encoding: try utf-8, utf-16 or cp1252") from None
            stream.stored, stream.opening = stored, sample[:8192].decode(encoding, "ignore")
            if "\0" in stream.opening:
                raise InputError(f"{name} is not text (it holds a NUL): save it as text, or give its --encoding")
            if not is_named and _MISREAD.search(stream.opening):
                raise InputError(
                    f"{name} is not text in {encoding}: save it as text, or name its encoding with --encoding"
                )
            yield stream
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 20) : error.end + 10]
            raise InputError(
                f"{name} is not all {encoding}, near {near!r}: name its encoding with --encoding"
            ) from None
        except UnicodeError as error:
            raise InputError(f"{name} is not {encoding} ({error}): name its encoding with --encoding") from None
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            # gzip and bz2 report damage as an OSError without a number.
            if opener is None or getattr(error, "errno", None):
                raise
            raise InputError(f"{name} cannot be unpacked ({error}): get a whole copy") from None
        finally:
            # Otherwise the wrappers would close standard input.
            if stream is not None:
                stream.detach()
            buffer.detach()


def find_files(paths: Iterable[PathLike]) -> Iterator[tuple[str, bool]]:
    """(file, whether it was named itself) for each file, once. A folder gives its files, less the hidden ones."""
    seen: set[Path] = set()
    for given in map(str, paths):
        path = Path(given)
        if given != STANDARD_INPUT and not path.exists():
            raise InputError(f"{given} cannot be read: there is no such file or folder")
        found = [path]
        if is_folder := given != STANDARD_INPUT and path.is_dir():
            inside = (file for file in sorted(path.rglob("*")) if file.is_file())
            found = [file for file in inside if not any(part[0] == "." for part in file.relative_to(path).parts)]
        for file in found:
            if file.resolve() not in seen:
                seen.add(file.resolve())
                yield (str(file), False) if is_folder else (given, True)
