"""The common look of all figures."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.rcsetup import cycler

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#F0E442")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
GREY = "#6b6b6b"
LETTER_INCHES = 0.07  # on average, at the usual size

mpl.rcParams.update(
    {
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 10,
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.1,
        "font.sans-serif": ["DejaVu Sans", "Verdana"],  # of like width, for browsers
        "font.size": 9,
        "legend.frameon": False,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "glotlab",  # or ids would differ between runs
        "text.parse_math": False,  # a `$` in a user's word is only a `$`
    }
)


def panels(
    count: int, columns: int = 2, size: tuple[float, float] = (4.2, 3.2), **options: Any
) -> tuple[Figure, list[Axes]]:
    """A grid of `count` panels of `size` inches each. `options` go to `Figure.subplots`."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def legend_below(figure: Figure, axes: Sequence[Axes]) -> None:
    """One legend for all panels."""
    entries: dict[str, Any] = {}
    for panel in axes:
        handles, labels = panel.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    if not entries:
        return
    letters = max(len(line) for label in entries for line in label.splitlines())
    fitting = max(int(figure.get_figwidth() / (0.7 + LETTER_INCHES * letters)), 1)
    rows = -(-len(entries) // fitting)
    columns = -(-len(entries) // rows)  # so that the last row is about full
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)


def log_ticks(axes: Axes, values: Sequence[float]) -> None:
    """A logarithmic x axis, marked at the values that were tried."""
    axes.set_xscale("log")
    axes.set_xticks(values, [f"{value:,.0f}" for value in values])
    axes.minorticks_off()


def heat_map(
    axes: Axes,
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    limits: tuple[float, float],
    colours: str = "viridis",
    digits: int = 0,
) -> AxesImage:
    """A matrix with its numbers written in. A missing value stays blank."""
    image = axes.imshow(values, cmap=colours, vmin=limits[0], vmax=limits[1], aspect="auto")
    slanted = max(map(len, columns)) > 4
    slant: dict[str, Any] = (
        {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    )
    axes.set_xticks(range(len(columns)), columns, **slant)
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    brightness = np.asarray(image.to_rgba(values))[..., :3] @ [0.299, 0.587, 0.114]
    for row, column in np.argwhere(np.isfinite(values)):
        ink = "black" if brightness[row, column] > 0.5 else "white"
        number = f"{values[row, column]:z.{digits}f}"
        axes.text(column, row, number, ha="center", va="center", color=ink, size=8, in_layout=False)
    return image
