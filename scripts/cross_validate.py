"""Cross-validate the shipped recipe over the benchmark's train.tsv and data/. No figure here reads test labels.

Each of five folds holds out a fifth of the pairs, or of the verbs, from every training file.
"""

import argparse
import zlib
from dataclasses import replace

import numpy as np
import training_data
from figures import figures, show
from nomdisamb.features.features import SOURCES, Features

from nomdisamb.labels import RELATIONS
from nomdisamb.methods.learning import Examples, one_hot, train_network
from nomdisamb.model import training
from nomdisamb.model.model import Model
from nomdisamb.smoothing.registry import SMOOTHERS

FOLDS = 5
# One member, and for the ablation a smaller one, so that a run takes minutes.
ONE_MEMBER = replace(training_data.RECIPE, members=1)
ABLATION_RECIPE = replace(training_data.RECIPE, members=1, units=128, epochs=8)
COUNTED = ("raw", *SMOOTHERS, "pair counts", "word counts", "prototypes", "tuple vectors")


class Folds:
    def __init__(self, model, train, test, by):
        self.model, self.data = model, training_data.training_rows(model, train, test)
        benchmark = training_data.benchmark_rows(train)
        self.is_benchmark = np.arange(len(self.data)) < len(training_data.without_pairs_of(model, benchmark, test))
        self.is_own = ~self.is_benchmark & (self.data.labels != "none")
        self.evidence = model.evidence(self.data.compounds)
        verbs = [zlib.crc32(verb.encode()) for verb in self.evidence.readings.verbs]
        self.fold = (np.array(verbs) if by == "verb" else training_data.hashes(model, self.data)) % FOLDS
        self.has_no_verb = self.evidence.readings.kinds == ""
        targets = one_hot(self.data.labels.tolist(), RELATIONS, self.data.weights)
        self.examples = Examples.of(model.featurizer, self.evidence, training.all_sources(), targets)

    def held_out(self, recipe, sources=None, usable=True):
        """Each row's probabilities from the network that did not see its fold."""
        whole = self.examples
        kept = np.isin(whole.columns, sources or whole.sources)
        examples = replace(whole, seen=whole.seen[:, kept], masked=whole.masked[:, kept], columns=whole.columns[kept])
        found = np.zeros((len(self.data), len(RELATIONS)))
        for fold in range(FOLDS):
            taught = (self.fold != fold) & (self.data.labels != "none") & usable
            network = training_data.calibrated(train_network(examples.take(taught), RELATIONS, recipe))
            rows = examples.seen[self.fold == fold]
            found[self.fold == fold] = network.probabilities(Features.of_matrix(rows, examples.columns.tolist()))
        return found

    def refused(self):
        refused = np.zeros(len(self.data), bool)
        for fold in range(FOLDS):
            taught, held = self.fold != fold, self.fold == fold
            gate = training.fit_gate(self.model, self.evidence.take(taught), self.data.take(taught))
            model = self.model.replace(gate=training_data.cautious(gate))
            refused[held] = np.array(model.refusals(self.evidence.take(held)), bool)
        return refused

    def report(self, name, probabilities, refused):
        for part, rows in (("train.tsv", self.is_benchmark), ("data/", self.is_own)):
            show(f"{name}, on {part}", figures(probabilities[rows], refused[rows], self.data.take(rows)))


def whole_recipe(folds):
    refused, labels = folds.refused(), folds.data.labels
    kept = ~refused[folds.is_benchmark & np.isin(labels, RELATIONS[:2])]
    print(f"refused {refused[labels == 'none'].mean():.1%} of the non-nominalizations", end=" ")
    print(f"({refused[(labels == 'none') & ~folds.has_no_verb].mean():.1%} of those whose head has a verb)", end="; ")
    print(f"kept {kept.mean():.1%} of train.tsv's subject and object rows")
    folds.report("the shipped recipe", folds.held_out(ONE_MEMBER), refused)


def ablation(folds):
    everything = training.all_sources()
    subsets = {"everything": everything, "raw counts alone": ("raw",), "and the five smoothers": ("raw", *SMOOTHERS)}
    subsets["nothing from the counts"] = [source for source in everything if source not in COUNTED]
    subsets["no smoothers"] = [source for source in everything if source not in SMOOTHERS]
    subsets |= {f"no {left}": [source for source in everything if source != left] for left in SOURCES}
    for name, sources in subsets.items():
        folds.report(name, folds.held_out(ABLATION_RECIPE, sources), folds.has_no_verb)
    folds.report("no data/", folds.held_out(ABLATION_RECIPE, usable=folds.is_benchmark), folds.has_no_verb)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("--exclude", required=True, help="test.tsv, whose pairs are dropped from data/")
    parser.add_argument("--by", choices=("pair", "verb"), default="pair")
    parser.add_argument("--ablation", action="store_true", help="leave out each source of evidence in turn")
    options = parser.parse_args()
    (ablation if options.ablation else whole_recipe)(Folds(Model.load(), options.train, options.exclude, options.by))


if __name__ == "__main__":
    main()
