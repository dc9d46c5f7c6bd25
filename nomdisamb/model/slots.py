"""Decides a head's arguments together: its verb has one subject and one object, unless the words are coordinated."""

import numpy as np

from nomdisamb.io.arrays import Array
from nomdisamb.nominals.reading import Readings

_LEAST = 1e-9


def _sums(values: Array, sets: Array) -> Array:
    """For each row, the sum over the rows of its set."""
    sums = np.zeros((len(values), *values.shape[1:]))
    np.add.at(sums, sets, values)
    return sums[sets]


def decide(readings: Readings, alone: Array) -> tuple[Array, Array]:
    """Each row's place in `OUTCOMES`, and the probability of it, from the probabilities of each row `alone`."""
    keys = readings.owners * 2**32 + [argument.site.group if argument.site else 0 for argument in readings.arguments]
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    owners = np.unique(readings.owners[firsts], return_inverse=True)[1]

    # Coordinated words have one relation, though the parser may be wrong to have coordinated any one of them.
    related, group_related = np.maximum(alone[:, :3].sum(axis=1), _LEAST), np.zeros(len(firsts))
    np.maximum.at(group_related, groups, related)
    shares = _sums(alone[:, :3] + _LEAST, groups)[firsts]
    shares *= (group_related / shares.sum(axis=1))[:, None]

    # The sum over every way to give out the two slots, as odds against leaving both empty.
    neither = np.maximum(1 - shares[:, :2].sum(axis=1), _LEAST)
    odds = shares[:, :2] / neither[:, None]
    of_others = np.maximum(_sums(odds, owners) - odds, 0)
    taken = odds * (1 + of_others[:, ::-1])
    joint = np.empty_like(shares)
    joint[:, :2] = taken / (1 + _sums(taken[:, 0] + odds[:, 1], owners))[:, None]
    joint[:, 2] = np.maximum(1 - joint[:, :2].sum(axis=1), 0) * shares[:, 2] / neither

    # Where two groups each like one slot best, the surer of them gets it.
    wanted = joint.copy()
    for slot in (0, 1, 0):
        claims, best = np.where(wanted.argmax(axis=1) == slot, wanted[:, slot], 0), np.zeros(len(firsts))
        claims *= 1 - _LEAST * np.arange(len(claims))
        np.maximum.at(best, owners, claims)
        wanted[(claims > 0) & (claims < best[owners]), slot] = 0
    relations = wanted.argmax(axis=1)[groups]
    scale = related / group_related[groups]
    chosen, unrelated = joint[groups, relations] * scale, 1 - joint.sum(axis=1)[groups] * scale
    return np.where(unrelated > chosen, 3, relations), np.maximum(chosen, unrelated)
