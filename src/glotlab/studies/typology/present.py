"""The typology study's section of the report."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from glotlab.report.frames import in_points
from glotlab.report.section import Section
from glotlab.report.wording import counted, listed, span
from glotlab.studies.typology import figures, groups, tables
from glotlab.studies.typology.findings import add_findings
from glotlab.studies.typology.labels import BASIS_NAMES, METRIC_NAMES, TERM_NAMES, TEST_NAMES, title
from glotlab.studies.typology.published import GROUP_LOSS, PAPER, PROTOCOLS

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Present


def run(job: Present, workspace: Workspace) -> None:
    folder = workspace.folder
    departures = (PROTOCOLS[job.protocol], *PAPER.departures) if job.protocol else ()
    section = Section(folder, PAPER._replace(departures=departures))
    type_of = tables.LANGUAGES.frame(folder).set_index("language")["type"]
    pairs = groups.with_groups(groups.over_seeds(tables.TRANSFER_LOSS.frame(folder)), type_of)
    if job.protocol is None:
        section.text("These scores were supplied as a table. Nothing was trained here.")
    add_findings(section, folder)
    _scores(section, folder, type_of)
    _groups(section, folder, pairs, comparable=job.protocol != "corrected")
    _regressions(section, folder)
    _further_experiments(section, folder, pairs)
    _leakage(section, folder)
    section.save()


def _scores(section: Section, folder: Path, type_of: pd.Series) -> None:
    scores = tables.SCORE_INTERVALS.frame(folder, variant="main")
    if scores.empty:
        return
    section.heading("Scores from each source to each target")
    section.text(
        "Transfer loss is a model's score on its own language less its score on the target."
    )
    for (task, model), rows in scores.groupby(["task", "model"], sort=False):
        caption = f"{title(task, model)}: {METRIC_NAMES[task]} and transfer loss"
        caption += f", from {counted(rows['seeds'].min(), 'seed')}"
        if rows["n"].notna().all():
            unit = "words" if task == "pos" else "texts"
            caption += f" and {span(rows['n'])} test {unit} a cell"
        section.figure(f"matrix_{task}_{model}", figures.matrices(rows, type_of), f"{caption}.")

    baselines = groups.main_scores(tables.BASELINES.frame(folder))
    baselines = baselines[["task", "target", "label", "score", "n"]].rename(
        columns={"score": "majority"}
    )
    home = scores[scores["source"] == scores["target"]]
    home = in_points(home, "value").rename(columns={"value": "score"})
    home = home.merge(baselines[["task", "target", "majority"]], how="left")
    for (task, model), failed in home.query("score <= majority + 1e-6").groupby(["task", "model"]):
        section.caution(
            f"{title(task, model)}: on {listed(failed['source'])}, the model is no better at its "
            "own language than the majority baseline, so its transfer losses mean nothing."
        )
    columns = ["task", "model", "source", "score", "low", "high", "majority", "n"]
    caption = "Each source on itself, in points, with its interval and the majority baseline."
    section.table("in_language", home[columns], caption, {"n": ",.0f"})
    if not baselines.empty:
        caption = "The score of always answering with the target's commonest test label."
        section.table("baselines", baselines, caption)


def _groups(section: Section, folder: Path, pairs: pd.DataFrame, comparable: bool) -> None:
    cells, tests = tables.GROUP_TABLES.frame(folder), tables.GROUP_TESTS.frame(folder)
    if cells.empty:
        return
    section.heading("Within and across groups")
    caption = "Transfer loss of each pair of languages, averaged over seeds. Bars are means."
    compared = pairs[pairs["variant"].isin(tests["variant"])]
    section.figure("intra_inter", figures.intra_against_inter(compared), caption)
    setting = [*groups.SETTING, "grouping"]
    means = ["intra", "intra_pairs", "inter", "inter_pairs", "gap", "gap_low", "gap_high"]
    section.table(
        "group_gaps",
        tests[[*setting, *means, "permutation_p"]],
        "Mean loss within (intra) and across (inter) groups. The interval is over seeds and test "
        "items, for these languages. The one-sided permutation test deals the groups out to the "
        "languages anew, and so speaks of languages in general.",
        {"permutation_p": ".4f"},
    )
    section.table(
        "group_tests",
        tests[[*setting, *TEST_NAMES]].rename(columns=TEST_NAMES),
        "The paper's tests. They take pairs to be independent, which they are not.",
        {"ANOVA p": ".2g", "Kruskal-Wallis p": ".2g"},
    )
    members = tables.GROUPS.frame(folder).groupby("grouping")["group"].unique()
    main = cells[cells["variant"] == "main"]
    for (grouping, task, model), rows in main.groupby(["grouping", "task", "model"], sort=False):
        published = GROUP_LOSS.get((task, model)) if grouping == "type" else None
        caption = f"{title(task, model)}: mean transfer loss by {grouping}"
        caption += f", from {rows['pairs'].sum()} pairs."
        if published:
            caption += " The paper's table rests on all its 19 languages"
            caption += "." if comparable else ", with range lines scored and leaked items kept."
        used = {*rows["source_group"], *rows["target_group"]}
        order = [group for group in members[grouping] if group in used]
        figure = figures.group_losses(rows, order, published)
        section.figure(f"groups_{grouping}_{task}_{model}", figure, caption)
    section.table("group_tables", cells, "Mean score and loss from each group to each group.")


def _regressions(section: Section, folder: Path) -> None:
    terms, effects = (
        table.frame(folder).replace({"term": TERM_NAMES})
        for table in (tables.REGRESSION, tables.FIXED_EFFECTS)
    )
    if terms.empty:
        return
    section.heading("What predicts the loss")
    section.text(
        "The paper's regression, with backward elimination at p = 0.01. A 0/1 term's effect is "
        "that of the whole step, and any other's that of one standard deviation, so the two kinds "
        "do not compare. The intervals ignore the elimination, and the in-language score is "
        "itself part of the loss."
    )
    kept = terms[terms["coefficient"].notna() & (terms["term"] != "intercept")]
    if not kept.empty:
        section.figure("coefficients", figures.coefficients(kept), "The terms that were kept.")
    _terms(section, "regression", terms, ["task", "model"], "The paper's regression.")
    _terms(
        section,
        "fixed_effects",
        effects,
        ["task", "model", "grouping", "controls"],
        "The cost of crossing groups, with an effect for every source and target, and then also "
        "for sharing a family or a script, with which type is confounded.",
    )


def _terms(section: Section, name: str, terms: pd.DataFrame, fit: list[str], caption: str) -> None:
    """The estimates of each `fit`, and then why some are lacking."""
    columns = ["term", "coefficient", "low", "high", "clustered_low", "clustered_high", "n", "r2"]
    estimated = terms.dropna(subset="coefficient").filter([*fit, *columns])
    if not estimated.empty:
        formats = {"n": ".0f", "r2": ".3f", "coefficient": ".2f"}
        section.table(name, estimated.dropna(axis="columns", how="all"), caption, formats)
    notes = terms.groupby([*fit, "note"], sort=False, as_index=False).agg(terms=("term", ", ".join))
    if not notes.empty:
        section.table(f"{name}_notes", notes, "The terms without a number or without an interval.")


def _further_experiments(section: Section, folder: Path, pairs: pd.DataFrame) -> None:
    equalised = tables.TRAININGS.frame(folder, variant="equalised")
    if not equalised.empty:
        section.heading("Equalised in-language score")
        shown = equalised.assign(goal=100 * equalised["goal"], reached=100 * equalised["dev_score"])
        columns = ["task", "model", "source", "seed", "goal", "reached", "best_step", "steps"]
        caption = "The dev score at which each source stopped, at its goal or out of steps."
        section.table("equalised", shown[columns], caption)
    sizes = tables.SIZE_CURVES.frame(folder)
    if not sizes.empty:
        section.heading("Training size")
        caption = "Scores by the size of the training set. Bands are over seeds and test items."
        section.figure("size_curves", figures.size_curves(sizes), caption)
        section.table("size_curves", sizes, "The same in numbers; n counts the target languages.")
    correlations = tables.DISTANCE_CORRELATIONS.frame(folder)
    if not correlations.empty:
        section.heading("Domain distance")
        if (correlations["basis"] == "centred_vectors").any():
            section.text(
                "Where no English translations were given, the distance is measured on the "
                "encoder's sentence vectors, each language centred on its own mean. That removes "
                "much of the language but not all, so it is not the paper's measure."
            )
        main = pairs[pairs["variant"] == "main"].merge(tables.DISTANCES.frame(folder))
        caption = "Cross-lingual score against the distance between the two test sets (0 to 2)."
        section.figure("distances", figures.distances(main), caption)
        factors = ["task", "model", "basis"]
        section.table(
            "distance_correlations",
            correlations.replace({"basis": BASIS_NAMES})[
                [*factors, "r", "low", "high", "p", "pairs"]
            ],
            "Pearson's r between distance and score. Its interval takes pairs to be independent.",
            {"r": ".2f", "p": ".2g"},
        )


def _leakage(section: Section, folder: Path) -> None:
    leakage = tables.LEAKAGE.frame(folder)
    if leakage.empty:
        return
    section.heading("Items that recur in training")
    fate = (
        "left out of checkpoint selection, scores and baselines"
        if leakage["left_out"].all()
        else "kept"
    )
    section.text(
        f"Of {leakage['items'].sum():,} dev and test items, {leakage['leaked'].sum():,} are also "
        f"in their language's training set. They were {fate}. Of treebanks, sources are checked."
    )
    leaking = leakage[leakage["leaked"] > 0].drop(columns="left_out")
    if not leaking.empty:
        shown = leaking.assign(percent=100 * leaking["leaked"] / leaking["items"])
        section.table(
            "leakage", shown.sort_values("percent", ascending=False), "The splits that leak."
        )
