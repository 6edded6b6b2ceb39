"""The figures of the SSNMT study. Each takes rows of its estimates and returns a figure."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from glotlab.report.style import COLOURS, GREY, MARKERS, legend_below, panels
from glotlab.studies.ssnmt.labels import CONTROL_NAMES, METRICS, system_name
from glotlab.studies.ssnmt.systems import MAIN, SYSTEMS
from glotlab.studies.ssnmt.tables import BOTH

CONTROL_DASHES = {"frozen": "--", "random": ":", "gold": "-."}


def by_epoch(estimates: pd.DataFrame, metrics: Sequence[str], columns: int = 2) -> Figure:
    """One architecture's systems: a panel for each metric and direction, with bands."""
    rows = estimates[estimates["metric"].isin(metrics)]
    rows = rows[(rows["direction"] != BOTH) | (rows["split"] == "train")]
    rows = rows.sort_values("metric", key=lambda names: names.map(metrics.index), kind="stable")
    kinds = rows.groupby(["metric", "direction"], sort=False)
    figure, axes = panels(kinds.ngroups, columns, (8.4 / columns, 2.8))
    known = list(dict.fromkeys([MAIN, *SYSTEMS, *rows["system"]]))
    for panel, ((metric, direction), kind) in zip(axes, kinds, strict=True):
        for system, line in kind.groupby("system", sort=False):
            place = known.index(system) % len(COLOURS)
            style: dict[str, Any] = {"color": COLOURS[place], "marker": MARKERS[place], "ms": 3.5}
            if system in CONTROL_NAMES:
                style = {"color": GREY, "ls": CONTROL_DASHES[system], "marker": ".", "ms": 2}
            label = CONTROL_NAMES.get(system, system)
            panel.plot(line["epoch"], line["value"], label=label, linewidth=1.2, **style)
            band = line["epoch"], line["low"], line["high"]
            panel.fill_between(*band, color=style["color"], alpha=0.12, linewidth=0)
        name = METRICS[metric] if direction == BOTH else f"dev {METRICS[metric]}, {direction}"
        panel.set(xlabel="epoch", ylabel=name)
        panel.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    legend_below(figure, axes)
    return figure


def final_scores(estimates: pd.DataFrame, directions: Sequence[str], split: str) -> Figure:
    rows = estimates[(estimates["split"] == split) & (estimates["metric"] == "bleu")]
    count = len(rows) // (len(directions) + 1)
    figure, axes = panels(2, size=(4.2, 0.9 + 0.24 * count), sharex=True, sharey=True)
    for panel, direction in zip(axes, directions, strict=True):
        shown = rows[rows["direction"] == direction]
        colours = [GREY if system in CONTROL_NAMES else COLOURS[0] for system in shown["system"]]
        panel.hlines(range(count), shown["low"], shown["high"], colours)
        panel.scatter(shown["value"], range(count), s=18, c=colours, clip_on=False)
        panel.set_yticks(range(count), map(system_name, shown["architecture"], shown["system"]))
        panel.set(xlabel=f"{split} BLEU, {direction}", ylim=(count - 0.5, -0.5))
        panel.grid(axis="y", color="#eeeeee")
        panel.set_axisbelow(True)
    axes[0].set_xlim(left=0)
    return figure
