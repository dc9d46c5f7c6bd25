import itertools

import pytest

from nomdisamb.corpus import sources

SUBJECTS, VERBS, OBJECTS = ("Farmers", "Banks", "Doctors", "Cities"), ("sell", "buy", "need"), ("cars", "land", "wheat")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMDISAMB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 200)


@pytest.fixture
def conllu(tmp_path):
    """36 sentences of three words."""
    rows = "1 {} _ NOUN NNS _ 2 nsubj _ _\n2 {} _ VERB VBP _ 0 root _ _\n3 {} _ NOUN NN _ 2 obj _ _\n\n"
    path = tmp_path / "trade.conllu"
    path.write_text("".join(rows.format(*w) for w in itertools.product(SUBJECTS, VERBS, OBJECTS)).replace(" ", "\t"))
    return path


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "trade.txt"
    path.write_text("".join("{} {} the {}.\n".format(*words) for words in itertools.product(SUBJECTS, VERBS, OBJECTS)))
    return path


@pytest.fixture(scope="session")
def contents():
    """All that counts hold, but for the names of their sources."""
    return lambda counts: (counts.words, counts.tokens, counts.usage("noun").tolist(), list(counts.tuples()))
