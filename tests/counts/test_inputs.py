import gzip
import lzma

import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from nomdisamb import Counts, InputError, NomdisambWarning, count

HEADER = "predicate\trelation\targument\tcount\n"


def test_text_gives_the_tuples_of_its_parse(text, conllu):
    assert list(count(text).tuples()) == list(count(conllu).tuples())
    assert count(text).frequencies(["sell"], "object", ["car"]).tolist() == [4]


@pytest.mark.parametrize("kind", ["text", "conllu"])
def test_splitting_and_packing_change_nothing(kind, request, tmp_path, contents, cache):
    path = request.getfixturevalue(kind)
    whole = contents(count(path))
    (tmp_path / "parts").mkdir()
    for number, part in enumerate(path.read_text().strip().split("\n" if kind == "text" else "\n\n")):
        (tmp_path / "parts" / f"{number}{path.suffix}").write_text(part)
    packed = count(tmp_path / "parts")
    assert contents(packed) == whole
    assert packed.sources == [{"name": f"0{path.suffix} and 35 more", "tokens": packed.tokens}]
    request.getfixturevalue("small_shards")
    assert contents(count(path, jobs=1)) == whole
    assert len(list(cache.glob("counts/*/*.npz"))) > 6


@pytest.mark.parametrize(
    ("name", "pack", "encoding"),
    [("a.conllu.gz", gzip.compress, "utf-8"), ("a.xz", lzma.compress, "utf-8-sig"), ("a.txt", bytes, "utf-16")],
)
def test_compression_and_encodings(conllu, tmp_path, contents, name, pack, encoding):
    (tmp_path / name).write_bytes(pack(conllu.read_text().replace("\n", "\r\n").encode(encoding)))
    assert contents(count(tmp_path / name)) == contents(count(conllu))


@pytest.mark.parametrize(("old", "new"), [("é", "e\u0301"), (" ", "\xa0"), ("\n", "\r")])
def test_text_saved_another_way_counts_the_same(tmp_path, old, new):
    clean = "The café’s owner left, and the guests\narrived at the hotel."
    (tmp_path / "a.txt").write_text(clean.replace(old, new), "utf-8")
    rows = set(count(tmp_path / "a.txt").tuples())
    assert {("owner", "noun-possessive", "cafe", 1), ("arrive", "subject", "guest", 1)} <= rows


@pytest.mark.parametrize("kind", ["text", "conllu"])
def test_standard_input(kind, request, run, tmp_path):
    assert run("count", "-", "-o", tmp_path / "out", stdin=request.getfixturevalue(kind).read_text()) == (0, "", "")
    listed = run("tuples", "Cars", "--counts", tmp_path / "out", "--relation", "dobj", "--limit", 1)
    assert listed.out == HEADER + "buy\tobject\tcar\t4\n"


def test_a_folder_passes_over_what_is_no_corpus(conllu, tmp_path):
    for name in ("SOURCES.md", "MANIFEST.tsv", "README.txt"):
        (tmp_path / name).write_text("file\tnote\nx\tEditors wrote this file.\n")
    (tmp_path / "mine.csv").write_text("predicate,relation,argument,count\nsell,object,car,10\n")
    with pytest.warns(NomdisambWarning, match="passed over MANIFEST.tsv, README.txt, SOURCES.md"):
        counts = count(tmp_path)
    assert counts.frequencies(["sell"], "object", ["car"]).tolist() == [14]
    assert counts.sources == [{"name": "mine.csv", "tokens": 0}, {"name": "trade.conllu", "tokens": 108}]


@pytest.mark.parametrize("tags", [{"tags": ["NNS", "VBD", "NNS"]}, {"pos": ["NOUN", "VERB", "NOUN"]}])
def test_docbin(tmp_path, small_shards, tags):
    doc = Doc(Vocab(), ["Dogs", "chased", "cats"], heads=[1, 1, 1], deps=["nsubj", "ROOT", "dobj"], **tags)
    DocBin(docs=[doc] * 9).to_disk(tmp_path / "a.spacy")
    assert list(count(tmp_path / "a.spacy", jobs=1).tuples("cat")) == [("chase", "object", "cat", 9)]


def test_a_table_is_lemmatised_and_subjects_count_once(tmp_path):
    rows = "Loves;OBJ;Cars;2\nlove;dobj;car;1\nlove;nsubj;children;5\nlove;subject-transitive;child;3\n"
    (tmp_path / "a.csv").write_text("Verb;Relation;Noun;Frequency\n" + rows)
    assert list(count(tmp_path / "a.csv").tuples()) == [
        ("love", "subject", "child", 5),
        ("love", "subject-transitive", "child", 3),
        ("love", "object", "car", 3),
    ]


@pytest.mark.parametrize("suffix", ["tsv", "csv", "jsonl", "xlsx"])
def test_listed_tuples_come_back_exactly(run, tmp_path, suffix):
    (tmp_path / "a.txt").write_text(
        "The organised workers' unions took firms over. Null hypotheses failed. They found better data in the saws. "
        "Voters re-elected the mayors, who co-ordinated NaN programmes and blorfed the 1e5 analyses. "
        "Courts meted out fines."
    )
    counts = count(tmp_path / "a.txt", tmp_path / "out")
    assert run("tuples", "--counts", tmp_path / "out", "-o", tmp_path / f"a.{suffix}").code == 0
    assert sorted(count(tmp_path / f"a.{suffix}").tuples()) == sorted(counts.tuples())


def test_tuples_filters_and_sums(run, tmp_path):
    rows = [("saw", "object", "log", 3), ("use", "object", "saw", 7), ("sharp", "adjective", "saw", 1)]
    Counts.from_tuples(rows).save(tmp_path / "model" / "counts")
    assert run("tuples", "saws", "--model", tmp_path / "model", "--min-count", 2).out == (
        HEADER + "use\tobject\tsaw\t7\nsaw\tobject\tlog\t3\n"
    )
    twice = ["--counts", tmp_path / "model"] * 2
    assert run("tuples", *twice, "-n", 1).out == HEADER + "use\tobject\tsaw\t14\n"
    assert run("tuples", "zebra", *twice) == (0, HEADER, "nomdisamb: warning: no such tuple was counted with 'zebra'\n")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b" \n", "nothing to count"),
        ("a.txt.gz", gzip.compress(b"Dogs bark. " * 50)[:-9], "cannot be unpacked"),
        ("a.txt.bz2", b"Dogs bark.", "a.txt.bz2"),
        ("a.spacy", b"Dogs bark.", "not a whole spaCy DocBin"),
        ("a.spacy", DocBin(docs=[Doc(Vocab(), ["Dogs", "bark"])]).to_bytes(), "document 1: it has no tags"),
        ("a.tsv", b"love\tobject\tcar\t3\n", "no header that names predicate"),
        ("a.tsv", HEADER.encode() + b"love\tobject\tcar\t-3\n", "line 2: the count is '-3'"),
        ("a.tsv", HEADER.encode() + b"love\tfriend\tcar\t3\n", "line 2: 'friend' is not a relation"),
        ("a.tsv", HEADER.encode() + b"love\tobject\t\t3\n", "line 2: a tuple lacks a word"),
        ("a.tsv", HEADER.encode() + b"love\tobject\tcar\t9e14\n" * 2, "come to more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(run, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    code, _, err = run("count", tmp_path / name, "-o", tmp_path / "out")
    assert (code, err.count("\n")) == (2, 1)
    assert message in err
    assert not (tmp_path / "out").exists()


def test_a_bad_row_in_a_late_shard_names_its_line(conllu, small_shards):
    conllu.write_text(conllu.read_text() + "1\tbroken\n")
    with pytest.raises(InputError, match=r"trade\.conllu, line 145: CoNLL-U has 10 columns"):
        count(conllu, jobs=1)


def test_a_missing_pipeline_is_named_only_when_text_needs_it(run, text, conllu, tmp_path):
    options = "-o", tmp_path / "out", "--parser", "en_core_web_none"
    assert "python -m spacy download en_core_web_none`" in run("count", text, *options).err
    assert run("count", conllu, *options).code == 0


def test_progress_ends_at_the_total(conllu, small_shards):
    calls = []
    count(conllu, jobs=1, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (conllu.stat().st_size,) * 2
