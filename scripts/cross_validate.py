"""Cross-validate the shipped recipe over the benchmark's training files and data/. No figure here reads test labels.

Each of five folds holds out a fifth of the sentences, and a fifth of the pairs of the compounds.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import training_data
from figures import figures, show

from nomdisamb import annotate
from nomdisamb.evaluation.arguments import score
from nomdisamb.features.sources import sources_for
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.model import verdicts
from nomdisamb.model.lessons import lesson
from nomdisamb.model.model import Model
from nomdisamb.smoothing.registry import SMOOTHERS

# One member, so that a fold takes minutes.
RECIPE = replace(training_data.RECIPE, members=1)
COUNTED = ("raw", *SMOOTHERS, "pair counts", "word counts", "prototypes", "tuple vectors")
LEFT_OUT = {
    "the smoothers": tuple(SMOOTHERS),
    "the counts": COUNTED,
    # Without "head syntax" too, the shipped network, which has seen every fold, would answer for most constructions.
    "the arguments' syntax": ("syntax", "siblings"),
}


def report(name, model, material, fold):
    for file in ("train.tsv", "compounds.tsv"):
        data = material.compounds[file]
        data = data.take(training_data.pair_folds(model, data.nominals) == fold)
        evidence = model.evidence(data.nominals)
        found = verdicts.probabilities(model, evidence, model.learned)
        show(f"{name}, {file}", figures(found, verdicts.refused(model, evidence), data))
    for source in training_data.SENTENCE_WEIGHTS:
        held = [one for one in material.sentences if one.source == source and training_data.fold_of(one.text) == fold]
        scores = score(held, annotate([one.text for one in held], arguments=True, model=model))
        show(f"{name}, {source}", {key: round(scores[key][0], 1) for key in ("f1", "precision", "recall")})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--folds", type=int, nargs="+", default=range(training_data.FOLDS), help="which, from 0")
    parser.add_argument("--ablation", action="store_true", help="also leave out each kind of evidence in turn")
    options = parser.parse_args()
    material = training_data.Material(Model.load(), options.benchmark, options.corpus)
    for fold in options.folds:
        course = material.course(fold)
        model = material.model.replace(gate=training_data.fit_gate(material.model, course))
        sources = sources_for(lesson(model, course.relations).evidence, SMOOTHERS)
        for name, left_out in ({"nothing": ()} | (LEFT_OUT if options.ablation else {})).items():
            network = training_data.fit_network(model, course, RECIPE, [one for one in sources if one not in left_out])
            report(f"fold {fold} without {name}", model.with_methods({LEARNED: LearnedMethod(network)}), material, fold)


if __name__ == "__main__":
    main()
