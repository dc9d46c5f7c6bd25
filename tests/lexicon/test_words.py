import os
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb.io.arrays import load_arrays, save_arrays
from nomdisamb.lexicon import KINDS, Lexicon
from nomdisamb.lexicon.normalise import normalise

LEXICON = Lexicon.shipped()
VERBS = {
    "suffixed": "sale:sell loss:lose choice:choose theft:steal behaviour:behave flight:fly destruction:destroy "
    "collections:collect organisation:organize removal:remove ownership:own tokenisation:tokenize "
    "regression:regress cessation:cease",
    "agent": "lovers:love traveller:travel thieves:steal inspector:inspect",
    "patient": "employee:employ lessee:lease trustee:trust",
    "gerund": "lending:lend rulemaking:make modelling:model dying:die trapping:trap tokenising:tokenize",
    "zero": "purchase:purchase attacks:attack tender:tender",
    "phrasal": "takeover:take_over take-overs:take_over take_over:take_over breakdown:break_down",
}
HEADS = [(*pair.replace("_", " ").split(":"), kind) for kind, pairs in VERBS.items() for pair in pairs.split()]


@pytest.mark.parametrize(("head", "verb", "kind"), HEADS)
def test_the_verb_behind_a_head(head, verb, kind):
    assert LEXICON.derivation(head)[:2] == (verb, kind)


@pytest.mark.parametrize(
    "head", ["soup", "oak", "nation", "daughter", "", "-", "1984", "日本", "re" * 5000 + "view"], ids=len
)
def test_heads_without_a_verb(head):
    assert LEXICON.derivation(head) is None


@pytest.mark.parametrize("head", ["butter", "one", "war", "job", "system", "woman", "socialism", "weakness", "subtype"])
def test_a_verb_that_only_looks_like_the_nouns_is_not_given(head):
    assert LEXICON.derivation(head) is None


@pytest.mark.parametrize("head", ["price", "risk", "effect", "share", "result", "market", "rate"])
def test_a_noun_that_has_drifted_keeps_its_verb(head):
    assert LEXICON.derivation(head).verb == head


def test_other_verbs():
    assert [LEXICON.other_verbs(head) for head in ("deductions", "removal", "oak")] == [("deduce",), (), ()]


SUFFIXES = "taxation:-ion decisions:-ion payment:-ment earnings:-ing inspectors:-er reliance:-ance existence:-ance "
SUFFIXES += "refusal:-al employee:-ee applicant:-ant discovery:-y takeover:zero comment:zero sales:irregular oak:"


@pytest.mark.parametrize(("head", "suffix"), [pair.split(":") for pair in SUFFIXES.split()])
def test_suffix(head, suffix):
    assert LEXICON.suffix(head) == suffix


def test_denotation():
    heads = ("destruction", "shipment", "equipment", "lovers", "judge", "trustee", "oak")
    assert [*map(LEXICON.denotation, heads)] == ["act", "act", "result", "agent", "agent", "patient", ""]


def test_an_adjective_stands_for_a_noun_that_could_be_the_argument():
    words = ("genetic", "economic", "judicial", "british", "net", "digital", "technical")
    assert [*map(LEXICON.noun_of_adjective, words)] == ["gene", "economy", "court", "britain", None, None, None]


def test_adverbs():
    words = ("genetic", "public", "voluntary", "daily", "cardiac")
    assert [*map(LEXICON.adverb, words)] == ["genetically", "publicly", "voluntarily", "daily", None]


def test_a_lexicon_stored_without_the_later_arrays_still_answers(tmp_path):
    LEXICON.save(tmp_path)
    for name in ("derivations.npz", "adjectives.npz"):
        arrays = load_arrays(tmp_path / name)
        kept = arrays.keys() - {"others", "verbless", "with_adverb"}
        save_arrays(tmp_path / name, {key: arrays[key] for key in kept})
    old = Lexicon.load(tmp_path)
    assert (old.derivation("flight").verb, old.other_verbs("flight"), old.adverb("genetic")) == ("fly", (), None)


@pytest.mark.parametrize("head", ["tree", "ship"])
def test_a_thing_that_is_also_a_verb_is_not_eventive(head):
    found = LEXICON.derivation(head)
    assert found is None or found.eventiveness < 0.2
    assert LEXICON.derivation("destruction").eventiveness > 0.9


@pytest.mark.parametrize(
    "pair",
    [
        *("children:child", "women:woman", "policies:policy", "analyses:analysis", "sales:sale", "data:data"),
        *("species:species", "physics:physics", "t cells:t cell", "colours:color", "centre:center", "hour:hour"),
        *("defences:defense", "programme:program", "enterprise:enterprise", "blockchains:blockchain"),
    ],
)
def test_noun_lemmas(pair):
    word, lemma = pair.split(":")
    assert LEXICON.morphology.noun(word) == LEXICON.morphology.noun(lemma) == lemma


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("found", "VBD", "find"),
        ("found", "VB", "found"),
        ("hoping", "VBG", "hope"),
        ("hopping", "VBG", "hop"),
        ("analysed", "VBN", "analyze"),
        ("took over", "VBD", "take over"),
    ],
)
def test_verb_lemmas(word, tag, lemma):
    assert LEXICON.morphology.verb(word, tag) == lemma


def test_the_taxonomies_group_related_nouns():
    assert "person" in {name.partition(" (")[0] for name in LEXICON.wordnet.classes_of("teacher")}
    assert set(LEXICON.roget.classes_of("teacher")) & set(LEXICON.roget.classes_of("tutor"))


@pytest.mark.parametrize("seed", ["1", "2"])
def test_verbs_do_not_depend_on_the_hash_seed(seed):
    heads = [head for head, _, _ in HEADS] + ["reuptake", "chipmakers", "de-risking"]
    program = f"from nomdisamb.lexicon import Lexicon; print(list(map(Lexicon.shipped().derivation, {heads})))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
    )
    assert printed.strip() == str([LEXICON.derivation(head) for head in heads])


PARTS = ["re", "over", "take", "lov", "er", "s", "ing", "is", "ation", "-", " ", "up", "ed", "'", "é", "e"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join) | st.text(max_size=8))
def test_any_word_has_a_sound_derivation_or_none(text):
    found = LEXICON.derivation(normalise(text))
    assert found is None or (found.verb.strip() and found.kind in KINDS and 0 <= found.eventiveness <= 1)


@pytest.mark.parametrize("text", ["Café Owner", "CAFE_OWNER", " cafe\u0301\xa0owner\n", "ｃafe\tow\xadner\u200b"])
def test_ways_to_type_the_same_words(text):
    assert normalise(text) == "cafe owner"


@settings(max_examples=500)
@given(st.text())
def test_normalising_is_settled_in_one_step(text):
    plain = normalise(text)
    assert plain == normalise(plain) == " ".join(plain.lower().split())


@given(st.text(st.characters(max_codepoint=0x24F)))
def test_composition_and_padding_make_no_difference(text):
    assert normalise(text) == normalise(f"\ufeff {unicodedata.normalize('NFD', text)}\xa0")
