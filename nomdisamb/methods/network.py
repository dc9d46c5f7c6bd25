"""Runs trained networks with numpy alone."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.errors import ModelError
from nomdisamb.features.features import Features
from nomdisamb.io.arrays import Array, load_arrays, pack_strings, reading, require, save_arrays, unpack_strings

# BLAS rounds differently for matrices of different shapes, so every product has this many rows.
_CHUNK = 128
_ROWS_AT_ONCE = 4 * _CHUNK
_WEIGHTS = ("hidden", "hidden_bias", "output", "output_bias")


def _product(rows: Array, weights: Array) -> Array:
    padded = np.ascontiguousarray(rows, np.float32)
    if missing := -len(rows) % _CHUNK:
        padded = np.vstack([padded, np.zeros((missing, rows.shape[1]), np.float32)])
    chunks = padded.reshape(len(padded) // _CHUNK, _CHUNK, rows.shape[1])
    product: Array = (chunks @ weights).reshape(-1, weights.shape[1])[: len(rows)]
    return product


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Array = raised / raised.sum(axis=1, keepdims=True)
    return shares


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Several members with one hidden layer each, whose logits are averaged.

    The weights' first axis is the member. `mean` and `scale` standardise the input; `temperature` and `offsets`
    calibrate the output.
    """

    classes: tuple[str, ...]
    sources: tuple[str, ...]
    mean: Array
    scale: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array
    offsets: Array
    temperature: float = 1.0

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        with reading(path):
            classes, sources = (tuple(unpack_strings(arrays[name])) for name in ("classes", "sources"))
            members, inputs, units = arrays["hidden"].shape
            shapes = {
                **{"mean": (inputs,), "scale": (inputs,), "hidden": (members, inputs, units)},
                **{"hidden_bias": (members, units), "output": (members, units, len(classes))},
                **{"output_bias": (members, len(classes)), "offsets": (len(classes),), "temperature": (1,)},
            }
            require(
                all(arrays[name].shape == shape for name, shape in shapes.items()), "its layers do not fit together"
            )
            require(all(np.abs(arrays[name]).max() < 6e4 for name in shapes), "a weight is out of range")
            require(min(arrays["scale"].min(), arrays["temperature"][0]) > 1e-6, "a scale is not positive")
            require(len(set(classes)) == len(classes) > 1, "its classes are not distinct")
            weights = {name: arrays[name].astype(np.float32) for name in shapes if name != "temperature"}
            return cls(classes, sources, temperature=float(arrays["temperature"][0]), **weights)

    def save(self, path: Path) -> None:
        arrays = {"classes": pack_strings(self.classes), "sources": pack_strings(self.sources)}
        arrays |= {name: getattr(self, name) for name in ("mean", "scale", "offsets")}
        arrays |= {name: getattr(self, name).astype(np.float16) for name in _WEIGHTS}
        save_arrays(path, arrays | {"temperature": np.array([self.temperature])})

    @cached_property
    def _merged(self) -> tuple[Array, Array, Array]:
        """The members side by side, as one wide layer that takes the input as it comes."""
        hidden = np.hstack(list(self.hidden)) / self.scale[:, None]
        bias = self.hidden_bias.ravel() - np.einsum("i,ij->j", self.mean, hidden)
        return hidden, bias, np.vstack(list(self.output)) / np.float32(len(self.output))

    def logits(self, features: Features) -> Array:
        """A word's part of the first layer is worked out once, however many compounds it is in."""
        hidden, bias, output = self._merged
        if len(features.sources) != len(hidden):
            raise ModelError("the model's network does not fit its other files: copy or build the folder again")
        cuts = np.cumsum([features.pairs.shape[1], features.modifiers.shape[1]])
        for_pairs, for_modifiers, for_heads = np.split(hidden, cuts)
        modifiers, heads = _product(features.modifiers, for_modifiers), _product(features.heads, for_heads) + bias
        logits = np.empty((len(features.pairs), len(self.classes)))
        for start in range(0, len(logits), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            units = _product(features.pairs[rows], for_pairs)
            units += modifiers[features.modifier_rows[rows]]
            units += heads[features.head_rows[rows]]
            logits[rows] = _product(np.maximum(units, 0, out=units), output)
        logits += self.output_bias.mean(axis=0)
        return logits

    def probabilities(self, features: Features) -> Array:
        return softmax(self.logits(features) / self.temperature + self.offsets)
