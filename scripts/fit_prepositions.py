"""Fit the weights that choose a preposition, and cross-validate them with each verb's rows kept in one fold."""

import argparse
import csv
import json
import lzma
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.model_selection import GroupKFold

from nomdisamb import Counts
from nomdisamb.answers.prepositions import CHOICES, Prepositions
from nomdisamb.labels import COMPOUND, OTHER, PREPOSITION
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.normalise import normalise

OWN_ROWS = Path(__file__).parent.parent / "data" / "prepositions.tsv"
FOLDS, PENALTY = 10, 1.0


def labelled(sentences):
    """(source, argument, head, construction, preposition) for each argument whose preposition is not written."""
    with OWN_ROWS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            yield "data/prepositions.tsv", row["modifier"], row["head"], COMPOUND, row["preposition"]
    with lzma.open(sentences, "rt", encoding="utf-8") as file:
        for sentence in map(json.loads, file):
            for head in (head for head in sentence["heads"] if head.get("event") is not False):
                for argument in head["arguments"]:
                    if argument["firm"] and argument["preposition"] and argument["construction"] != PREPOSITION:
                        texts = (sentence["text"][part["start"] : part["end"]] for part in (argument, head))
                        yield sentence["source"], *texts, argument["construction"], argument["preposition"]


def fit(evidence, answers):
    known = np.isin(answers, CHOICES)
    evidence, columns = evidence[known], [CHOICES.index(answer) for answer in answers[known]]

    def loss(weights):
        return PENALTY * weights @ weights - log_softmax(evidence @ weights, axis=1)[range(len(columns)), columns].sum()

    return minimize(loss, np.zeros(evidence.shape[2])).x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="the benchmark's arguments-train.jsonl.xz")
    lexicon, counts, rows = Lexicon.shipped(), Counts.load(), []
    for source, argument, head, construction, preposition in labelled(parser.parse_args().sentences):
        word, head = normalise(argument).split()[-1], lexicon.morphology.noun(normalise(head))
        noun = (lexicon.noun_of_adjective(word) or lexicon.morphology.noun(word)).split()[-1]
        derivation = lexicon.derivation(head)
        rows.append((source, derivation.verb if derivation else "", head, noun, construction, preposition))
    sources, verbs, heads, nouns, constructions, answers = map(np.array, zip(*rows, strict=True))
    evidence = Prepositions(lexicon, counts).evidence(verbs, heads, nouns)
    chosen = np.empty(len(rows), object)
    for training, held_out in GroupKFold(FOLDS).split(rows, groups=verbs):
        chooser = Prepositions(lexicon, counts, fit(evidence[training], answers[training]))
        words = (column[held_out].tolist() for column in (verbs, heads, nouns))
        chosen[held_out] = chooser.choose(
            *words, [OTHER] * len(held_out), constructions[held_out], [""] * len(held_out)
        )
    print("weights:", fit(evidence, answers).round(2).tolist())
    for source in np.unique(sources):
        print(f"{source}: {(chosen == answers)[sources == source].mean():.1%} of {(sources == source).sum()}")


if __name__ == "__main__":
    main()
