import numpy as np
import pytest

from nomdisamb.features.blocks import Features
from nomdisamb.methods.network import Network


@pytest.mark.parametrize("units", [5, 256])
def test_logits_are_the_members_mean_and_do_not_depend_on_the_other_rows(units):
    random, inputs = np.random.default_rng(0), 90
    shapes = (2, inputs, units), (2, units), (2, units, 3), (2, 3), (203, inputs)
    hidden, hidden_bias, output, output_bias, rows = (random.normal(size=shape).astype(np.float32) for shape in shapes)
    mean, scale = np.full(inputs, 0.5, np.float32), np.full(inputs, 2, np.float32)
    network = Network(("a", "b", "c"), (), mean, scale, hidden, hidden_bias, output, output_bias, np.zeros(3))

    def logits(matrix):
        return network.logits(Features.of_matrix(matrix, [""] * inputs))

    members = np.maximum((rows - mean) / scale @ hidden + hidden_bias[:, None], 0) @ output + output_bias[:, None]
    assert logits(rows) == pytest.approx(members.mean(axis=0), abs=1e-3)
    for some in ([7], random.permutation(len(rows))):
        assert (logits(rows[some]) == logits(rows)[some]).all()
