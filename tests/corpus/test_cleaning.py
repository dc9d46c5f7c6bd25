import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb import count
from nomdisamb.corpus import cutting, sources
from nomdisamb.corpus.cleaning import clean
from nomdisamb.corpus.streaming import read_passages

CLEANED = {
    "govern-\nment col- \r\n lection, how-\never, blor-\nfing": "government collection, however, blorfing",
    "govern\xadment col\xad\nlection, infor- mation": "government collection, information",
    "waste-\ndisposal, IL-\n2, anti-\nAmerican": "waste-disposal, IL-2, anti-American",
    "coal production.[1] Its disposal[2][3] and use [4, 6–9].": "coal production. Its disposal and use.",
    "disposal[citation needed] and use[a], as in [Smith et al. 2003].": "disposal and use, as in.",
    "disposal (Smith et al., 2003; see Jones and Li, 2004a, p. 3) and use(12)": "disposal and use",
    "disposal¹² and use.³ Its": "disposal and use. Its",
    "production.4,5 Its collection12 and disposal,3 rose[^1]": "production. Its collection and disposal, rose",
    "disposal<sup>1,2</sup> of CO<sub>2</sub> per m<sup>2</sup>": "disposal of CO2 per m2",
    '<i>Salmonella</i> <a href="x">growth</a><br/>R&amp;D<ref name=a>Smith</ref>': "Salmonella growth R&D",
    "**waste** disposal in _Salmonella_": "waste disposal in Salmonella",
    "nitric oxide (NO) production": "nitric oxide production",
    "iron (Fe) use, nitrogen (N) fixation": "iron use, nitrogen fixation",
    "cafe\u0301 ﬁsh\u200bing \ud83d": "café fishing",
    "CCC ACCEPTS EXPORT BONUS BID": "CCC accepts export bonus bid",
    "US, OPEC DISCUSS U.S. OIL PRODUCTION - Talks began": "US, OPEC discuss U.S. oil production - Talks began",
    "\x1b[1;32mFarmers\x1b[0m grow": "Farmers grow",
    "WASTE DISPOSAL": "waste disposal",
    "*" * 10_000: ";",
}
UNTOUCHED = [
    "CO2 production, caspase3 activation, Ca2+ release, [3H]thymidine uptake and 5 m² of H5N1",
    "pre- and post-war waste-\nand sewage-removal costs 3.5 - or less",
    "if x<y and z>w, then a*b or snake_case, at AT&T; in section 5(2), (A) waste (B) water",
    "the capital (Paris) grew (in 2003) as [t]he court said",
    "no such letter as n\u0359",
    "DNA, RNA, ATP and the FDA APPROVAL of it",
]
PIECES = ["waste", "col", "lection", "-\n", " ", "\n", "\xad", "[1]", "<i>", "</i>", "(NO)", "e\u0301", "ﬁ", "&amp;"]
PIECES += ["OIL ", "İ", "\ud83d", ".", "2", "*", "</p>", "\r\n\r\n", "(Li, 2003)"]
DIRTY = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def tokens(passages):
    return [
        [
            (one.offset + one.starts[token], one.offset + one.ends[token], one.written(range(token, token + 1)), tag)
            for token, tag in enumerate(one.parse.tags)
            if one.owns(token)
        ]
        for one in passages
    ]


def read(*texts):
    batches = read_passages(sources.blocks_of(texts, sources.SourceReader()), tokens)
    return [token for batch in batches for _, found in batch for token in found]


@pytest.mark.parametrize("text", CLEANED, ids=lambda text: ascii(text[:30]))
def test_what_is_taken_out(text):
    assert clean(text).for_parser().split() == CLEANED[text].split()


@pytest.mark.parametrize("text", UNTOUCHED)
def test_what_only_looks_like_it_stays(text):
    assert clean(text).for_parser() == text


def test_tokens_keep_their_places_and_their_capitals():
    text = "Notes\n\nOIL PRICES RISE\nWeekly col-\nlection[2] of <i>waste</i>"
    assert [(text[start:end], written) for start, end, written, _ in read(text)][1:] == [
        *((word, word) for word in ("OIL", "PRICES", "RISE", "Weekly")),
        ("col-\nlection", "collection"),
        ("of", "of"),
        ("waste", "waste"),
    ]


@given(DIRTY)
def test_offsets_through_cleaning(text):
    end = 0
    for start, stop, written, _ in read(text):
        assert end <= start < stop <= len(text)
        assert written[0] == text[start] or text[start] in "eﬁ*"
        assert written[-1] == text[stop - 1] or text[stop - 1] in "\u0301ﬁ;*"
        end = stop


PARAGRAPHS = ["We pay for waste col-\nlection.[1] It helps.", "OIL PRICES RISE", "Farmers grow <i>rice</i>.", "<br>"]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(PARAGRAPHS), max_size=12), st.integers(100, 400))
def test_the_same_tokens_however_a_text_is_cut(paragraphs, size):
    text = "\n\n".join(paragraphs)
    whole = read(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "BLOCK_CHARACTERS", size)
        assert read(text) == whole
        assert [token[2:] for token in read(*paragraphs)] == [token[2:] for token in whole]


def test_jobs_change_no_token(monkeypatch):
    text = "\n\n".join(PARAGRAPHS * 5)
    whole = read(text)
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 150)
    batches = read_passages(
        sources.blocks_of(text, sources.SourceReader()), lambda some: [one.starts for one in some], jobs=2
    )
    alone = read_passages(sources.blocks_of(text, sources.SourceReader()), lambda some: [one.starts for one in some])
    assert list(batches) == list(alone) and read(text) == whole


def test_count_reads_the_cleaned_text(tmp_path):
    (tmp_path / "a").write_text("The govern-\nment[1] cut nitric oxide (NO) <b>production</b>.")
    (tmp_path / "b").write_text("The government cut nitric oxide production.")
    dirty, plain = (list(count(tmp_path / name, cache=tmp_path / "cache").tuples()) for name in "ab")
    assert dirty == plain and ("production", "compound", "oxide", 1) in plain


def test_the_end_of_an_element_ends_a_passage():
    assert [part for _, part in cutting.passages("<h1>Waste</h1><p>Use rose</p>")] == [
        "<h1>Waste</h1>",
        "<p>Use rose</p>",
    ]
