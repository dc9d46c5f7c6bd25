import io
import json
from math import log, log2

import pandas as pd
import pytest

from nomdisamb import InputError, NomdisambWarning, clauses, survey
from nomdisamb.corpus import sources
from nomdisamb.evaluation import survey_tally

# 18 words, and 4 nominalizations.
NEWS = (
    "Rome's destruction of Carthage ended. We pay for the collection of data. The collection ended - at Eve's arrival."
)
# 13 words, and 2 nominalizations.
SCIENCE = "We saw the inhibition of enzymes by aspirin. Data collection was very slow."
MARKUP = '<b id="x">$a^$'


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for name, text in {"news/a.txt": NEWS, "science/a.txt": SCIENCE, "science/b.txt": "It is red."}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def counted(table, *columns):
    return {(row["table"], row["value"]): tuple(row[name] for name in columns) for _, row in table.iterrows()}


def test_a_text_small_enough_to_count_by_reading():
    table = survey([NEWS, SCIENCE])
    found = counted(table, "tokens", "types", "hapaxes", "bare")
    assert {key: value for key, value in found.items() if key[0] != "kind"} == {
        ("all", "all"): (6, 4, 3, 1),
        ("suffix", "-ion"): (5, 3, 2, 1),
        ("suffix", "-al"): (1, 1, 1, 0),
        ("construction", "of"): (3, 3, 3, 0),
        ("construction", "possessive"): (2, 2, 2, 0),
        ("construction", "by"): (1, 1, 1, 0),
        ("construction", "compound"): (1, 1, 1, 0),
        ("relation", "object"): (4, 3, 2, 0),
        ("relation", "subject"): (3, 3, 3, 0),
        ("head", "collection"): (3, 1, 0, 1),
        ("head", "destruction"): (1, 1, 1, 0),
        ("head", "inhibition"): (1, 1, 1, 0),
        ("head", "arrival"): (1, 1, 1, 0),
    }
    assert table.query("table == 'kind'").tokens.sum() == 6
    assert (set(table.words), set(table.group), table.per_thousand[0]) == ({31}, {"all"}, round(6000 / 31, 3))
    assert counted(table, "subjects", "objects")["head", "inhibition"] == ("aspirin (1)", "enzyme (1)")
    assert table.log_likelihood.isna().all()


def test_groups_are_compared_by_log_likelihood(corpus):
    table = survey(corpus, by="folder").set_index(["table", "value", "group"])
    news, science = table.loc["all", "all", "news"], table.loc["all", "all", "science"]
    assert (news.tokens, news.words, science.tokens, science.words) == (4, 18, 2, 16)
    expected = 2 * (4 * log(4 / (6 * 18 / 34)) + 2 * log(2 / (6 * 16 / 34)))
    assert news.log_likelihood == -science.log_likelihood == round(expected, 3)
    assert news.log_ratio == -science.log_ratio == round(log2((4 / 18) / (2 / 16)), 3)
    lacking = table.loc["suffix", "-al", "science"]
    assert (lacking.tokens, lacking.log_likelihood) == (0, round(-2 * log(34 / 18), 3))
    assert lacking.log_ratio == round(log2((0.5 / 16) / (1 / 18)), 3)


def test_the_command_writes_the_functions_table(run, corpus):
    finished = run("survey", corpus, "--by", "file")
    written = pd.read_csv(io.StringIO(finished.out), sep="\t", keep_default_na=False)
    pd.testing.assert_frame_equal(written, survey(corpus, by="file"), check_dtype=False)
    totals = written.query("table == 'all'")[["group", "tokens"]].to_numpy().tolist()
    assert totals == [["news/a.txt", 4], ["science/a.txt", 2], ["science/b.txt", 0]]
    assert "log_likelihood" in run("survey", corpus, "--by", "file", "--format", "table").out


def test_groups_from_a_column(run):
    records = [{"Year": 2001, "text": NEWS}, {"Year": None, "text": SCIENCE}, {"Year": 2001, "text": SCIENCE}]
    finished = run("survey", "-", "--by", "year", "--format", "jsonl", stdin="\n".join(map(json.dumps, records)))
    written = pd.DataFrame(map(json.loads, finished.out.splitlines()))
    for table in (written, survey(pd.DataFrame(records), by="Year")):
        assert table.query("table == 'all'")[["group", "tokens"]].to_numpy().tolist() == [["(blank)", 2], ["2001", 6]]


def test_groups_that_look_alike_are_one_and_a_difference_of_case_is_said():
    frame = pd.DataFrame({"place": ["café", "cafe\u0301 ", "CAFÉ"], "text": SCIENCE})
    with pytest.warns(NomdisambWarning, match="'café' and 'CAFÉ' were counted as two groups"):
        table = survey(frame, by="place")
    assert table.query("table == 'all'")[["group", "tokens"]].to_numpy().tolist() == [["CAFÉ", 2], ["café", 4]]


def test_cuts_and_jobs_change_nothing(monkeypatch):
    text = f"{NEWS}\n\n{SCIENCE}\n\n" * 12
    whole = survey(text)
    assert (whole.tokens[0], whole.words[0]) == (len(list(clauses(text, all=True))), 12 * 31)
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 1_100)
    pd.testing.assert_frame_equal(survey(text, jobs=2), whole)


def test_rare_arguments_are_forgotten_and_the_usual_one_is_not(monkeypatch):
    monkeypatch.setattr(survey_tally, "_MOST_ARGUMENTS", 4)
    [clause], tally = clauses("We pay for waste collection."), survey_tally.GroupTally()
    [argument] = clause.arguments
    for word in (word for number in range(50) for word in ("waste", f"rare{number}")):
        other = argument._replace().with_details(argument.details._replace(modifier_lemma=word))
        tally.add(clause._replace(arguments=(other,)))
    [usual] = tally.arguments.values()
    assert len(usual) <= 4
    assert usual.most_common(1) == [("waste", 50)]


@pytest.mark.parametrize(("text", "words"), [("", 0), ("...", 0), ("It is red.", 3)])
def test_a_text_with_nothing_to_count(tmp_path, text, words):
    table = survey(text, report=tmp_path / "page.html")
    assert counted(table, "tokens", "words", "per_thousand") == {("all", "all"): (0, words, 0)}
    assert f"0 nominalizations in {words} words." in (tmp_path / "page.html").read_text()


def test_mistakes(run, corpus):
    finished = run("survey", corpus, "--by", "genre")
    assert (finished.code, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert "has no 'genre' to group by: group by one of folder, file" in finished.err
    with pytest.raises(InputError, match="give files"):
        survey(NEWS, by="file")
    with pytest.raises(InputError, match="also an input"):
        survey(corpus, report=corpus / "news" / "a.txt")
    assert run("survey", corpus, "--report", corpus / "news" / "a.txt").code == 2
    assert (corpus / "news" / "a.txt").read_text() == NEWS


def test_a_second_run_does_not_read_the_first_ones_output(run, tmp_path):
    (tmp_path / "a.txt").write_text(NEWS)
    tables = []
    for _ in range(2):
        assert run("survey", tmp_path, "-o", tmp_path / "out.tsv", "--report", tmp_path / "out.html").code == 0
        tables.append((tmp_path / "out.tsv").read_text())
    assert tables[0] == tables[1]


def test_the_report_in_a_browser(tmp_path, browser_page):
    frame = pd.DataFrame({"genre": [MARKUP, "plain"], "text": [f"{NEWS} " * 5, "It is red. " * 100]})
    survey(frame, by="genre", report=tmp_path / "page.html")
    browser_page.set_viewport_size({"width": 1200, "height": 800})
    browser_page.goto((tmp_path / "page.html").as_uri())
    assert browser_page.inner_text("p").startswith("20 nominalizations in 390 words: 51.3 per thousand")
    assert browser_page.locator(".legend span").all_inner_texts() == [MARKUP, "plain"]
    assert browser_page.locator("#x, script").count() == 0
    assert browser_page.evaluate("document.documentElement.scrollWidth") == 1200
    ion, _, al, _ = (bar.bounding_box()["width"] for bar in browser_page.locator(".plot").first.locator(".bar").all())
    assert ion == pytest.approx(3 * al, rel=0.01)
    assert "collection\t10\t29.3" in browser_page.locator(".beside").first.inner_text()
    assert browser_page.locator(".beside td").get_by_text("all", exact=True).count() == 0
    destruction = browser_page.locator(".concordance tr", has=browser_page.locator("b", has_text="destruction"))
    assert destruction.count() == 5
    left, right, clause, group = destruction.last.locator("td").all_text_contents()
    assert (left[-7:], right[:23]) == ("Rome's ", "destruction of Carthage")
    assert (clause, group) == ("Rome destroys Carthage", MARKUP)
