"""The figures of the MetaXL study. Each takes rows of its tables and returns a figure."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from glotlab.report.style import COLOURS, GREY, MARKERS, legend_below, log_ticks, panels
from glotlab.studies.metaxl.labels import pair_names
from glotlab.studies.metaxl.methods import BASELINE, METHODS

SET_NAMES = {"source": "source", "target": "target", "transformed": "source through the RTN"}
CURVE_NAMES = {
    "score": "dev F1 (%)",
    "meta_gradient_norm": "norm of the meta-gradient",
    "rtn_moved": "RTN's move (% of its norm)",
}
GAIN_LABEL = f"F1 less that of {BASELINE} (points)"


def scores(intervals: pd.DataFrame, comparisons: pd.DataFrame) -> Figure:
    """F1 of each method on each pair of languages, and beside it the gain over the baseline."""
    pairs = list(pair_names(intervals).unique())
    height = 1.2 + len(pairs) * (0.15 + 0.08 * intervals["method"].nunique())
    figure, axes = panels(1 if comparisons.empty else 2, size=(4.2, max(height, 2.2)), sharey=True)
    methods = set(intervals["method"])
    _dots(axes[0], intervals, "f1", pair_names(intervals), pairs, methods)
    axes[0].set_xlabel("test F1 (%)")
    if not comparisons.empty:
        _gains(axes[1], comparisons, pair_names(comparisons), pairs, methods)
    legend_below(figure, axes)
    return figure


def placements(comparisons: pd.DataFrame) -> Figure:
    names = "layer " + comparisons["placement"]
    figure, axes = panels(1, size=(5, 1.5 + 0.4 * names.nunique()))
    _gains(axes[0], comparisons, names, list(names.unique()), set(comparisons["method"]))
    legend_below(figure, axes)
    return figure


def source_sizes(intervals: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, size=(5, 3.2))
    for shift, (method, rows) in enumerate(intervals.groupby("method")):
        rows = rows.sort_values("source_size")
        sizes = rows["source_size"] * 1.02**shift  # so that the intervals do not cover each other
        axes.plot(sizes, 100 * rows["f1"], **_look(method))
        axes.vlines(sizes, 100 * rows["low"], 100 * rows["high"], color=_look(method)["color"])
    log_ticks(axes, sorted(intervals["source_size"].unique()))
    axes.set(xlabel="source examples", ylabel="test F1 (%)")
    legend_below(figure, [axes])
    return figure


def learning(curves: pd.DataFrame) -> Figure:
    """Means over the languages and seeds of one task and model."""
    metrics = [metric for metric in CURVE_NAMES if (curves["metric"] == metric).any()]
    figure, axes = panels(len(metrics), columns=3, size=(3.0, 3.0))
    for panel, metric in zip(axes, metrics, strict=True):
        for method, rows in curves[curves["metric"] == metric].groupby("method", sort=False):
            means = rows.groupby("step")["value"].mean()
            scale = 1 if metric == "meta_gradient_norm" else 100
            panel.plot(scale * means, **_look(method), markevery=max(len(means) // 6, 1))
        panel.set(xlabel="step", ylabel=CURVE_NAMES[metric])
        if metric == "meta_gradient_norm":
            panel.set_yscale("log")
            panel.yaxis.set_major_formatter("{x:.0e}")  # the default needs mathematical text
            panel.yaxis.set_minor_formatter("")
    legend_below(figure, axes)
    return figure


def projections(points: pd.DataFrame) -> Figure:
    """A panel for each model, on the first two principal components of its own vectors."""
    models = points.groupby([pair_names(points), "method"], sort=False)
    columns = 4 if len(models) > 2 else 2
    figure, axes = panels(len(models), columns, size=(2.3, 2.5) if columns == 4 else (3.4, 3.2))
    for panel, ((pair, method), rows) in zip(axes, models, strict=True):
        for (name, label), colour, marker in zip(SET_NAMES.items(), COLOURS, MARKERS, strict=False):
            if len(shown := rows[rows["set"] == name]):
                x, y = shown["first"], shown["second"]
                panel.plot(x, y, marker, color=colour, ms=3.5, mew=0, alpha=0.55, label=label)
        panel.set(title=f"{pair}, {method}", xlabel="component 1", ylabel="component 2")
    legend_below(figure, axes)
    return figure


def _look(method: str) -> dict[str, Any]:
    position = list(METHODS).index(method)
    return {"color": COLOURS[position], "marker": MARKERS[position], "ms": 4, "label": method}


def _gains(
    axes: Axes, comparisons: pd.DataFrame, names: pd.Series, order: list[str], methods: set[str]
) -> None:
    axes.axvline(0, color=GREY, linewidth=0.8)
    _dots(axes, comparisons, "difference", names, order, methods)
    axes.set_xlabel(GAIN_LABEL)


def _dots(
    axes: Axes,
    rows: pd.DataFrame,
    value: str,
    names: pd.Series,
    order: list[str],
    methods: set[str],
) -> None:
    """A band for each of `order`, holding each method's value and interval."""
    offsets = np.linspace(-0.45, 0.45, len(methods) + 2)[1:-1]
    for method, offset in zip(filter(methods.__contains__, METHODS), offsets, strict=True):
        part = rows[rows["method"] == method]
        heights = np.array([order.index(name) for name in names[part.index]]) + offset
        axes.hlines(heights, 100 * part["low"], 100 * part["high"], color=_look(method)["color"])
        axes.plot(100 * part[value], heights, linestyle="none", **_look(method))
    for band in range(1, len(order), 2):
        axes.axhspan(band - 0.5, band + 0.5, color=GREY, alpha=0.07, linewidth=0)
    axes.set_yticks(range(len(order)), order)
    axes.set_ylim(len(order) - 0.5, -0.5)
