"""The folder that a model is kept in: how each part is read and written."""

import shutil
import zlib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.storage import CONTENTS as COUNTS_FILES
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array, load_arrays, load_header, reading, require, save_arrays, save_json
from nomdisamb.io.atomic import atomic_folder, check_replaceable
from nomdisamb.labels import SENSES
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.lexicon import FILES as LEXICON_FILES
from nomdisamb.methods.network import Network
from nomdisamb.methods.registry import METHOD_KINDS

FORMAT_VERSION = 2
HEADER = "model.json"
# Training leaves these as they are.
_CARRIED = ("NOTICE", "plausibility.npz")
# Every model has these methods. One of a later kind is there only if the model was trained with it.
_FIRST_METHODS = ("network.npz", "ripper.json", "ratios.json")


class Part(NamedTuple):
    name: str
    read: Callable[[Path], Any]
    write: Callable[[Any, Path], None]


def _read_hashes(path: Path) -> Array:
    with reading(path):
        hashes = load_arrays(path)["hashes"]
        require(hashes.dtype == np.uint64 and hashes.ndim == 1, "it does not hold hashes")
        return hashes


PARTS = {
    "lexicon": Part("lexicon", Lexicon.load, Lexicon.save),
    "counts": Part("counts", Counts.load, Counts.save),
    "encoder": Part("encoder.npz", WordVectors.load, WordVectors.save),
    "tuple_vectors": Part("tuple-vectors", TupleVectors.load, TupleVectors.save),
    "gate": Part("gate.npz", lambda path: Network.load(path, SENSES), Network.save),
    **{kind.FILE: Part(kind.FILE, kind.load, kind.save) for kind in METHOD_KINDS},
    "pair_hashes": Part("pairs.npz", _read_hashes, lambda hashes, path: save_arrays(path, {"hashes": hashes})),
}
_CONTENTS = [
    *_CARRIED,
    *(part.name for part in PARTS.values()),
    *(f"lexicon/{name}" for name in LEXICON_FILES),
    *(f"counts/{name}" for name in COUNTS_FILES),
    *(f"tuple-vectors/{name}.npz" for name in ("nouns", "verbs", "noun_basis", "verb_basis")),
]


def read_header(folder: Path) -> dict[str, Any]:
    header = load_header(folder, HEADER, "model", FORMAT_VERSION)
    with reading(folder / HEADER):
        require(all(type(step) is dict for step in header["training"]), "its training record is malformed")
        require(all(type(settings) is dict for settings in header["smoothers"].values()), "its smoothers are malformed")
    return header


def check_destination(folder: Path) -> None:
    check_replaceable(folder, HEADER, _CONTENTS)


def stored_parts(folder: Path) -> dict[str, Part]:
    later = {kind.FILE for kind in METHOD_KINDS}.difference(_FIRST_METHODS)
    return {name: part for name, part in PARTS.items() if name not in later or (folder / part.name).exists()}


def read_whole(folder: Path, skipped: Collection[str] = ()) -> None:
    """Raise `ModelError` unless every file can be read, those that are otherwise read only when needed included."""
    read_header(folder)
    for part in stored_parts(folder).values():
        if part.name not in skipped:
            part.read(folder / part.name)
            for path in (folder / part.name).glob("*.npz"):
                load_arrays(path)
    for name in LEXICON_FILES if "lexicon" not in skipped else ():
        with reading(folder / "lexicon" / name):
            (folder / "lexicon" / name).stat()


def checksum(folder: Path) -> int:
    """It changes whenever the folder is trained again."""
    files = (folder / name for name in (*_FIRST_METHODS, "gate.npz", "counts/counts.json"))
    return zlib.crc32(b"".join(file.read_bytes() for file in files if file.is_file()))


def write(folder: Path, header: dict[str, Any], parts: dict[str, Any], source: Path) -> None:
    """A part that is not in `parts` is copied from `source`. The new folder is read back before it replaces any."""
    read_whole(source, skipped=[PARTS[name].name for name in parts])
    with atomic_folder(folder, HEADER, _CONTENTS, read_whole) as scratch:
        copied = [name for name in _CARRIED if (source / name).exists()]
        for attribute, part in PARTS.items():
            if attribute in parts:
                part.write(parts[attribute], scratch / part.name)
            elif attribute in stored_parts(source):
                copied.append(part.name)
        for name in copied:
            inside = sorted((source / name).iterdir()) if (source / name).is_dir() else [source / name]
            for file in inside:
                (scratch / file.relative_to(source)).parent.mkdir(exist_ok=True)
                shutil.copyfile(file, scratch / file.relative_to(source))
        save_json(scratch / HEADER, {**header, "format_version": FORMAT_VERSION})
