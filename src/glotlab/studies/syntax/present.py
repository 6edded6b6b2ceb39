"""The syntax study's section of the report."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from glotlab.report.frames import in_points
from glotlab.report.section import Section
from glotlab.report.wording import span
from glotlab.studies.syntax import extrapolation, figures, published, tables
from glotlab.studies.syntax.analyse import best_cell
from glotlab.studies.syntax.cell_tables import COVERAGE, OVERLAPS, SLICES
from glotlab.studies.syntax.findings import add_findings, why_undecided
from glotlab.studies.syntax.labels import (
    GOAL_NAMES,
    RULE_NAMES,
    construction_name,
    short,
    system_name,
    word_count,
)
from glotlab.studies.syntax.results import SetResults
from glotlab.studies.syntax.tables import LSTM, MEAN, POOLED

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Present

UNITS = {
    "model": "one model's mean over the constructions",
    "model_construction": "one model on one construction, which overstates the evidence",
}
WORDS_SHOWN = 12


def run(job: Present, workspace: Workspace) -> None:
    folder = workspace.folder
    section = Section(folder, published.PAPER, job.notices)
    section.text(
        "A pair is right if its grammatical sentence scores strictly higher. LSTMs are scored by "
        f"the {RULE_NAMES[job.scoring]}. Intervals are 95%, from resampling subjects, verbs and "
        "the models of one size and width. With few slices they understate how much models vary."
    )
    for place, name in enumerate(tables.PAIRS.frame(folder, ["pairs"])["pairs"].unique()):
        results = SetResults(folder, name, job.bayes_unit, job.scoring)
        if place == 0:
            add_findings(section, results)
        section.heading(f"Accuracy on {name}")
        if cause := why_undecided(results):
            section.text(cause)
        if not results.accuracy.empty:
            _accuracy(section, results, job.scoring)
            _perplexity(section, results, job.scoring)
        _bayes_factors(section, results)
        _comparisons(section, results)
        _breakdown(section, results, job.scoring)
        _needs(section, results)
        _counts(section, results)
    _slices(section, folder)
    section.save()


def _accuracy(section: Section, results: SetResults, scoring: str) -> None:
    human = results.needs[results.needs["goal"] == "human"].set_index("construction")["target"]
    shown = results.accuracy
    if shown["construction"].nunique() == 2:  # the mean of one
        shown = shown[shown["construction"] != MEAN]
    sizes = shown.loc[shown["construction"] != MEAN, "n"]
    grid = shown[shown["model"].eq(LSTM) & shown["scoring"].eq(scoring)]
    section.figure(
        f"constructions_{results.name}",
        figures.constructions(shown, scoring, human.to_dict()),
        f"Accuracy on the pairs that all models scored: {span(sizes)} of "
        f"each construction. Models to a point: {grid['models'].min()}.",
    )
    means = results.rows(tables.ACCURACY, common=False, model=LSTM, construction=MEAN)
    cells = results.trainings.groupby(["words", "width"], as_index=False)["perplexity"].mean()
    means = in_points(means.merge(cells), "value").rename(columns={"value": "accuracy"})
    means = means.assign(scoring=means["scoring"].map(RULE_NAMES))
    columns = ["scoring", "words", "width", "perplexity", "accuracy", "low", "high", "models", "n"]
    section.table(
        f"grid_{results.name}",
        means.astype({"words": int, "width": int}).sort_values(columns[:3])[columns],
        "The grid on all pairs: dev perplexity, and the mean accuracy over constructions.",
    )


def _perplexity(section: Section, results: SetResults, scoring: str) -> None:
    scores = results.rows(tables.SCORES, model=LSTM, scoring=scoring)
    models = scores.groupby(["words", "width", "slice", "seed"], as_index=False)["value"].mean()
    curves = tables.CURVES.frame(results.folder, split="dev", metric="perplexity")
    section.figure(
        f"perplexity_{results.name}",
        figures.perplexity(models.merge(results.trainings), curves),
        f"Perplexity on {results.trainings['dev_tokens'].min():,} dev tokens, for each of "
        f"{len(models)} LSTMs. It depends on the vocabulary, and is not comparable with "
        "published figures.",
    )


def _bayes_factors(section: Section, results: SetResults) -> None:
    steps = in_points(results.steps[results.steps["neighbours"]], "difference")
    if len(steps):
        columns = ["factor", "start", "end", "difference", "low", "high", "observations"]
        section.table(
            f"bayes_factors_{results.name}",
            steps[[*columns, "t", "bayes_factor"]],
            "The change in mean accuracy between neighbouring sizes and widths, in points, and "
            "its JZS Bayes factor: above 10 is strong evidence of a difference, below 1 none. "
            f"An observation is {UNITS[results.unit]}; each side has that many.",
            {"t": ".2f", "bayes_factor": ".3g"},
        )


def _comparisons(section: Section, results: SetResults) -> None:
    if results.comparisons.empty:
        return
    rows = in_points(results.comparisons, "accuracy", "lstm_accuracy", "difference")
    columns = ["construction", "model", "accuracy", "lstm_accuracy", "difference", "low", "high"]
    section.table(
        f"comparisons_{results.name}",
        _named(rows)[[*columns, "n"]],
        f"Pretrained models against the LSTMs with the best dev perplexity "
        f"({results.best_lstms()}), in points, on the pairs that all models scored.",
    )
    section.table(
        f"headline_{results.name}",
        _named(results.not_beaten)[["model", "constructions", "not_beaten", "low", "high"]],
        "The constructions in which a model is no more accurate than those LSTMs.",
        {"low": ".0f"},
    )


def _breakdown(section: Section, results: SetResults, scoring: str) -> None:
    rows = results.rows(tables.BREAKDOWN, construction=POOLED)
    if rows.empty:
        return
    words, width = best_cell(results.trainings)
    best = rows["words"].eq(words) & rows["width"].eq(width) & rows["scoring"].eq(scoring)
    rows = _named(rows[best | rows["model"].ne(LSTM)])
    condition = (rows["number"].fillna("") + "\n" + rows["attractor"].fillna("")).str.strip()
    section.figure(
        f"breakdown_{results.name}",
        figures.breakdown(rows.assign(system=rows["model"], condition=condition)),
        "Accuracy by the number of the subject, and by whether the sentence's other noun "
        f"matches it, on {span(rows['n'])} pairs a point. The LSTMs "
        f"are those of {short(words)} words and width {width}.",
    )


def _needs(section: Section, results: SetResults) -> None:
    if results.needs.empty or results.is_blank:
        return
    start, end = map(short, results.needs[["start", "end"]].iloc[0])
    section.figure(
        f"extrapolation_{results.name}",
        figures.words_needed(results.needs),
        "The words needed, if each doubling of the text removed the same share of the error "
        f"as it did from {start} to {end} words, over all widths.",
    )
    rows = results.needs
    shown = {
        "construction": rows["construction"].map(construction_name),
        "goal": rows["goal"].map(GOAL_NAMES),
        "target": 100 * rows["target"],
        f"at {start}": 100 * rows["start_accuracy"],
        f"at {end}": 100 * rows["end_accuracy"],
        "words": rows["log10_words"]
        .map(word_count)
        .where(rows["outcome"] == extrapolation.PROJECTED, rows["outcome"]),
        "low": rows["low"].map(word_count),
        "high": rows["high"].map(word_count),
        "n": rows["n"],
    }
    caption = "The same projection in numbers. No projection is below the larger size."
    section.table(f"extrapolation_{results.name}", pd.DataFrame(shown), caption, {"target": ".2f"})


def _counts(section: Section, results: SetResults) -> None:
    counts = ["n", "skipped", "ties", "with_unknown_words"]
    models = ["model", "scoring", "words", "width", "slice", "seed"]
    sums = results.rows(tables.SCORES).groupby(models, sort=False, dropna=False)[counts].sum()
    most = sums.groupby(["model", "scoring"], sort=False).max().astype(int).reset_index()
    section.table(
        f"counts_{results.name}",
        _named(most)[["model", *counts]],
        "Pairs scored and skipped, ties, and pairs with an unknown word. For the LSTMs, the "
        "most of any one.",
    )


def _slices(section: Section, folder: Path) -> None:
    section.heading("The slices of text")
    overlaps, keys = OVERLAPS.frame(folder), ["words", "slice"]
    both_ways = pd.concat([overlaps, overlaps.assign(slice=overlaps["other"])])
    shared = both_ways.groupby(keys, as_index=False)["shared_words"].max()
    slices = SLICES.frame(folder).merge(shared, how="left").fillna(0).astype({"shared_words": int})
    section.table(
        "slices",
        slices,
        "Where each slice lies, and the most words that it shares with another of its size. "
        "Slices that overlap understate the variance.",
    )
    coverage = COVERAGE.frame(folder)
    unseen = coverage["unseen"].map(
        lambda w: " ".join(w[:WORDS_SHOWN]) + " …" * (len(w) > WORDS_SHOWN)
    )
    section.table(
        "coverage",
        coverage.assign(unseen=unseen),
        "How many distinct test words each slice holds, and how many of the n pairs have no other "
        "words. A word that a slice lacks is untrained, even if it is in the vocabulary.",
    )


def _named(rows: pd.DataFrame) -> pd.DataFrame:
    """With readable names, and each model's rule beside it."""
    rows = rows.assign(model=list(map(system_name, rows["model"], rows["scoring"])))
    if "construction" in rows:
        rows["construction"] = rows["construction"].map(construction_name)
    return rows
