import io
import json
import shutil
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr, spearmanr

from nomdisamb import Counts, InputError, NomdisambWarning, plausibility
from nomdisamb.io.folders import shipped_folder
from nomdisamb.selectional.fitting import fit_plausibility

FOODS, VEHICLES = ["bread", "cake", "soup", "rice", "apple"], ["car", "truck", "bus", "van", "tractor"]
TOPICS = [
    (["eat", "cook", "taste"], "object", FOODS),
    (["drive", "park", "take over"], "object", VEHICLES),
    (["tasty", "fresh", "hot"], "adjective", FOODS),
    (["fast", "rusty"], "adjective", VEHICLES),
    (["skid", "crash"], "subject", VEHICLES),
    (["rot"], "subject", FOODS),
]
TRIPLES = [(word, relation, noun) for words, relation, nouns in TOPICS for word, noun in product(words, nouns)]
TUPLES = [(*triple, 1 + 7 * number % 11) for number, triple in enumerate(TRIPLES)]
COUNTS = Counts.from_tuples(TUPLES)
RATED = pd.DataFrame(
    [
        *[
            ("eat", "cake", "dobj", 9),
            ("eat", "truck", "OBJ", 1),
            ("drive", "bus", "obj", 8),
            ("cook", "rice", "obj", 9),
        ],
        *[("park", "soup", "object", 2), ("park", "van", "object", 7), ("tasty", "apples", "amod", 9)],
        *[("rusty", "bread", "adjective", 2), ("skid", "car", "nsubj", 8), ("skid", "cake", "subj", None)],
    ],
    columns=["predicate", "argument", "relation", "rating"],
)
ESTIMATES = [
    *("count", "wordnet", "roget", "confusion_predicates", "jensen_shannon_predicates", "confusion_nouns"),
    *("jensen_shannon_nouns", "plausibility"),
]


@pytest.fixture(scope="module")
def command(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plausibility") / "counts"
    COUNTS.save(folder)
    return lambda *arguments, **keywords: run("plausibility", *arguments, "--counts", folder, **keywords)


def test_the_shipped_model_knows_sense_from_nonsense_without_the_pairs(run):
    phrases = ["proud chief", "proud spoon", "eat pizza", "eat theory", "dogs bark", "theory barks"]
    done = run("plausibility", *phrases, "--unseen")
    table = pd.read_csv(io.StringIO(done.out), sep="\t")
    assert table.relation.tolist() == ["adjective", "adjective", "object", "object", "subject", "subject"]
    assert (table.plausibility[::2].to_numpy() > table.plausibility[1::2].to_numpy()).all()


def test_a_frame_keeps_its_rows_index_and_types():
    given = RATED.set_axis(list("jihgfedcba")).assign(count="mine")
    table = plausibility(given, counts=COUNTS)
    assert list(table) == [*given, "nomdisamb_count", *ESTIMATES[1:]]
    pd.testing.assert_frame_equal(table[list(given)], given)
    assert table.plausibility.between(0, 10).all()
    assert table.plausibility[given.rating > 5].min() > table.plausibility[given.rating < 5].max()


def test_a_score_does_not_depend_on_the_other_rows_or_the_papers_settings():
    whole = plausibility(RATED, counts=COUNTS)
    pd.testing.assert_frame_equal(plausibility(RATED[::-3], counts=COUNTS), whole[::-3])
    other = plausibility(RATED, counts=COUNTS, neighbours=2, beta=9)
    assert other.plausibility.equals(whole.plausibility)
    assert not other.jensen_shannon_nouns.equals(whole.jensen_shannon_nouns)


def test_unseen_is_the_same_as_a_corpus_that_never_had_the_pairs():
    pairs = TRIPLES[::7]
    removed = plausibility(pairs, counts=COUNTS, unseen=True)
    never = plausibility(pairs, counts=Counts.from_tuples(row for row in TUPLES if row[:3] not in pairs))
    assert removed.true_count.tolist() == [row[3] for row in TUPLES[::7]]
    pd.testing.assert_frame_equal(removed.drop(columns="true_count"), never, rtol=1e-3)


def test_distance_weighted_estimates_by_hand():
    seen = [("hot", "adjective", "tea", 2), ("hot", "adjective", "milk", 2), ("warm", "adjective", "tea", 2)]
    [row] = plausibility("warm milk", relation="amod", counts=Counts.from_tuples(seen)).itertuples()
    assert row.confusion_predicates == pytest.approx(2 * (0.25 * 0.5) / (0.25 + 0.5), rel=1e-4)
    assert row.confusion_nouns == pytest.approx(2 * (0.25 * 0.5) / (0.25 + 0.5), rel=1e-4)
    weight = 10 ** (-0.5 * 0.21576)
    assert row.jensen_shannon_predicates == pytest.approx(2 * weight * 0.5 / (weight + 1), rel=1e-4)


@pytest.mark.parametrize(
    ("phrase", "relation", "triple"),
    [
        ("Tasty Apples", None, ("tasty", "adjective", "apple")),
        ("ate the cake", None, ("eat", "object", "cake")),
        ("trucks skidded", None, ("skid", "subject", "truck")),
        ("skid truck", "subj", ("skid", "subject", "truck")),
        ("took over a bus", None, ("take over", "object", "bus")),
        ("eat birthday cake", None, ("eat", "object", "cake")),
    ],
)
def test_a_phrase_finds_its_tuple(phrase, relation, triple):
    table = plausibility(phrase, relation=relation, counts=COUNTS)
    assert (table.relation[0], table["count"][0]) == (triple[1], TUPLES[TRIPLES.index(triple)][3])


@pytest.mark.parametrize("counts", [COUNTS, Counts.from_tuples([]), Counts.from_tuples(TUPLES[:1])])
def test_every_row_gets_a_number(counts):
    with pytest.warns(NomdisambWarning, match="line 1: 3 row.*'zzyzx'"):
        table = plausibility([("zzyzx", "obj", "cake"), ("fast", "adj", "qqq"), ("", "subj", "")], counts=counts)
    assert np.isfinite(table[ESTIMATES].to_numpy(float)).all()


def test_no_pairs_give_an_empty_table():
    assert list(plausibility(RATED[:0], counts=COUNTS)) == [*RATED, *ESTIMATES]


def test_correlations_are_scipys():
    scored = plausibility(RATED, counts=COUNTS, unseen=True)[:6]
    table = plausibility(RATED, counts=COUNTS, unseen=True, correlate=True).set_index(
        ["against", "relation", "estimate"]
    )
    found, pearson = table.loc["rating", "object", "plausibility"], pearsonr(scored.plausibility, scored.rating)
    expected = [6, pearson.statistic, *pearson.confidence_interval(), spearmanr(scored.plausibility, scored.rating)[0]]
    assert found.tolist()[:5] == pytest.approx(expected, abs=1e-4)
    seen = scored[scored.true_count > 0]
    logs = pearsonr(np.log(seen.confusion_nouns), np.log(seen.true_count)).statistic
    assert table.pearson["true_count", "object", "confusion_nouns"] == pytest.approx(logs, abs=1e-4)
    assert table.pairs["rating", "all", "plausibility"] == 9
    assert np.isnan(table.pearson["rating", "subject", "plausibility"])


def test_the_command_agrees_with_the_function(command, tmp_path):
    RATED.to_csv(tmp_path / "pairs.csv", index=False)
    done = command("-i", tmp_path / "pairs.csv", "--format", "jsonl")
    scores = [json.loads(line)["plausibility"] for line in done.out.splitlines()]
    assert scores == plausibility(str(tmp_path / "pairs.csv"), counts=COUNTS).plausibility.tolist()


def test_a_table_without_relations_says_what_was_assumed(command):
    done = command("-i", "-", stdin="predicate,argument\neat,cake\nfast,car\n")
    assert [line.split("\t")[2] for line in done.out.splitlines()] == ["relation", "object", "adjective"]
    assert "2 row(s) give no relation" in done.err


@pytest.mark.parametrize(
    ("arguments", "table", "message"),
    [
        ([], None, "either pairs or -i"),
        (["proud", "chief"], None, "two words in quotes"),
        (["eat cake", "--relation", "verb"], None, "--relation: 'verb' is not a relation"),
        (["eat cake", "--correlate"], None, "0 row(s) have a rating"),
        (["eat cake", "--neighbours", "0"], None, "neighbours is 0"),
        (["eat cake", "--model", "no-such-folder"], None, "no-such-folder"),
        (["-i", "-"], "predicate,argument,relation\neat,cake,iobj\n", "line 2: 'iobj' is not a relation"),
        (["-i", "-", "--correlate"], "pair,rating\neat cake,high\n", "line 2: 'high' is not a number"),
        (["-i", "-", "--correlate"], "pair,rating\n" + "eat cake,3\n" * 5, "every rating is the same"),
    ],
)
def test_a_mistake_gets_one_line(command, arguments, table, message):
    done = command(*arguments, stdin=table)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_pairs_of_mixed_shapes_are_refused():
    with pytest.raises(InputError, match="all be phrases"):
        plausibility(["eat cake", ("eat", "cake")], counts=COUNTS)


def test_the_report_in_a_browser(command, tmp_path, browser_page):
    source, report = tmp_path / "<b>pairs.tsv", tmp_path / "report.html"
    RATED[:6].to_csv(source, sep="\t", index=False)
    assert command("-i", source, "--unseen", "--report", report).code == 0
    browser_page.goto(report.as_uri())
    headings = browser_page.locator("h2").all_inner_texts()
    assert headings == ["Object pairs (6) against rating", "Object pairs (4) against log10 true count"]
    assert browser_page.evaluate("[...document.images].map(image => image.naturalWidth > 300)") == [True, True]
    assert browser_page.locator("code").inner_text() == "<b>pairs.tsv"


@pytest.mark.filterwarnings("ignore:An input array is constant")
def test_a_fitted_score_follows_its_ratings_and_a_damaged_one_is_refused(run, tmp_path):
    shutil.copytree(shipped_folder() / "lexicon", tmp_path / "lexicon")
    shutil.copy(shipped_folder() / "encoder.npz", tmp_path)
    COUNTS.save(tmp_path / "counts")
    pairs = [(word, "object", noun) for word, noun in product(TOPICS[0][0] + TOPICS[1][0], FOODS + VEHICLES)]
    upside_down = pd.DataFrame([(*pair, 1 if pair in TRIPLES else 9) for pair in pairs])
    upside_down.to_csv(tmp_path / "rated.csv", index=False, header=["predicate", "relation", "argument", "rating"])
    assert fit_plausibility(tmp_path / "rated.csv", tmp_path)["100% of the counts"]["object"] > 0.8
    sense, nonsense = plausibility(["eat cake", "eat truck"], model=tmp_path).plausibility
    assert sense < 5 < nonsense
    (tmp_path / "plausibility.npz").write_bytes(b"PK")
    done = run("plausibility", "eat cake", "--model", tmp_path)
    assert (done.code, done.err.count("\n"), "plausibility.npz" in done.err) == (2, 1, True)


def test_a_comparative_is_its_positive_unless_counted_in_its_own_right():
    seen = [("out", "adjective", "wall", 5), ("outer", "adjective", "wall", 3), ("high", "adjective", "wall", 7)]
    table = plausibility(["outer wall", "higher wall"], relation="adjective", counts=Counts.from_tuples(seen))
    assert table["count"].tolist() == [3, 7]


def test_a_total_row_stays_out_of_the_correlation(command):
    table = RATED[:6].to_csv(index=False)
    totalled = command("-i", "-", "--correlate", stdin=table + "Total,,,36\n")
    assert totalled.out == command("-i", "-", "--correlate", stdin=table).out != ""


def test_columns_can_be_named_from_python(tmp_path):
    (tmp_path / "pairs.csv").write_text("1,eat,pizza\n2,drink,tea\n")
    found = plausibility(tmp_path / "pairs.csv", relation="object", columns={"predicate": 2, "argument": 3})
    assert found.plausibility.tolist() == plausibility(["eat pizza", "drink tea"]).plausibility.tolist()
    with pytest.raises(InputError, match="columns has the key 'verb'"):
        plausibility(tmp_path / "pairs.csv", columns={"verb": 2})
