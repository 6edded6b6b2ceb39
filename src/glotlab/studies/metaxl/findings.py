"""The study's findings, each a sentence computed from its tables."""

from pathlib import Path
from typing import Any

import pandas as pd

from glotlab.report.frames import in_points, where
from glotlab.report.section import Section
from glotlab.report.verdicts import Verdict, unanimous, verdict_between_trainings, verdict_from
from glotlab.report.wording import bounds, listed
from glotlab.studies.metaxl import tables
from glotlab.studies.metaxl.labels import TASK_NAMES, resampled, title
from glotlab.studies.metaxl.methods import BASELINE
from glotlab.studies.metaxl.settings import RELATED

OUTCOMES = {
    "supports": "MetaXL helped",
    "contradicts": "MetaXL did harm",
    "cannot tell": "MetaXL made no clear difference",
}


def add_findings(section: Section, folder: Path) -> None:
    _gains(section, tables.COMPARISONS.frame(folder))
    _failed_trainings(section, folder)
    _short_sources(section, folder)


def widest(rows: pd.DataFrame) -> pd.DataFrame:
    """Of each setting's rows, the means over targets if there are any."""
    is_mean = rows["target"] == tables.MEAN
    return rows[is_mean == is_mean.groupby([rows[key] for key in tables.SETTING]).transform("any")]


def _gains(section: Section, comparisons: pd.DataFrame) -> None:
    main = where(comparisons, variant="main", subset="all", method="metaxl", baseline=BASELINE)
    rows = list(in_points(widest(main), "difference").itertuples())
    if not rows:
        section.headline("No seed has results of both joint and metaxl.", "cannot tell")
        return
    gains = listed(f"{_gain(row)} for {_setting(row)}" for row in rows)
    section.headline(
        f"Against joint training, MetaXL changes F1 by {gains}. These are "
        f"{resampled(min(row.seeds for row in rows))}.",
        unanimous(map(_verdict, rows)),
    )
    for row in rows:
        outcome = OUTCOMES[verdict_from(row.low, row.high)] + " in this one run" * (row.seeds == 1)
        section.finding(
            f"{_setting(row)}: {outcome}. It changed F1 by {_gain(row)}.", _verdict(row)
        )


def _setting(row: Any) -> str:
    source = "related languages" if row.source == RELATED else row.source
    target = row.target if row.targets == 1 else f"{row.targets} targets"
    return f"{title(row.task, row.model)}, from {source} to {target}"


def _gain(row: Any) -> str:
    return f"{row.difference:+.1f} points ({bounds(row.low, row.high)}; n = {row.n:,})"


def _verdict(row: Any) -> Verdict:
    return verdict_between_trainings(row.low, row.high, row.seeds)


def _failed_trainings(section: Section, folder: Path) -> None:
    """Calling every text positive even earns an F1 that looks respectable."""
    rows = tables.PREDICTIONS.frame(folder, [*tables.RUN, "predicted"], variant="main")
    answers = rows.explode("predicted").groupby(tables.RUN, as_index=False)["predicted"].nunique()
    scores = tables.SCORES.frame(folder, [*tables.RUN, "value"], metric="f1")
    for task, runs in answers.merge(scores).groupby("task"):
        if len(failed := runs.query("predicted == 1 or value == 0")):
            names = (failed["method"] + " on " + failed["target"]).unique()
            section.caution(
                f"{TASK_NAMES[task]}: {len(failed)} of {len(runs)} models ({', '.join(names)}) "
                "gave one answer throughout, or no right one. They may need longer training."
            )


def _short_sources(section: Section, folder: Path) -> None:
    runs = tables.TRAININGS.frame(folder, ["task", "source", "source_items", "source_size"])
    for run in runs.query("0 < source_items < source_size").drop_duplicates().itertuples():
        section.caution(
            f"The {run.task} source '{run.source}' has {run.source_items:,} training examples, not "
            f"the {run.source_size:,} asked for. They were repeated for the same number of steps."
        )
