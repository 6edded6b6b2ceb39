"""The MetaXL study's section of the report."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from glotlab.report.frames import where, with_interval
from glotlab.report.section import Section
from glotlab.report.wording import span
from glotlab.studies.metaxl import figures, published, tables
from glotlab.studies.metaxl.findings import add_findings, widest
from glotlab.studies.metaxl.geometry import PERCENTILE
from glotlab.studies.metaxl.labels import TASK_NAMES, pair_names, resampled, title
from glotlab.studies.metaxl.methods import BASELINE

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Present

PAIR = ["source", "target"]
BETWEEN = {
    "source_target": "source, target",
    "transformed_target": "source through the RTN, target",
    "within_source": "two samples of the source",
}


def run(job: Present, workspace: Workspace) -> None:
    folder = workspace.folder
    section = Section(folder, published.PAPER, job.notices)
    intervals, comparisons = tables.INTERVALS.frame(folder), tables.COMPARISONS.frame(folder)
    add_findings(section, folder)
    _scores(section, intervals, comparisons)
    _unseen(section, folder, intervals, comparisons)
    _learning(section, folder)
    _experiments(section, *(where(rows, subset="all") for rows in (intervals, comparisons)))
    _representations(section, folder)
    _beside_published(section, folder, intervals)
    section.save()


def _scores(section: Section, intervals: pd.DataFrame, comparisons: pd.DataFrame) -> None:
    section.heading("Scores on the target languages")
    section.text(
        "F1 is over entities for NER, by the rules of conlleval. For sentiment it is that of the "
        "positive class, or the mean over classes where they are not positive and negative. Each "
        "model is tested with the weights that scored best on the target's dev set."
    )
    main = where(intervals, variant="main", subset="all")
    for (task, model), rows in main.groupby(["task", "model"], sort=False):
        paired = where(comparisons, variant="main", subset="all", task=task, model=model)
        gains = where(paired, baseline=BASELINE)
        sizes = rows[rows["target"] != tables.MEAN]["n"]
        caption = (
            f"{title(task, model)}: test F1 and its paired difference from {BASELINE}, on "
            f"{span(sizes)} items a target ({resampled(rows['seeds'].min())})."
        )
        section.figure(f"scores_{task}_{model}", figures.scores(rows, gains), caption)
        table = _score_table(rows, gains, [*PAIR, "method"])
        section.table(f"scores_{task}_{model}", table, f"{title(task, model)}: the same in points.")
        if len(controls := widest(paired[paired["baseline"] != BASELINE])):
            table = controls[[*PAIR, "baseline", "n"]].join(_points(controls, "difference", "gain"))
            caption = f"{title(task, model)}: what metaxl gains over an RTN without meta-learning."
            section.table(f"controls_{task}_{model}", table, caption)


def _points(rows: pd.DataFrame, column: str, name: str) -> pd.DataFrame:
    return 100 * with_interval(rows, column, name)


def _score_table(intervals: pd.DataFrame, gains: pd.DataFrame, shown: list[str]) -> pd.DataFrame:
    """F1, and the gain over the baseline, each with its interval."""
    scored, gained = (rows.set_index(tables.ARM, drop=False) for rows in (intervals, gains))
    table = scored[[*shown, "n"]].join(_points(scored, "f1", "F1"))
    return table.join(_points(gained, "difference", "gain")).reset_index(drop=True)


def _unseen(
    section: Section, folder: Path, intervals: pd.DataFrame, comparisons: pd.DataFrame
) -> None:
    section.heading("Test items that are absent from training")
    leakage = tables.LEAKAGE.frame(folder)
    caption = "Dev and test items whose text is also in the target's training file."
    section.table("leakage", leakage, caption)
    leaky = leakage.query("split == 'test' and seen > 0")[["task", "target"]]
    rows = where(intervals, variant="main", subset="unseen").merge(leaky)
    if len(rows):
        gains = where(comparisons, variant="main", subset="unseen", baseline=BASELINE)
        table = _score_table(rows, gains, ["task", "model", *PAIR, "method"])
        section.table("unseen", table, f"Without those items: F1 and the gain over {BASELINE}.")


def _learning(section: Section, folder: Path) -> None:
    section.heading("Training, and whether the RTN learnt")
    trainings = tables.TRAININGS.frame(folder, variant="main")
    for (task, model), runs in trainings.groupby(["task", "model"], sort=False):
        curves = tables.CURVES.frame(folder, variant="main", task=task, model=model)
        caption = (
            f"{title(task, model)}: means over each method's runs "
            f"({span(runs['method'].value_counts())}), each with {span(runs['target_items'])} "
            f"target examples, and {span(runs['dev_items'])} more for dev."
        )
        section.figure(f"learning_{task}_{model}", figures.learning(curves), caption)
    table = trainings.groupby(["task", "model", "method"], sort=False).agg(
        runs=("seed", "size"),
        source_items=("source_items", "min"),
        steps=("steps", "max"),
        best_step=("best_step", "median"),
        rtn_moved=("rtn_moved", "median"),
        meta_gradient_norm=("meta_gradient_norm", "median"),
        rtn_decay_norm=("rtn_decay_norm", "median"),
    )
    section.table(
        "trainings",
        table.reset_index(),
        "Medians over runs. The RTN's move is a share of its initial norm. Where the norm of its "
        "decay term is above that of the meta-gradient, decay and not the target steers it.",
        {
            "best_step": ".0f",
            "rtn_moved": ".2%",
            "meta_gradient_norm": ".1e",
            "rtn_decay_norm": ".2g",
        },
    )


def _experiments(section: Section, intervals: pd.DataFrame, comparisons: pd.DataFrame) -> None:
    """Each experiment beside the part of the main grid that it varies."""
    varied = intervals[intervals["variant"] != "main"]
    if len(varied):
        section.heading("Placement, source size and encoder")
    gains = where(comparisons, baseline=BASELINE)
    kinds = varied["variant"].str.partition("_")[0] if len(varied) else varied["variant"]
    for (kind, task), own in varied.groupby([kinds, "task"], sort=False):
        own = widest(own)
        main = where(intervals, variant="main", task=task)
        main = main[main["model"].isin(main["model"].head(1))]
        rows = pd.concat([own, main.merge(own[[*PAIR, "method"]].drop_duplicates())])
        paired = gains.merge(rows[tables.ARM])
        name = f"{kind}_{task}"
        scope = (
            f"{TASK_NAMES[task]}, {pair_names(rows).iloc[0]}, "
            f"n = {span(rows['n'])} ({resampled(rows['seeds'].min())})"
        )
        if kind == "layer" and len(paired):
            section.figure(name, figures.placements(paired), f"Where the RTN sits. {scope}.")
        elif kind == "size":
            caption = f"The size of the source sample; steps grow with it. {scope}."
            section.figure(name, figures.source_sizes(rows), caption)
        factor = {"layer": "placement", "size": "source_size", "encoder": "model"}[kind]
        table = _score_table(rows, paired, [factor, "method"])
        section.table(name, table, f"By {factor.replace('_', ' ')}. {scope}.")


def _representations(section: Section, folder: Path) -> None:
    compared = [BASELINE, "metaxl"]
    points, distances = tables.PROJECTIONS.frame(folder), tables.DISTANCES.frame(folder)
    points, distances = (rows[rows["method"].isin(compared)] for rows in (points, distances))
    if points.empty:
        return
    section.heading("Representations")
    section.text(
        "Vectors are the last layer's, of words for NER and of whole texts for sentiment, from the "
        "target's test set and the source's dev set. The Hausdorff distance rests on one vector, "
        f"so the {PERCENTILE}th percentile stands beside it. Cosine distances also shrink when all "
        "vectors bunch together: read each against the distance between two samples of the source."
    )
    for (variant, task, model), rows in points.groupby(tables.SETTING, sort=False):
        rows = rows[rows["source"] == rows.groupby("target")["source"].transform("first")]
        sizes = rows.groupby([*PAIR, "method", "set"]).size()
        name = f"{task}_{model}_{variant}".removesuffix("_main")
        caption = f"{title(task, model)}: {span(sizes)} vectors a set, from the first seed."
        section.figure(f"representations_{name}", figures.projections(rows), caption)
        found = where(distances, variant=variant, task=task, model=model)
        table = found.groupby([*PAIR, "method", found["between"].map(BETWEEN)], sort=False).agg(
            n=("n", "min"),
            seeds=("seed", "size"),
            hausdorff=("hausdorff", "mean"),
            lowest=("hausdorff", "min"),
            highest=("hausdorff", "max"),
            percentile=("percentile", "mean"),
        )
        if table["seeds"].max() == 1:
            table = table.drop(columns=["lowest", "highest"])
        caption = f"{title(task, model)}: cosine distances, as means over seeds."
        formats = dict.fromkeys(["hausdorff", "lowest", "highest", "percentile"], ".4f")
        section.table(f"distances_{name}", table.reset_index(), caption, formats)


def _beside_published(section: Section, folder: Path, intervals: pd.DataFrame) -> None:
    rows = where(intervals, subset="all", **published.SETTING)
    rows = rows[rows["variant"].isin(["main", "encoder"]) & rows["method"].isin(published.FIGURE_1)]
    if rows.empty:
        return
    distances = tables.DISTANCES.frame(folder, between="source_target")
    rows = rows.merge(distances.groupby(tables.ARM, as_index=False)["hausdorff"].mean())
    theirs = pd.DataFrame(published.FIGURE_1).T.add_prefix("published ")
    table = rows[["source", "method", "n"]].join([_points(rows, "f1", "F1"), rows["hausdorff"]])
    section.heading("Beside the paper")
    section.table(
        "published",
        table.join(theirs, on="method"),
        "Telugu sentiment with mBERT, and the paper's Figure 1. Its English reviews differ from "
        "ours, and it does not say how its vectors were sampled.",
        {"hausdorff": ".3f", "published hausdorff": ".2f"},
    )
