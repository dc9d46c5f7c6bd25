"""Labelled compounds, from files or a DataFrame."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.arrays import Array
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.tables import Batch, from_frame, open_table
from nomdisamb.labels import ANY_LABEL, known_label, parse_label_map
from nomdisamb.nominals.columns import COMPOUNDS
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.typed import from_batch


@dataclass(frozen=True, eq=False)
class Labelled:
    """Typed nominals, with subject, object, other or none. `weights` say how much each counts in training."""

    nominals: list[Nominal]
    labels: Array
    weights: Array
    names: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.nominals)

    def take(self, rows: Array) -> "Labelled":
        nominals = [self.nominals[row] for row in np.arange(len(self))[rows].tolist()]
        return Labelled(nominals, self.labels[rows], self.weights[rows], self.names)

    def sorted_rows(self) -> Array:
        """Learning from the rows in this order makes the order that they came in irrelevant."""

        def words(nominal: Nominal) -> tuple[str, ...]:
            return nominal.main.text, nominal.head, nominal.sentence, nominal.verb, *nominal.main[1:3]

        return np.array(sorted(range(len(self)), key=lambda row: (*words(self.nominals[row]), self.labels[row])), int)

    @staticmethod
    def joined(parts: Sequence["Labelled"]) -> "Labelled":
        return Labelled(
            [nominal for part in parts for nominal in part.nominals],
            np.concatenate([np.zeros(0, str), *(part.labels for part in parts)]),
            np.concatenate([np.zeros(0), *(part.weights for part in parts)]),
            tuple(name for part in parts for name in part.names),
        )


def labelled_rows(batch: Batch, label_map: str | Mapping[str, str] | None = None) -> tuple[Labelled, Array]:
    """The rows that have a label, and where they are in the batch."""
    if "label" not in batch.roles:
        raise InputError(f"{batch.table} has no labels: add a column called label, or name one with --label-column")
    labels = np.array(read_labels(batch, parse_label_map(label_map)), str)
    kept = np.flatnonzero(labels != "")
    if not len(kept):
        raise InputError(f"{batch.table} has no labelled rows: fill its label column with subject, object or other")
    if len(kept) < len(labels):
        message = f"{batch.table}: left out {len(labels) - len(kept)} row(s) with an empty label"
        warnings.warn(message, NomdisambWarning, stacklevel=2)
    return Labelled(from_batch(batch), labels, np.ones(len(labels)), (Path(batch.table).name,)).take(kept), kept


def read_labelled(
    source: Any, options: ReadOptions | None = None, label_map: str | Mapping[str, str] | None = None
) -> Labelled:
    """`source` is a file, a DataFrame, or a list of those."""
    options = options or ReadOptions()
    if isinstance(source, str | os.PathLike):
        with open_table(source, COMPOUNDS, options) as sheet:
            return labelled_rows(sheet.whole(), label_map)[0]
    if hasattr(source, "columns"):
        return labelled_rows(from_frame(source, COMPOUNDS, options).whole(), label_map)[0]
    if not isinstance(source, list | tuple):
        raise InputError(f"{str(source)[:60]!r} is not labelled data: give a file, a DataFrame, or a list of those")
    return Labelled.joined([read_labelled(part, options, label_map) for part in source])


def read_labels(batch: Batch, label_map: Mapping[str, str]) -> list[str]:
    """Each row's label, or "" where it has none. "*" in the map takes every label that the map does not name."""
    written = batch.column("label")
    labels = {}
    for text in dict.fromkeys(written):
        key = text.strip().casefold()
        label = key and (label_map.get(key) or label_map.get(ANY_LABEL) or known_label(key))
        if label is None:
            raise InputError(
                f"{batch.place(written.index(text))}: the label {text[:40]!r} is not subject, object, other or none: "
                f"map each label of your own, as in --label-map '{text.strip()[:40]}=subject'"
            )
        labels[text] = label
    return [labels[text] for text in written]
