import pytest

from nomdisamb import Counts


@pytest.fixture(scope="module")
def similar(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("similar") / "counts"
    objects = [("drink", "tea", 2), ("drink", "milk", 2), ("sip", "tea", 2), ("drive", "car", 1), ("buy", "drink", 1)]
    adjectives = [("hot", "adjective", "tea", 3), ("green", "adjective", "tea", 1), ("cold", "adjective", "drink", 1)]
    Counts.from_tuples([(verb, "object", noun, count) for verb, noun, count in objects] + adjectives).save(folder)
    return lambda *arguments: run("similar", *arguments, "--counts", folder)


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        (["drink"], ["sip\tverb\t0.5\t2"]),
        (["Sipped"], ["drink\tverb\t0.25\t4"]),
        (["sip", "--measure", "jensen-shannon"], ["drink\tverb\t0.2158\t4"]),
        (["hot"], ["green\tadjective\t0.75\t1"]),
        (["teas"], ["milk\tnoun\t0.5\t2"]),
        (["drink", "--kind", "noun"], []),
    ],
)
def test_lists_words_that_share_a_context(similar, arguments, rows):
    done = similar(*arguments)
    assert (done.code, done.out.splitlines()[1:]) == (0, rows)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["zzyzx"], "'zzyzx'"),
        (["tea", "--kind", "verb"], "no verb 'tea'"),
        (["tea", "--kind", "adverb"], "verb or adjective or noun"),
        (["tea", "--measure", "cosine"], "confusion or jensen-shannon"),
        (["tea", "--limit", "0"], "--limit"),
    ],
)
def test_a_mistake_gets_one_line(similar, arguments, message):
    done = similar(*arguments)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
