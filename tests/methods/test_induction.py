import random

import numpy as np

from nomdisamb.methods.induction import learn_rules


def table(rows=600):
    generator = np.random.default_rng(0)
    sizes = {"shape": 3, "colour": 3, "size": 5, "noise": 200}
    return {name: generator.integers(size, size=rows).astype(str) for name, size in sizes.items()}, generator


def as_set(rules):
    return {tuple(rule.items()) for rule in rules}


def test_planted_rules_are_found_through_noise_and_the_global_seed_is_left_alone():
    columns, generator = table()
    planted = ((columns["shape"] == "0") & (columns["colour"] == "1")) | (columns["size"] == "4")
    state = random.getstate()
    rules = learn_rules(columns, planted ^ (generator.random(600) < 0.05), np.ones(600), 0)
    assert as_set(rules) == as_set([{"colour": "1", "shape": "0"}, {"size": "4"}])
    assert random.getstate() == state


def test_chance_gives_no_rules():
    columns, generator = table()
    del columns["noise"]
    assert learn_rules(columns, generator.random(600) < 0.3, np.ones(600), 0) == []
    assert learn_rules(columns, np.zeros(600, bool), np.ones(600), 0) == []


def test_weights_choose_between_two_teachers():
    columns, _ = table()
    is_first = np.arange(600) < 300
    labels = np.where(is_first, columns["shape"] == "0", columns["colour"] == "0")
    assert learn_rules(columns, labels, np.where(is_first, 1.9, 0.1), 0) == [{"shape": "0"}]
    assert learn_rules(columns, labels, np.where(is_first, 0.1, 1.9), 0) == [{"colour": "0"}]
