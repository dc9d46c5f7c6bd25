"""Self-contained HTML pages, from the templates in `nomdisamb/templates`. Every value is escaped."""

import base64
import io
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from numbers import Real
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAGE_END = "\n</main>\n</body>\n</html>\n"

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
body { margin: 0; background: #fff; color: #1f2933; font: 16px/1.55 system-ui, sans-serif; }
main { max-width: 62rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; }
h1 { font-size: 1.6rem; margin: 0 0 1rem; }
h2 { font-size: 1.15rem; margin: 2rem 0 .6rem; padding-bottom: .25rem; border-bottom: 1px solid #d9dee4; }
h1, h2, p { overflow-wrap: anywhere; }
code { background: #f1f3f6; padding: .1em .3em; border-radius: 3px; }
.table { overflow-x: auto; margin: .75rem 0; }
table { border-collapse: collapse; font-size: .92rem; }
th, td { padding: .3rem .7rem; text-align: left; vertical-align: top; }
th { border-bottom: 2px solid #9aa5b1; }
tbody tr:nth-child(even) { background: #f5f7fa; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
figure { margin: 1rem 0; }
img { max-width: 100%; height: auto; }
"""


def page_start(title: str, style: str = "") -> str:
    """All before the body, for a page that is written in pieces and closed with `PAGE_END`."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n"
        f"<body>\n<main>\n<h1>{escape(title)}</h1>\n"
    )


def page(title: str, body: str, style: str = "") -> str:
    """A whole page, headed by its title. `body` is HTML and `style` is CSS; the page may run and fetch nothing."""
    return page_start(title, style) + body + PAGE_END


def _is_number(cell: Any) -> bool:
    return isinstance(cell, Real) and not isinstance(cell, bool)


def _cell_text(cell: Any) -> str:
    if cell is None or (_is_number(cell) and cell != cell):
        return ""
    return escape(f"{cell:.3f}" if _is_number(cell) and not hasattr(cell, "__index__") else str(cell))


def table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """Floats get three decimals, None and NaN are blank, and columns of numbers align to the right.

    >>> "<td>a&lt;b</td><td class=\\"number\\">0.500</td>" in table(["name", "share"], [["a<b", 0.5]])
    True
    """
    body = list(rows)
    numeric = {place for row in body for place, cell in enumerate(row) if _is_number(cell)}

    def line(tag: str, cells: Sequence[Any]) -> str:
        opening = (f'{tag} class="number"' if place in numeric else tag for place in range(len(cells)))
        return "".join(f"<{start}>{_cell_text(cell)}</{tag}>" for start, cell in zip(opening, cells, strict=True))

    lines = "".join(f"<tr>{line('td', row)}</tr>\n" for row in body)
    header = f"<thead><tr>{line('th', columns)}</tr></thead>"
    return f'<div class="table"><table>\n{header}\n<tbody>\n{lines}</tbody></table></div>\n'


def figure(matplotlib_figure: "Figure", alt: str) -> str:
    return f'<figure><img alt="{escape(alt)}" src="{_data_url(matplotlib_figure)}"></figure>\n'


def _cell(value: Any, decimals: int = 3) -> str:
    if value is None or (_is_number(value) and value != value):
        return ""
    return f"{value:.{decimals}f}" if _is_number(value) and not hasattr(value, "__index__") else str(value)


def _numeric_columns(rows: Iterable[Sequence[Any]]) -> set[int]:
    return {place for row in rows for place, value in enumerate(row) if _is_number(value)}


def _data_url(figure: "Figure") -> str:
    """The same bytes on every run."""
    from matplotlib import rc_context

    drawing = io.BytesIO()
    with rc_context({"svg.hashsalt": "nomdisamb"}):
        figure.savefig(drawing, format="svg", bbox_inches="tight", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode()


_TEMPLATES = Environment(
    loader=PackageLoader("nomdisamb"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters.update(cell=_cell, numeric_columns=_numeric_columns, data_url=_data_url)


def render(template: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def render_chunks(template: str, /, **values: Any) -> Iterator[bytes]:
    """The page in pieces. An iterator among the values is read only as the pieces are."""
    return (piece.encode("utf-8", "replace") for piece in _TEMPLATES.get_template(template).generate(values))
