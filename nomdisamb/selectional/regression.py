"""The learned score: a logistic curve over the features and over radial basis functions of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from nomdisamb.errors import ModelError
from nomdisamb.io.arrays import Array, load_arrays, pack_strings, reading, require, save_arrays, unpack_strings

FILE = "plausibility.npz"
HIGHEST = 10
_FORMAT_VERSION = 1
# Chosen on SP-10K with whole predicates held out, where ten times more or less kernel penalty costs about .003.
_CENTRES, _GAMMA, _KERNEL_PENALTY, _LINEAR_PENALTY = 400, 0.3, 0.01, 1.0
_STEPS, _CHUNK = 6, 4096


def _logistic(values: Array) -> Array:
    found: Array = (1 + np.tanh(values / 2)) / 2
    return found


@dataclass(frozen=True, eq=False, repr=False)
class Regression:
    """`ranges` holds each feature's least, greatest, mean and deviation in training; values beyond are clipped."""

    names: list[str]
    ranges: Array
    centres: Array
    weights: Array

    def _standard(self, table: Array) -> Array:
        least, greatest, mean, deviation = self.ranges
        found: Array = (np.clip(table, least, greatest) - mean) / deviation
        return found

    def _kernel(self, rows: Array) -> Array:
        centres = self.centres.astype(float)
        distances = (rows**2).sum(axis=1)[:, None] + (centres**2).sum(axis=1) - 2 * rows @ centres.T
        found: Array = np.exp(-_GAMMA * distances / len(self.names))
        return found

    def _design(self, table: Array) -> Array:
        rows = self._standard(table)
        return np.hstack([np.ones((len(rows), 1)), rows, self._kernel(rows)])

    def predict(self, features: Mapping[str, Array]) -> Array:
        if list(features) != self.names:
            raise ModelError(f"the model's {FILE} is from another version: copy it from the shipped model")
        table = np.column_stack(list(features.values()))
        parts = np.split(table, range(_CHUNK, len(table), _CHUNK))
        return HIGHEST * _logistic(np.concatenate([self._design(part) @ self.weights for part in parts]))

    @classmethod
    def fit(cls, features: Mapping[str, Array], ratings: Array, importance: Array) -> Self:
        """Penalised least squares, by Gauss-Newton steps."""
        from scipy.linalg import block_diag

        table = np.column_stack(list(features.values()))
        ranges = np.array([table.min(axis=0), table.max(axis=0), table.mean(axis=0), table.std(axis=0) + 1e-3])
        model = cls(list(features), ranges, np.empty(0), np.empty(0))
        chosen = np.random.default_rng(0).permutation(len(table))[:_CENTRES]
        model = replace(model, centres=model._standard(table[chosen]).astype(np.float16))
        design, kernel = model._design(table), model._kernel(model.centres.astype(float))
        penalty = block_diag(0, _LINEAR_PENALTY * np.eye(len(features)), _KERNEL_PENALTY * kernel)
        penalty += 1e-7 * np.eye(len(penalty))
        weights, root = np.zeros(len(penalty)), np.sqrt(importance)
        for _ in range(_STEPS):
            fitted = _logistic(design @ weights)
            slopes = design * (root * fitted * (1 - fitted))[:, None]
            gradient = slopes.T @ (root * (ratings / HIGHEST - fitted)) - penalty @ weights
            weights += np.linalg.solve(slopes.T @ slopes + penalty, gradient)
        return replace(model, weights=weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        with reading(path):
            require(arrays["format_version"].tolist() == [_FORMAT_VERSION], "its format is of another version")
            model = cls(unpack_strings(arrays["names"]), arrays["ranges"], arrays["centres"], arrays["weights"])
            width, (centres, _) = len(model.names), model.centres.shape
            shapes = [model.ranges.shape, model.centres.shape, model.weights.shape]
            require(shapes == [(4, width), (centres, width), (1 + width + centres,)], "its arrays do not fit together")
            require(model.ranges[-1].min() > 0, "a deviation is not positive")
            return model

    def save(self, path: Path) -> None:
        save_arrays(
            path, vars(self) | {"names": pack_strings(self.names), "format_version": np.array([_FORMAT_VERSION])}
        )
