"""S4 (Gruppi, Adali and Chen 2021): fake shifts, and learn to tell them from stable words.

Throughout, `a` and `b` are [words, d], with the same word in the same row and `a` not yet
rotated. A set of landmarks is a mask over the words.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from glotlab.studies.shift.classifier import Classifier
from glotlab.vectors.procrustes import Realigner, procrustes
from glotlab.vectors.space import cosine_distance

if TYPE_CHECKING:
    from glotlab.studies.shift.settings import S4Settings

MOST_DRAWS = 50


class Iteration(NamedTuple):
    loss: float
    landmark_count: int
    overlap: float  # with the landmarks of the iteration before


def s4a(
    a: np.ndarray, b: np.ndarray, settings: S4Settings, rng: np.random.Generator
) -> tuple[np.ndarray, list[Iteration]]:
    """S4-A: the landmarks are the words that the classifier calls stable. Also gives its curve."""
    residuals = np.linalg.norm(a @ procrustes(a, b) - b, axis=1)
    landmarks = np.zeros(len(a), bool)
    landmarks[np.argsort(residuals, kind="stable")[: len(a) // 2]] = True
    classifier, aligner = Classifier(a.shape[1], rng, a.dtype), Realigner(a, b)
    curve = []
    for _ in range(settings.iterations):
        rotation = aligner.rotation(landmarks)
        loss = classifier.learn(*fake_batch(a, b, rotation, landmarks, settings, rng))
        stable = classifier.log_odds(a, b, rotation) < 0
        curve.append(Iteration(loss, int(stable.sum()), jaccard(stable, landmarks)))
        if stable.any():  # nothing can be aligned on no words
            landmarks = stable
    return landmarks, curve


def s4d(
    a: np.ndarray,
    b: np.ndarray,
    landmarks: np.ndarray,
    settings: S4Settings,
    rng: np.random.Generator,
) -> Classifier:
    """S4-D: a detector of shifts between spaces that are aligned on these landmarks."""
    rotation = procrustes(a[landmarks], b[landmarks])
    classifier = Classifier(a.shape[1], rng, a.dtype)
    for _ in range(settings.iterations):
        classifier.learn(*fake_batch(a, b, rotation, landmarks, settings, rng))
    return classifier


def fake_batch(
    a: np.ndarray,
    b: np.ndarray,
    rotation: np.ndarray,
    landmarks: np.ndarray,
    settings: S4Settings,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Rows [batch, 2d] and labels: 1 for other words with a fake shift, 0 for landmarks as is."""
    others = np.flatnonzero(landmarks if landmarks.all() else ~landmarks)
    shifted = rng.choice(others, settings.positives)
    stable = rng.choice(np.flatnonzero(landmarks), settings.negatives)
    aligned = a[np.concatenate([shifted, stable])] @ rotation
    faked = fake_shifts(aligned[: len(shifted)], b[shifted], b, settings.rate, rng)
    labels = np.arange(len(aligned)) < len(shifted)
    return np.hstack([aligned, np.vstack([faked, b[stable]])]), labels.astype(a.dtype)


def fake_shifts(
    aligned: np.ndarray, partners: np.ndarray, b: np.ndarray, rate: float, rng: np.random.Generator
) -> np.ndarray:
    """Add `rate` times a random row of `b` to each partner; draw again if that brings it nearer."""
    before = cosine_distance(aligned, partners)
    faked, pending = partners.copy(), np.arange(len(partners))
    for _ in range(MOST_DRAWS):
        faked[pending] = partners[pending] + rate * b[rng.integers(len(b), size=len(pending))]
        pending = pending[cosine_distance(aligned[pending], faked[pending]) < before[pending]]
        if not len(pending):
            break
    return faked


def jaccard(one: np.ndarray, other: np.ndarray) -> float:
    return float((one & other).sum() / (one | other).sum())
