import gzip
import io
import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from nomdisamb import Counts, InputError, NomdisambWarning
from nomdisamb.corpus.sources import SourceReader, blocks_of, open_files

TEXT = "Farmers need waste collection"
WORDS, TAGS = TEXT.split(), ["NNS", "VBP", "NN", "NN"]
HEADS, LABELS = [1, 1, 3, 1], ["nsubj", "ROOT", "compound", "dobj"]
ROWS = [[n + 1, WORDS[n], "_", "_", TAGS[n], "_", (HEADS[n] + 1) * (n != 1), LABELS[n], "_", "_"] for n in range(4)]
RECORD = json.dumps({"id": 1, "text": TEXT + "."}).encode()
DOCBIN = DocBin(docs=[Doc(Vocab(), WORDS, tags=TAGS, heads=HEADS, deps=LABELS)]).to_bytes()
pd.DataFrame({"Text": [TEXT + "."]}).to_excel(WORKBOOK := io.BytesIO())
FILES = {
    "a.md": TEXT.encode() + b".",
    "a.conllu": "".join("\t".join(map(str, row)) + "\n" for row in ROWS).encode(),
    "plus.txt": (
        "# global.columns = FORM XPOS HEAD DEPREL\n" + "".join(f"{r[1]}\t{r[4]}\t{r[6]}\t{r[7]}\n" for r in ROWS)
    ).encode(),
    "a.csv": f"id;text\n1;{TEXT}.\n".encode(),
    "a.xlsx": WORKBOOK.getvalue(),
    "part-0.json.gz": gzip.compress(RECORD),
    "records": RECORD.replace(b'."', b'. \\ud83d"'),
    "a.spacy": DOCBIN,
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMDISAMB_CACHE", str(tmp_path / ".cache"))


def texts(path, outputs=(), **options):
    with open_files([path], SourceReader(**options), outputs) as files:
        return [block.text for block in files.blocks]


@pytest.mark.parametrize("name", FILES)
def test_count_and_annotate_read_the_same_files(run, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    assert "\twaste\tcollection\t" in run("annotate", tmp_path).out
    # The second run meets the first one's output.
    for _ in range(2):
        assert run("count", tmp_path, "-o", tmp_path / "out") == (0, "", "")
        assert Counts.load(tmp_path / "out").frequencies(["need"], "subject", ["farmer"]).tolist() == [1]


def test_count_takes_a_column_of_texts(run, tmp_path):
    options = "--text-column", "2", "--no-header", "-o", tmp_path / "out"
    assert run("count", "-", *options, stdin=f"1\t{TEXT}.\n").code == 0
    assert Counts.load(tmp_path / "out").tokens == 5


@pytest.mark.parametrize(
    "text",
    [
        "The\tDT\tthe\npolice\tNN\tpolice\n",
        '<doc id="1">\n<s>\nThe\tthe\tAT0\npolice\tpolice\tNN2\n</s>\n',
        "The DT B-NP\npolice NN I-NP\n",
        "The/DT police/NN investigation/NN ended/VBD ./.",
        "The/at police/nn investigation/nn",
        "The_DET police_NOUN",
        "(S (NP (DT The) (NN police)))",
    ],
)
def test_tagged_text_is_not_parsed_as_prose(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match="looks like tagged text"):
        texts(tmp_path / "a.txt")
    assert texts(tmp_path / "a.txt", input_format="text") == [text]


@pytest.mark.parametrize(
    "text", ["The tags NN and DT are common.\nA NOUN is no VERB.\n", "TALKS AT RISK\nOIL AT PEAK\n"]
)
def test_prose_may_speak_of_tags(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert texts(tmp_path / "a.txt") == [text]


@pytest.mark.parametrize("suffix", ["tsv", "csv", "jsonl", "xlsx", "html", "txt"])
def test_a_folders_own_output_is_passed_over(run, tmp_path, suffix):
    (tmp_path / "a.txt").write_text(TEXT + ".")
    for _ in range(2):
        assert run("annotate", tmp_path, "-o", tmp_path / f"out.{suffix}").code == 0
    assert texts(tmp_path, [tmp_path / f"out.{suffix}"]) == [TEXT + "."]


def test_earlier_results_are_passed_over_and_a_users_table_is_not_replaced(run, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT + ".")
    run("annotate", tmp_path, "-o", tmp_path / "out.tsv")
    with pytest.warns(NomdisambWarning, match="out.tsv: nomdisamb wrote it"):
        assert len(texts(tmp_path)) == 1
    for name, content in {"mine.csv": FILES["a.csv"], "mine.html": b"<!DOCTYPE html><p>Mine.</p>"}.items():
        (tmp_path / name).write_bytes(content)
        assert "also an input" in run("annotate", tmp_path, "-o", tmp_path / name).err


def test_a_missing_value_is_an_empty_text():
    series = pd.Series(["One.", None, float("nan"), pd.NA, "Five."], dtype=object)
    assert [block.record["row"] for block in blocks_of(series, SourceReader())] == [1, 5]


def test_a_late_bad_byte_is_our_error(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"Plain words. " * 400_000 + b"caf\xe9 owner")
    with pytest.raises(InputError, match="is not all utf-8"):
        texts(tmp_path / "a.txt")


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=400)
@given(
    st.sampled_from(list(FILES)), st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 4), st.binary(max_size=3)))
)
def test_a_damaged_file_is_read_or_refused_in_one_line(tmp_path_factory, name, edits):
    content = FILES[name]
    for place, length, new in edits:
        place %= len(content) + 1
        content = content[:place] + new + content[place + length :]
    Path(path := tmp_path_factory.getbasetemp() / name).write_bytes(content)
    try:
        assert all(isinstance(text, str) for text in texts(path))
    except InputError as error:
        assert "\n" not in str(error)
