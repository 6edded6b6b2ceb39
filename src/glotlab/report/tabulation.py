"""A table as people read it, as LaTeX and as CSV."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import pandas as pd

from glotlab.report.wording import bounds

Formats = str | Mapping[str, str]  # the format spec of real numbers, for all columns or by column
USUAL_FORMAT = ".1f"
MISSING = "–"
FORMULA = re.compile(r"[\t\r]|\s*[-+=@]")
LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"\n": " ", "\r": " ", MISSING: "--"}
)


class Column(NamedTuple):
    header: str
    kind: Literal["text", "number", "interval"]
    cells: list[str]


def readable(frame: pd.DataFrame, formats: Formats) -> Iterator[Column]:
    """Columns that end in `low` and `high` become one interval, formatted as the one before."""
    names = [str(name) for name in frame.columns]
    specs = dict.fromkeys(names, formats) if isinstance(formats, str) else formats
    columns = zip(names, [*names[1:], ""], (cells for _, cells in frame.items()), strict=True)
    before, spec = "", USUAL_FORMAT
    for name, following, cells in columns:
        if name.endswith("low") and following == (stem := name.removesuffix("low")) + "high":
            spec, ends = specs.get(name, spec), zip(cells, next(columns)[2], strict=True)
            stem = _spaced(stem).strip()
            header = "interval" if stem in ("", before) else f"{stem} interval"
            yield Column(header, "interval", [_interval(*pair, spec) for pair in ends])
        else:
            before, spec = _spaced(name), specs.get(name, USUAL_FORMAT)
            shown = [_shown(value, spec) for value in cells.tolist()]
            yield Column(before, "number" if cells.dtype.kind in "iuf" else "text", shown)


def _spaced(name: str) -> str:
    return name.replace("_", " ") if name.isidentifier() else name


def _interval(low: Any, high: Any, spec: str) -> str:
    return MISSING if pd.isna(low) else bounds(low, high, "" if isinstance(low, str) else spec)


def _shown(value: Any, spec: str) -> str:
    if pd.isna(value):
        return MISSING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return format(value, f"z{spec}") if isinstance(value, float) else str(value)


def as_latex(columns: list[Column]) -> str:
    escaped = ([_latex(c.header, "text"), *(_latex(x, c.kind) for x in c.cells)] for c in columns)
    top, *body = (" & ".join(row) + r" \\" for row in zip(*escaped, strict=True))
    alignment = "".join("r" if column.kind == "number" else "l" for column in columns)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", top, r"\midrule", *body]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _latex(cell: str, kind: str) -> str:
    escaped = cell.translate(LATEX_ESCAPES)
    return escaped if kind == "text" else re.sub(r"-(?=\d)", "$-$", escaped)


def as_csv(frame: pd.DataFrame) -> str:
    """With every digit, and with no text that a spreadsheet would run as a formula."""

    def inert(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    return frame.map(inert).rename(columns=inert).to_csv(index=False)
