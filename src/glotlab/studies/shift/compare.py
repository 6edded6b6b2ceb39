"""Compare two spaces under one seed: every set of landmarks, and every detector."""

from __future__ import annotations

import zlib
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow.compute as pc

from glotlab.errors import UserError
from glotlab.studies.shift import cell_tables as tables
from glotlab.studies.shift.calibration import Null, effective_count
from glotlab.studies.shift.comparable import no_gold_word
from glotlab.studies.shift.detectors import Detection, Detectors, frequency_change, noisy_pairs
from glotlab.studies.shift.landmarks import LandmarkChooser
from glotlab.studies.shift.pair import Pair, Rows, load_pair
from glotlab.studies.shift.s4 import jaccard

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import Compare

System = tuple[str, str]  # landmarks, detector


def run(job: Compare, workspace: Workspace) -> None:
    folder, method = workspace.folder, job.method
    pair = load_pair(job)
    shared, targets = pair.shared, _targets(pair, job.targets.path) if job.targets else None
    chooser = LandmarkChooser(
        shared.a.vectors, shared.b.vectors, method.s4a, method.s4a_runs, job.seed
    )
    on_shared = {("none", "frequency"): frequency_change(shared)}
    on_targets: dict[System, Detection] = {}
    if targets:
        on_targets["none", "frequency"] = frequency_change(targets)
        on_targets["none", "noisy_pairs"] = noisy_pairs(targets)

    word_scores, alignments, rotations = [], [], {}
    for name in method.landmarks:
        landmarks = chooser.choose(name)
        rng = np.random.default_rng([job.seed, zlib.crc32(name.encode())])
        detectors = Detectors(shared, landmarks, method.s4d, rng, _null(job, name))
        found = detectors.detect(shared)
        on_shared |= {(name, detector): result for detector, result in found.items()}
        if targets:
            for detector, result in detectors.detect(targets).items():
                on_targets[name, detector] = result
        word_scores.append(_word_scores(name, shared, landmarks, detectors, found))
        alignments.append(
            {
                "landmarks": name,
                "landmark_count": int(landmarks.sum()),
                "cdf_threshold": detectors.cdf_threshold,
            }
        )
        rotations[name] = detectors.rotation

    tables.WORD_SCORES.write_parts(folder, word_scores)
    tables.ALIGNMENTS.write(folder, alignments)
    np.savez(folder / tables.ROTATIONS, allow_pickle=False, **rotations)
    _write_flagged(folder, on_shared)
    _write_predictions(folder, targets, on_targets)
    has_s4a = any(name.startswith("s4a") for name in method.landmarks)
    _write_stability(folder, shared, chooser if has_s4a else None)
    workspace.facts["shared_words"] = len(shared.a.words)


def _targets(pair: Pair, cell: Path) -> Rows:
    words = tables.TARGETS.read(cell, ["word_a", "word_b"]).to_pydict()
    targets = pair.look_up(zip(words["word_a"], words["word_b"], strict=True))
    if not targets.a.words:
        raise UserError(no_gold_word(words["word_a"]))
    return targets


def _null(job: Compare, landmarks: str) -> Null | None:
    if job.null is None or job.false_alarms is None:
        return None
    counts = tables.SHARED.read(job.null.path, ["count_a", "count_b"]).to_pydict()
    scores = tables.WORD_SCORES.read(job.null.path, ["landmarks", "distance"])
    distances = scores["distance"].filter(pc.equal(scores["landmarks"], landmarks))
    return Null(
        effective_count(np.array(counts["count_a"]), np.array(counts["count_b"])),
        np.array(distances.to_pylist()),
        job.false_alarms,
    )


def _word_scores(
    name: str,
    shared: Rows,
    landmarks: np.ndarray,
    detectors: Detectors,
    found: dict[str, Detection],
) -> dict[str, Any]:
    count = len(landmarks)
    residuals = shared.a.vectors @ detectors.rotation - shared.b.vectors
    return {
        "landmarks": [name] * count,
        "word": shared.a.words,
        "is_landmark": landmarks,
        "distance": found["cosine"].score,
        "euclidean": (residuals**2).sum(1) / 4,  # the paper's score for arXiv
        "chance_distance": _or_nulls(detectors.chance_distance(shared), count),
        "s4d_log_odds": found["s4d"].score,
        **found.get("calibrated", found["cdf"])._asdict(),
    }


def _write_flagged(folder: Path, found: dict[System, Detection]) -> None:
    rows = [
        {"landmarks": landmarks, "detector": detector, "value": shifted.mean(), "n": len(shifted)}
        for (landmarks, detector), (_, shifted) in found.items()
    ]
    tables.FLAGGED.write(folder, rows)


def _write_predictions(folder: Path, targets: Rows | None, found: dict[System, Detection]) -> None:
    words = {"word_a": targets.a.words, "word_b": targets.b.words} if targets else {}
    parts = (
        {"landmarks": [landmarks] * len(result.score), "detector": [detector] * len(result.score)}
        | words
        | result._asdict()
        for (landmarks, detector), result in found.items()
    )
    tables.PREDICTIONS.write_parts(folder, parts)


def _write_stability(folder: Path, shared: Rows, chooser: LandmarkChooser | None) -> None:
    count = len(shared.a.words)
    columns = {
        "word": shared.a.words,
        "count_a": _or_nulls(shared.a.counts, count),
        "count_b": _or_nulls(shared.b.counts, count),
        "landmark_share": _or_nulls(chooser.landmark_share() if chooser else None, count),
    }
    tables.SHARED.write(folder, columns)
    runs = list(enumerate(chooser.s4a_runs if chooser else [], 1))
    curves = [
        {"run": number, "iteration": iteration, **point._asdict()}
        for number, (_, curve) in runs
        for iteration, point in enumerate(curve, 1)
    ]
    tables.CURVES.write(folder, curves)
    overlaps = [
        {"run": one, "other_run": other, "overlap": jaccard(first, second)}
        for (one, (first, _)), (other, (second, _)) in combinations(runs, 2)
    ]
    tables.RUN_OVERLAPS.write(folder, overlaps)


def _or_nulls(values: np.ndarray | None, count: int) -> np.ndarray | list[None]:
    return [None] * count if values is None else values
