"""One study's part of the report. Its figures and tables are also saved as files for a paper."""

import json
import logging
import re
import warnings
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from glotlab.files import atomic, write_text
from glotlab.report.fonts import add_fallback_fonts, replace_control_characters
from glotlab.report.paper import Paper
from glotlab.report.section_file import FILE, FORMAT_VERSION
from glotlab.report.tabulation import USUAL_FORMAT, Formats, as_csv, as_latex, readable
from glotlab.report.verdicts import Verdict

# The page shows the SVG, whose text the reader's browser sets, in any script.
FIGURE_FORMATS: dict[str, dict[str, Any]] = {
    "png": {},
    "pdf": {"metadata": {"CreationDate": None}},
    "svg": {"metadata": dict.fromkeys(["Creator", "Date", "Format", "Type"])},
}
log = logging.getLogger(__name__)


class Section:
    """Add the parts in reading order, then `save`. All strings are plain text."""

    def __init__(self, folder: Path, paper: Paper, notices: tuple[str, ...] = ()) -> None:
        self.folder, self.paper, self.cautions = folder, paper, list(notices)
        self.opening: dict[str, str] | None = None
        self.findings: list[dict[str, str]] = []
        self.blocks: list[dict[str, Any]] = []
        self.files: list[str] = []

    def headline(self, sentence: str, verdict: Verdict) -> None:
        """The study's one finding at the top of the report."""
        self.opening = {"sentence": sentence, "verdict": verdict}

    def finding(self, sentence: str, verdict: Verdict | None = None) -> None:
        """A result that opens the section, with a verdict if the paper says anything of it."""
        self.findings.append({"sentence": sentence, "verdict": verdict or ""})

    def caution(self, text: str) -> None:
        """Something that a reader of the headline must know."""
        self.cautions.append(text)

    def heading(self, text: str) -> None:
        self.blocks.append({"kind": "heading", "text": text})

    def text(self, text: str) -> None:
        self.blocks.append({"kind": "text", "text": text})

    def figure(self, name: str, figure: Figure, caption: str) -> None:
        files = self._new_files("figures", name, *FIGURE_FORMATS)
        replace_control_characters(figure)
        if lacking := add_fallback_fonts(figure):
            log.warning(
                "No font here has the letters %s, so %s and its PDF show boxes. The SVG and the "
                "report do not.",
                "".join(sorted(lacking)[:5]),
                files[0],
            )
        for file, options in zip(files, FIGURE_FORMATS.values(), strict=True):
            with atomic(self.folder / file) as temporary, warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing")
                figure.savefig(temporary, dpi=144, **options)
            figure.set_layout_engine("none")  # laying out is half the cost, and is done
        width = round(96 * figure.get_figwidth())
        self.blocks.append(
            {"kind": "figure", "file": files[-1], "caption": caption, "width": width}
        )

    def table(
        self, name: str, frame: pd.DataFrame, caption: str, formats: Formats = USUAL_FORMAT
    ) -> None:
        """Neighbouring columns that end in `low` and `high` are shown as one interval."""
        csv, latex = self._new_files("tables", name, "csv", "tex")
        columns = list(readable(frame, formats))
        write_text(self.folder / csv, as_csv(frame))
        write_text(self.folder / latex, as_latex(columns))
        shown = [column._asdict() for column in columns]
        self.blocks.append({"kind": "table", "file": csv, "caption": caption, "columns": shown})

    def save(self) -> None:
        """Also removes the files of an earlier version that this one no longer has."""
        path = self.folder / FILE
        for file in json.loads(path.read_bytes())["files"] if path.exists() else []:
            if file not in self.files:
                (self.folder / file).unlink(missing_ok=True)
        parts = {
            "format_version": FORMAT_VERSION,
            "headline": self.opening,
            "cautions": self.cautions,
            "findings": self.findings,
            "blocks": self.blocks,
            "files": self.files,
        }
        write_text(path, json.dumps(self.paper._asdict() | parts, ensure_ascii=False))

    def _new_files(self, kind: str, name: str, *suffixes: str) -> list[str]:
        stem = re.sub(r"\W+", "_", name)
        files = [f"{kind}/{stem}.{suffix}" for suffix in suffixes]
        self.files += files
        return files
