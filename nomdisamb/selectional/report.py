"""The page of correlations and scatter plots."""

from itertools import groupby
from typing import Any

from matplotlib.figure import Figure

from nomdisamb.io.pages import render
from nomdisamb.selectional.correlation import ALL, RATING, Comparison
from nomdisamb.selectional.scoring import PLAUSIBILITY

_ACROSS = 3
# Past this many, points are drawn as a picture, which keeps the page small.
_MOST_VECTOR_POINTS = 300


def _scatter_plots(group: list[Comparison], truth: str) -> Figure:
    down = -(-len(group) // _ACROSS)
    figure = Figure(figsize=(9.6, 2.6 * down), layout="constrained")
    for place, comparison in enumerate(group):
        axes = figure.add_subplot(down, _ACROSS, place + 1)
        many, best = len(comparison.truth) > _MOST_VECTOR_POINTS, comparison.estimate == PLAUSIBILITY
        style: dict[str, Any] = {"s": 5, "alpha": 0.3, "rasterized": True} if many else {"s": 16, "alpha": 0.7}
        axes.scatter(comparison.values, comparison.truth, color="#c2571a" if best else "#2a6fb0", linewidths=0, **style)
        axes.set_xlabel(comparison.estimate if best else f"log10 {comparison.estimate}")
        axes.set_ylabel("" if place % _ACROSS else truth)
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _interval(low: float, high: float) -> str:
    return f"{low:.3f} to {high:.3f}" if low == low else ""


def _section(against: str, relation: str, group: list[Comparison]) -> dict[str, Any]:
    truth = "rating" if against == RATING else "log10 true count"
    rows = map(Comparison.row, group)
    return {
        "title": f"{relation.capitalize()} pairs ({len(group[0].truth):,}) against {truth}",
        "rows": [[row[2], row[4], _interval(*row[5:7]), row[7], _interval(*row[8:])] for row in rows],
        "plots": None if relation == ALL else _scatter_plots(group, truth),
    }


def report_page(found: list[Comparison], table: str, unseen: bool) -> str:
    groups = groupby(found, lambda comparison: comparison[:2])
    sections = (_section(against, relation, list(group)) for (against, relation), group in groups)
    return render("plausibility.html", source=table, unseen=unseen, sections=sections)
