"""The folder that a model is kept in: how each part is read and written."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.counts.storage import CONTENTS as COUNTS_FILES
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.arrays import Array, load_arrays, load_header, load_json, reading, require, save_arrays, save_json
from nomdisamb.io.atomic import atomic_folder, check_replaceable
from nomdisamb.labels import NONE, OBJECT, OTHER, SUBJECT
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.lexicon import FILES as LEXICON_FILES
from nomdisamb.methods.network import Network
from nomdisamb.methods.ratio import RatioRule
from nomdisamb.methods.ripper import RuleList

FORMAT_VERSION = 1
HEADER = "model.json"
GATE_CLASSES = ("nominalization", NONE)
# Training leaves these as they are.
_CARRIED = ("NOTICE", "plausibility.npz")


class Part(NamedTuple):
    name: str
    read: Callable[[Path], Any]
    write: Callable[[Any, Path], None]


def _read_network(path: Path, classes: set[str]) -> Network:
    network = Network.load(path)
    with reading(path):
        require(set(network.classes) <= classes, "it has unknown classes")
    return network


def _read_ratios(path: Path) -> dict[str, RatioRule]:
    with reading(path):
        return {name: RatioRule(**rule) for name, rule in load_json(path).items()}


def _read_ripper(path: Path) -> RuleList:
    with reading(path):
        return RuleList.from_json(load_json(path))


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
    "network": Part("network.npz", lambda path: _read_network(path, {SUBJECT, OBJECT, OTHER}), Network.save),
    "gate": Part("gate.npz", lambda path: _read_network(path, set(GATE_CLASSES)), Network.save),
    "ratios": Part(
        "ratios.json", _read_ratios, lambda rules, path: save_json(path, {name: vars(rules[name]) for name in rules})
    ),
    "ripper": Part("ripper.json", _read_ripper, lambda rules, path: save_json(path, rules.to_json())),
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


def _read_whole(folder: Path) -> None:
    read_header(folder)
    for part in PARTS.values():
        part.read(folder / part.name)


def write(folder: Path, header: dict[str, Any], parts: dict[str, Any], source: Path) -> None:
    """A part that is not in `parts` is copied from `source`."""
    with atomic_folder(folder, HEADER, _CONTENTS, _read_whole) as scratch:
        copied = [name for name in _CARRIED if (source / name).exists()]
        for attribute, part in PARTS.items():
            if attribute in parts:
                part.write(parts[attribute], scratch / part.name)
            else:
                copied.append(part.name)
        for name in copied:
            inside = sorted((source / name).iterdir()) if (source / name).is_dir() else [source / name]
            for file in inside:
                (scratch / file.relative_to(source)).parent.mkdir(exist_ok=True)
                shutil.copyfile(file, scratch / file.relative_to(source))
        save_json(scratch / HEADER, {**header, "format_version": FORMAT_VERSION})
