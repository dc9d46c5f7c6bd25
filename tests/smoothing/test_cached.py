"""What comes from the cache is what would have been worked out in memory."""

import subprocess
import sys

import numpy as np
import pytest

from nomdisamb import Counts
from nomdisamb.features.prototypes import Prototypes
from nomdisamb.features.vectors import WordVectors
from nomdisamb.lexicon import Lexicon
from nomdisamb.smoothing.registry import SMOOTHERS, fit_smoothers

RELATIONS = ["object", "subject"]


def invented(seed, size):
    random, nouns = np.random.default_rng(seed), Lexicon.shipped().roget.words[:size]
    cells = zip(random.integers(50, size=2 * size), random.choice(RELATIONS, 2 * size), nouns * 2, strict=True)
    return Counts.from_tuples((f"v{verb}", str(relation), noun, 1 + verb % 3) for verb, relation, noun in cells)


def answers(counts, vectors):
    verbs, nouns = ["v1", "v9", "v17", "absent"], Lexicon.shipped().roget.words[10:14]
    found = [smoother.frequencies_in(verbs, RELATIONS, nouns) for smoother in fit_smoothers(SMOOTHERS, counts)]
    found += [Prototypes(counts, "object", vectors).of(counts.ids(verbs))]
    found += [counts.totals(*RELATIONS).as_argument(counts.ids(nouns))]
    return [np.asarray(part).tolist() for part in found]


@pytest.fixture
def vectors(tmp_path):
    words = Lexicon.shipped().roget.words[:500]
    WordVectors.quantised(words, np.random.default_rng(0).normal(size=(500, 4))).save(tmp_path / "vectors.npz")
    return WordVectors.load(tmp_path / "vectors.npz")


def test_counts_written_to_the_same_folder_get_their_own_answers(tmp_path, monkeypatch, vectors):
    monkeypatch.setenv("NOMDISAMB_CACHE", str(tmp_path / "cache"))
    first = invented(0, 10_000)
    for counts in (first, first.without(row[:3] for row in first.tuples("v1", "object"))):
        counts.save(tmp_path / "counts")
        expected = answers(counts, vectors)
        assert answers(Counts.load(tmp_path / "counts"), vectors) == expected
        entries = {path: path.stat().st_mtime_ns for path in (tmp_path / "cache" / "arrays").iterdir()}
        assert answers(Counts.load(tmp_path / "counts"), vectors) == expected
        assert {path: path.stat().st_mtime_ns for path in (tmp_path / "cache" / "arrays").iterdir()} == entries
        assert any(path.suffix == ".rows" for path in entries)


def test_small_counts_leave_nothing_in_the_cache(tmp_path, monkeypatch, vectors):
    invented(0, 100).save(tmp_path / "counts")
    assert Lexicon.shipped().wordnet.fingerprint
    monkeypatch.setenv("NOMDISAMB_CACHE", str(tmp_path / "cache"))
    answers(Counts.load(tmp_path / "counts"), vectors)
    assert not (tmp_path / "cache").exists()


def test_once_the_cache_is_made_one_compound_needs_no_scipy():
    program = "import sys, nomdisamb; nomdisamb.label('car lover'); print('scipy' in sys.modules)"
    runs = [subprocess.run([sys.executable, "-c", program], capture_output=True, check=True) for _ in range(2)]
    assert runs[1].stdout.split() == [b"False"]
