"""What a model makes of a batch of nominals: how likely each relation is, and each sense of the head."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nomdisamb.features.evidence import Evidence
from nomdisamb.features.sources import CONSTRUCTION, HEAD_SYNTAX
from nomdisamb.io.arrays import Array
from nomdisamb.labels import NONE, OUTCOMES, RELATIONS, SENSES
from nomdisamb.methods.base import Method
from nomdisamb.methods.network import Network
from nomdisamb.model.model import Model
from nomdisamb.nominals.nominal import Nominal

BATCH = 4_000
_TINY = 1e-300


def batches(model: Model, nominals: Sequence[Nominal]) -> Iterator[Evidence]:
    return (model.evidence(nominals[start : start + BATCH]) for start in range(0, len(nominals), BATCH))


def reads_parses(network: Network) -> bool:
    return HEAD_SYNTAX in network.sources


def _read(model: Model, part: Callable[[Model], Network], evidence: Evidence, classes: Sequence[str]) -> Array:
    """A network that learnt from compounds alone answers for those, and the shipped one for other constructions."""
    network = part(model)
    found = network.read(evidence, classes)
    if not reads_parses(network):
        is_new = [
            not one.site.is_plain if one.site else bool(one.preposition) and CONSTRUCTION not in network.sources
            for one in evidence.readings.arguments
        ]
        if any(is_new):
            shipped = Model.load()
            lent = part(shipped).read(Evidence(evidence.readings, shipped.knowledge, shipped.smoother), classes)
            found[is_new] = lent[is_new]
    return found


def outcomes(model: Model, evidence: Evidence) -> Array:
    """The network's probability of each of `OUTCOMES`."""
    return _read(model, lambda model: model.learned.network, evidence, OUTCOMES)


def probabilities(model: Model, evidence: Evidence, method: Method, other: bool = True) -> Array:
    """A column for each of `RELATIONS`, given that the words are an argument, as a typed compound's are.

    The method divides between subject and object what the network does not give to other.
    """
    if not len(evidence):
        return np.zeros((0, len(RELATIONS)))
    own = outcomes(model, evidence) if method is model.learned else method.probabilities(evidence)
    three = own if not other or set(RELATIONS) <= set(method.outcomes) else outcomes(model, evidence)
    share = (own[:, 1] + _TINY) / (own[:, :2].sum(axis=1) + 2 * _TINY)
    neither = np.minimum(three[:, 2] / (three[:, :3].sum(axis=1) + _TINY), 1 - 1e-12) * other
    return np.column_stack([(1 - neither) * (1 - share), (1 - neither) * share, neither])


def senses(model: Model, evidence: Evidence) -> Array:
    """The gate's probability of each of `SENSES`. The first is `verbal`."""
    return _read(model, lambda model: model.gate, evidence, SENSES)


def refusals(evidence: Evidence, found_senses: Array) -> list[str]:
    """For each typed nominal, why it gets no relation, or ""."""
    readings = evidence.readings
    reasons = list(readings.problems)
    for row in np.flatnonzero(found_senses[:, SENSES.index(NONE)] > 0.5).tolist():
        head = readings.heads[readings.head_rows[row]]
        if not reasons[row] and not head.is_given:
            reasons[row] = f"not a nominalization: {head.noun} is a plain noun here"
    return reasons


def refused(model: Model, evidence: Evidence) -> Array:
    return np.array(list(map(bool, refusals(evidence, senses(model, evidence)))), bool)


def was_trained_on(model: Model, evidence: Evidence) -> Array:
    return np.isin(evidence.readings.pair_hashes(), model.pair_hashes)
