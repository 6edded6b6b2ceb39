"""The figures of the syntax study. Each takes rows of its tables and returns a figure."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from glotlab.report.style import COLOURS, GREY, MARKERS, legend_below, log_ticks, panels
from glotlab.studies.syntax import extrapolation
from glotlab.studies.syntax.labels import GOAL_NAMES, construction_name, short, system_name
from glotlab.studies.syntax.tables import LSTM

DASHES = ("--", "-.", (0, (6, 1.5)), (0, (3, 1, 1, 1, 1, 1)))
REFERENCE_COLOURS = (COLOURS[6], COLOURS[5], GREY)  # those that five widths leave free
ACCURACY_LABEL = "accuracy (%)"
FARTHEST = 40  # the base-10 logarithm of the words past which the extrapolation's axis is cut


def _stacked(name: str) -> str:
    """On two lines, to fit a column of the legend."""
    return name.replace(", ", ",\n")


def _styles(levels: pd.Series) -> dict[int, dict[str, Any]]:
    looks = zip(sorted(levels.unique()), cycle(COLOURS), cycle(MARKERS), strict=False)
    return {level: {"color": colour, "marker": marker} for level, colour, marker in looks}


def _errors(rows: pd.DataFrame, value: str = "value") -> np.ndarray:
    return 100 * np.array([rows[value] - rows["low"], rows["high"] - rows[value]]).clip(min=0)


def constructions(accuracy: pd.DataFrame, scoring: str, human: Mapping[str, float]) -> Figure:
    """Accuracy against words, with a line for each width and the pretrained models across it."""
    names = list(accuracy["construction"].unique())
    grid = accuracy[accuracy["model"].eq(LSTM) & accuracy["scoring"].eq(scoring)]
    pretrained = accuracy[accuracy["model"] != LSTM]
    sizes, styles = sorted(grid["words"].unique()), _styles(grid["width"])
    models = list(pretrained["model"].unique())
    systems = list(dict.fromkeys(zip(pretrained["model"], pretrained["scoring"], strict=True)))
    size = (2.5, 2.3) if len(names) > 4 else (3.0, 3.2)
    figure, axes = panels(len(names), columns=4, size=size, sharey=True)
    for panel, name in zip(axes, names, strict=True):
        for place, (width, rows) in enumerate(grid[grid["construction"] == name].groupby("width")):
            nudged = rows["words"] * 1.04 ** (place - (len(styles) - 1) / 2)
            look = {
                "markersize": 4,
                "elinewidth": 0.6,
                "label": f"width {width:.0f}",
                **styles[width],
            }
            panel.errorbar(nudged, 100 * rows["value"], _errors(rows), **look)
        for row in pretrained[pretrained["construction"] == name].itertuples():
            panel.axhline(
                100 * row.value,
                color=REFERENCE_COLOURS[models.index(row.model) % len(REFERENCE_COLOURS)],
                linestyle=DASHES[systems.index((row.model, row.scoring)) % len(DASHES)],
                linewidth=1,
                label=_stacked(system_name(row.model, row.scoring)),
            )
        if name in human:
            panel.axhline(100 * human[name], color=GREY, linestyle=":", label="human\n(unverified)")
        panel.axhline(50, color="#dddddd", linewidth=0.8, zorder=0)
        log_ticks(panel, sizes)
        panel.set_xticks(sizes, map(short, sizes), size=8)
        panel.set(xlabel="training words", ylim=(-2, 102))
        panel.set_title(construction_name(name), wrap=True, size=9 if len(name) < 30 else 7)
    for panel in axes[::4]:
        panel.set_ylabel(ACCURACY_LABEL)
    legend_below(figure, axes)
    return figure


def perplexity(models: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """Each model's mean accuracy against its perplexity, and how the perplexity fell."""
    figure, (left, right) = panels(2, size=(4.4, 3.6))
    by_words, by_width = _styles(models["words"]), _styles(models["width"])
    for (words, width), rows in models.groupby(["words", "width"]):
        look = {"color": by_words[words]["color"], "marker": by_width[width]["marker"]}
        left.plot(rows["perplexity"], 100 * rows["value"], linestyle="", alpha=0.8, **look)
        cell = curves[curves["words"].eq(words) & curves["width"].eq(width)]
        for _, curve in cell.groupby(["slice", "seed"]):
            right.plot(curve["epoch"], curve["value"], linewidth=0.8, markersize=3, **look)
    for words, style in by_words.items():
        left.plot([], color=style["color"], linewidth=4, label=f"{short(words)} words")
    for width, style in by_width.items():
        left.plot([], color=GREY, marker=style["marker"], linestyle="", label=f"width {width:.0f}")
    left.set(xlabel="dev perplexity", ylabel=f"mean {ACCURACY_LABEL}")
    right.set(xlabel="epoch", ylabel="dev perplexity")
    right.locator_params("x", integer=True)
    legend_below(figure, [left])
    return figure


def breakdown(rows: pd.DataFrame) -> Figure:
    """Accuracy by the subject's number and the attractor. `system` names each row's model."""
    conditions = list(dict.fromkeys(sorted(rows["condition"])))
    figure, (axes,) = panels(1, size=(max(8.0, 1.2 * len(conditions)), 3.6))
    systems = rows.groupby("system", sort=False)
    for place, (name, part) in enumerate(systems):
        at = part["condition"].map(conditions.index) + 0.7 * ((place + 0.5) / len(systems) - 0.5)
        look: dict[str, Any] = {
            "marker": MARKERS[place % len(MARKERS)],
            "linestyle": "",
            "elinewidth": 0.8,
        }
        axes.errorbar(at, 100 * part["value"], _errors(part), label=_stacked(name), **look)
    axes.axhline(50, color="#dddddd", linewidth=0.8, zorder=0)
    axes.set_xticks(range(len(conditions)), conditions)
    axes.set(xlabel="subject and attractor", ylabel=ACCURACY_LABEL, ylim=(-2, 102))
    legend_below(figure, [axes])
    return figure


def words_needed(needs: pd.DataFrame) -> Figure:
    """The projected words for each construction and goal, with what is off the scale at its end."""
    names, goals = list(needs["construction"].unique()), needs.groupby("goal")
    figure, axes = panels(len(goals), size=(4.8, 1.6 + 0.28 * len(names)), sharey=True)
    for panel, (goal, rows) in zip(axes, goals, strict=True):
        _needs(panel, rows, names)
        panel.set(title=GOAL_NAMES[goal], xlabel="training words needed")
    axes[0].set_yticks(range(len(names)), map(construction_name, names))
    axes[0].set_ylim(len(names) - 0.5, -0.5)
    legend_below(figure, axes)
    return figure


def _needs(axes: Axes, rows: pd.DataFrame, names: Sequence[str]) -> None:
    logs = rows[["log10_words", "low", "high"]].to_numpy()
    first = int(np.log10(rows["end"].iloc[0]))
    step = max(
        int(np.ceil((logs[np.isfinite(logs)].max(initial=0).clip(max=FARTHEST) - first) / 4)), 1
    )
    ticks = [first + step * index for index in range(5)]
    more, never = ticks[-1] + 0.8 * step, ticks[-1] + 1.6 * step
    at = rows["construction"].map(names.index)
    value, low, high = (
        rows[part].mask(rows[part] > ticks[-1], more).where(np.isfinite(rows[part]), never)
        for part in ("log10_words", "low", "high")
    )
    axes.hlines(at, low, high, color=GREY, linewidth=0.8)
    outcomes = (extrapolation.PROJECTED, extrapolation.NEVER, extrapolation.REACHED)
    for outcome, colour, marker in zip(outcomes, COLOURS, MARKERS, strict=False):
        if (chosen := rows["outcome"] == outcome).any():
            axes.plot(value[chosen], at[chosen], marker, color=colour, label=outcome)
    axes.set_xticks([*ticks, more, never], [*(f"1e{t}" for t in ticks), "more", "never"])
    axes.set_xlim(first - 0.3 * step, never + 0.4 * step)
