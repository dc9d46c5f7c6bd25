"""The figures by which the scripts compare classifiers."""

import numpy as np
from sklearn.metrics import balanced_accuracy_score, f1_score

from nomdisamb.labels import RELATIONS


def figures(probabilities, refused, data):
    """Percentages. Two-way figures are over the subject and object rows, and count a refusal as wrong."""
    relations, gold = np.array(RELATIONS), data.labels
    two_way = np.isin(gold, RELATIONS[:2])
    right = (relations[probabilities[:, :2].argmax(axis=1)] == gold) & ~refused
    with_sentence = two_way & np.array([bool(compound.sentence) for compound in data.nominals])
    three_way = np.where(refused, "other", relations[probabilities.argmax(axis=1)])
    found = {
        "accuracy": right[two_way].mean(),
        "balanced": balanced_accuracy_score(gold[two_way] == "object", (right == (gold == "object"))[two_way]),
        "sentence": right[with_sentence].mean() if with_sentence.any() else np.nan,
        "macro_f1": f1_score(gold, three_way, average="macro"),
    }
    return {name: round(100 * float(value), 1) for name, value in found.items()}


def show(name, found):
    print(f"{name:44}", *(f"{key} {value:5}" for key, value in found.items()), sep="  ", flush=True)
