import re
from html import unescape

import pytest

from nomdisamb import clauses
from nomdisamb.corpus import cutting, sources

TEXT = (
    '\n<b id="x">Tom &amp; "{{ Jerry }}"</b>\n\n'
    "We oppose the council's approval of waste collection.\n\n"
    "The collection and analysis of data  took a year."
)
SELECTED = "text => { getSelection().selectAllChildren(text); return getSelection().toString() }"


def drawn(locator):
    return locator.evaluate_all("all => all.map(one => JSON.parse(getComputedStyle(one, '::after').content))")


@pytest.mark.parametrize("command", [["clauses"], ["annotate", "--arguments"]])
def test_each_head_has_its_arguments_and_its_clause(run, tmp_path, browser_page, command):
    assert run(*command, "-", "-o", tmp_path / "page.html", stdin=TEXT).code == 0
    browser_page.goto((tmp_path / "page.html").as_uri())
    found, text, notes = list(clauses(TEXT)), browser_page.locator(".text"), browser_page.locator(".note").all()
    assert text.text_content() == text.evaluate(SELECTED) == TEXT
    assert browser_page.locator("#x, script").count() == 0
    assert text.locator("b").all_inner_texts() == ["approval", "collection", "collection", "analysis"]
    for note, clause in zip(notes, found, strict=True):
        *phrase, paraphrase, confidence = drawn(note.locator("[data-text]"))
        assert "".join(phrase) == TEXT[clause.start : clause.end]
        assert (paraphrase, confidence) == (clause.paraphrase, f"{clause.confidence:.0%}")
        assert drawn(note.locator(".head")) == [clause.head]
        for relation in ("subject", "object", "other"):
            expected = [one.modifier for one in clause.arguments if one.relation == relation]
            assert drawn(note.locator(f"mark.{relation}")) == expected
    assert drawn(notes[0].locator("mark")) == ["council", "waste collection"]
    assert drawn(notes[1].locator("mark")) == ["waste"]
    # Notes stand under their own line, and the blank line after them still shows.
    head, next_head = (text.locator("b").nth(number).bounding_box() for number in (0, 2))
    first, second = (note.bounding_box() for note in notes[:2])
    assert head["y"] + head["height"] <= first["y"] < second["y"]
    assert next_head["y"] - (second["y"] + second["height"]) > head["height"]


def test_no_nominal_is_lost_or_cut_between_blocks(run, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 1_207)
    monkeypatch.setattr(cutting, "MAX_PASSAGE", 1_013)
    text = "we saw the army's destruction of the city and " * 150
    page = run("clauses", "-", "--format", "html", stdin=text).out
    body = re.search(r'<div class="text">(.*?)</div>', page, re.DOTALL)[1]
    assert unescape(re.sub("<.*?>", "", body)) == text
    assert "".join(re.findall("<b>(.*?)</b>", body)) == "destruction" * 150
    arguments = [one.modifier for clause in clauses(text) for one in clause.arguments]
    assert "".join(re.findall(r'<mark class="\w+">(.*?)</mark>', body)) == "".join(arguments)
    assert re.findall(r'<mark class="\w+" data-text="(.*?)"', body) == arguments
    assert body.count('class="note"') == 150
