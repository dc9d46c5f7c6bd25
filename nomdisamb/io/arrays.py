"""The two kinds of file in a stored model, named arrays and JSON, read as untrusted input."""

import json
import math
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nomdisamb.errors import ModelError
from nomdisamb.io.atomic import atomic_file

Array = NDArray[Any]

MAX_UNPACKED_BYTES = 4 << 30
# Real arrays above this size pack about 5 to 1; a file built to exhaust memory packs 1,000 to 1.
_LARGE_ARRAY_BYTES, _MAX_PACKING_RATIO = 64 << 20, 200
MAX_JSON_BYTES = 16 << 20
_DAMAGE = (
    *(ArithmeticError, AttributeError, EOFError, LookupError, RuntimeError, SyntaxError, TypeError, ValueError),
    *(OSError, TokenError, zipfile.BadZipFile, zlib.error),
)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report any failure to make sense of a stored file as one line that names it."""
    try:
        yield
    except FileNotFoundError:
        raise ModelError(f"{path} is missing: copy or build the folder again") from None
    except _DAMAGE as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0][:150]
        raise ModelError(f"{path} is damaged ({cause}): copy or build the folder again") from None


def require(condition: object, problem: str) -> None:
    """Inside `reading`, refuse the file unless `condition` holds."""
    if not condition:
        raise ValueError(problem)


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    """Write an .npz file. Equal arrays give equal bytes."""
    with atomic_file(path) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Array:
    allowed = min(MAX_UNPACKED_BYTES, max(_LARGE_ARRAY_BYTES, member.compress_size * _MAX_PACKING_RATIO))
    require(member.file_size <= allowed, f"{member.filename} is oversized")
    with archive.open(member) as file:
        require(npy.read_magic(file) == (1, 0), "unknown array version")
        shape, fortran_order, dtype = npy.read_array_header_1_0(file)
        require(dtype.kind in "biuf", f"{member.filename} does not hold numbers")
        require(math.prod(shape) * dtype.itemsize == member.file_size - file.tell(), "an array's size is wrong")
        array = np.frombuffer(file.read(), dtype).reshape(shape, order="F" if fortran_order else "C")
    require(dtype.kind != "f" or np.isfinite(array).all(), f"{member.filename} holds NaN or infinity")
    return array


def load_arrays(path: Path, opened: BinaryIO | None = None) -> dict[str, Array]:
    """Read an .npz file of finite numbers. The arrays are read-only."""
    with reading(path), zipfile.ZipFile(opened or path) as archive:
        members = archive.infolist()
        require(sum(member.file_size for member in members) <= MAX_UNPACKED_BYTES, "it is oversized")
        return {member.filename.removesuffix(".npy"): _read_member(archive, member) for member in members}


def narrowed(numbers: Array) -> Array:
    """Whole numbers that are not negative, in the smallest signed type that holds them."""
    return numbers.astype(np.min_scalar_type(-1 - int(numbers.max(initial=0))), order="C")


def cells_of(starts: Array, rows: Array) -> tuple[Array, Array]:
    """For a table whose row r has the cells from starts[r] to starts[r + 1]: some rows' cells, and how many each has.

    >>> [part.tolist() for part in cells_of(np.array([0, 2, 3]), np.array([1, 0]))]
    [[2, 0, 1], [1, 2]]
    """
    ends = starts[1:][rows].astype(np.intp)
    sizes = ends - starts[rows]
    cells = (ends - sizes.cumsum()).repeat(sizes)
    cells += np.arange(len(cells))
    return cells, sizes


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings without line breaks, as bytes."""
    return np.frombuffer("".join(f"{text}\n" for text in strings).encode(), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def save_json(path: Path, content: Mapping[str, Any]) -> None:
    with atomic_file(path) as file:
        file.write(json.dumps(content, indent=1, allow_nan=False).encode() + b"\n")


def load_json(path: Path) -> dict[str, Any]:
    with reading(path):
        require(path.stat().st_size <= MAX_JSON_BYTES, "it is oversized")
        content: dict[str, Any] = json.loads(path.read_bytes())
        require(isinstance(content, dict), "it is not a JSON object")
        return content


def load_header(folder: Path, name: str, kind: str, newest: int) -> dict[str, Any]:
    """Read the JSON file that says what a folder is and in which format version."""
    path = folder / name
    if not path.is_file():
        raise ModelError(
            f"{folder} is not a {kind} folder: " + (f"it has no {name}" if folder.exists() else "not found")
        )
    header = load_json(path)
    with reading(path):
        version = header["format_version"]
        require(type(version) is int and version >= 1, "its format_version is not a version")
    if version > newest:
        raise ModelError(f"{folder} has {kind} format {version}, newer than this nomdisamb reads ({newest}): upgrade")
    return header
