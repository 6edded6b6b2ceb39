"""Two spaces side by side: their shared words, and any other pairs of words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from glotlab.errors import UserError
from glotlab.vectors import space
from glotlab.vectors.space import Space

if TYPE_CHECKING:
    from glotlab.studies.shift.jobs import Compare

FEWEST_SHARED = 20  # so that 5% of them are at least one landmark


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
            raise UserError(
                f"One side's vectors have {a.vectors.shape[1]} dimensions and the other's "
                f"{b.vectors.shape[1]}. A rotation needs the same number."
            )
        words = [word for word in a.words if word in b.rows and len(word) >= shortest_word]
        if len(words) < FEWEST_SHARED:
            raise UserError(
                f"The two vocabularies, of {len(a.words):,} and {len(b.words):,} words, share only "
                f"{len(words)}. The corpora must be in one language and tokenised alike; if they "
                "are small, lower shift.word2vec.min_count, or spare their halves with "
                "'calibrate: false'."
            )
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
        spelt = [(t, self.spelling("a", t[0]), self.spelling("b", t[1])) for t in targets]
        found = [(target, in_a, in_b) for target, in_a, in_b in spelt if in_a and in_b]
        a = self.side("a", [in_a for _, in_a, _ in found])
        b = self.side("b", [in_b for _, _, in_b in found])
        return Rows(
            a._replace(words=[target[0] for target, _, _ in found]),
            b._replace(words=[target[1] for target, _, _ in found]),
        )

    def spelling(self, side: str, word: str) -> str | None:
        return next((form for form in (word, word.lower()) if form in self.spaces[side].rows), None)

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
