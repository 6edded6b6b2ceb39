"""The study's findings, each a sentence computed from its tables."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from glotlab.report.section import Section
from glotlab.report.verdicts import Verdict, unanimous, verdict_from
from glotlab.report.wording import bounds, counted, listed
from glotlab.studies.syntax import extrapolation, published
from glotlab.studies.syntax.analyse import VIEWS
from glotlab.studies.syntax.labels import (
    GOAL_NAMES,
    RULE_NAMES,
    construction_name,
    short,
    word_count,
)
from glotlab.studies.syntax.results import SetResults

MODERATE_EVIDENCE = 3  # a Bayes factor
MANY_TIES = 0.1  # of the pairs


def add_findings(section: Section, results: SetResults) -> None:
    cause = why_undecided(results)
    if cause and results.is_blank:
        section.headline(cause, "cannot tell")
        return
    if cause:
        section.caution(cause)
    _effects(section, results)
    _against_pretrained(section, results)
    projection = _projection(results)
    if projection:
        section.finding(*projection)
    _headline(section, results, projection)


def why_undecided(results: SetResults) -> str | None:
    """Why the LSTMs decide none of the pairs, or leave many undecided."""
    if not results.scored:
        return (
            f"No pair of {results.name} was scored: '{results.scoring}' skips those that do not "
            "differ in exactly one word. Set 'scoring: whole_sentence'."
        )
    if results.ties < MANY_TIES * results.scored:
        return None
    cause = "read both sentences as the same words"
    if 2 * results.with_unknown_words >= results.ties:
        cause = "have none of the differing words in their vocabulary"
    return (
        f"In {results.ties:,} of the {results.scored:,} scored pairs of {results.name}, the LSTMs "
        f"{cause}. Such a pair is a tie and counts as wrong, whatever they have learnt."
    )


def _headline(
    section: Section, results: SetResults, projection: tuple[str, Verdict] | None
) -> None:
    """The claim is of gains, and of a projection that can only be judged at the paper's sizes."""
    steps = list(_steps(results))
    changes = [
        f"{100 * step.difference:+.1f} points from {_levels(factor, span)} "
        f"({bounds(100 * step.low, 100 * step.high)}; {counted(step.models, 'model')} a side)"
        for factor, span, step in steps
    ]
    sentence = "No two sizes or widths of this grid can be compared."
    if changes:
        sentence = f"Mean accuracy on {results.name} changes by {listed(changes)}."
    if projection and _projects_like_the_paper(results):
        gains = [_verdict_of_gain(step) for by, span, step in steps if _claims_gain(by, span)]
        section.headline(f"{sentence} {projection[0]}", unanimous([*gains, projection[1]]))
    else:
        sizes = " to ".join(map(short, published.PROJECTED_FROM))
        needed = f"The claim needs the paper's own pairs, and a projection from {sizes} words."
        section.headline(f"{sentence} {needed}", "cannot tell")


def _projects_like_the_paper(results: SetResults) -> bool:
    span = tuple(results.needs[["start", "end"]].iloc[0])
    return _like_the_paper(results) and span == published.PROJECTED_FROM


def _claims_gain(factor: str, span: tuple[int, int]) -> bool:
    return factor == "words" or span[0] < published.WIDEST_THAT_HELPS


def _like_the_paper(results: SetResults) -> bool:
    is_large = results.trainings["words"].max() >= published.PROJECTED_FROM[1]
    return is_large and results.name in (published.ORIGINAL, published.FREQUENT_VERBS)


def _steps(results: SetResults) -> Iterator[tuple[str, tuple[int, int], pd.Series]]:
    """From each factor's lowest level to its highest, by way of the width that the paper names."""
    for factor, steps in results.steps.groupby("factor", sort=False):
        levels = sorted({*steps["start"], *steps["end"]})
        turn = published.WIDEST_THAT_HELPS
        turns = factor == "width" and turn in levels[1:-1]
        spans = [(levels[0], turn), (turn, levels[-1])] if turns else [(levels[0], levels[-1])]
        steps = steps.set_index(["start", "end"])
        yield from ((factor, span, steps.loc[span]) for span in spans if span in steps.index)


def _levels(factor: str, span: tuple[int, int]) -> str:
    if factor == "words":
        return f"{short(span[0])} to {short(span[1])} words"
    return f"{span[0]} to {span[1]} units"


def _effects(section: Section, results: SetResults) -> None:
    for factor, span, step in _steps(results):
        section.finding(
            f"From {_levels(factor, span)}, mean accuracy on {results.name} goes from "
            f"{step.start_accuracy:.1%} to {step.end_accuracy:.1%}: {100 * step.difference:+.1f} "
            f"points ({bounds(100 * step.low, 100 * step.high)}). The Bayes factor is "
            f"{_factor(step.bayes_factor)} (n = {step.observations} a side).",
            _verdict_of_gain(step) if _claims_gain(factor, span) else _verdict_of_no_gain(step),
        )


def _against_pretrained(section: Section, results: SetResults) -> None:
    if results.not_beaten.empty:
        return
    together = results.not_beaten[results.not_beaten["scoring"].isin(VIEWS)]
    row = next((results.not_beaten if together.empty else together).itertuples())
    who = f"{row.model} ({RULE_NAMES.get(row.scoring, row.scoring)})"
    verdict: Verdict = "cannot tell"
    if _like_the_paper(results):  # its claim is that they fail in most constructions
        verdict = verdict_from(row.low - row.constructions / 2, row.high - row.constructions / 2)
    section.finding(
        f"The best LSTMs ({results.best_lstms()}) are unbeaten by {who} in {row.not_beaten} of "
        f"{row.constructions} constructions ({row.low:.0f} to {row.high:.0f}). For GPT and "
        f"BERT, against LSTMs of up to 80M words, the paper has {published.NOT_BEATEN} of 10.",
        verdict,
    )


def _projection(results: SetResults) -> tuple[str, Verdict] | None:
    if results.needs.empty:
        return None
    goal = "human" if "human" in set(results.needs["goal"]) else "near_perfect"
    rows = results.needs[results.needs["goal"] == goal]
    outcomes, span = rows["outcome"].value_counts(), tuple(rows[["start", "end"]].iloc[0])
    never, reached = (outcomes.get(o, 0) for o in (extrapolation.NEVER, extrapolation.REACHED))
    sentence = (
        f"At the rate from {short(span[0])} to {short(span[1])} words, "
        f"{GOAL_NAMES[goal]} is out of reach in {never} of {len(rows)} constructions, "
        f"and has been reached in {reached}."
    )
    projected = rows[rows["outcome"] == extrapolation.PROJECTED].sort_values("log10_words")
    if len(projected):
        last = projected.iloc[-1]
        sentence += (
            f" The farthest of the others ({construction_name(last.construction)}) needs "
            f"{word_count(last.log10_words)} words "
            f"({word_count(last.low)} to {word_count(last.high)})."
        )
    verdict: Verdict = "cannot tell"
    if _projects_like_the_paper(results):
        least = math.log10(published.WORDS_NEEDED[goal])
        verdict = verdict_from(rows["low"].max() - least, rows["high"].max() - least)
    return sentence, verdict


def _verdict_of_gain(step: pd.Series) -> Verdict:
    """An interval over a few models is too narrow to decide alone."""
    is_clear = step.bayes_factor >= MODERATE_EVIDENCE
    return verdict_from(step.low, step.high) if is_clear else "cannot tell"


def _verdict_of_no_gain(step: Any) -> Verdict:
    return "contradicts" if step.low > 0 else "supports" if step.bayes_factor < 1 else "cannot tell"


def _factor(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.3g}"
