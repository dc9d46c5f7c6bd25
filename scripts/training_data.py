"""The labelled rows that the shipped model learns from, and the recipe that turns them into its networks."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from nomdisamb.methods.learning import Recipe
from nomdisamb.model.model import pair_hashes
from nomdisamb.nominals.labelled import Labelled, read_labelled

DATA = Path(__file__).resolve().parent.parent / "data"
OWN_FILES = ("compounds.tsv", "contexts.tsv", "non-nominalizations.tsv")

# Chosen by cross-validation over train.tsv: see cross_validate.py.
RECIPE = Recipe()
BENCHMARK_WEIGHT, CONTEXT_WEIGHT = 4.0, 3.0
# The offsets are for subject, object and other. The first gives up a little calibration for balanced accuracy.
TEMPERATURE, OFFSETS = 1.45, (0.2, 0.0, -0.3)
GATE_OFFSET = -2.5


def column(path, name):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return np.array([row[name] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)])


def weighted(data, weight):
    return replace(data, weights=data.weights * weight)


def benchmark_rows(path):
    """The rows whose label is firm."""
    return weighted(read_labelled(path).take(column(path, "firm") == "yes"), BENCHMARK_WEIGHT)


def own_rows():
    compounds, contexts, refused = (read_labelled(DATA / name) for name in OWN_FILES)
    return Labelled.joined([compounds, weighted(contexts, CONTEXT_WEIGHT), refused])


def hashes(model, data):
    return pair_hashes(model.reader.read(data.compounds))


def without_pairs_of(model, data, path):
    return data.take(~np.isin(hashes(model, data), hashes(model, read_labelled(path))))


def training_rows(model, train, test):
    """Of the test file only the words are used, to drop its pairs."""
    return without_pairs_of(model, Labelled.joined([benchmark_rows(train), own_rows()]), test)


def calibrated(network):
    return replace(network, temperature=TEMPERATURE, offsets=np.array(OFFSETS, np.float32))


def cautious(gate):
    return replace(gate, offsets=np.array([0, GATE_OFFSET], np.float32))
