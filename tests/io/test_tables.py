import csv
import io
import json
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.records import MAX_CELL, MAX_COLUMNS, MAX_LINE
from nomdisamb.io.tables import from_frame, open_table
from nomdisamb.nominals.columns import COMPOUNDS

pytestmark = pytest.mark.filterwarnings("ignore:.*was read as")
CLEAN = "modifier\thead\ncafé\towner\nnull\ttesting\nNA\tremoval\n"
PAIRS = [("café", "owner"), ("null", "testing"), ("NA", "removal")]
ROWS = [{"modifier": modifier, "head": head} for modifier, head in PAIRS]
FORMS = {
    "clean": CLEAN,
    "commas": CLEAN.replace("\t", ","),
    "semicolons": CLEAN.replace("\t", ";"),
    "bars": CLEAN.replace("\t", "|"),
    "spaces": CLEAN.replace("\t", "  "),
    "padded commas": CLEAN.replace("\t", ", "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line break": CLEAN.rstrip(),
    "empty rows": "\n\t\n" + CLEAN.replace("\n", "\n\n \t\n"),
    "empty columns": CLEAN.replace("\n", "\t\t\n"),
    "header case and spaces": CLEAN.replace("modifier\thead", " Modifier \tHEAD NOUN"),
    "other names": CLEAN.replace("modifier\thead", "w1\tw2"),
    "column order": "head,id,modifier\n" + "".join(f"{head},1,{modifier}\n" for modifier, head in PAIRS),
    "all quoted": '"' + CLEAN.replace("\t", '"\t"').replace("\n", '"\n"')[:-1],
    "joined files": CLEAN.replace("null", "\ufeffmodifier\thead\nnull"),
    "a hint for Excel": "sep=;\r\n" + CLEAN.replace("\t", ";"),
    "no header": CLEAN.partition("\n")[2],
    "JSON Lines": "".join(json.dumps(row) + "\n" for row in ROWS),
    "spaced JSON Lines": "".join("{ " + json.dumps(row)[1:] + "\n\n" for row in ROWS),
}


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.filterwarnings("error:.*passed over")
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_rows(read, form):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        assert read(FORMS[form].encode(encoding, "ignore")) == ROWS, encoding


@pytest.mark.parametrize("title", ["My compound list", "Compounds, 2024;\t\n\nby head", "Table 1,compound"])
def test_a_title_is_passed_over_with_a_warning(read, title):
    with pytest.warns(NomdisambWarning, match="above the header"):
        assert read(f"{title}\n{FORMS['commas']}") == ROWS


def test_workbooks(read):
    table = [["Head", "Modifier"], [], *(pair[::-1] for pair in PAIRS)]
    assert read(workbook(data=table), "a.xlsx") == read(workbook(data=PAIRS), "a.XLSX") == ROWS
    assert read(workbook(data=[["modifier", "head"], [747.0, "sale"]]), "a.xlsx")[0]["modifier"] == "747"
    with pytest.warns(NomdisambWarning) as warned:
        assert read(workbook(notes=[["Read me"]], data=[["Title"], *table]), "a.xlsx") == ROWS
    assert "sheet 'data'" in str(warned[0].message)


def test_quotes_are_ordinary_in_tsv_and_special_in_csv(read):
    sentences = ['"Open quote', 'a 5" disk, or two', '"Whole"']
    rows = read("compound\tsentence\n" + "".join(f"car lover\t{sentence}\n" for sentence in sentences))
    assert [row["sentence"] for row in rows] == sentences
    assert read('compound,sentence\ncar lover,"A ""b"",\nc"\n')[0]["sentence"] == 'A "b",\nc'


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("pair", [("compound", "interest"), ("term", "limit"), ("search", "phrase")])
def test_words_that_name_columns_are_still_rows(read, pair, place):
    pairs = [*PAIRS[:place], pair, *PAIRS[place:]]
    expected = [{"modifier": modifier, "head": head} for modifier, head in pairs]
    assert read("\n".join(map("\t".join, pairs))) == read(workbook(data=pairs), "a.xlsx") == expected


@pytest.mark.parametrize("line", ["noun compound", "compound", "term"])
def test_a_list_loses_no_row_to_a_line_like_a_header(read, line):
    lines = ["car lover", "waste disposal", line, "tax cut"]
    expected = [{"compound": line} for line in lines]
    assert read("\n".join(lines)) == read(workbook(data=[[line] for line in lines]), "a.xlsx") == expected


def test_comments_above_rows_do_not_choose_the_delimiter(read):
    with pytest.warns(NomdisambWarning, match="passed over 2"):
        rows = read("#Kinds: 2\n#Pairs: 9\n1\t5\t2\twaste collection\n2\t4\t1\ttax cut\n", compound=4)
    assert rows == [{"compound": "waste collection"}, {"compound": "tax cut"}]
    assert read("#MeToo movement\ntax cut\n")[0] == {"compound": "#MeToo movement"}


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("columns", [["compound"], ["compound", "sentence"], ["sentence", "compound"]])
def test_cells_that_pandas_quotes(read, delimiter, columns):
    cells = ["a\nb", "plain", '"Yes," he said', "a\tb", 'a 5" disk', "c,\n\nd\n"]
    frame = pd.DataFrame(dict.fromkeys(columns, cells))
    assert read(frame.to_csv(sep=delimiter, index=False)) == frame.to_dict("records")


def test_stray_quotes_in_tsv_join_no_rows(read):
    sentences = ['"Open', "plain", 'close"', '"Again']
    rows = read("compound\tsentence\n" + "".join(f"car lover\t{sentence}\n" for sentence in sentences))
    assert [row["sentence"] for row in rows] == sentences


def test_a_long_cell_leaves_the_csv_modules_limit_alone(read):
    limit = csv.field_size_limit()
    assert len(read(f"compound,sentence\na b,{'c' * MAX_CELL}\n")[0]["sentence"]) == MAX_CELL
    assert csv.field_size_limit() == limit < MAX_CELL


def test_a_workbooks_escapes_are_read(read):
    assert read(workbook(data=[["compound"], ["car_x000D_\nlover"]]), "a.xlsx") == [{"compound": "car\r\nlover"}]


def test_a_list_has_one_compound_a_line(read):
    lines = ["car lover", "compound sentence", "waste_disposal", "T cell\xa0activation", "oil, gas production"]
    assert read("\n".join(lines)) == read("\n".join(["Compound", *lines])) == [{"compound": line} for line in lines]


@pytest.mark.parametrize(
    "table",
    [
        "car\tlover\tobject\nchild\tbehaviour\tsubject\n",
        "compound\tinterest\tother\nchild\tbehaviour\tsubject\n",
        "car lover,object\nchild behaviour,subject\n",
        "car_lover\tobject\nchild_behaviour\tsubject\n",
        "1\tlover\n2\tbehaviour\n",
    ],
)
def test_unnamed_columns_are_refused_or_read_whole(read, table):
    with pytest.raises(InputError, match="--modifier-column 1 --head-column 2"):
        read(table)
    assert len(read(table, modifier="1", head="2")) == len(read(table, compound=1)) == 2


def test_options_name_columns_and_settle_the_header(read):
    table = "left,right,verb\ncar,lover,adore\n"
    row = {"modifier": "car", "head": "lover"}
    assert read(table, modifier="LEFT", head="right") == read(table, modifier=1, head=2, header=True) == [row]
    assert read(table, modifier="left", head="right", verb="verb") == [row | {"verb": "adore"}]
    assert read(CLEAN, header=False)[0] == {"modifier": "modifier", "head": "head"}
    assert read("id,compound\n1,takeover\n", header=True) == [{"compound": "takeover"}]


def test_label_beats_its_other_names_and_verb_is_not_read_unasked(read):
    assert read("compound,relation,label,verb\ncar lover,x,y,z\n") == [{"compound": "car lover", "label": "y"}]


REFUSALS = {
    "no column 'left'": lambda read: read(CLEAN, modifier="left"),
    "2 head columns": lambda read: read("modifier,head,head\na,b,c\n"),
    "two roles": lambda read: read(CLEAN, modifier="head", head="head"),
    "line 3: 3 cells": lambda read: read("modifier,head\na,b\na,b,c\n"),
    "line 2: a quote": lambda read: read('modifier,head\n"a,b\nc,d\n'),
    "line 2: not a JSON object": lambda read: read('{"compound": "a b"}\n[1]\n'),
    "line 1: not a JSON object": lambda read: read("[" * 100_000, "a.jsonl"),
    "not a readable workbook": lambda read: read(workbook(data=PAIRS)[:-50], "a.xlsx"),
    "save it as .xlsx": lambda read: read(b"", "a.xls"),
    "characters a line": lambda read: read("a" * (MAX_LINE + 1)),
    "line 2: the limit is 1,000,000": lambda read: read(f"modifier\thead\na\t{'b' * (MAX_CELL + 1)}\n"),
    "line 2: a cell is over": lambda read: read(f"modifier,head\na,{'b' * (MAX_CELL + 1)}\n"),
    "line 1: the limit is 1,000,000": lambda read: read(json.dumps({"compound": "b" * (MAX_CELL + 1)})),
    "limit is 16,384": lambda read: read("modifier,head" + ",x" * MAX_COLUMNS),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_cause(read, message):
    with pytest.raises(InputError, match=message):
        REFUSALS[message](read)


@pytest.mark.parametrize("table", ["", "\n\n", "modifier,head\n", "compound\n"])
def test_empty_tables_have_no_rows(read, table):
    assert read(table) == read("", "a.jsonl") == []


def test_batches_keep_line_numbers_and_late_json_fields(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"compound": "a b"}\n\n' * 300 + '{"compound": "c d", "id": 7}\n')
    with open_table(path, COMPOUNDS, ReadOptions()) as sheet:
        batches = list(sheet.batches(200))
    assert (sheet.columns, [len(batch.rows) for batch in batches]) == (["compound", "id"], [200, 101])
    assert (batches[1].rows[-1], batches[1].place(100)) == (["c d", 7], f"{path}, line 601")


def test_a_frame_keeps_its_empty_rows():
    frame = pd.DataFrame({"Head": ["lover", None], "Modifier": ["nan", float("nan")]})
    assert from_frame(frame, COMPOUNDS, ReadOptions()).whole().column("modifier") == ["nan", ""]


@given(
    st.lists(st.tuples(st.text("abé", min_size=1), st.text("ab é,;|\t\"'\n\r=")), max_size=5),
    st.sampled_from(",;|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_whatever_the_csv_module_writes_is_read_back(read, rows, delimiter, quoting, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([("compound", "sentence"), *rows])
    assert [(row["compound"], row["sentence"]) for row in read(text.getvalue().encode(encoding))] == rows


PIECES = [*'\t,;| "\n\r{}[]:\0\ufeff\x85²', "modifier", "head", "compound", "car", "1", '{"compound":', "null"]
NOISE = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.binary(max_size=40)
COLUMNS = st.dictionaries(
    st.sampled_from(["modifier", "head", "compound"]), st.sampled_from(["0", "1", "2", "car", ""])
)


@pytest.mark.filterwarnings("ignore::nomdisamb.errors.NomdisambWarning")
@settings(max_examples=600)
@given(NOISE, st.sampled_from([None, True, False]), st.just({}) | COLUMNS)
def test_noise_is_read_or_refused_in_one_line(read, content, header, columns):
    try:
        rows = read(content, header=header, **columns)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert all("compound" in row or {"modifier", "head"} <= row.keys() for row in rows)


@pytest.mark.parametrize("content", ["", "\t\x85", "\xa0\n", '"",""\n'])
def test_a_blank_file_said_to_have_a_header_has_no_rows(read, content):
    assert read(content, header=True) == []


@pytest.mark.parametrize(
    ("kind", "value", "expected"), [("", "", "=1+1"), ("", "2", 2), (' t="str"', "two", "two"), (' t="str"', "", "")]
)
def test_a_formula_gives_its_stored_value_or_else_its_text(tmp_path, kind, value, expected):
    rows = [["modifier", "head", "sum"], ["tax", "cut", 1], ["car", "lover", "=1+1"], ["oil", "spill", 3]]
    with zipfile.ZipFile(io.BytesIO(workbook(data=rows))) as source, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as saved:
        for member in source.namelist():
            cell = f'<c r="C3"{kind}><f>1+1</f><v>{value}</v></c>'
            saved.writestr(member, re.sub(b'<c r="C3".*?</c>', cell.encode(), source.read(member)))
    with open_table(tmp_path / "a.xlsx", COMPOUNDS, ReadOptions()) as sheet:
        assert [row[2] for row in sheet.whole().rows] == [1, expected, 3]
