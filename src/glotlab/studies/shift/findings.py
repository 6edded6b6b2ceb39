"""The study's findings, each a sentence computed from its tables."""

from typing import Any

from glotlab.report.frames import one
from glotlab.report.section import Section
from glotlab.report.verdicts import Verdict, unanimous, verdict_between_trainings
from glotlab.report.wording import bounds, isolated, listed, spread
from glotlab.studies.shift import tables
from glotlab.studies.shift.labels import DETECTORS, LANDMARKS, METRICS
from glotlab.studies.shift.results import Dataset

NAMED_WORDS = 5
# What the paper claims is positive: a system, less global alignment, in a metric.
SEMEVAL_CLAIM = {"detector": "cdf_mean", "rival_detector": "cdf_mean", "metric": "accuracy"}
UKUS_CLAIM = {"detector": "s4d", "rival_detector": "cosine", "metric": "f1"}


def add_findings(section: Section, datasets: list[Dataset]) -> None:
    gaps = []
    for data in datasets:
        if data.about.planted:
            _planted(section, data)
            continue
        section.finding(_shifted_words(data))
        claim = UKUS_CLAIM if data.about.published == "ukus" else SEMEVAL_CLAIM
        contrasts = data.rows(tables.CONTRASTS, landmarks="s4a", rival_landmarks="global")
        if gap := one(contrasts, **claim):
            _claim(section, data, gap)
            gaps.append(gap)
    _headline(section, gaps, datasets)


def _headline(section: Section, gaps: list[Any], datasets: list[Dataset]) -> None:
    if not gaps:
        found = [_shifted_words(data) for data in datasets if not data.about.planted][:1]
        needed = "The claim needs binary gold labels, and both S4-A and global alignment."
        section.headline(" ".join([*found, needed]), "cannot tell")
        return
    changes = listed(
        f"{METRICS[gap.metric]} on the dataset '{gap.dataset}' by {gap.value:+.2f} "
        f"({bounds(gap.low, gap.high, '.2f')}; {gap.n:,} gold words{_detectors(gap)})"
        for gap in gaps
    )
    doubt = " One seed shows nothing of the spread between runs." * (gaps[0].seeds == 1)
    section.headline(
        f"Against global alignment, S4-A changes {changes}.{doubt}", unanimous(map(_verdict, gaps))
    )


def _detectors(gap: Any) -> str:
    if gap.detector == gap.rival_detector:
        return ""
    return f"; with {DETECTORS[gap.detector]} in place of {DETECTORS[gap.rival_detector]}"


def _shifted_words(data: Dataset) -> str:
    words = data.rows(tables.WORDS)
    opening = f"{data.name}, {data.sides['a']} against {data.sides['b']}:"
    top = ", ".join(map(isolated, words["word"][:NAMED_WORDS]))
    if data.about.default_detector != "calibrated":
        return f"{opening} of {len(words):,} shared words, {top} moved furthest."
    return (
        f"{opening} {words['shifted'].sum():,} of {len(words):,} shared words "
        f"({words['shifted'].mean():.1%}) moved further than chance, against about "
        f"{data.about.false_alarms:.1%} between two halves of one corpus. The highest scores go "
        f"to {top}."
    )


def _claim(section: Section, data: Dataset, gap: Any) -> None:
    estimates = data.rows(tables.SCORE_INTERVALS, metric=gap.metric)
    values = estimates.set_index(["landmarks", "detector"])["value"]
    rival = "" if gap.rival_detector == gap.detector else f" ({DETECTORS[gap.rival_detector]})"
    section.finding(
        f"{data.name}: on {gap.n:,} gold words, {METRICS[gap.metric]} is "
        f"{values[gap.landmarks, gap.detector]:.2f} after {LANDMARKS[gap.landmarks]} "
        f"({DETECTORS[gap.detector]}) and {values[gap.rival_landmarks, gap.rival_detector]:.2f} "
        f"after {LANDMARKS[gap.rival_landmarks]} alignment{rival}. The difference is "
        f"{gap.value:.2f} ({bounds(gap.low, gap.high, '.2f')} over {data.resampled}). The majority "
        f"baseline has {values['none', 'majority']:.2f} and the frequency baseline "
        f"{values['none', 'frequency']:.2f}.",
        _verdict(gap),
    )


def _verdict(gap: Any) -> Verdict:
    return verdict_between_trainings(gap.low, gap.high, gap.seeds)


def _planted(section: Section, data: Dataset) -> None:
    detector = data.about.default_detector
    estimates = data.rows(tables.SCORE_INTERVALS, detector=detector)
    kinds = {
        "recall_full": "words swapped in all their occurrences",
        "recall_half": "swapped in half",
        "false_alarms": "untouched words",
    }
    shares = [
        f"{spread(row, '.1%')} of {row.n:,} {kind}"
        for metric, kind in kinds.items()
        if (row := one(estimates, metric=metric))
    ]
    section.finding(f"{data.name}: the {DETECTORS[detector]} detector flags {'; '.join(shares)}.")
