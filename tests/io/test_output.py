import csv
import itertools
import json
import math
import sys

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb.errors import InputError
from nomdisamb.io.layouts import Layout, ReadOptions
from nomdisamb.io.output import choose_format, refuse_overwrite, within_limit, write_table
from nomdisamb.io.tables import open_table

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1"]
HARMLESS = ["-0.24", "+1", "-0,24", "-1e-5", "-", "007", "null", 'a "b", c', "café"]


@pytest.fixture
def written(tmp_path):
    def written(file_format, row, columns=None):
        path = tmp_path / f"out.{file_format}"
        write_table(columns or [f"c{place}" for place in range(len(row))], [[], [row]], path, file_format)
        return path

    return written


def test_csv_defuses_formulas_and_nothing_else(written):
    with written("csv", [*FORMULAS, *HARMLESS, -0.5, None]).open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file))[1] == [*(f"'{cell}" for cell in FORMULAS), *HARMLESS, "-0.5", ""]
    assert written("csv", ["a"], ["=A1"]).read_bytes() == b"'=A1\r\na\r\n"


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(written):
    texts = [*FORMULAS, "007", "#N/A", "12345678901234567890"]
    cells = openpyxl.load_workbook(written("xlsx", ["-0.24", "1.50", 3, math.nan, "a\x01b", *texts])).active[2]
    assert [cell.value for cell in cells] == [-0.24, 1.5, 3, None, "a b", *texts]
    assert cells[1].number_format == "0.00"
    assert {cell.data_type for cell in cells[4:]} == {"s"}


def test_a_long_number_keeps_every_digit_in_a_workbook(written):
    cells = openpyxl.load_workbook(written("xlsx", [1357924680135792468, 135792468013579, True])).active[2]
    assert [cell.value for cell in cells] == ["1357924680135792468", 135792468013579, True]


def test_too_many_rows_for_a_workbook_are_refused_before_any_is_used():
    with pytest.raises(InputError, match="1,048,576"):
        within_limit(itertools.repeat(["a"]), "xlsx")


CELL = st.lists(st.sampled_from([*"aé,;|\"' \t\n😀", "NA", "007", "_x000D_"]), max_size=6).map("".join)


@pytest.mark.parametrize("file_format", ["tsv", "csv", "jsonl", "xlsx"])
@settings(max_examples=60)
@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4))
def test_a_table_comes_back_through_our_reader_and_pandas(tmp_path_factory, file_format, cells):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{file_format}"
    rows = [
        [first, "key", last]
        for first, last in cells
        if not (first + "|" + last).startswith("\t") and not last.startswith("\t")
    ]
    write_table(["a", "b", "c"], [rows], path, file_format)
    if file_format == "tsv":
        rows = [[cell.replace("\t", " ").replace("\n", " ") for cell in row] for row in rows]
    with open_table(path, Layout({"b": ("b",)}, (("b",),)), ReadOptions()) as sheet:
        assert list(sheet.whole().rows) == rows
    if file_format in ("tsv", "csv"):
        frame = pd.read_csv(path, sep="\t" if file_format == "tsv" else ",", dtype=str, keep_default_na=False)
        assert frame.to_numpy().tolist() == rows


@pytest.mark.parametrize(("file_format", "start"), [("csv", "\ufeffpredicate,"), ("jsonl", '{"predicate')])
def test_a_byte_order_mark_is_an_option(run, file_format, start):
    arguments = "tuples", "--relation", "verb-toward", "-n", 1, "--format", file_format
    assert run(*arguments, "--bom").out.startswith(start)
    assert run(*arguments).out.startswith(start.lstrip("\ufeff"))


def test_a_cell_too_long_for_a_workbook_is_refused(written, tmp_path):
    with pytest.raises(InputError, match="32,767"):
        written("xlsx", ["a" * 40_000])
    assert not list(tmp_path.iterdir())


def test_tsv_has_one_line_a_row(written):
    path = written("tsv", ['"a', "b\tc\r\nd", None, math.nan, "=1", ["é"]])
    assert path.read_bytes().decode().split("\n")[1:] == ['"""a"\tb c d\t\t\t=1\t["é"]', ""]


def test_jsonl_is_strict_json_and_keeps_repeated_columns(written):
    path = written("jsonl", ["é\n", math.nan, -math.inf, "\ud800"], ["a", "a", "b", "c"])
    assert json.loads(path.read_bytes()) == {"a": "é\n", "a_2": None, "b": "-inf", "c": "\ud800"}


def test_the_terminal_table_shows_markup_and_drops_escapes(written):
    shown = written("table", ["[bold]x", "\x1b[2J\x9b", 0.12345]).read_text("utf-8")
    assert shown.splitlines()[-1].split() == ["[bold]x", "[2J", "0.123"]


@pytest.mark.parametrize(
    ("requested", "output", "chosen"),
    [(None, None, "tsv"), (None, "a.CSV", "csv"), (None, "a.txt", "tsv"), ("jsonl", "a.csv", "jsonl")],
)
def test_the_format_follows_the_option_then_the_extension(requested, output, chosen):
    assert choose_format(requested, output) == chosen


@pytest.mark.parametrize(("requested", "output"), [("xml", None), ("xlsx", None), (None, "a.xls"), (None, "a.html")])
def test_formats_that_cannot_be_written(requested, output):
    with pytest.raises(InputError, match=r"--format|-o FILE"):
        choose_format(requested, output)


def test_the_shell_may_not_make_the_input_the_output(tmp_path, monkeypatch):
    (source := tmp_path / "in.tsv").touch()
    with source.open("r+") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", file)
        with pytest.raises(InputError, match="also an input"):
            refuse_overwrite([source], ["-"])
        patch.setattr(sys, "stdout", file)
        with pytest.raises(InputError, match="both an input and the standard output"):
            refuse_overwrite([None], [source])


def test_no_name_for_the_input_may_be_the_output(tmp_path):
    source = tmp_path / "in.tsv"
    source.touch()
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in ("in.tsv", "soft", "hard"):
        with pytest.raises(InputError, match="also an input"):
            refuse_overwrite([tmp_path / name], [source])
    for outputs, message in (([""], "is a folder"), (["no/out"], "no folder"), (["a", "a"], "two outputs")):
        with pytest.raises(InputError, match=message):
            refuse_overwrite([tmp_path / name for name in outputs], [source])
