"""The figures of the shift study. Each takes rows of its tables and returns a figure."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from glotlab.report.style import COLOURS, GREY, MARKERS, legend_below, panels
from glotlab.studies.shift.calibration import effective_count
from glotlab.studies.shift.labels import LANDMARKS, METRICS

LONGEST_LABEL = 18  # letters
SCORE_NAMES = {"euclidean": "Euclidean distance, as in the paper", "distance": "cosine distance"}


def maps(neighbours: pd.DataFrame, sides: Mapping[str, str]) -> Figure:
    """For each word, an arrow from its place in one corpus to its place in the other."""
    by_word = neighbours.groupby("word", sort=False)
    figure, axes = panels(by_word.ngroups, size=(4.6, 2.1))
    for panel, (word, points) in zip(axes, by_word, strict=True):
        for index, (side, name) in enumerate(sides.items()):
            own = points[points["side"] == side]
            style: dict[str, Any] = {"color": COLOURS[index], "marker": MARKERS[index]}
            panel.scatter("x", "y", data=own[own["rank"] == 0], s=70, label=name, zorder=3, **style)
            panel.scatter(own["x"], own["y"], s=12, zorder=3, **style)
            _label_at_margin(
                panel, own[own["rank"] > 0], at_right=index == 1, colour=COLOURS[index]
            )
        start, end = points.loc[points["rank"] == 0, ["x", "y"]].to_numpy()
        arrow = {"arrowstyle": "-|>", "color": "black", "shrinkA": 6, "shrinkB": 6}
        panel.annotate("", end, start, arrowprops=arrow)
        reach = max(points[["x", "y"]].abs().to_numpy().max(), 0.1)
        panel.set(xlim=(-2.5 * reach, 2.5 * reach), title=word)
        panel.title.set_fontweight("bold")
        panel.margins(y=0.15)
        panel.axis("off")
    legend_below(figure, axes)
    return figure


def _label_at_margin(panel: Axes, points: pd.DataFrame, at_right: bool, colour: str) -> None:
    """In a column with a line to each point, since neighbours lie too close to label in place."""
    heights = np.linspace(0.08, 0.92, len(points))
    for height, point in zip(heights, points.sort_values("y").itertuples(), strict=True):
        word = point.neighbour
        label = panel.annotate(
            word if len(word) <= LONGEST_LABEL else f"{word[: LONGEST_LABEL - 1]}…",
            (point.x, point.y),
            (0.74 if at_right else 0.26, height),
            textcoords="axes fraction",
            ha="left" if at_right else "right",
            va="center",
            size=8,
            color=colour,
            zorder=2,
            arrowprops={"arrowstyle": "-", "color": "#cccccc", "relpos": (1 - at_right, 0.5)},
        )
        label.set_in_layout(False)


def against_null(words: pd.DataFrame, null: pd.DataFrame) -> Figure:
    """Distance by frequency, in the null control and in the real pair, with the line between."""
    figure, axes = panels(2, sharex=True, sharey=True)
    null, words = (
        rows.assign(occurrences=effective_count(rows["count_a"], rows["count_b"]))
        for rows in (null, words)
    )
    limit = words.set_index("occurrences")["chance_distance"].sort_index()
    titles = ("two halves of one corpus", "the two corpora")
    for panel, rows, title in zip(axes, (null, words), titles, strict=True):
        panel.scatter(
            rows["occurrences"],
            rows["distance"],
            s=5,
            alpha=0.35,
            linewidths=0,
            rasterized=True,
        )
        panel.plot(limit, color=COLOURS[1], label="limit of chance: above it, shifted")
        panel.set(xscale="log", xlabel="occurrences (harmonic mean of both sides)", title=title)
        panel.xaxis.set_major_formatter("{x:,.0f}")
        panel.minorticks_off()
    axes[0].set_ylabel("cosine distance")
    legend_below(figure, axes)
    return figure


def scores(estimates: pd.DataFrame) -> Figure:
    """How well each set of landmarks aligns, by scores that no one threshold sways."""
    detector = np.where(estimates["metric"] == "accuracy", "cdf_mean", "cdf")
    rows = estimates[estimates["detector"] == detector]
    metrics = [name for name in ("accuracy", "auc", "spearman") if name in set(rows["metric"])]
    order = [name for name in LANDMARKS if name in set(rows["landmarks"])]
    figure, axes = panels(len(metrics), 3, (3.0, 1.2 + 0.22 * len(order)), sharey=True)
    for panel, metric in zip(axes, metrics, strict=True):
        shown = rows[rows["metric"] == metric].set_index("landmarks").reindex(order)
        places = range(len(order))
        panel.hlines(places, shown["low"], shown["high"])
        panel.plot(shown["value"], places, "o")
        baselines = estimates[estimates["metric"] == metric].set_index("detector")["value"]
        for name, colour, dashes in [("majority", GREY, "--"), ("frequency", COLOURS[1], ":")]:
            if name in baselines:
                panel.axvline(baselines[name], color=colour, ls=dashes, label=f"{name} baseline")
        panel.set_yticks(places, [LANDMARKS[name] for name in order])
        panel.set(xlabel=METRICS[metric], ylim=(len(order) - 0.5, -0.5))
    if any(panel.get_legend_handles_labels()[0] for panel in axes):
        legend_below(figure, axes)
    return figure


def convergence(curves: pd.DataFrame, shared_words: int) -> Figure:
    """Every S4-A run: how many landmarks it holds, and how little they change."""
    figure, (sizes, overlaps) = panels(2, size=(4.2, 2.7))
    for _, curve in curves.groupby(["seed", "run"]):
        thin: dict[str, Any] = {"color": COLOURS[0], "linewidth": 0.8, "alpha": 0.6}
        sizes.plot(curve["iteration"], curve["landmark_count"], **thin)
        overlaps.plot(curve["iteration"], curve["overlap"], label="one run", **thin)
    running_mean = curves.groupby("iteration")["overlap"].mean().expanding().mean()
    overlaps.plot(running_mean, color=COLOURS[1], label="running mean")
    sizes.set(xlabel="iteration", ylabel="landmarks", ylim=(0, shared_words))
    overlaps.set(xlabel="iteration", ylabel="overlap with the set before", ylim=(0, 1.02))
    legend_below(figure, [overlaps])
    return figure


def rank_agreement(agreement: pd.DataFrame) -> Figure:
    """Agreement on the top k words, as the mean and the range over seeds."""
    figure, axes = panels(len(SCORE_NAMES), size=(4.6, 2.9), sharey=True)
    for panel, (score, title) in zip(axes, SCORE_NAMES.items(), strict=True):
        rows = agreement[agreement["score"] == score]
        pairs = rows.groupby(["landmarks_a", "landmarks_b"], sort=False)
        for index, ((one, other), pair) in enumerate(pairs):
            by_size = pair.groupby("k")["spearman"].agg(["mean", "min", "max"])
            label = f"{LANDMARKS[one]}, {LANDMARKS[other]}"
            style: dict[str, Any] = {
                "color": COLOURS[index],
                "marker": MARKERS[index],
                "markevery": 8,
                "ms": 4,
            }
            panel.plot(by_size["mean"], label=label, **style)
            panel.fill_between(
                by_size.index, by_size["min"], by_size["max"], color=COLOURS[index], alpha=0.2, lw=0
            )
        panel.set(xlabel="top k words", title=title)
    axes[0].set_ylabel("Spearman's rho")
    legend_below(figure, axes)
    return figure
