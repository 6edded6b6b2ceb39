"""S4-A on 20,000 words in 300 dimensions, against a direct NumPy transcription.

The vectors are generated, since no corpora at hand share so many words. Both sides make the same
random draws. But once rounding tips one word over the threshold, all later batches differ, so the
warm-up round, whose landmarks are compared, runs in double precision, on fewer words. Our
share of the matrix rate is that of NumPy's own, in fp32.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from benchmarks.case import Baseline, Case, Conditions, Work
from benchmarks.matrix_rate import numpy_products

WORDS, DIMENSIONS = 20_000, 300
CHECKED_WORDS, CHECKED_ITERATIONS = 4000, 30


def cases(conditions: Conditions) -> Iterator[Case]:
    baseline = Baseline("NumPy transcription", plain, target=2.0, tolerance=0.0)
    yield Case(f"S4-A, {WORDS:,} x {DIMENSIONS}", ours, (baseline,), numpy_products)


def ours(_: Conditions) -> Work:
    from glotlab.studies.shift.s4 import s4a
    from glotlab.studies.shift.settings import S4Settings

    curve: list[Any] = []

    def landmarks_of(*arguments: Any) -> Any:
        landmarks, curve[:] = s4a(*arguments)
        return landmarks

    return Work(_rounds(landmarks_of), lambda: s4a_flops(WORDS, DIMENSIONS, S4Settings(), curve))


def s4a_flops(words: int, width: int, settings: Any, curve: Sequence[Any]) -> float:
    """Of the products in the run that gave this curve. The SVD of each iteration is not counted."""
    from glotlab.studies.shift.classifier import HIDDEN_UNITS

    counts = [words // 2, *(step.landmark_count for step in curve)]
    realigned = counts[0]  # rows that enter or leave the cross-product
    for before, after, step in zip(counts, counts[1:-1], curve, strict=False):
        realigned += min((before + after) * (1 - step.overlap) / (1 + step.overlap), after)
    batch = settings.positives + settings.negatives
    # Rows that meet a [width, width] matrix, and those that meet half of the hidden layer.
    rotated = 2 * words + width + realigned + len(curve) * (width + batch)
    classified = len(curve) * (2 * words + width + 4 * batch)
    return 2 * width * (rotated * width + classified * HIDDEN_UNITS)


def plain(_: Conditions) -> Work:
    from benchmarks.plain_shift import s4a

    return Work(_rounds(s4a))


def _rounds(landmarks_of: Callable[..., Any]) -> Callable[[], Any]:
    import numpy as np

    from glotlab.studies.shift.settings import S4Settings

    a, b = _spaces()
    checked = (rows[:: WORDS // CHECKED_WORDS].astype(float) for rows in (a, b))
    inputs = chain(
        [(*checked, S4Settings(iterations=CHECKED_ITERATIONS))], repeat((a, b, S4Settings()))
    )
    return lambda: landmarks_of(*next(inputs), np.random.default_rng(1))


def _spaces() -> list[Any]:
    """One space is a rotation of the other, with more noise for each rarer word."""
    import numpy as np

    from glotlab.vectors.space import unit_length

    rng = np.random.default_rng(0)
    spectrum = np.arange(1, DIMENSIONS + 1, dtype=np.float32) ** -0.5  # as word2vec's falls off
    a, b = (rng.standard_normal((WORDS, DIMENSIONS), np.float32) * spectrum for _ in range(2))
    b *= np.linspace(0.3, 1.5, WORDS, dtype=np.float32)[:, None]
    b += a
    b = b @ np.linalg.qr(rng.standard_normal((DIMENSIONS, DIMENSIONS), np.float32)).Q
    for rows in (a, b):
        rows[:] = unit_length(rows)
        rows -= rows.mean(0)
    return [a, b]
