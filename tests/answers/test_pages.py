from matplotlib.figure import Figure

from nomdisamb.io.pages import figure, page, table


def test_text_stays_text_and_the_figure_is_drawn(browser_page, tmp_path):
    markup = '<b id="x">&amp;"</b>'
    drawing = Figure()
    drawing.subplots().plot([1, 2])
    assert figure(drawing, markup) == figure(drawing, markup)
    path = tmp_path / "page.html"
    path.write_text(page(markup, table([markup, "n"], [[markup, 0.25], [None, 3]]) + figure(drawing, markup)), "utf-8")
    browser_page.goto(path.as_uri())
    assert browser_page.title() == browser_page.inner_text("h1") == browser_page.get_attribute("img", "alt") == markup
    assert browser_page.locator("th, td").all_inner_texts() == [markup, "n", markup, "0.250", "", "3"]
    assert browser_page.locator("#x").count() == 0
    assert browser_page.evaluate("document.images[0].naturalWidth") > 100
