"""Measure what a user's own text and labels add, with one genre of the corpus standing for their domain.

A general model is trained on compounds without that genre's counts or labels, then taken on as `nomdisamb train` does.
"""

import argparse
from dataclasses import replace

import numpy as np
import training_data
from figures import figures, show

from nomdisamb import Counts
from nomdisamb.counts.table import Table
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.model import training, verdicts
from nomdisamb.model.lessons import from_compounds
from nomdisamb.model.model import Model
from nomdisamb.nominals.labelled import read_labelled

LABELS_GIVEN = 500


def without(counts, part):
    """Taking one genre away saves parsing all the others."""
    negated = {name: Table(table.keys, -table.counts.astype(np.int64)) for name, table in part._tables.items()}
    left = counts + Counts(part.words, -part._usage.astype(np.int64), negated, -part.tokens)
    return Counts(left.words, left._usage.clip(0), left._tables, left.tokens)


def general_model(counts, data):
    model = Model.load().replace(counts=counts, tuple_vectors=TupleVectors.from_counts(counts))
    network = training_data.fit_network(model, from_compounds(data), replace(training_data.RECIPE, members=1))
    return model.with_methods({LEARNED: LearnedMethod(network)})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genre", default="science", help="as in the genre column of data/compounds.tsv")
    parser.add_argument("--domain", required=True, help="the counts of that genre")
    options = parser.parse_args()
    path = training_data.DATA / "compounds.tsv"
    data, is_own = read_labelled(path), np.array([row["genre"] == options.genre for row in training_data.table(path)])
    order = np.random.default_rng(0).permutation(np.flatnonzero(is_own))
    given, asked = data.take(order[:LABELS_GIVEN]), data.take(order[LABELS_GIVEN:])
    domain = Counts.load(options.domain)
    general = general_model(without(Counts.load(), domain), data.take(~is_own))
    counted = general.with_counts(general.counts + domain)
    models = {"general": general, "with the domain's counts": counted}
    models[f"and {LABELS_GIVEN} of its labels"] = training.train_model(counted, from_compounds(given), (), afresh=False)
    print(f"{len(asked)} {options.genre} compounds")
    for name, model in models.items():
        evidence = model.evidence(asked.nominals)
        show(
            name, figures(verdicts.probabilities(model, evidence, model.learned), evidence.readings.kinds == "", asked)
        )


if __name__ == "__main__":
    main()
