"""The shift study's methods as their papers state them, with nothing done for speed."""

import numpy as np
from numpy import ndarray
from scipy.linalg import orthogonal_procrustes

from glotlab.studies.shift.classifier import Classifier
from glotlab.studies.shift.s4 import fake_batch
from glotlab.studies.shift.settings import S4Settings


def probabilities(weights: dict[str, ndarray], rows: ndarray) -> tuple[ndarray, ndarray]:
    hidden = np.maximum(rows @ weights["hidden"] + weights["hidden_bias"], 0)
    return 1 / (1 + np.exp(-(hidden @ weights["output"] + weights["output_bias"]))), hidden


def loss(weights: dict[str, ndarray], rows: ndarray, labels: ndarray) -> float:
    shifted, hidden = probabilities(weights, rows)
    cross_entropy = -np.mean(labels * np.log(shifted) + (1 - labels) * np.log(1 - shifted))
    return cross_entropy + 0.01 * np.mean(np.sum(hidden**2, axis=1))


def s4a(a: ndarray, b: ndarray, settings: S4Settings, rng: np.random.Generator) -> ndarray:
    """Aligns from scratch and rotates every word, in each iteration."""
    distances = np.linalg.norm(a @ orthogonal_procrustes(a, b)[0] - b, axis=1)
    landmarks = np.isin(np.arange(len(a)), np.argsort(distances)[: len(a) // 2])
    classifier = Classifier(a.shape[1], rng, a.dtype)
    for _ in range(settings.iterations):
        rotation = orthogonal_procrustes(a[landmarks], b[landmarks])[0]
        classifier.learn(*fake_batch(a, b, rotation, landmarks, settings, rng))
        landmarks = probabilities(classifier.weights, np.hstack([a @ rotation, b]))[0] < 0.5
    return landmarks


def noise_aware(a: ndarray, b: ndarray) -> tuple[ndarray, ndarray]:
    from scipy.stats import norm  # here, so that its memory does not count against S4-A's baseline

    rotation = orthogonal_procrustes(a, b)[0]
    s, mu, u, alpha = np.mean((a @ rotation - b) ** 2), b.mean(0), b.var(), 0.5
    while True:
        c = np.log(alpha) + norm.logpdf(b, a @ rotation, np.sqrt(s)).sum(1)
        n = np.log(1 - alpha) + norm.logpdf(b, mu, np.sqrt(u)).sum(1)
        clean = c >= n
        if abs(clean.mean() - alpha) <= 1e-5:
            return clean, n - c
        alpha, rotation = clean.mean(), orthogonal_procrustes(a[clean], b[clean])[0]
        s = np.mean((a[clean] @ rotation - b[clean]) ** 2)
        mu = b[~clean].mean(0)
        u = np.mean((b[~clean] - mu) ** 2)
