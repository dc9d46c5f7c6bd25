"""Self-contained HTML pages, from the templates in `nomdisamb/templates`. Every value is escaped."""

import base64
import io
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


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
