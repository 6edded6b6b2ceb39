"""The figures of the typology study. Each takes rows of its tables and returns a figure."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from glotlab.report.style import COLOURS, GREY, MARKERS, heat_map, legend_below, log_ticks, panels
from glotlab.studies.typology.labels import BASIS_NAMES, METRIC_NAMES, title
from glotlab.studies.typology.languages import TYPES

INTERVAL_NAMES = {"": "plain, as in the paper", "clustered_": "clustered by source and target"}
LOSS_LABEL = "transfer loss (points)"


def matrices(scores: pd.DataFrame, type_of: pd.Series) -> Figure:
    """Scores and losses of one task and model, with the languages in order of type."""
    points = 100 * scores.pivot(index="source", columns="target", values="value")
    sources, targets = (type_of[type_of.index.isin(codes)] for codes in points.axes)
    points = points.loc[sources.index, targets.index]
    losses = points.rsub([points.loc[code, code] for code in points.index], axis="index")
    losses = losses.mask(points.index.to_numpy()[:, None] == points.columns.to_numpy())

    size = (max(6.5, 2 + 0.4 * len(targets)), max(2.1, 1.3 + 0.26 * len(sources)))
    figure, (top, bottom) = panels(2, columns=1, size=size)
    metric = METRIC_NAMES[scores["task"].iloc[0]]
    for axes, values, limits, colours, label in [
        (top, points, (0, 100), "viridis", f"{metric} (%)"),
        (bottom, losses, _loss_limits(losses.to_numpy()), "magma_r", LOSS_LABEL),
    ]:
        image = heat_map(
            axes, values.to_numpy(), list(sources.index), list(targets.index), limits, colours
        )
        figure.colorbar(image, label=label, pad=0.02)
        axes.set(xlabel="target", ylabel="source")
        _mark_types(axes, sources, targets)
    return figure


def _loss_limits(losses: np.ndarray) -> tuple[float, float]:
    return np.nanmin(losses, initial=0), np.nanmax(losses, initial=1)


def _mark_types(axes: Axes, sources: pd.Series, targets: pd.Series) -> None:
    for types, draw_line in [(sources, axes.axhline), (targets, axes.axvline)]:
        for border in np.flatnonzero(types.to_numpy()[1:] != types.to_numpy()[:-1]):
            draw_line(border + 0.5, color="white", linewidth=3)
    for kind in targets.unique():
        columns = np.flatnonzero(targets == kind)
        room = round(max(5, 60 / len(targets)) * len(columns))  # in letters
        name = kind if len(kind) <= room else f"{kind[: room - 1]}."
        axes.text(columns.mean(), -0.55, name, ha="center", va="bottom", color=GREY, size=8)


def group_losses(
    cells: pd.DataFrame, order: Sequence[str], published: Sequence[Sequence[float]] | None
) -> Figure:
    """Mean loss from group to group, beside the paper's table if there is one."""
    ours = cells.pivot(index="source_group", columns="target_group", values="loss")
    shown = {"this run": ours.reindex(index=order, columns=order)}
    if published:
        shown["published"] = pd.DataFrame(published, TYPES, TYPES).T
    limits = _loss_limits(np.concatenate([table.to_numpy().ravel() for table in shown.values()]))
    side = max(1.0, len(order) / 5)
    figure, axes = panels(len(shown), size=(4.2 * side, 3.1 * side))
    for panel, (name, table) in zip(axes, shown.items(), strict=True):
        names = list(table.index)
        image = heat_map(panel, table.to_numpy(), names, names, limits, "magma_r", digits=1)
        panel.set(title=name, xlabel="target", ylabel="source")
    figure.colorbar(image, ax=axes, label=LOSS_LABEL)
    return figure


def intra_against_inter(pairs: pd.DataFrame) -> Figure:
    """Every pair's loss as a dot, and the mean of each kind as a bar."""
    settings = pairs.groupby(["task", "model"], sort=False)
    figure, axes = panels(settings.ngroups, size=(4.2, 3.0))
    rng = np.random.default_rng(0)
    for panel, ((task, model), rows) in zip(axes, settings, strict=True):
        variants = list(rows["variant"].unique())
        for inter, side in rows.groupby("inter_group"):
            colour, offset = COLOURS[int(inter)], 0.2 if inter else -0.2
            x = side["variant"].map(variants.index) + offset
            jittered = x + rng.uniform(-0.1, 0.1, len(x))
            label = "across types" if inter else "within a type"
            panel.scatter(
                jittered,
                side["loss"],
                14,
                colour,
                marker=MARKERS[int(inter)],
                alpha=0.55,
                lw=0,
                label=label,
            )
            means = side["loss"].groupby(x).mean()
            panel.hlines(means, means.index - 0.16, means.index + 0.16, "black", linewidth=2)
        panel.set_xticks(range(len(variants)), [name.replace("_", " ") for name in variants])
        panel.set(title=title(task, model), ylabel=LOSS_LABEL)
    legend_below(figure, axes)
    return figure


def coefficients(estimates: pd.DataFrame) -> Figure:
    """Each kept term, with its plain and its clustered interval."""
    settings = estimates.groupby(["task", "model"], sort=False)
    figure, axes = panels(settings.ngroups, size=(4.8, 1.3 + 0.3 * settings.size().max()))
    for panel, ((task, model), rows) in zip(axes, settings, strict=True):
        y = np.arange(len(rows))
        panel.axvline(0, color=GREY, linewidth=0.8)
        for index, (prefix, label) in enumerate(INTERVAL_NAMES.items()):
            height, low, high = (
                y + 0.24 * (index - 0.5),
                rows[f"{prefix}low"],
                rows[f"{prefix}high"],
            )
            panel.hlines(height, low, high, COLOURS[index], lw=2.5 - index, label=label)
            panel.scatter(rows["coefficient"], height, 14, COLOURS[index], marker=MARKERS[index])
        panel.set_yticks(y, rows["term"])
        panel.set(
            title=title(task, model), xlabel=f"effect on {LOSS_LABEL}", ylim=(len(y) - 0.5, -0.5)
        )
    legend_below(figure, axes)
    return figure


def size_curves(points: pd.DataFrame) -> Figure:
    series = points.sort_values("train_size").groupby(["task", "model", "source"])
    figure, axes = panels(series.ngroups, size=(4.4, 3.0))
    styles = {name: index for index, name in enumerate(points["targets"].unique())}
    for panel, ((task, model, source), rows) in zip(axes, series, strict=True):
        for targets, line in rows.groupby("targets", sort=False):
            colour, marker = COLOURS[styles[targets]], MARKERS[styles[targets]]
            panel.plot(
                line["train_size"], line["score"], color=colour, marker=marker, label=targets
            )
            panel.fill_between(
                line["train_size"], line["low"], line["high"], color=colour, alpha=0.2, lw=0
            )
        log_ticks(panel, rows["train_size"].unique())
        panel.set(title=f"{title(task, model)}, from {source}", xlabel="training examples")
        panel.set_ylabel(f"{METRIC_NAMES[task]} (%)")
    legend_below(figure, axes)
    return figure


def distances(pairs: pd.DataFrame) -> Figure:
    settings = pairs.groupby(["task", "model", "basis"], sort=False)
    figure, axes = panels(settings.ngroups, size=(4.2, 2.7))
    for panel, ((task, model, basis), rows) in zip(axes, settings, strict=True):
        panel.scatter(rows["distance"], rows["score"], 12, alpha=0.7, lw=0)
        panel.set(title=title(task, model), ylabel=f"{METRIC_NAMES[task]} (%)")
        panel.set_xlabel(f"proxy A-distance, on {BASIS_NAMES[basis]}")
    return figure
