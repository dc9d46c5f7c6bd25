"""Divides labelled rows into folds, keeping a pair's or a verb's rows together."""

from numbers import Integral

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from nomdisamb.errors import InputError
from nomdisamb.io.arrays import Array
from nomdisamb.labels import OBJECT, SUBJECT
from nomdisamb.nominals.reading import Readings

PAIR, VERB = "pair", "verb"


def check_folding(folds: int, group_by: str, seed: int) -> None:
    if not isinstance(folds, Integral) or folds < 2:
        raise InputError(f"the number of folds is {folds!r}: use a whole number, 2 or more")
    if group_by not in (PAIR, VERB):
        raise InputError(f"rows cannot be grouped by {group_by!r}: use {PAIR} or {VERB}")
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise InputError(f"the seed is {seed!r}: use a whole number from 0 to {2**32 - 1}")


def groups_of(readings: Readings, group_by: str) -> Array:
    """A number from 0 for each row. A head with no verb stands for itself."""
    if group_by == PAIR:
        return np.unique(readings.pair_hashes(), return_inverse=True)[1]
    verbs = [verb or head for verb, head in zip(readings.verbs, readings.head_nouns, strict=True)]
    return np.unique(verbs, return_inverse=True)[1]


def fold_numbers(groups: Array, labels: Array, folds: int, seed: int, name: str, group_by: str) -> Array:
    subjects, objects = (len(np.unique(groups[labels == label])) for label in (SUBJECT, OBJECT))
    if min(subjects, objects) < 2 or max(subjects, objects) < folds:
        fewer = f"give --folds {max(subjects, objects)}, " if min(subjects, objects) >= 2 else ""
        raise InputError(
            f"{name} has too few rows for {folds} folds (subject: {subjects} {group_by}(s), object: {objects}): "
            f"{fewer}add rows, or give --train FILE"
        )
    shuffled = np.random.default_rng(seed).permutation(groups.max() + 1)[groups]
    # scikit-learn warns of a label with fewer rows than folds. Repeating every row alike changes nothing else.
    rows = np.arange(len(labels)).repeat(-(-folds // np.unique(labels, return_counts=True)[1].min()))
    numbers = np.zeros(len(labels), int)
    for number, (_, held) in enumerate(StratifiedGroupKFold(folds).split(rows, labels[rows], shuffled[rows])):
        numbers[rows[np.array(held, int)]] = number
    for label in (SUBJECT, OBJECT):
        if len(np.unique(numbers[labels == label])) < 2:
            raise InputError(f"{name} has too few {label} rows for {folds} folds: add rows, or give --train FILE")
    return numbers
