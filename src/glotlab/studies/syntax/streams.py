"""A prepared text is one memory-mapped stream of ids. Slices and batches are views of it."""

import math
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np

from glotlab.errors import UserError

BLOCK = 1 << 22  # ids that are held at once
SIZE_TOLERANCE = 0.1  # how far cutting at sentence ends may move a slice's size


class Slice(NamedTuple):
    """A run of whole sentences, which wraps around the end of the text."""

    first_token: int
    tokens: int  # with the end mark of each sentence
    first_word: int
    words: int


class Stream:
    def __init__(self, ids: np.ndarray, ends: np.ndarray) -> None:
        self.ids = ids  # [tokens]; each sentence is followed by the end mark
        self.ends = ends  # [sentences]; where those marks are
        self.words = len(ids) - len(ends)

    @classmethod
    def load(cls, folder: Path, split: str) -> "Stream":
        ids, ends = (folder / f"{split}-{part}.npy" for part in ("ids", "ends"))
        return cls(np.load(ids, mmap_mode="r"), np.load(ends, mmap_mode="r"))

    def cut(self, words: int, start: Fraction = Fraction(0)) -> Slice:
        """The sentences that fit in `words` words, from the one that is `start` of the way in."""
        if words > self.words:
            raise UserError(
                f"syntax.words asks for {words:,} words, but the training text has {self.words:,}."
            )
        # Before each sentence, and after the last.
        tokens_before = np.concatenate([[0], self.ends + 1])
        words_before = tokens_before - np.arange(len(tokens_before))

        def boundary(word: int) -> tuple[int, int]:
            laps, rest = divmod(word, self.words)
            at = np.searchsorted(words_before, rest, side="right") - 1
            token, word = int(tokens_before[at]), int(words_before[at])
            return laps * len(self.ids) + token, laps * self.words + word

        first_token, first_word = boundary(int(start * self.words))
        last_token, last_word = boundary(first_word + words)
        if last_word - first_word < (1 - SIZE_TOLERANCE) * words:
            raise UserError(
                f"The text's sentences are too long to cut {words:,} words at a sentence's end. "
                "Put each sentence or paragraph on a line of its own, or ask for more words."
            )
        return Slice(first_token, last_token - first_token, first_word, last_word - first_word)

    def whole(self) -> Slice:
        return Slice(0, len(self.ids), 0, self.words)

    def counts(self, part: Slice, vocabulary_size: int) -> np.ndarray:
        """How often each id occurs in the slice."""
        end = part.first_token + part.tokens
        runs = self.ids[part.first_token : end], self.ids[: max(end - len(self.ids), 0)]
        return count_ids(runs[0], vocabulary_size) + count_ids(runs[1], vocabulary_size)

    def overlap(self, one: Slice, other: Slice) -> int:
        """The words of the text that lie in both slices."""
        starts = (other.first_word + laps * self.words for laps in (-1, 0, 1))
        end = one.first_word + one.words
        return sum(max(min(end, at + other.words) - max(one.first_word, at), 0) for at in starts)


def count_ids(ids: np.ndarray, size: int) -> np.ndarray:
    counts = np.zeros(size, np.int64)
    for start in range(0, len(ids), BLOCK):
        counts += np.bincount(ids[start : start + BLOCK], minlength=size)
    return counts


class Windows:
    """A slice, opened by an end mark, as equal columns that are read a window at a time."""

    def __init__(self, stream: Stream, part: Slice, columns: int, window: int) -> None:
        self.ids, self.window = stream.ids, window
        self.rows = (part.tokens + 1) // columns
        if self.rows < 2:
            raise UserError(f"{part.words} words are too few for a batch of {columns} columns.")
        self.tops = part.first_token - 1 + self.rows * np.arange(columns)
        self.targets = (self.rows - 1) * columns

    def __len__(self) -> int:
        return math.ceil((self.rows - 1) / self.window)

    def at(self, index: int) -> np.ndarray:
        """[window + 1, columns]: all rows but the last are inputs, all but the first targets."""
        rows = np.arange(index * self.window, min((index + 1) * self.window + 1, self.rows))
        return self.ids[(rows[:, None] + self.tops) % len(self.ids)].astype(np.int64)
