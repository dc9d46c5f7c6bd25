import threading

import pytest

from nomdisamb.answers.labelling import answer_batches, label_all
from nomdisamb.model.model import Model
from nomdisamb.nominals.typed import as_compounds

BATCHES = [["car lover", "oak tree"], ["student demonstration"], ["parental refusal", "car lover"], ["night flight"]]


def test_threads_give_the_answers_of_one_batch_in_order():
    found = list(answer_batches(Model.load(), BATCHES, as_compounds, None, True, 0))
    assert [batch for batch, _, _ in found] == BATCHES
    expected = label_all([compound for batch in BATCHES for compound in batch], other=True)
    assert [answer for _, _, answers in found for answer in answers] == expected


def test_an_interruption_leaves_no_thread():
    def interrupted():
        yield from BATCHES
        raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        list(answer_batches(Model.load(), interrupted(), as_compounds, None, False, 0))
    assert set(threading.enumerate()) <= before
