"""One study's part of the report. Its figures and tables are also saved as files for a paper."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from matplotlib.figure import Figure

from glotlab.files import atomic, write_text

Verdict = Literal["supports", "contradicts", "cannot tell"]
FILE = "section.json"
MISSING = "–"
FORMULA = re.compile(r"[\t\r]|\s*[-+=@]")
LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"\n": " ", "\r": " ", MISSING: "--"}
)


def verdict_from(low: float, high: float) -> Verdict:
    """For an interval around an effect that the paper claims is positive."""
    return "supports" if low > 0 else "contradicts" if high < 0 else "cannot tell"


class Section:
    """Add the parts in reading order, then `save`. All strings are plain text."""

    def __init__(self, folder: Path, title: str, question: str, paper: str) -> None:
        self.folder = folder
        self.content: dict[str, Any] = {"title": title, "question": question, "paper": paper}
        self.findings: list[dict[str, str]] = []
        self.blocks: list[dict[str, Any]] = []
        self.files: list[str] = []

    def finding(self, sentence: str, verdict: Verdict | None = None) -> None:
        """A headline result, and how it bears on the paper's claim."""
        self.findings.append({"sentence": sentence, "verdict": verdict or ""})

    def heading(self, text: str) -> None:
        self.blocks.append({"kind": "heading", "text": text})

    def text(self, text: str) -> None:
        self.blocks.append({"kind": "text", "text": text})

    def bullets(self, items: Sequence[str]) -> None:
        self.blocks.append({"kind": "bullets", "entries": list(items)})

    def figure(self, name: str, figure: Figure, caption: str) -> None:
        png, pdf = self._new_files("figures", name, "png", "pdf")
        with atomic(self.folder / png) as temporary:
            figure.savefig(temporary, dpi=144)
        figure.set_layout_engine("none")  # laying out is half the cost, and is done
        with atomic(self.folder / pdf) as temporary:
            figure.savefig(temporary, metadata={"CreationDate": None})
        width = round(96 * figure.get_figwidth())
        self.blocks.append({"kind": "figure", "file": png, "caption": caption, "width": width})

    def table(
        self, name: str, frame: pd.DataFrame, caption: str, formats: Mapping[str, str] | None = None
    ) -> None:
        """`formats` gives format specs by column; other real numbers get one decimal."""
        csv, latex = self._new_files("tables", name, "csv", "tex")
        header = [str(column) for column in frame.columns]
        specs = [(formats or {}).get(column, ".1f") for column in header]
        rows = [list(map(_shown, row, specs)) for row in frame.itertuples(index=False)]
        numeric = [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]
        write_text(self.folder / csv, frame.map(_inert).rename(columns=_inert).to_csv(index=False))
        write_text(self.folder / latex, _latex(header, rows, numeric))
        block = {"header": header, "rows": rows, "numeric": numeric, "file": csv}
        self.blocks.append({"kind": "table", "caption": caption, **block})

    def save(self) -> None:
        """Also removes the files of an earlier version that this one no longer has."""
        path = self.folder / FILE
        for file in json.loads(path.read_bytes())["files"] if path.exists() else []:
            if file not in self.files:
                (self.folder / file).unlink(missing_ok=True)
        parts = {"findings": self.findings, "blocks": self.blocks, "files": self.files}
        write_text(path, json.dumps(self.content | parts, ensure_ascii=False))

    def _new_files(self, kind: str, name: str, *suffixes: str) -> list[str]:
        stem = re.sub(r"\W+", "_", name)
        files = [f"{kind}/{stem}.{suffix}" for suffix in suffixes]
        self.files += files
        return files


def _shown(value: Any, spec: str) -> str:
    if pd.isna(value):
        return MISSING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return format(value, spec) if isinstance(value, float) else str(value)


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _latex(header: list[str], rows: list[list[str]], numeric: list[bool]) -> str:
    top, *body = (
        " & ".join(cell.translate(LATEX_ESCAPES) for cell in row) + r" \\"
        for row in [header, *rows]
    )
    alignment = "".join("r" if is_number else "l" for is_number in numeric)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", top, r"\midrule", *body]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
