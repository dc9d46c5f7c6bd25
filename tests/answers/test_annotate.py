import csv
import gzip
import io
import json

import pandas as pd
import pytest

from nomdisamb import InputError, NomdisambWarning, annotate
from nomdisamb.corpus import cutting, sources

TEXT = (
    "Café owners  waited.\r\n\r\nThey said that the police investigation had delayed the waste\r\ncollection again.\r\n"
)
SENTENCE = "They said that the police investigation had delayed the waste collection again."
CONLLU = """\
# sent_id = a1
# text = Data collection and analysis don't stop.
1 Data data NOUN NN _ 2 compound _ Gloss=x
2 collection collection NOUN NN _ 7 nsubj _ _
3 and and CCONJ CC _ 4 cc _ _
4 analysis analysis NOUN NN _ 2 conj _ _
4.1 stop stop VERB VB _ _ _ 7:conj _
5-6 don't _ _ _ _ _ _ _ _
5 do do AUX VBP _ 7 aux _ _
6 n't not PART RB _ 7 advmod _ _
7 stop stop VERB VB _ 0 root _ SpaceAfter=No
8 . . PUNCT . _ 7 punct _ _

1 Waste-disposal waste-disposal NOUN _ _ 2 nsubj _ _
2 pays pay VERB _ _ 0 root _ _"""
CONLLU = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in CONLLU.split("\n"))


def rows(finished):
    assert finished.code == 0, finished.err
    return list(csv.DictReader(io.StringIO(finished.out), delimiter="\t", quoting=csv.QUOTE_NONE))


def words(found):
    return [(row["modifier"], row["head"]) for row in found]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_offsets_index_the_text_as_given(run, encoding):
    found = rows(run("annotate", "-", stdin=TEXT.encode(encoding)))
    assert [TEXT[int(row["start"]) : int(row["end"])] for row in found][-2:] == [
        "police investigation",
        "waste\r\ncollection",
    ]
    assert [(row["relation"], row["paraphrase"], row["sentence"]) for row in found[-2:]] == [
        ("subject", "the police investigate", SENTENCE),
        ("object", "someone collects waste", SENTENCE),
    ]
    for row in found:
        for part in ("modifier", "head"):
            assert TEXT[int(row[f"{part}_start"]) : int(row[f"{part}_end"])] == row[part]


@pytest.mark.parametrize(
    "text", ["It hired the right employees.", "He fought in the world war.", "Histone mRNAs terminate in a loop."]
)
def test_what_only_parses_as_a_nominalization_is_skipped(text):
    assert [found.head for found in annotate(f"{text} We pay for waste collection.")] == ["collection"]


def test_heads_that_only_look_deverbal_are_skipped():
    assert not list(annotate("She left the peanut butter and a music box under the oak tree by the district court."))


@pytest.mark.parametrize("unit", ["We pay for waste collection. ", "we pay for waste collection so "])
def test_no_compound_is_lost_at_a_cut(run, monkeypatch, unit):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 2_207)
    monkeypatch.setattr(cutting, "MAX_PASSAGE", 1_013)
    text = unit * 200
    assert [one.start for one in annotate(text)] == list(range(11, len(text), len(unit)))
    page = run("annotate", "-", "--format", "html", stdin=text).out
    assert page.count(">waste collection</mark>") == page.count("pay for") == 200


def test_jobs_change_nothing(monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 200)
    texts = [SENTENCE, "", "Nothing here.", TEXT, SENTENCE]
    alone = list(annotate(texts))
    assert {one.record["row"] for one in alone} == {1, 4, 5}
    assert list(annotate(texts, jobs=2)) == alone


def test_a_folder_of_every_kind_of_file(run, tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(SENTENCE.encode()))
    (tmp_path / "b.conllu").write_text(CONLLU)
    (tmp_path / "c.csv").write_text(f'id;Text;note\n007;"{SENTENCE}";mine\n')
    (tmp_path / "d.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    finished = run("annotate", tmp_path)
    found = rows(finished)
    assert [row["file"][-5:] for row in found] == ["xt.gz"] * 2 + ["onllu"] * 3 + ["c.csv"] * 2
    assert [found[-1][name] for name in ("id", "note", "row", "nomdisamb_note")] == ["007", "mine", "1", ""]
    assert "d.png" in finished.err


def test_records_keep_their_fields(run):
    records = [{"id": 1, "story": None}, {"id": 2, "story": SENTENCE, "tags": ["a"]}]
    lines = "\n".join(map(json.dumps, records))
    finished = run("annotate", "-", "--text-column", "story", "--format", "jsonl", stdin=lines)
    first = json.loads(finished.out.splitlines()[0])
    assert (first["id"], first["tags"], first["row"], first["start"]) == (2, ["a"], 2, SENTENCE.index("police"))
    assert next(annotate(pd.DataFrame(records), text_column="story")).record == {"id": 2, "tags": ["a"], "row": 2}


def test_conllu_needs_no_parser(run):
    found = rows(run("annotate", "-", "--parser", "no_such_pipeline", stdin=CONLLU))
    assert words(found) == [("Data", "collection"), ("Data", "analysis"), ("Waste", "disposal")]
    assert [(row["sent_id"], row["sentence"][int(row["start"]) : int(row["end"])]) for row in found][1:] == [
        ("a1", "Data collection and analysis"),
        ("2", "Waste-disposal"),
    ]


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_conllu_comes_back_with_only_misc_changed(run, tmp_path, encoding, ending):
    given, output, again = tmp_path / "in.conllu", tmp_path / "out.conllu", tmp_path / "again.conllu"
    given.write_bytes(CONLLU.replace("\n", ending).encode(encoding))
    first, second, third = (f"{one.confidence:.2f}" for one in annotate(given))
    expected = CONLLU.replace(
        "Gloss=x", f"Gloss=x|NomRel=object,object|NomHead=2,4|NomVerb=collect,analyze|NomConf={first},{second}"
    ).replace("2\tnsubj\t_\t_", f"2\tnsubj\t_\tNomRel=object|NomHead=1|NomVerb=dispose|NomConf={third}")
    assert run("annotate", given, "-o", output).code == run("annotate", output, "-o", again).code == 0
    assert output.read_bytes() == again.read_bytes() == expected.replace("\n", ending).encode(encoding)


def test_joined_conllu_files_stay_apart(run, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.conllu").write_text(CONLLU)
    assert len(rows(run("annotate", "-", stdin=run("annotate", tmp_path, "--format", "conllu").out))) == 6


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["--parser", "no_such_pipeline", "--format", "html"], SENTENCE, "python -m spacy download no_such_pipeline"),
        (["--format", "conllu"], SENTENCE, "is not CoNLL-U"),
        (["--min-confidence", "90"], SENTENCE, "from 0 to 1"),
        (["--jobs", "0"], SENTENCE, "1 or more"),
        (["--input-format", "pdf"], SENTENCE, "text, conllu, table"),
        ([], '{"story": "a"}', "--text-column"),
        ([], "id,text\n1,a", "--text-column"),
        ([], CONLLU.replace("\tcc\t_", "\tcc"), "line 5"),
    ],
)
def test_mistakes_get_one_line(run, arguments, stdin, message):
    finished = run("annotate", "-", *arguments, stdin=stdin)
    assert (finished.code, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert message in finished.err


def test_an_input_is_never_overwritten(run, tmp_path):
    (path := tmp_path / "a.conllu").write_text(CONLLU)
    assert run("annotate", tmp_path, "-o", path).code == 2
    assert path.read_text() == CONLLU


def test_least_confidence_leaves_rows_out():
    found = list(annotate(SENTENCE))
    highest = max(one.confidence for one in found)
    assert list(annotate(SENTENCE, min_confidence=highest)) == [one for one in found if one.confidence == highest]


def test_a_string_is_text(tmp_path):
    (path := tmp_path / "a.txt").write_text(SENTENCE)
    with pytest.warns(NomdisambWarning, match="Path"):
        list(annotate(str(path)))
    with pytest.raises(InputError, match="bytes"):
        list(annotate(SENTENCE.encode()))


def test_the_page_in_a_browser(run, tmp_path, browser_page):
    text = f'<b id="x">Tom &amp; "Jerry"</b>\n\n{SENTENCE} We fund data collection and analysis.'
    (path := tmp_path / "<i>.txt").write_text(text)
    assert run("annotate", path, "-o", tmp_path / "page.html").code == 0
    browser_page.goto((tmp_path / "page.html").as_uri())
    assert browser_page.text_content(".text") == text
    assert browser_page.locator("#x, i, script").count() == 0
    subject, object_ = browser_page.locator(".text mark.subject"), browser_page.locator(".text mark.object")
    assert subject.all_inner_texts() == ["police investigation"]
    assert object_.all_inner_texts() == ["waste collection", "data collection", " and analysis"]
    colours = [mark.first.evaluate("mark => getComputedStyle(mark).backgroundColor") for mark in (subject, object_)]
    assert colours[0] != colours[1]
    gloss = browser_page.locator(".gloss").first.evaluate("span => getComputedStyle(span, '::after').content")
    assert gloss == f'"the police investigate {next(annotate(SENTENCE)).confidence:.0%}"'
    assert browser_page.locator(".legend").bounding_box()["y"] < subject.bounding_box()["y"]
