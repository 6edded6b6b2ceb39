"""The syntax study's section of the report."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from glotlab.report.section import Section, Verdict, verdict_from
from glotlab.studies.syntax import extrapolation, figures, published, tables
from glotlab.studies.syntax.analyse import VIEWS, best_cell
from glotlab.studies.syntax.cell_tables import COVERAGE, OVERLAPS, SLICES
from glotlab.studies.syntax.figures import RULE_NAMES, construction_name, short, system_name
from glotlab.studies.syntax.tables import LSTM, MEAN, POOLED

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Present
    from glotlab.tables import Table

UNITS = {
    "model": "one model's mean over the constructions",
    "model_construction": "one model on one construction, which overstates the evidence",
}
DEPARTURES = (
    "Slices start at equal distances and wrap around; the paper's offsets are not known.",
    "Sentences end at a stop that stands alone, where the authors' code uses NLTK's Punkt.",
    "In the frequent-verb set each wrong sentence is built from its right one. The generator that "
    "comes with those verbs pairs the wrong sentences in 576 of the 600 short coordinations.",
    "Pretrained models are scored here, on the same pairs as the LSTMs.",
    "The intervals, the split by number and attractor, and the coverage are ours.",
)
WORDS_SHOWN = 12
MODERATE_EVIDENCE = 3  # a Bayes factor
MOST_DIGITS = 100  # a larger number of words says only that accuracy hardly moved


def run(job: Present, workspace: Workspace) -> None:
    folder = workspace.folder
    section = Section(
        folder,
        title="Syntax from data",
        question="Do more words or a wider LSTM buy agreement?",
        paper="van Schijndel, Mueller and Linzen, EMNLP 2019",
    )
    section.text(
        "A pair is right if its grammatical sentence scores strictly higher. LSTMs are scored by "
        f"the {RULE_NAMES[job.scoring]}. Intervals are 95%, from resampling subjects, verbs and "
        "the models of one size and width. With few slices they understate how much models vary."
    )
    for place, name in enumerate(tables.PAIRS.frame(folder, ["pairs"])["pairs"].unique()):
        SetReport(section, job, name).write(findings=place == 0)
    _slices(section, folder)
    section.heading("Departures from the paper")
    section.bullets(DEPARTURES)
    section.save()


class SetReport:
    """All that is shown of one set of pairs."""

    def __init__(self, section: Section, job: Present, name: str) -> None:
        self.section, self.name, self.scoring = section, name, job.scoring
        self.unit, self.folder = job.bayes_unit, section.folder
        self.accuracy = self._rows(tables.ACCURACY, common=True)
        self.steps = self._rows(tables.BAYES_FACTORS, unit=self.unit)
        self.comparisons = self._rows(tables.COMPARISONS)
        self.headline = self._rows(tables.HEADLINE)
        self.needs = self._rows(tables.EXTRAPOLATION)
        self.trainings = tables.TRAININGS.frame(self.folder)
        self.like_the_paper = name in (published.ORIGINAL, published.FREQUENT_VERBS) and (
            self.trainings["words"].max() >= published.PROJECTED_FROM[1]
        )

    def _rows(self, table: Table, **equal_to: Any) -> pd.DataFrame:
        return table.frame(self.folder, pairs=self.name, **equal_to)

    def write(self, *, findings: bool) -> None:
        if findings:
            self._find_effects()
            self._find_headline()
            self._find_needs()
        self.section.heading(f"Accuracy on {self.name}")
        if not self.accuracy.empty:
            self._accuracy()
            self._perplexity()
        self._bayes_factors()
        self._comparisons()
        self._breakdown()
        self._needs()
        self._counts()

    def _find_effects(self) -> None:
        for factor, steps in self.steps.groupby("factor", sort=False):
            levels = sorted({*steps["start"], *steps["end"]})
            turn = published.WIDEST_THAT_HELPS
            turns = factor == "width" and turn in levels[1:-1]
            spans = [(levels[0], turn), (turn, levels[-1])] if turns else [(levels[0], levels[-1])]
            steps = steps.set_index(["start", "end"])
            for span in (span for span in spans if span in steps.index):
                step = steps.loc[span]
                start, end = map(short, span) if factor == "words" else span
                claims_gain = factor == "words" or span[0] < turn
                self.section.finding(
                    f"From {start} to {end} {'words' if factor == 'words' else 'units'}, mean "
                    f"accuracy on {self.name} goes from {step.start_accuracy:.1%} to "
                    f"{step.end_accuracy:.1%}: {100 * step.difference:+.1f} points "
                    f"({100 * step.low:.1f} to {100 * step.high:.1f}). The Bayes factor is "
                    f"{_factor(step.bayes_factor)} (n = {step.observations} a side).",
                    _verdict_of_gain(step) if claims_gain else _verdict_of_no_gain(step),
                )

    def _find_headline(self) -> None:
        if self.headline.empty:
            return
        together = self.headline[self.headline["scoring"].isin(VIEWS)]
        row = next((self.headline if together.empty else together).itertuples())
        who = f"{row.model} ({RULE_NAMES.get(row.scoring, row.scoring)})"
        verdict: Verdict = "cannot tell"
        if self.like_the_paper:  # its claim is that they fail in most constructions
            verdict = verdict_from(
                row.low - row.constructions / 2, row.high - row.constructions / 2
            )
        self.section.finding(
            f"The best LSTMs ({self._best()}) are unbeaten by {who} in {row.not_beaten} of "
            f"{row.constructions} constructions ({row.low:.0f} to {row.high:.0f}). For GPT and "
            f"BERT, against LSTMs of up to 80M words, the paper has {published.NOT_BEATEN} of 10.",
            verdict,
        )

    def _best(self) -> str:
        best = self.comparisons.iloc[0]
        return f"{short(best.lstm_words)} words, width {best.lstm_width}"

    def _find_needs(self) -> None:
        if self.needs.empty:
            return
        goal = min(self.needs["goal"])  # human accuracy, where it is known
        rows = self.needs[self.needs["goal"] == goal]
        outcomes, span = rows["outcome"].value_counts(), tuple(rows[["start", "end"]].iloc[0])
        never, reached = (outcomes.get(o, 0) for o in (extrapolation.NEVER, extrapolation.REACHED))
        sentence = (
            f"At the rate from {short(span[0])} to {short(span[1])} words, "
            f"{figures.GOAL_NAMES[goal]} is out of reach in {never} of {len(rows)} constructions, "
            f"and has been reached in {reached}."
        )
        projected = rows[rows["outcome"] == extrapolation.PROJECTED].sort_values("log10_words")
        if len(projected):
            last = projected.iloc[-1]
            sentence += (
                f" The farthest of the others ({construction_name(last.construction)}) needs "
                f"{_words(last.log10_words)} words ({_words(last.low)} to {_words(last.high)})."
            )
        verdict: Verdict = "cannot tell"
        if self.like_the_paper and span == published.PROJECTED_FROM:
            least = math.log10(published.WORDS_NEEDED[goal])
            verdict = verdict_from(rows["low"].max() - least, rows["high"].max() - least)
        self.section.finding(sentence, verdict)

    def _accuracy(self) -> None:
        human = self.needs[self.needs["goal"] == "human"].set_index("construction")["target"]
        shown = self.accuracy
        if shown["construction"].nunique() == 2:  # the mean of one
            shown = shown[shown["construction"] != MEAN]
        sizes = shown.loc[shown["construction"] != MEAN, "n"]
        grid = shown[shown["model"].eq(LSTM) & shown["scoring"].eq(self.scoring)]
        self.section.figure(
            f"constructions_{self.name}",
            figures.constructions(shown, self.scoring, human.to_dict()),
            f"Accuracy on the pairs that all models scored: {sizes.min():,} to {sizes.max():,} of "
            f"each construction. Models to a point: {grid['models'].min()}.",
        )
        means = self._rows(tables.ACCURACY, common=False, model=LSTM, construction=MEAN)
        cells = self.trainings.groupby(["words", "width"], as_index=False)["perplexity"].mean()
        means = _in_points(means.merge(cells), "value").rename(columns={"value": "accuracy"})
        means = means.assign(scoring=means["scoring"].map(RULE_NAMES))
        columns = [
            "scoring",
            "words",
            "width",
            "perplexity",
            "accuracy",
            "low",
            "high",
            "models",
            "n",
        ]
        self.section.table(
            f"grid_{self.name}",
            means.astype({"words": int, "width": int}).sort_values(columns[:3])[columns],
            "The grid on all pairs: dev perplexity, and the mean accuracy over constructions.",
        )

    def _perplexity(self) -> None:
        scores = self._rows(tables.SCORES, model=LSTM, scoring=self.scoring)
        models = scores.groupby(["words", "width", "slice", "seed"], as_index=False)["value"].mean()
        curves = tables.CURVES.frame(self.folder, split="dev", metric="perplexity")
        self.section.figure(
            f"perplexity_{self.name}",
            figures.perplexity(models.merge(self.trainings), curves),
            f"Perplexity on {self.trainings['dev_tokens'].min():,} dev tokens, for each of "
            f"{len(models)} LSTMs. It depends on the vocabulary, and is not comparable with "
            "published figures.",
        )

    def _bayes_factors(self) -> None:
        steps = _in_points(self.steps[self.steps["neighbours"]], "difference")
        if len(steps):
            columns = ["factor", "start", "end", "difference", "low", "high", "observations"]
            self.section.table(
                f"bayes_factors_{self.name}",
                steps[[*columns, "t", "bayes_factor"]],
                "The change in mean accuracy between neighbouring sizes and widths, in points, and "
                "its JZS Bayes factor: above 10 is strong evidence of a difference, below 1 none. "
                f"An observation is {UNITS[self.unit]}; each side has that many.",
                {"t": ".2f", "bayes_factor": ".3g"},
            )

    def _comparisons(self) -> None:
        if self.comparisons.empty:
            return
        rows = _in_points(self.comparisons, "accuracy", "lstm_accuracy", "difference")
        columns = [
            "construction",
            "model",
            "accuracy",
            "lstm_accuracy",
            "difference",
            "low",
            "high",
        ]
        self.section.table(
            f"comparisons_{self.name}",
            _named(rows)[[*columns, "n"]],
            f"Pretrained models against the LSTMs with the best dev perplexity ({self._best()}), "
            "in points, on the pairs that all models scored.",
        )
        self.section.table(
            f"headline_{self.name}",
            _named(self.headline)[["model", "constructions", "not_beaten", "low", "high"]],
            "The constructions in which a model is no more accurate than those LSTMs.",
            {"low": ".0f", "high": ".0f"},
        )

    def _breakdown(self) -> None:
        rows = self._rows(tables.BREAKDOWN, construction=POOLED)
        if rows.empty:
            return
        words, width = best_cell(self.trainings)
        best = rows["words"].eq(words) & rows["width"].eq(width) & rows["scoring"].eq(self.scoring)
        rows = _named(rows[best | rows["model"].ne(LSTM)])
        condition = (rows["number"].fillna("") + "\n" + rows["attractor"].fillna("")).str.strip()
        self.section.figure(
            f"breakdown_{self.name}",
            figures.breakdown(rows.assign(system=rows["model"], condition=condition)),
            "Accuracy by the number of the subject, and by whether the sentence's other noun "
            f"matches it, on {rows['n'].min():,} to {rows['n'].max():,} pairs a point. The LSTMs "
            f"are those of {short(words)} words and width {width}.",
        )

    def _needs(self) -> None:
        if self.needs.empty:
            return
        start, end = map(short, self.needs[["start", "end"]].iloc[0])
        self.section.figure(
            f"extrapolation_{self.name}",
            figures.words_needed(self.needs),
            "The words needed, if each doubling of the text removed the same share of the error "
            f"as it did from {start} to {end} words, over all widths.",
        )
        rows = self.needs
        shown = {
            "construction": rows["construction"].map(construction_name),
            "goal": rows["goal"].map(figures.GOAL_NAMES),
            "target": 100 * rows["target"],
            f"at {start}": 100 * rows["start_accuracy"],
            f"at {end}": 100 * rows["end_accuracy"],
            "words": rows["log10_words"]
            .map(_words)
            .where(rows["outcome"] == extrapolation.PROJECTED, rows["outcome"]),
            "low": rows["low"].map(_words),
            "high": rows["high"].map(_words),
            "n": rows["n"],
        }
        caption = "The same projection in numbers. No projection is below the larger size."
        self.section.table(
            f"extrapolation_{self.name}", pd.DataFrame(shown), caption, {"target": ".2f"}
        )

    def _counts(self) -> None:
        counts = ["n", "skipped", "ties", "with_unknown_words"]
        models = ["model", "scoring", "words", "width", "slice", "seed"]
        sums = self._rows(tables.SCORES).groupby(models, sort=False, dropna=False)[counts].sum()
        most = sums.groupby(["model", "scoring"], sort=False).max().astype(int).reset_index()
        self.section.table(
            f"counts_{self.name}",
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


def _verdict_of_gain(step: pd.Series) -> Verdict:
    """An interval over a few models is too narrow to decide alone."""
    is_clear = step.bayes_factor >= MODERATE_EVIDENCE
    return verdict_from(step.low, step.high) if is_clear else "cannot tell"


def _verdict_of_no_gain(step: Any) -> Verdict:
    return "contradicts" if step.low > 0 else "supports" if step.bayes_factor < 1 else "cannot tell"


def _in_points(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return rows.assign(**{name: 100 * rows[name] for name in (*columns, "low", "high")})


def _named(rows: pd.DataFrame) -> pd.DataFrame:
    """With readable names, and each model's rule beside it."""
    rows = rows.assign(model=list(map(system_name, rows["model"], rows["scoring"])))
    if "construction" in rows:
        rows["construction"] = rows["construction"].map(construction_name)
    return rows


def _factor(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.3g}"


def _words(log10: float) -> str:
    if math.isinf(log10):
        return "never"
    if log10 > MOST_DIGITS:
        return f"over 1e{MOST_DIGITS}"
    mantissa, _, carry = f"{10 ** (log10 % 1):.1e}".partition("e")
    return f"{mantissa}e{int(log10) + int(carry)}"
