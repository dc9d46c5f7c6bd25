import os
import subprocess
import sys

import numpy as np
import pytest

from nomdisamb.errors import InputError, ModelError
from nomdisamb.io.arrays import load_arrays, save_arrays
from nomdisamb.lexicon import NOUN_CATEGORIES, VERB_FEATURES, Lexicon
from nomdisamb.lexicon.build import build_lexicon
from nomdisamb.lexicon.lexicon import FILES


def test_each_kind_of_evidence_finds_its_verb(tiny):
    assert tiny.derivation("teachers") == ("teach", "agent", "WordNet's derivation link", 1)
    assert tiny.derivation("removal") == ("remove", "suffixed", "the ending -al and WordNet's definition", 0.9)
    assert tiny.derivation("sales") == ("sell", "suffixed", "an irregular pair", 1)
    assert tiny.derivation("takeover") == ("take over", "phrasal", "a verb and its particle", 0.6)


def test_a_gerund_is_not_the_same_form_as_its_verb(tiny):
    assert tiny.derivation("teaching")[:2] == ("teach", "gerund")


def test_spelling_alone_is_not_enough(tiny):
    assert tiny.derivation("corner") is None


def test_the_corpus_admits_verbs_that_it_uses_often(tiny):
    assert (tiny.derivation("blog").verb, tiny.derivation("typo")) == ("blog", None)


def test_lemmas_and_adjectives(tiny):
    assert [tiny.morphology.noun(word) for word in ("children", "colours")] == ["child", "color"]
    assert (tiny.morphology.verb("taught", "VBD"), tiny.morphology.verbs.frequency["teach"]) == ("teach", 12)
    assert tiny.noun_of_adjective("parental") == "parent"


def test_taxonomies(tiny):
    assert tiny.wordnet.classes_of("child") == ["entity", "person"]
    assert {word: tiny.roget.classes_of(word) for word in tiny.roget.words} == {
        "color": ["hue (2a)"],
        "guide": ["teacher (1)"],
        "magister": ["teacher (1)"],
        "parent": ["teacher (1)"],
        "teacher": ["hue (2a)", "teacher (1)"],
    }


def test_profiles(tiny):
    assert tiny.noun_categories(["child", "sale", "unknown"])[:, NOUN_CATEGORIES.index("person")].tolist() == [1, 0, 0]
    assert tiny.verb_frames(["resell", "unknown"])[:, VERB_FEATURES.index("transitive")].tolist() == [1, 0]


def test_another_hash_seed_builds_the_same_bytes(tiny, sources, tmp_path):
    program = (
        "import sys; from nomdisamb.lexicon.build import build_lexicon;"
        "build_lexicon(*sys.argv[1:], {'verb': {'typo': 1, 'blog': 50}})"
    )
    command = [sys.executable, "-c", program, sources, sources / "roget.txt", tmp_path]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    assert [name for name in FILES if (tmp_path / name).read_bytes() != (tiny.folder / name).read_bytes()] == []


def test_wrong_sources_are_refused(sources, tmp_path):
    for wordnet, roget, message in (
        (tmp_path, "roget.txt", "has no cntlist"),
        (sources, "data.noun", "no numbered categories"),
        (sources, "missing", "cannot be read"),
    ):
        with pytest.raises(InputError, match=message):
            build_lexicon(wordnet, sources / roget, tmp_path, {})


def use_every_file(folder):
    lexicon = Lexicon.load(folder)
    lexicon.derivation("sale"), lexicon.noun_of_adjective("parental"), lexicon.roget.classes_of("teacher")
    lexicon.noun_categories(["teacher"]), lexicon.verb_frames(["teach"])


@pytest.mark.parametrize("name", FILES)
def test_a_missing_or_cut_file_is_named(tiny, tmp_path, name):
    tiny.save(tmp_path)
    use_every_file(tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-30])
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        use_every_file(tmp_path)
    (tmp_path / name).unlink()
    with pytest.raises(ModelError, match=f"{name} is missing"):
        use_every_file(tmp_path)


@pytest.mark.parametrize(
    ("name", "key", "change"),
    [
        ("morphology.npz", "nouns_frequency", lambda array: array[1:]),
        ("wordnet.npz", "columns", lambda array: array + 100),
        ("wordnet.npz", "lengths", lambda array: array + 1),
        ("roget.npz", "columns", np.zeros_like),
        ("roget.npz", "words", lambda array: array | 128),
        ("derivations.npz", "entries", lambda array: array + 50),
        ("derivations.npz", "entries", np.ravel),
        ("adjectives.npz", "nouns", lambda array: array[:0]),
        ("verb-frames.npz", "shares", lambda array: array[1:]),
    ],
)
def test_inconsistent_arrays_are_refused(tiny, tmp_path, name, key, change):
    tiny.save(tmp_path)
    arrays = load_arrays(tmp_path / name)
    save_arrays(tmp_path / name, arrays | {key: change(arrays[key])})
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        use_every_file(tmp_path)
