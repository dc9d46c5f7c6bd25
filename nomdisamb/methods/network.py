"""Runs trained networks with numpy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.errors import ModelError
from nomdisamb.features.blocks import Features
from nomdisamb.features.evidence import Evidence
from nomdisamb.features.sources import features
from nomdisamb.io.arrays import Array, pack_strings, reading, require, save_arrays, unpack_strings
from nomdisamb.io.derived import unpacked
from nomdisamb.io.lazy import lazy_property

# BLAS rounds differently for matrices of different shapes, so every product has this many rows. With more rows,
# OpenBLAS also rounds a row differently by its place among them.
_CHUNK = 8
# A product this narrow stays in the processor's cache, and is too small for BLAS to share among its threads.
_STRIP = 128
_ROWS_AT_ONCE = 32 * _CHUNK
_WEIGHTS = ("hidden", "hidden_bias", "output", "output_bias")


def _product(rows: Array, weights: Array) -> Array:
    (inputs, units), chunks = weights.shape, -(-len(rows) // _CHUNK)
    padded = np.zeros((chunks, _CHUNK, inputs), np.float32)
    padded.reshape(chunks * _CHUNK, inputs)[: len(rows)] = rows
    strips = (1, units) if units % _STRIP else (units // _STRIP, _STRIP)
    product = np.empty((chunks, _CHUNK, *strips), np.float32)
    np.matmul(padded, weights.reshape(inputs, 1, *strips).swapaxes(0, 2), out=product.transpose(2, 0, 1, 3))
    return product.reshape(-1, units)[: len(rows)]


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Array = raised / raised.sum(axis=1, keepdims=True)
    return shares


def _checked(arrays: Mapping[str, Array]) -> dict[str, Array]:
    (members, inputs, units), classes = arrays["hidden"].shape, len(unpack_strings(arrays["classes"]))
    shapes = {
        **{"mean": (inputs,), "scale": (inputs,), "hidden": (members, inputs, units)},
        **{"hidden_bias": (members, units), "output": (members, units, classes)},
        **{"output_bias": (members, classes), "offsets": (classes,), "temperature": (1,)},
    }
    require(all(arrays[name].shape == shape for name, shape in shapes.items()), "its layers do not fit together")
    require(all(np.abs(arrays[name]).max() < 6e4 for name in shapes), "a weight is out of range")
    require(min(arrays["scale"].min(), arrays["temperature"][0]) > 1e-6, "a scale is not positive")
    return {**arrays, **{name: arrays[name].astype(np.float32) for name in shapes if name != "temperature"}}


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
    def load(cls, path: Path, allowed_classes: Sequence[str]) -> Self:
        arrays = unpacked(path, _checked).arrays
        with reading(path):
            classes, sources = (tuple(unpack_strings(arrays[name])) for name in ("classes", "sources"))
            require(len(set(classes)) == len(classes) > 1, "its classes are not distinct")
            require(set(classes) <= set(allowed_classes), "it has unknown classes")
        weights = {name: arrays[name] for name in ("mean", "scale", "offsets", *_WEIGHTS)}
        return cls(classes, sources, temperature=float(arrays["temperature"][0]), **weights)

    def save(self, path: Path) -> None:
        arrays = {"classes": pack_strings(self.classes), "sources": pack_strings(self.sources)}
        arrays |= {name: getattr(self, name) for name in ("mean", "scale", "offsets")}
        arrays |= {name: getattr(self, name).astype(np.float16) for name in _WEIGHTS}
        save_arrays(path, arrays | {"temperature": np.array([self.temperature])})

    @lazy_property
    def _merged(self) -> tuple[Array, Array, Array]:
        """The members side by side, as one wide layer that takes the input as it comes."""
        hidden = np.hstack(list(self.hidden)) / self.scale[:, None]
        bias = self.hidden_bias.ravel() - np.einsum("i,ij->j", self.mean, hidden)
        return hidden, bias, np.vstack(list(self.output)) / np.float32(len(self.output))

    def logits(self, inputs: Features) -> Array:
        """A word's part of the first layer is worked out once, however many compounds it is in."""
        hidden, bias, output = self._merged
        if len(inputs.sources) != len(hidden):
            raise ModelError("the model's network does not fit its other files: copy or build the folder again")
        parts = [inputs.pairs, *(values for _, values in inputs.sparse), inputs.modifiers, inputs.heads]
        ends = accumulate(part.shape[1] for part in parts)
        for_pairs, *for_sparse, for_modifiers, for_heads = (hidden[start:end] for start, end in pairwise([0, *ends]))
        modifiers, heads = _product(inputs.modifiers, for_modifiers), _product(inputs.heads, for_heads)
        heads += bias
        sparse = [(*part, weights) for part, weights in zip(inputs.sparse, for_sparse, strict=True) if len(part[0])]
        logits = np.empty((len(inputs.pairs), len(self.classes)))
        for start in range(0, len(logits), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            units = _product(inputs.pairs[rows], for_pairs)
            units += modifiers[inputs.modifier_rows[rows]]
            units += heads[inputs.head_rows[rows]]
            for places, values, weights in sparse:
                inside = slice(*places.searchsorted([rows.start, rows.stop]))
                units[places[inside] - start] += _product(values[inside], weights)
            logits[rows] = _product(np.maximum(units, 0, out=units), output)
        logits += self.output_bias.mean(axis=0)
        return logits

    def probabilities(self, inputs: Features) -> Array:
        return softmax(self.logits(inputs) / self.temperature + self.offsets)

    def read(self, evidence: Evidence, classes: Sequence[str]) -> Array:
        """The probability of each of `classes`; 0 for one that the network does not know."""
        found = np.zeros((len(evidence), len(classes)))
        if len(evidence):
            found[:, list(map(classes.index, self.classes))] = self.probabilities(features(evidence, self.sources))
        return found
