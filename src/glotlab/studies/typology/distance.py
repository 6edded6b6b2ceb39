"""Proxy A-distance: how well a classifier tells two test corpora apart."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from glotlab.cells.contents import content_hash
from glotlab.cells.job import digest
from glotlab.data.lines import numbered_lines
from glotlab.encoders.representations import load_encoder, mean_vectors
from glotlab.encoders.sequences import WINDOWS, Sequences, read_windows, sample_items
from glotlab.files import atomic
from glotlab.studies.typology.cell_tables import PAIR_DISTANCES
from glotlab.studies.typology.check import FEWEST_SENTENCES
from glotlab.training.hardware import choose_hardware

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Distance

PENALTY, WORDS_PER_SENTENCE, TRAIN_SHARE = 3000, 50, 0.75  # the paper's
SPLITS = 4


def run(job: Distance, workspace: Workspace) -> None:
    english = {code: _translations(file.path, job.items) for code, file in job.translations.items()}
    vectors = cache(_vector_source(job, workspace))
    rows = []
    for first, second in combinations(sorted(job.tests), 2):
        translated = first in english and second in english
        if translated:
            features = _word_counts(english[first], english[second])
        else:
            features = vectors(first), vectors(second)
        count = min(map(len, features))
        if count >= FEWEST_SENTENCES:
            distance = proxy_a_distance(*features, centre=not translated)
            basis = "translations" if translated else "centred_vectors"
            row = {"basis": basis, "distance": distance, "n": count}
            rows.append(row | {"source": first, "target": second})
            rows.append(row | {"source": second, "target": first})
    PAIR_DISTANCES.write(workspace.folder, rows)


def proxy_a_distance(first: np.ndarray, second: np.ndarray, *, centre: bool = False) -> float:
    """2 (1 - 2 e), where e is the held-out error of an SVM. Takes [sentences, features] twice.

    With `centre`, each side loses its own mean first, and with it most of its language.
    """
    rng = np.random.default_rng(0)
    count = min(len(first), len(second))
    cut = round(TRAIN_SHARE * count)
    errors = []
    for _ in range(SPLITS):
        sides = [rng.permutation(side)[:count].astype(np.float32) for side in (first, second)]
        if centre:
            sides = [side - side[:cut].mean(0) for side in sides]
        seen = np.concatenate([side[:cut] for side in sides])
        held_out = np.concatenate([side[cut:] for side in sides])
        kernel = partial(rbf_kernel, Y=seen, gamma=1 / (seen.shape[1] * seen.var() or 1))
        # No calibrated probabilities: cross-validated on centred data, they come out inverted.
        svm = SVC(C=PENALTY, kernel="precomputed").fit(kernel(seen), np.repeat([0, 1], cut))
        errors.append(1 - svm.score(kernel(held_out), np.repeat([0, 1], count - cut)))
    return float(2 * (1 - 2 * np.mean(errors)))


def _translations(path: Path, count: int) -> list[str]:
    lines = list(dict.fromkeys(line.strip() for _, line in numbered_lines(path) if line.strip()))
    return [lines[index] for index in np.random.default_rng(0).permutation(len(lines))[:count]]


def _word_counts(first: list[str], second: list[str]) -> tuple[np.ndarray, np.ndarray]:
    counter = CountVectorizer(analyzer=lambda text: text.lower().split()[:WORDS_PER_SENTENCE])
    counts = counter.fit_transform(first + second).astype(np.float32).toarray()
    return counts[: len(first)], counts[len(first) :]


def _vector_source(job: Distance, workspace: Workspace) -> Callable[[str], np.ndarray]:
    """Vectors are kept for each test set, so that a new language costs only its own."""
    hardware = choose_hardware(workspace.device, job.precision)
    workspace.facts.update(hardware.facts())
    encoder = cache(lambda: load_encoder(job.encoder.path, hardware))

    def vectors(language: str) -> np.ndarray:
        test = job.tests[language]
        made_from = [content_hash(job.encoder.path), content_hash(WINDOWS.path(test.path))]
        name = digest([*made_from, job.items, hardware.precision, workspace.code])
        file = workspace.folder.parent / ".vectors" / f"{name}.npy"
        if not file.exists():
            windows = sample_items(read_windows(test.path), job.items, seed=0)
            # A copy on both sides of the classifier's split would be recognised, not classified.
            distinct = list({tuple(window.pieces): window for window in windows}.values())
            with atomic(file) as temporary:
                np.save(temporary, mean_vectors(encoder(), Sequences.of(distinct)))
        return np.load(file)

    return vectors
