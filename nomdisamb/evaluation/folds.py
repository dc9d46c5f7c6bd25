"""Deals labelled rows into folds, keeping a pair's or a verb's rows together."""

from numbers import Integral

import numpy as np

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


def deal(groups: Array, labels: Array, folds: int, seed: int, name: str, group_by: str) -> Array:
    """Each row's fold. Groups go, largest first, to the fold that has the least of their labels."""
    subjects, objects = (len(np.unique(groups[labels == label])) for label in (SUBJECT, OBJECT))
    if min(subjects, objects) < 2 or max(subjects, objects) < folds:
        fewer = f"give --folds {max(subjects, objects)}, " if min(subjects, objects) >= 2 else ""
        raise InputError(
            f"{name} has too few rows for {folds} folds (subject: {subjects} {group_by}(s), object: {objects}): "
            f"{fewer}add rows, or give --train FILE"
        )
    classes, codes = np.unique(labels, return_inverse=True)
    sizes = np.zeros((groups.max() + 1, len(classes)))
    np.add.at(sizes, (groups, codes), 1)
    shares = sizes / sizes.sum(axis=0)
    order = np.random.default_rng(seed).permutation(len(sizes))
    held, fold_of = np.zeros((folds, len(classes))), np.zeros(len(sizes), int)
    for group in order[np.argsort(-shares[order].sum(axis=1), kind="stable")]:
        fold_of[group] = np.argmin(held @ shares[group])
        held[fold_of[group]] += shares[group]
    dealt = fold_of[groups]
    for label in (SUBJECT, OBJECT):
        if len(np.unique(dealt[labels == label])) < 2:
            raise InputError(f"{name} has too few {label} rows for {folds} folds: add rows, or give --train FILE")
    return dealt
