"""Measure what a user's own text and labels add, with one genre of the corpus standing for their domain.

A general model is trained without that genre's counts or labels, then taken on as `nomdisamb train` does it.
"""

import argparse
from dataclasses import replace

import numpy as np
import training_data
from figures import figures, show

from nomdisamb import Counts
from nomdisamb.counts.table import Table
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.model import training
from nomdisamb.model.model import Model
from nomdisamb.nominals.labelled import read_labelled

LABELS_GIVEN = 500


def without(counts, part):
    """Taking one genre away saves parsing all the others."""
    negated = {name: Table(table.keys, -table.counts) for name, table in part._tables.items()}
    left = counts + Counts(part.words, -part._usage, negated, -part.tokens)
    return Counts(left.words, left._usage.clip(0), left._tables, left.tokens)


def general_model(counts, domain_rows, options):
    model = Model.load().replace(counts=counts, tuple_vectors=TupleVectors.from_counts(counts))
    data = training_data.training_rows(model, options.train, options.exclude)
    data = data.take(~np.isin(training_data.hashes(model, data), training_data.hashes(model, domain_rows)))
    recipe = replace(training_data.RECIPE, members=1)
    network = training.fit_network(model, model.evidence(data.compounds), data, training.all_sources(), recipe)
    return model.replace(network=training_data.calibrated(network))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("--exclude", required=True, help="test.tsv, whose pairs are dropped from data/")
    parser.add_argument("--genre", default="science", help="as in the genre column of data/compounds.tsv")
    parser.add_argument("--domain", required=True, help="the counts of that genre")
    options = parser.parse_args()
    path = training_data.DATA / "compounds.tsv"
    rows = read_labelled(path).take(training_data.column(path, "genre") == options.genre)
    order = np.random.default_rng(0).permutation(len(rows))
    given, asked = rows.take(order[:LABELS_GIVEN]), rows.take(order[LABELS_GIVEN:])
    domain = Counts.load(options.domain)
    general = general_model(without(Counts.load(), domain), rows, options)
    counted = general.with_counts(general.counts + domain)
    models = {"general": general, "with the domain's counts": counted}
    models[f"and {LABELS_GIVEN} of its labels"] = training.train_model(counted, given, afresh=False)
    print(f"{len(asked)} {options.genre} compounds")
    for name, model in models.items():
        evidence = model.evidence(asked.compounds)
        show(name, figures(model.probabilities(evidence), evidence.readings.kinds == "", asked))


if __name__ == "__main__":
    main()
