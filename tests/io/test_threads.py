import threading
from contextlib import closing
from itertools import count

import pytest

from nomdisamb.io.threads import map_in_two_threads


def test_results_keep_their_order_when_a_later_one_is_ready_first():
    later_is_done = threading.Event()

    def task(number):
        if number == 1:
            assert later_is_done.wait(60)
        if number == 2:
            later_is_done.set()
        return -number

    assert list(map_in_two_threads(task, range(9))) == [-number for number in range(9)]


def test_a_lone_item_stays_in_the_callers_thread():
    assert set(map_in_two_threads(lambda _: threading.get_ident(), range(1))) == {threading.get_ident()}


def test_only_a_few_items_are_read_ahead_and_closing_ends_the_threads():
    before, numbers = set(threading.enumerate()), count()
    with closing(map_in_two_threads(str, numbers)) as results:
        assert [next(results) for _ in range(20)][-1] == "19"
    assert next(numbers) <= 22
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
@pytest.mark.parametrize("in_task", [True, False])
@pytest.mark.parametrize("failing", [5, 6])
def test_no_thread_is_left_after_an_error(error, in_task, failing):
    def fail(number):
        if number == failing:
            raise error
        return number

    before = set(threading.enumerate())
    task, items = (fail, range(20)) if in_task else (str, map(fail, range(20)))
    with pytest.raises(error):
        list(map_in_two_threads(task, items))
    assert set(threading.enumerate()) <= before
