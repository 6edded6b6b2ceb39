"""The study's findings, each a sentence computed from its tables."""

from pathlib import Path
from typing import Any

import pandas as pd

from glotlab.report.frames import where
from glotlab.report.section import Section
from glotlab.report.verdicts import Verdict, unanimous, verdict_from
from glotlab.report.wording import bounds, counted, listed
from glotlab.studies.typology import tables
from glotlab.studies.typology.labels import TASK_NAMES, title

LEVEL = 0.05
NO_COMPARISON = "no comparison, for want of pairs both within and across types"


def add_findings(section: Section, folder: Path) -> None:
    tests = tables.GROUP_TESTS.frame(folder, variant="main", grouping="type")
    _headline(section, tests.dropna(subset="gap"))
    for test in tests.itertuples():
        if pd.isna(test.gap):
            section.finding(f"{title(test.task, test.model)}: {NO_COMPARISON}.", "cannot tell")
            continue
        section.finding(
            f"{title(test.task, test.model)}: transfer loses {test.inter:.1f} points across types "
            f"({counted(test.inter_pairs, 'pair')}) and {test.intra:.1f} within one "
            f"({test.intra_pairs}). The gap is {test.gap:.1f} ({_interval(test)}); over languages, "
            f"permutation p = {test.permutation_p:.2g}.",
            _verdict(test) if test.task == "pos" else None,  # for sentiment the paper claims no gap
        )


def _headline(section: Section, tests: pd.DataFrame) -> None:
    if tests.empty:
        section.headline(f"There is {NO_COMPARISON}.", "cannot tell")
        return
    task = "pos" if "pos" in set(tests["task"]) else "sentiment"
    rows = list(where(tests, task=task).itertuples())
    gaps = listed(
        f"{test.gap:+.1f} points with {test.model} ({_interval(test)}; "
        f"{counted(test.inter_pairs + test.intra_pairs, 'pair')} of languages; permutation "
        f"p = {test.permutation_p:.2g})"
        for test in rows
    )
    section.headline(
        f"{TASK_NAMES[task]}: the loss across types, less that within one, is {gaps}.",
        unanimous(map(_verdict, rows)) if task == "pos" else "cannot tell",
    )


def _interval(test: Any) -> str:
    if pd.isna(test.gap_low):
        return "no interval from a single run"
    return f"{bounds(test.gap_low, test.gap_high)} over {test.interval_over}"


def _verdict(test: Any) -> Verdict:
    """A claim about types needs evidence over languages, as well as over items and seeds."""
    low, high = (test.gap, test.gap) if pd.isna(test.gap_low) else (test.gap_low, test.gap_high)
    p = test.permutation_p if test.gap > 0 else test.reverse_p
    return verdict_from(low, high) if p < LEVEL else "cannot tell"
