import subprocess
import sys

from matplotlib.figure import Figure

from nomdisamb.io.pages import render, render_chunks


def test_text_stays_text_and_the_figure_is_drawn(browser_page, tmp_path):
    markup = '<b id="x">&amp;"{{ 1 }}</b>'
    drawing = Figure()
    drawing.subplots().plot([1, 2])
    sections = [{"title": markup, "rows": [[markup, 0.25], [None, 3]], "plots": drawing}]
    values = {"source": markup, "unseen": False, "sections": sections}
    page = render("plausibility.html", **values)
    assert page.encode() == b"".join(render_chunks("plausibility.html", **values))
    path = tmp_path / "page.html"
    path.write_text(page, "utf-8")
    browser_page.goto(path.as_uri())
    assert browser_page.title() == browser_page.inner_text("h1") == "Plausibility of pairs"
    assert browser_page.inner_text("h2") == browser_page.inner_text("code") == markup
    assert browser_page.get_attribute("img", "alt") == f"Scatter plots: {markup}"
    assert browser_page.locator("td").all_inner_texts() == [markup, "0.250", "", "3"]
    assert browser_page.locator(".number").all_inner_texts() == ["Pearson", "0.250", "3"]
    assert browser_page.locator("#x").count() == 0
    assert browser_page.evaluate("document.images[0].naturalWidth") > 100


def test_labelling_does_not_wait_for_templates():
    code = "import sys; from nomdisamb.cli.app import run; run(['label', 'car lover']); print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1] == "False"
