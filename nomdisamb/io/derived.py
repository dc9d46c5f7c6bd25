"""A cache of arrays that are worked out from stored files, and that later processes map instead of reading.

An entry is named by a fingerprint of its sources and of the code that made it, so it is never out of date. There are
no locks: two writers of one entry write the same bytes. When the cache cannot be used, the arrays stay in memory.
"""

import hashlib
import io
import json
import mmap
import os
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from nomdisamb.io.arrays import Array, load_arrays, reading, require
from nomdisamb.io.atomic import atomic_file

Build = Callable[..., Mapping[str, Array]]

MAX_CACHE_BYTES = 2 << 30
# A smaller file is unpacked about as quickly as its entry would be opened.
_LARGE_FILE_BYTES = 64 << 10
_MAX_ROWS_BYTES = 128 << 20
_MANY_LOOK_UPS = 1000
# A missing or damaged entry, a full or read-only disk, no home folder.
_UNUSABLE = (OSError, RuntimeError, ValueError)
_ALIGNMENT, _CHECKSUM_BYTES = 64, 4
# Linux keeps a file in pieces as large as the writes that made it, and maps a whole piece when one byte is touched.
_PIECE_BYTES = 64 << 10
# A mapping holds a file descriptor, so all who open one entry share it.
_MAPPED: WeakValueDictionary[str, mmap.mmap] = WeakValueDictionary()


def cache_folder() -> Path:
    """`NOMDISAMB_CACHE`, or else the user's cache folder."""
    if named := os.environ.get("NOMDISAMB_CACHE"):
        return Path(named).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("nomdisamb")


@cache
def _code(module: str) -> list[int]:
    """Checksums of a module of ours, of those that it imports from, and of this one."""
    names = {__name__, module, *(getattr(value, "__module__", "") for value in vars(sys.modules[module]).values())}
    ours = sorted(name for name in names if name.startswith("nomdisamb."))
    return [zlib.crc32(Path(str(sys.modules[name].__file__)).read_bytes()) for name in ours]


def _fingerprint(maker: Callable[..., Any], sources: object) -> str:
    described = repr((_code(maker.__module__), maker.__qualname__, sources, sys.byteorder))
    return hashlib.sha256(described.encode()).hexdigest()[:32]


def _place(fingerprint: str, suffix: str) -> Path:
    folder = cache_folder()
    require(folder.is_absolute(), "there is no home folder")
    return folder / "arrays" / f"{fingerprint}{suffix}"


def _make_room(folder: Path) -> None:
    """Delete the entries that were longest unused, until the rest are within the limit."""
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for path in folder.glob("*" + "[0-9a-f]" * 32 + ".*"):
        with suppress(FileNotFoundError):
            entries.append((path, path.stat()))
    excess = sum(status.st_size for _, status in entries) - MAX_CACHE_BYTES
    for path, status in sorted(entries, key=lambda entry: max(entry[1].st_atime, entry[1].st_mtime)):
        if excess > 0:
            path.unlink(missing_ok=True)
            excess -= status.st_size


def _pieces(arrays: Mapping[str, Array]) -> Iterator[bytes]:
    """A line of JSON with each array's type and shape, then the arrays. Each starts at a multiple of `_ALIGNMENT`."""
    header = json.dumps({name: [array.dtype.str, array.shape] for name, array in arrays.items()}) + "\n"
    for part in (np.frombuffer(header.encode(), np.uint8), *arrays.values()):
        content = part.ravel().view(np.uint8)
        yield from (content[start : start + _PIECE_BYTES].tobytes() for start in range(0, len(content), _PIECE_BYTES))
        yield bytes(-len(content) % _ALIGNMENT)


def _write(path: Path, arrays: Mapping[str, Array]) -> None:
    _make_room(path.parent)
    checksum = zlib.crc32(path.name.encode())
    with atomic_file(path) as file:
        for piece in _pieces(arrays):
            file.write(piece)
            checksum = zlib.crc32(piece, checksum)
        file.write(checksum.to_bytes(_CHECKSUM_BYTES))


def _check(path: Path, file: BinaryIO) -> str:
    """Compare an entry with its checksum, unless a note beside it says that it is unchanged since that was done."""
    status, note = os.fstat(file.fileno()), path.with_suffix(".checked")
    state = f"{path.name} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    with suppress(OSError):
        if note.read_bytes() == state.encode():
            return state
    checksum, size = zlib.crc32(path.name.encode()), status.st_size - _CHECKSUM_BYTES
    for start in range(0, size, _PIECE_BYTES):
        checksum = zlib.crc32(file.read(min(_PIECE_BYTES, size - start)), checksum)
    require(file.read() == checksum.to_bytes(_CHECKSUM_BYTES), "its checksum is wrong")
    with suppress(OSError):
        note.write_bytes(state.encode())
    return state


def _map(path: Path) -> dict[str, Array]:
    with path.open("rb") as file:
        state = _check(path, file)
        content = _MAPPED.get(state) or _MAPPED.setdefault(state, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        file.seek(0)
        header = file.readline()
    arrays, end = {}, len(header)
    for name, (dtype, shape) in json.loads(header).items():
        start = end + -end % _ALIGNMENT
        arrays[name] = np.ndarray(shape, dtype, content, start)
        end = start + arrays[name].nbytes
    return arrays


def _cached(fingerprint: str, build: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
    with suppress(*_UNUSABLE):
        return _map(_place(fingerprint, ".arrays"))
    arrays = build()
    with suppress(*_UNUSABLE):
        _write(_place(fingerprint, ".arrays"), arrays)
        return _map(_place(fingerprint, ".arrays"))
    return arrays


def derived(build: Build, *arguments: Any, sources: tuple[object, ...]) -> Mapping[str, Array]:
    """What `build(*arguments)` gives. `sources` are the fingerprints and plain settings that decide it.

    A source that is None stands for something that lives only in memory, and then nothing is cached.
    """
    if None in sources:
        return build(*arguments)
    return _cached(_fingerprint(build, sources), lambda: build(*arguments))


def let_go(array: Array, look_ups: int) -> None:
    """After many look-ups, unmap the pages of an array's entry, which would else pile up in the process's memory.

    The system keeps them for all processes, and maps them again when they are touched.
    """
    if look_ups > _MANY_LOOK_UPS and isinstance(array.base, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        with suppress(OSError):
            array.base.madvise(mmap.MADV_DONTNEED)


class Unpacked(NamedTuple):
    arrays: Mapping[str, Array]
    fingerprint: str


def unpacked(path: Path, build: Build, *settings: object) -> Unpacked:
    """What `build` makes of the arrays in an .npz file and of some plain settings. It may `require` things of them."""
    with reading(path):
        # The bytes are read once, so that a file which is being replaced cannot get another's fingerprint.
        content = path.read_bytes()
        fingerprint = _fingerprint(build, (len(content), zlib.crc32(content), settings))

        def unpack() -> Mapping[str, Array]:
            return build(load_arrays(path, io.BytesIO(content)), *settings)

        return Unpacked(_cached(fingerprint, unpack) if len(content) >= _LARGE_FILE_BYTES else unpack(), fingerprint)


class DerivedRows:
    """A table of float32 that is too costly to work out whole. A row is cached when it is first asked for.

    Each row has its own place in one file, and its own checksum. Only the first rows are kept, up to a limit.
    """

    def __init__(self, owner: type, shape: tuple[int, ...], sources: tuple[object, ...]) -> None:
        self._shape, self._size = shape, int(np.prod(shape)) * np.float32().nbytes + _CHECKSUM_BYTES
        self._path: Path | None = None
        if None not in sources:
            with suppress(*_UNUSABLE):
                self._path = _place(_fingerprint(owner, sources), ".rows")

    def row(self, number: int, compute: Callable[[], Array]) -> Array:
        path = self._path
        if path is None or (number + 1) * self._size > _MAX_ROWS_BYTES:
            return compute()
        seed = zlib.crc32(f"{path.name} {number}".encode())
        with suppress(*_UNUSABLE), path.open("rb", 0) as file:
            file.seek(number * self._size)
            checksum, content = file.read(_CHECKSUM_BYTES), file.read(self._size - _CHECKSUM_BYTES)
            if checksum == zlib.crc32(content, seed).to_bytes(_CHECKSUM_BYTES):
                return np.frombuffer(content, np.float32).reshape(self._shape)
        row = compute()
        with suppress(*_UNUSABLE):
            if not path.exists():
                _make_room(path.parent)
                path.touch()
            with path.open("r+b") as file:
                file.seek(number * self._size)
                file.write(zlib.crc32(row.tobytes(), seed).to_bytes(_CHECKSUM_BYTES) + row.tobytes())
        return row
