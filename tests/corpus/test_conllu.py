from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb import InputError, NomdisambWarning
from nomdisamb.corpus.conllu import sentences
from nomdisamb.corpus.parse import Parse
from nomdisamb.counts.extraction import count_parse
from nomdisamb.lexicon import Lexicon

CLEAN = """\
1 Dogs dog NOUN NNS Number=Plur 4 nsubj _ _
2 do do AUX VBP Tense=Pres|VerbForm=Fin 4 aux _ SpaceAfter=No
3 n't not PART RB _ 4 advmod _ _
4 bark bark VERB VB VerbForm=Inf 0 root _ _

1 Cats cat NOUN NNS Number=Plur 2 nsubj _ _
2 slept sleep VERB VBD Tense=Past|VerbForm=Fin 0 root _ _

""".replace(" ", "\t")
REST = "\t_" * 8 + "\n"
FORMS = {
    "range": CLEAN.replace("2\tdo", f"2-3\tdon't{REST}2\tdo").replace("SpaceAfter=No", "_"),
    "empty node": CLEAN.replace("\n\n1", f"\n4.1\tbark{REST}\n1"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no last blank line": CLEAN.rstrip(),
    "comments and gaps": "\n# text = Dogs don't bark\n" + CLEAN.replace("\n\n", "\n\n \n# note\n"),
    "CoNLL-U Plus": "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL MISC PARSEME:MWE\n"
    + CLEAN.replace("\n", "\t*\n").replace("\n\t*", "\n").replace("\t_\t_\t*", "\t_\t*").replace("_\tSpace", "Space"),
    "universal tags only": "".join(
        "\t".join(["_" if place == 4 else cell for place, cell in enumerate(line.split("\t"))])
        for line in CLEAN.splitlines(keepends=True)
    ),
}


def read(text):
    found = list(sentences(StringIO(text, newline=""), "a.conllu"))
    assert all(len(sentence.parse) == len(sentence.token_lines) for sentence in found)
    return found


def parse(text):
    return Parse.joined(sentence.parse for sentence in read(text))


def test_the_clean_file():
    assert parse(CLEAN).heads == [3, 3, 3, 3, 5, 5]
    assert parse(CLEAN).space_after == [True, False, True, True, True, True]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_file_and_keeps_its_lines(form):
    assert parse(FORMS[form]) == parse(CLEAN)
    assert "".join(line for sentence in read(FORMS[form]) for line in sentence.lines) == FORMS[form]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Cats\tcat", "Cats", "line 6: CoNLL-U has 10 columns"),
        ("2\tnsubj", "9\tnsubj", "line 6: HEAD is '9'"),
        ("2\tnsubj", "_\t_", "line 6: the word has no HEAD"),
        ("0\troot", "1\troot", "line 1: .* cycle"),
        ("\n\n1", "\n1", "line 5: .* blank line"),
    ],
)
def test_a_malformed_row_gives_file_and_line(old, new, message):
    with pytest.raises(InputError, match=rf"a\.conllu, {message}"):
        read(CLEAN.replace(old, new, 1))


def test_unknown_labels_are_named():
    with pytest.raises(InputError, match=r"unknown dependency labels \(SBJ, VC, ADV\)"):
        read(CLEAN.replace("nsubj", "SBJ").replace("aux", "VC").replace("advmod", "ADV"))
    with pytest.warns(NomdisambWarning, match=r"unknown dependency labels \(negation\)"):
        assert len(read(CLEAN.replace("advmod", "negation"))) == 2


@pytest.mark.filterwarnings("ignore::nomdisamb.errors.NomdisambWarning")
@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 3), st.text("0124\t\n\r-._#²é\0 ", max_size=3))))
def test_a_mangled_file_is_read_whole_or_refused(edits):
    text = CLEAN
    for place, length, new in edits:
        text = text[:place] + new + text[place + length :]
    try:
        found = read(text)
    except InputError as error:
        assert str(error).startswith(("a.conllu, line ", "a.conllu has unknown"))
    else:
        assert "".join(line for sentence in found for line in sentence.lines) == text


WORDS = st.sampled_from(["dogs", "by", "that", "re", "-", "sold", "", "\u200b"])
TAGS = st.sampled_from(["NNS", "VBN", "VBD", "JJ", "IN"])
LABELS = st.sampled_from(["flat", "iobj", "nmod"]) | st.sampled_from(
    ["nsubj", "obj", "conj", "xcomp", "acl:relcl", "acl", "obl", "case", "amod", "cc", "prt"]
)


@settings(max_examples=300)
@given(st.lists(st.tuples(WORDS, TAGS, LABELS, st.integers(0, 8)), min_size=1, max_size=8), st.randoms())
def test_any_tree_can_be_counted(tokens, random):
    ids = [0, *random.sample(range(1, len(tokens) + 1), len(tokens))]
    rows = [
        f"{ids[place]}\t{word}\t_\t_\t{tag}\t_\t{ids[head % place]}\t{label}\t_\tSpaceAfter=No\n"
        for place, (word, tag, label, head) in enumerate(tokens, 1)
    ]
    counts = count_parse(parse("".join(sorted(rows))), Lexicon.shipped().morphology)
    assert counts.tokens == len(tokens)
    assert not {"", "-", "that"} & {argument for _, _, argument, _ in counts.tuples()}
