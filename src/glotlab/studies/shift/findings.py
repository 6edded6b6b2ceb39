"""The study's headline sentences, each computed from its tables."""

from pathlib import Path
from typing import Any

from glotlab.report.section import Section, verdict_from
from glotlab.studies.shift import tables
from glotlab.studies.shift.labels import DETECTORS, LANDMARKS, METRICS

NAMED_WORDS = 5
# What the paper claims is positive: a system, less its rival, in a metric.
SEMEVAL_CLAIM = ("s4a", "cdf_mean", "global", "cdf_mean", "accuracy")
UKUS_CLAIM = ("s4a", "s4d", "global", "cosine", "f1")


def add_findings(section: Section, folder: Path, dataset: Any) -> None:
    """`dataset` is a row of the table of datasets."""
    if dataset.planted:
        _planted(section, folder, dataset)
        return
    _shifted_words(section, folder, dataset)
    _claim(section, folder, dataset)


def resampled(dataset: Any) -> str:
    return "words" if dataset.seeds == 1 else f"words and {dataset.seeds} seeds"


def _shifted_words(section: Section, folder: Path, dataset: Any) -> None:
    words = tables.WORDS.frame(folder, dataset=dataset.dataset)
    opening = f"{dataset.dataset}, {dataset.side_a} against {dataset.side_b}:"
    top = ", ".join(words["word"][:NAMED_WORDS])
    if dataset.default_detector != "calibrated":
        section.finding(f"{opening} of {len(words):,} shared words, {top} moved furthest.")
        return
    section.finding(
        f"{opening} {words['shifted'].sum():,} of {len(words):,} shared words "
        f"({words['shifted'].mean():.1%}) moved further than chance, against about "
        f"{dataset.false_alarms:.1%} between two halves of one corpus. The highest scores go "
        f"to {top}."
    )


def _claim(section: Section, folder: Path, dataset: Any) -> None:
    claim = UKUS_CLAIM if dataset.published == "ukus" else SEMEVAL_CLAIM
    landmarks, detector, rival_landmarks, rival_detector, metric = claim
    gaps = tables.CONTRASTS.frame(
        folder,
        dataset=dataset.dataset,
        landmarks=landmarks,
        detector=detector,
        rival_landmarks=rival_landmarks,
        rival_detector=rival_detector,
        metric=metric,
    )
    estimates = tables.SCORE_INTERVALS.frame(folder, dataset=dataset.dataset, metric=metric)
    values = estimates.set_index(["landmarks", "detector"])["value"]
    rival = "" if rival_detector == detector else f" ({DETECTORS[rival_detector]})"
    for gap in gaps.itertuples():
        section.finding(
            f"{dataset.dataset}: on {gap.n:,} gold words, {METRICS[metric]} is "
            f"{values[landmarks, detector]:.2f} after {LANDMARKS[landmarks]} "
            f"({DETECTORS[detector]}) and {values[rival_landmarks, rival_detector]:.2f} after "
            f"{LANDMARKS[rival_landmarks]} alignment{rival}. The difference is "
            f"{gap.value:.2f} ({gap.low:.2f} to {gap.high:.2f} over "
            f"{resampled(dataset)}). The majority baseline has {values['none', 'majority']:.2f} "
            f"and the frequency baseline {values['none', 'frequency']:.2f}.",
            verdict_from(gap.low, gap.high),
        )


def _planted(section: Section, folder: Path, dataset: Any) -> None:
    estimates = tables.SCORE_INTERVALS.frame(
        folder, dataset=dataset.dataset, detector=dataset.default_detector
    )
    kinds = {
        "recall_full": "words swapped in all their occurrences",
        "recall_half": "swapped in half",
        "false_alarms": "untouched words",
    }
    shares = [
        f"{row.value:.1%} ({row.low:.1%} to {row.high:.1%}) of {row.n:,} {kind}"
        for metric, kind in kinds.items()
        for row in estimates[estimates["metric"] == metric].itertuples()
    ]
    section.finding(
        f"{dataset.dataset}: the {DETECTORS[dataset.default_detector]} detector flags "
        f"{'; '.join(shares)}."
    )
