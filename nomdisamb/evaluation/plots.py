"""The report's plots."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix

from nomdisamb.evaluation import scores
from nomdisamb.evaluation.baselines import BASELINES
from nomdisamb.evaluation.experiment import REFUSED, STORED
from nomdisamb.evaluation.results import Row
from nomdisamb.evaluation.sweeps import SWEEP
from nomdisamb.io.arrays import Array
from nomdisamb.labels import RELATIONS

_BLUE, _ORANGE, _GREY = "#2a6fb0", "#c2571a", "#7b8794"


def _panels(count: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width * count, height), layout="constrained")
    panels = [figure.add_subplot(1, count, place + 1) for place in range(count)]
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def intervals(rows: Sequence[Row]) -> Figure:
    figure, [axes] = _panels(1, 8, 0.8 + 0.25 * len(rows))
    for place, row in enumerate(rows):
        colour = _ORANGE if row["fitted"] == STORED else _GREY if row["method"] in BASELINES else _BLUE
        axes.hlines(place, row["accuracy_low"], row["accuracy_high"], colour)
        axes.plot(row["accuracy"], place, "o", color=colour)
    axes.set_yticks(
        range(len(rows)), [row["method"] + " (stored)" * (row["fitted"] == STORED) for row in rows], parse_math=False
    )
    axes.invert_yaxis()
    axes.grid(color="#e8ebef")
    axes.set_axisbelow(True)
    axes.set_xlabel("accuracy, with its 95% interval")
    return figure


def _grid(axes: Axes, shades: Array, texts: Array, across: Sequence[str], down: Sequence[str]) -> None:
    axes.pcolormesh(shades, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (row, column), text in np.ndenumerate(texts):
        colour = "white" if shades[row, column] > 0.6 else "black"
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=colour)
    axes.set_xticks(np.arange(len(across)) + 0.5, across)
    axes.set_yticks(np.arange(len(down)) + 0.5, down)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def confusions(tasks: Mapping[str, tuple[Array, Array, Array]]) -> Figure:
    """Each task has its labels, answers and confidences."""
    figure, panels = _panels(len(tasks), 4.4, 3)
    names = np.array([*RELATIONS, "refused"])
    for axes, (task, (gold, answers, _)) in zip(panels, tasks.items(), strict=True):
        down, across = np.unique(gold), np.union1d(gold, answers)
        matrix = confusion_matrix(gold, answers, labels=range(len(names)))[np.ix_(down, across)]
        shades = matrix / matrix.sum(axis=1, keepdims=True)
        _grid(axes, shades, matrix.astype(str), names[across].tolist(), names[down].tolist())
        axes.set(title=task, xlabel="answer", ylabel="label")
    return figure


def calibrations(tasks: Mapping[str, tuple[Array, Array, Array]]) -> Figure:
    figure, panels = _panels(len(tasks), 4.4, 3.6)
    for axes, (task, (gold, answers, confidence)) in zip(panels, tasks.items(), strict=True):
        answered = answers != REFUSED
        found = confidence[answered], (gold == answers)[answered]
        sizes, stated, right = scores.calibration(*found)
        axes.plot([0, 1], [0, 1], "--", color=_GREY, linewidth=1)
        axes.plot(stated, right, "o-", color=_ORANGE)
        for size, *point in zip(sizes, stated, right, strict=True):
            axes.annotate(f"{size:,}", (point[0], point[1]), (0, 7), textcoords="offset points", ha="center", size=8)
        axes.set(xlim=(0.3, 1.03), ylim=(-0.03, 1.1), xlabel="confidence", ylabel="accuracy")
        axes.set_title(f"{task}: error {scores.calibration_error(*found):.3f}" if len(sizes) else task)
    return figure


def agreement(rows: Sequence[Row], smoothers: Sequence[str]) -> Figure:
    figure, [axes] = _panels(1, 2 + 1.3 * (len(smoothers) - 1), 0.5 * len(smoothers))
    matrix = np.full((len(smoothers) - 1,) * 2, np.nan)
    for row in rows:
        matrix[smoothers.index(row["against"]) - 1, smoothers.index(row["method"])] = row["kappa"]
    _grid(axes, matrix, np.where(np.isnan(matrix), "", np.char.mod("%.2f", matrix)), smoothers[:-1], smoothers[1:])
    return figure


def sweeps(tables: Mapping[str, Sequence[Row]], smoothers: Sequence[str]) -> Figure:
    figure, lines = Figure(figsize=(9.6, 2.8 * -(-len(tables) // 3)), layout="constrained"), {}
    for place, (table, rows) in enumerate(tables.items()):
        axes = figure.add_subplot(-(-len(tables) // 3), 3, place + 1)
        for number, name in enumerate(smoothers):
            if points := [(row["setting"].partition("=")[2], row["accuracy"]) for row in rows if row["method"] == name]:
                values, accuracies = zip(*points, strict=True)
                [lines[name]] = axes.plot(accuracies, "o-", color=f"C{number}", markersize=3)
                axes.set_xticks(range(len(values)), values, size=8)
        axes.set(xlabel=table.removeprefix(SWEEP), ylabel="" if place % 3 else "accuracy")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(list(lines.values()), list(lines), loc="outside upper center", ncols=5, frameon=False)
    return figure
