"""The parts of the section that score the detectors, on gold labels or on planted shifts."""

from collections.abc import Sequence

import pandas as pd

from glotlab.report.frames import with_interval
from glotlab.report.section import Section
from glotlab.studies.shift import figures, published, tables
from glotlab.studies.shift.labels import DETECTORS, LANDMARKS, METRICS
from glotlab.studies.shift.results import Dataset

NAMED_MISSING = 20
BASELINES = ("frequency", "majority")
GOLD_METRICS = ("accuracy", "f1", "auc", "spearman")
PLANTED_METRICS = ("recall_full", "recall_half", "false_alarms", "auc_full", "auc_half")


def gold(section: Section, data: Dataset) -> None:
    estimates = data.rows(tables.SCORE_INTERVALS)
    if estimates.empty:
        return
    section.heading(f"{data.name}: against the gold labels")
    _unscored(section, data)
    over = f"Intervals are over {data.resampled}."
    if (estimates["detector"] == "cdf").any():
        caption = (
            f"The CDF detector on each set of landmarks, for {estimates['n'].max():,} words. "
            f"Accuracy is the mean over nine thresholds, as in the paper. {over}"
        )
        section.figure(f"{data.name}_scores", figures.scores(estimates), caption)
    bound = "The upper bound picks its threshold on the gold labels, and so is no result."
    main = estimates[estimates["landmarks"].isin([data.about.main_landmarks, "none"])]
    caption = f"Every detector after {data.main} alignment. {over} {bound}"
    section.table(f"{data.name}_detectors", _wide(main, GOLD_METRICS), caption, ".2f")
    everything = _wide(estimates, ("precision", "recall", *GOLD_METRICS))
    section.table(
        f"{data.name}_scores",
        everything,
        f"Every detector on every set of landmarks. {bound}",
        ".2f",
    )
    _beside_published(section, data, estimates)


def planted(section: Section, data: Dataset) -> None:
    section.heading(f"{data.name}: a control with known shifts")
    section.text(
        "The smaller corpus was dealt into halves. In one, words of like frequency traded "
        "places, in all or in half of their occurrences. The calibrated detector's limit comes "
        "from the null control, which is another dealing with nothing planted."
    )
    _unscored(section, data)
    estimates = data.rows(tables.SCORE_INTERVALS)
    section.table(
        f"{data.name}_detectors",
        _wide(estimates[~estimates["detector"].str.startswith("cdf_")], PLANTED_METRICS).drop(
            columns="landmarks"
        ),
        f"After {data.main} alignment. Each AUC sets one kind of plant against the untouched "
        f"words. Intervals are over {data.resampled}.",
        {
            METRICS[metric]: ".3f" if metric == "false_alarms" else ".2f"
            for metric in PLANTED_METRICS
        },
    )


def _unscored(section: Section, data: Dataset) -> None:
    targets = data.rows(tables.TARGETS)
    missing = targets[~targets["scored"]]
    sentence = f"{len(targets) - len(missing):,} of the {len(targets):,} listed words are scored."
    if not missing.empty:
        names = [a if a == b else f"{a}/{b}" for a, b in missing[["word_a", "word_b"]].values]
        more = ", and more in targets.parquet" if len(names) > NAMED_MISSING else ""
        sentence += f" These lack a vector on a side: {', '.join(names[:NAMED_MISSING])}{more}."
    section.text(sentence)


def _beside_published(section: Section, data: Dataset, estimates: pd.DataFrame) -> None:
    if not (theirs := published.SCORES.get(data.about.published)):
        return
    rows = estimates.join(
        pd.Series(theirs, name="published"), on=["landmarks", "detector", "metric"]
    )
    is_baseline = rows["detector"].isin(BASELINES)
    rows = rows[rows["published"].notna() | is_baseline]
    rows = _in_order(rows[rows["metric"].isin([metric for _, _, metric in theirs])])
    rows = rows.assign(metric=rows["metric"].map(METRICS))
    columns = ["landmarks", "detector", "metric", "value", "low", "high", "n", "published"]
    caption = "Ours beside the authors' released results, which come from a single run"
    if data.about.published == "ukus":
        caption += " on 85 of the pairs, with a cosine threshold that they do not state"
    section.table(
        f"{data.name}_published",
        rows[columns].rename(columns={"value": "ours"}),
        f"{caption}. {published.SAME_CORPORA}",
        ".2f",
    )


def _in_order(rows: pd.DataFrame) -> pd.DataFrame:
    """Sorted by landmarks and detector, under the report's names for them."""
    names = {"landmarks": LANDMARKS, "detector": DETECTORS}
    rows = rows.sort_values(
        list(names), key=lambda column: column.map(list(names[column.name]).index)
    )
    return rows.replace(names)


def _wide(estimates: pd.DataFrame, metrics: Sequence[str]) -> pd.DataFrame:
    """One row for each system, with each metric followed by its interval."""
    rows = _in_order(estimates).set_index(["landmarks", "detector"])
    wide = rows.groupby(level=[0, 1], sort=False)[["n"]].max()
    for metric in metrics:
        if not (found := rows[rows["metric"] == metric]).empty:
            wide = wide.join(with_interval(found, "value", METRICS[metric]))
    return wide.reset_index()
