"""The reader and the writer, through the command that most people use."""

import pytest


def answer(finished):
    assert finished.code == 0, finished.err
    return finished.out.splitlines()[1].split("\t")[-5:-2]


@pytest.mark.parametrize(
    "content",
    [
        "waste_disposal",
        "waste-disposal",
        "waste\xa0disposal\r\n".encode("cp1252"),
        "Title\n\nHEAD;Modifier\r\n disposal ;waste\r\n".encode("utf-16"),
        '{"compound": "waste disposal"}',
    ],
)
def test_every_form_gives_the_clean_answer(run, content):
    assert answer(run("label", "-i", "-", stdin=content)) == answer(run("label", "waste disposal"))


def test_the_input_is_not_overwritten(run, tmp_path):
    path = tmp_path / "in.tsv"
    path.write_text("car lover\n")
    assert (run("label", "-i", path, "-o", path).code, path.read_text()) == (2, "car lover\n")


def test_a_late_mistake_leaves_no_output(run, tmp_path):
    table = "modifier,head\n" + "car,lover\n" * 300 + "a,b,c\n"
    code, _, err = run("label", "-i", "-", "-o", tmp_path / "out.csv", stdin=table)
    assert (code, "line 302" in err, list(tmp_path.iterdir())) == (2, True, [])
