"""Two spaces side by side: their shared words, and any other pairs of words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from glotlab.errors import UserError
from glotlab.studies.shift.comparable import FEWEST_SHARED, spelling, too_few_shared, unequal_widths
from glotlab.vectors import space
from glotlab.vectors.space import Space

if TYPE_CHECKING:
    from glotlab.studies.shift.jobs import Compare


class Side(NamedTuple):
    """Some words of one space."""

    words: list[str]
    vectors: np.ndarray  # [words, d], less the mean of the shared words' vectors
    counts: np.ndarray | None
    frequencies: np.ndarray  # relative; without counts, what Zipf's law gives for the word's rank


class Rows(NamedTuple):
    a: Side
    b: Side


class Pair:
    def __init__(
        self, a: Space, b: Space, *, shortest_word: int = 1, unit_length: bool = True
    ) -> None:
        if a.vectors.shape[1] != b.vectors.shape[1]:
            raise UserError(unequal_widths(a.vectors.shape[1], b.vectors.shape[1]))
        words = [word for word in a.words if word in b.rows and len(word) >= shortest_word]
        if len(words) < FEWEST_SHARED:
            problem = too_few_shared(len(a.words), len(b.words), len(words))
            raise UserError(f"{problem} Or spare their halves with 'calibrate: false'.")
        self.spaces = {"a": a, "b": b}
        self._unit_length = unit_length
        self._means = {side: self._vectors(side, words).mean(0) for side in "ab"}
        self.shared = Rows(self.side("a", words), self.side("b", words))

    def side(self, side: str, words: Sequence[str]) -> Side:
        whole = self.spaces[side]
        rows = [whole.rows[word] for word in words]
        weights = 1 / np.arange(1, len(whole.words) + 1) if whole.counts is None else whole.counts
        return Side(
            list(words),
            self._vectors(side, words) - self._means[side],
            None if whole.counts is None else whole.counts[rows],
            weights[rows] / weights.sum(),
        )

    def look_up(self, targets: Iterable[tuple[str, str]]) -> Rows:
        """The targets whose words are each in their own side, as written or in lower case."""
        found = [(a, b) for a, b in targets if self.spelling("a", a) and self.spelling("b", b)]
        return Rows(
            self._as_written("a", [a for a, _ in found]),
            self._as_written("b", [b for _, b in found]),
        )

    def spelling(self, side: str, word: str) -> str | None:
        return spelling(word, self.spaces[side].rows)

    def _as_written(self, side: str, words: list[str]) -> Side:
        known = [self.spelling(side, word) or word for word in words]
        return self.side(side, known)._replace(words=words)

    def _vectors(self, side: str, words: Sequence[str]) -> np.ndarray:
        whole = self.spaces[side]
        vectors = np.asarray(whole.vectors[[whole.rows[word] for word in words]])
        return space.unit_length(vectors) if self._unit_length else vectors


def load_pair(job: Compare) -> Pair:
    return Pair(
        Space.load(job.a.path),
        Space.load(job.b.path),
        shortest_word=job.method.shortest_word,
        unit_length=job.method.unit_length,
    )
