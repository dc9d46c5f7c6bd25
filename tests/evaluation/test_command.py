import json

import pandas as pd
import pytest


def test_json_lines_with_another_scheme_and_column(run, labelled, write):
    theirs = labelled.replace({"label": {"subject": "ARG0", "object": "ARG1", "other": "TMP"}})
    path = write(theirs.rename(columns={"label": "role"}))
    mapped = ["--label-column", "role", "--label-map", "ARG0=subject,ARG1=object,*=other"]
    done = run("evaluate", path, *mapped, "--format", "jsonl", "--baseline", "majority")
    rows = {(row["table"], row["method"]): row for row in map(json.loads, done.out.splitlines())}
    first = rows["methods", "majority"]
    assert list(first)[:7] == ["table", "method", "smoothers", "context", "accuracy", "balanced_accuracy", "macro_f1"]
    assert (first["accuracy"], first["context"], first["p_value"], first["refused"]) == (0.545455, False, None, 0)
    assert rows["methods", "learned"]["against"] == "majority"
    assert rows["three-way", "learned"]["rows"] == 26


def test_standard_input_a_table_for_people_and_predictions_in_place(run, labelled, tmp_path):
    rows = labelled.assign(learned="mine", label=["", *labelled.label[1:]])
    done = run(
        "evaluate", "-", "--format", "table", "--predictions", tmp_path / "a.csv", stdin=rows.to_csv(index=False)
    )
    assert {"fitted", "stored", "folds", "interval"} < set(done.out.split())
    assert "the best method is" in done.err
    assert "left out 1 row(s)" in done.err
    answers = pd.read_csv(tmp_path / "a.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(answers[rows.columns], rows)
    assert answers.nomdisamb_learned[:2].tolist() == ["", "object"]


@pytest.mark.parametrize(("options", "is_said"), [([], True), (["--sentence-column", "example"], False)])
def test_a_column_of_sentences_that_was_not_read_is_said(run, labelled, write, options, is_said):
    done = run("evaluate", write(labelled.rename(columns={"sentence": "example"})), "--format", "table", *options)
    assert (done.code, "context played no part" in done.err) == (0, is_said)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda rows: rows.drop(columns="label"), [], "has no labels"),
        (lambda rows: rows.assign(label=""), [], "has no labelled rows"),
        (lambda rows: rows.assign(label="OBJ"), [], "only one class (object)"),
        (lambda rows: rows[rows.label != "subject"], [], "no subject rows"),
        (lambda rows: rows.assign(label="ARG7"), [], "line 2: the label 'ARG7'"),
        (lambda rows: rows[9:14], [], "too few rows for 5 folds (subject: 2 pair(s), object: 3): give --folds 3"),
        (lambda rows: rows, ["--folds", "1"], "2 or more"),
        (lambda rows: rows, ["--group-by", "noun"], "use pair or verb"),
        (lambda rows: rows, ["--group-by", "verb", "--train", "other.tsv"], "no folds"),
        (lambda rows: rows, ["--baseline", "best"], "use one of majority"),
        (lambda rows: rows, ["--by", "genre"], "no column 'genre' (--by): it has modifier, head"),
        (lambda rows: rows, ["--jobs", "0"], "1 or more"),
        (lambda rows: rows, ["--seed", "-1"], "the seed is -1"),
        (lambda rows: rows, ["--predictions", "-"], "name a file"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(run, labelled, write, change, options, cause):
    done = run("evaluate", write(change(labelled)), *options)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_a_training_file_of_one_class_is_named(run, labelled, write):
    done = run("evaluate", write(labelled), "--train", write(labelled[:5], "objects.tsv"))
    assert "objects.tsv has only one class" in done.err


@pytest.mark.parametrize("option", ["-o", "--report", "--predictions"])
def test_the_input_is_never_overwritten(run, labelled, write, option):
    path = write(labelled)
    before = path.read_bytes()
    assert "is also an input" in run("evaluate", path, option, path).err
    assert path.read_bytes() == before


def test_the_report_in_a_browser(run, labelled, write, tmp_path, browser_page):
    markup = "<script>document.title = 'ran'</script> <b>bold</b>"
    wrong = pd.DataFrame([["music", "lover", "subject", markup]], columns=labelled.columns)
    path, page = write(pd.concat([labelled, wrong]), "a<i>b.tsv"), tmp_path / "report.html"
    done = run("evaluate", path, "--combinations", "--folds", "2", "--report", page, "--format", "jsonl")
    requests = []
    browser_page.on("request", lambda request: requests.append(request.url))
    browser_page.set_viewport_size({"width": 1200, "height": 800})
    browser_page.goto(page.as_uri())
    assert "the best combination is" in browser_page.locator("p").first.inner_text()
    assert [url for url in requests if not url.startswith("data:")] == [page.as_uri()]
    headings = set(browser_page.locator("h2").all_inner_texts())
    assert {"Methods", "Confusion matrix", "Calibration", "Agreement between smoothers", "Sweeps"} < headings
    assert browser_page.evaluate("[...document.images].map(image => image.naturalWidth > 200)") == [True] * 5
    learned = next(row for row in map(json.loads, done.out.splitlines()) if row["method"] == "learned")
    cells = browser_page.locator("tr", has_text="learned").first.locator("td").all_inner_texts()
    assert cells[:4] == ["learned", "stored", "23", f"{learned['accuracy']:.3f}"]
    error = browser_page.locator("tr", has_text="music lover").locator("td").all_inner_texts()
    assert [*error[1:3], error[4]] == ["subject", "object", markup]
    assert browser_page.locator("script, b, i").count() == 0
    assert browser_page.locator("h2:text('Combinations of smoothers') + p + .table tbody tr").count() == 15
    assert browser_page.locator("details:has(summary:text('The other 47')) tbody tr").count() == 47
    browser_page.get_by_text("Figures by class").click()
    assert browser_page.get_by_text("subject recall").is_visible()
    assert browser_page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert browser_page.evaluate("[...document.querySelectorAll('.table')].every(t => t.scrollWidth <= t.clientWidth)")
