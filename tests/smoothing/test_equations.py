"""Each smoother against a slow transcription of its equations in Lapata (2002)."""

from collections import Counter
from itertools import product
from math import log
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb import Counts
from nomdisamb.lexicon import Taxonomy
from nomdisamb.smoothing import (
    BackoffSmoother,
    ConfusionSmoother,
    JensenShannonSmoother,
    RogetSmoother,
    WordNetSmoother,
)
from nomdisamb.smoothing.backoff import backed_off, katz_discounts
from nomdisamb.smoothing.neighbourhood import Neighbourhood

VERBS, NOUNS, RELATIONS = ["v1", "v2", "v3", "v4", "both"], ["n1", "n2", "n3", "n4", "both"], ["subject", "object"]
PAIRS = list(product([*VERBS, "unknown"], [*NOUNS, "unknown"]))
CONTEXTS = list(product(RELATIONS, NOUNS))
tables = st.dictionaries(st.tuples(*map(st.sampled_from, (VERBS, RELATIONS, NOUNS))), st.integers(1, 9)).map(Counter)
taxonomies = st.fixed_dictionaries({noun: st.sets(st.sampled_from("ABCD")) for noun in NOUNS})
few = settings(max_examples=50)


def counts_of(f):
    return Counts.from_tuples((*triple, count) for triple, count in f.items())


def lexicon_of(classes, name="wordnet"):
    return SimpleNamespace(**{name: Taxonomy.from_mapping(classes)})


def check(smoother, slow):
    verbs, nouns = zip(*PAIRS, strict=True)
    for rel in RELATIONS:
        expected = [slow(v, rel, n) for v, n in PAIRS]
        assert smoother.frequencies(verbs, rel, nouns).tolist() == pytest.approx(expected, rel=2e-5)


def total(f, v):
    return sum(f[v, *s] for s in CONTEXTS)


def commonest(f, size):
    return sorted((v for v in VERBS if total(f, v)), key=lambda v: (-total(f, v), v))[:size]


def confusion(f, v, other):
    return sum(f[v, *s] / sum(f[u, *s] for u in VERBS) * f[other, *s] / total(f, other) for s in CONTEXTS if f[v, *s])


def weight(f, v, other, beta):
    if not total(f, v):
        return 0
    p, q = ([f[word, *s] / total(f, word) for s in CONTEXTS] for word in (v, other))
    m = [(a + b) / 2 for a, b in zip(p, q, strict=True)]
    divergences = [sum(a * log(a / b) for a, b in zip(side, m, strict=True) if a) for side in (p, q)]
    return 10 ** (-beta * sum(divergences) / 2)


@few
@given(tables)
def test_backoff_is_equation_12(f):
    counts = counts_of(f)
    discounts = katz_discounts(counts)

    def lower(rel, n):
        if seen := sum(f[v, rel, n] for v in VERBS):
            return seen / sum(f[v, r, n] for v in VERBS for r in RELATIONS)
        return sum(count for (_, r, _), count in f.items() if r == rel) / f.total() if f else 0.5

    def slow(v, rel, n):
        both = sum(f[v, r, n] for r in RELATIONS)
        unseen = [r for r in RELATIONS if not f[v, r, n]]
        seen = {
            r: f[v, r, n] / both * (discounts[min(f[v, r, n], 6)] if unseen else 1) for r in {*RELATIONS} - {*unseen}
        }
        if rel in seen:
            return seen[rel] * both
        alpha = (1 - sum(seen.values())) / (sum(lower(r, n) for r in unseen) or 1)
        return alpha * lower(rel, n) * max(both, 1)

    check(BackoffSmoother(seen_wins=False).fit(counts), slow)
    assert backed_off(counts, "object", NOUNS).tolist() == pytest.approx([lower("object", n) for n in NOUNS])


def test_katz_discounts_free_the_mass_of_the_singletons():
    types = {1: 120, 2: 40, 3: 20, 4: 12, 5: 8, 6: 6}
    counts = Counts.from_tuples(("v", "object", f"n{r}-{i}", r) for r, n in types.items() for i in range(n))
    kept = katz_discounts(counts)
    assert kept[1] == pytest.approx((2 * 40 / 120 - 0.3) / 0.7)
    assert sum((1 - kept[r]) * r * n for r, n in types.items()) == pytest.approx(120)
    smoother = BackoffSmoother(seen_wins=False).fit(counts)
    assert smoother.frequencies(["v", "v"], "subject", ["n1-0", "n6-0"]).tolist() == pytest.approx([1 - kept[1], 0])


@pytest.mark.parametrize(("seen", "unseen"), [RELATIONS, RELATIONS[::-1]])
def test_the_only_relation_that_a_pair_was_seen_in_wins(seen, unseen):
    types = {1: 300, 2: 60, 3: 25, 4: 14, 5: 9, 6: 6}
    counts = Counts.from_tuples(("v", seen, f"n{r}-{i}", r) for r, n in types.items() for i in range(n))
    verbs, nouns = ["v"] * 6, [f"n{r}-0" for r in types]
    plain, smoother = BackoffSmoother(seen_wins=False).fit(counts), BackoffSmoother().fit(counts)
    assert plain.frequencies(verbs, seen, nouns)[0] < 0.5
    won, lost = (smoother.frequencies(verbs, relation, nouns) for relation in (seen, unseen))
    assert (won > lost).all()
    assert (won + lost).tolist() == pytest.approx(list(types))
    assert won[1:].tolist() == plain.frequencies(verbs, seen, nouns)[1:].tolist()


@pytest.mark.parametrize("kind", [WordNetSmoother, RogetSmoother])
@few
@given(tables, taxonomies)
def test_classes_are_equations_13_and_14(kind, f, classes):
    def slow(v, rel, n):
        by_class = [sum(f[v, rel, m] / len(classes[m]) for m in NOUNS if c in classes[m]) for c in classes.get(n, ())]
        return sum(by_class) / max(1, len(by_class))

    check(kind().fit(counts_of(f), lexicon_of(classes, kind.name)), slow)


@few
@given(tables, st.integers(1, 6))
def test_confusion_is_equations_16_and_21(f, size):
    smoother = ConfusionSmoother(size).fit(counts_of(f))
    check(smoother, lambda v, rel, n: sum(confusion(f, v, u) * f[u, rel, n] for u in commonest(f, size)))


@few
@given(tables, st.integers(1, 6), st.sampled_from([0, 0.5, 5]))
def test_jensen_shannon_is_equations_17_to_21(f, size, beta):
    smoother = JensenShannonSmoother(size, beta).fit(counts_of(f))
    check(smoother, lambda v, rel, n: sum(weight(f, v, u, beta) * f[u, rel, n] for u in commonest(f, size)))


@few
@given(tables, st.integers(1, 6), st.sampled_from(["confusion", "jensen-shannon"]), st.booleans())
def test_normalised_averaging_is_equations_8_and_9_of_2001(f, size, measure, of_arguments):
    def slow(v, n):
        sims = {u: confusion(f, v, u) if measure == "confusion" else weight(f, v, u, 2) for u in commonest(f, size)}
        mean = sum(sim * f[u, "object", n] / total(f, u) for u, sim in sims.items()) / (sum(sims.values()) or 1)
        return mean * total(f, v)

    counts = counts_of({(n, rel, v): count for (v, rel, n), count in f.items()} if of_arguments else f)
    near = Neighbourhood(counts, RELATIONS, size, of_arguments=of_arguments)
    words, others = map(counts.ids, zip(*PAIRS, strict=True))
    found = near.weighted_sums(words, "object", others, measure, 2, normalised=True)
    assert found.tolist() == pytest.approx([slow(*pair) for pair in PAIRS], rel=2e-5)


@pytest.mark.parametrize(
    ("verb", "relation", "noun", "by_class", "mean"),
    [
        ("register", "object", "group", [16.26, 14.10, 8.02, 0.65, 0.70], 7.946),
        ("register", "subject", "group", [7.28, 4.50, 1.56, 0.07, 0.08], 2.698),
        ("proud", "adjective", "chief", [13.70, 9.80, 9.50, 9.00, 0.75, 0.08, 0.00], 6.12),
    ],
)
def test_the_papers_worked_examples(verb, relation, noun, by_class, mean):
    """Each class gets one other member, whose count is the paper's class frequency in hundredths."""
    classes = {f"n{i}": [f"c{i}"] for i in range(len(by_class))} | {noun: [f"c{i}" for i in range(len(by_class))]}
    counts = counts_of({(verb, relation, f"n{i}"): round(100 * f) for i, f in enumerate(by_class)})
    smoother = WordNetSmoother().fit(counts, lexicon_of(classes))
    assert smoother.frequencies([verb], relation, [noun])[0] / 100 == pytest.approx(mean, abs=0.005)
    assert smoother.contributions(verb, relation, noun)[0] == ("c0", pytest.approx(by_class[0] / sum(by_class)))
