"""The ways to choose the words that two spaces are aligned on."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from glotlab.studies.shift.noise_aware import noise_aware
from glotlab.studies.shift.s4 import Iteration, s4a

if TYPE_CHECKING:
    from glotlab.studies.shift.settings import S4Settings


class LandmarkChooser:
    """For paired rows [words, d], the most frequent word first."""

    def __init__(
        self, a: np.ndarray, b: np.ndarray, settings: S4Settings, runs: int, seed: int
    ) -> None:
        self.a, self.b, self.settings, self.runs, self.seed = a, b, settings, runs, seed

    def choose(self, strategy: str) -> np.ndarray:
        """A mask over the words."""
        count = len(self.a)
        match strategy.split("_"):
            case ["global"]:
                return np.ones(count, bool)
            case ["top", percent]:
                return np.arange(count) < count * int(percent) // 100
            case ["bottom", percent]:
                return self.choose(f"top_{percent}")[::-1]
            case ["noise", "aware"]:
                return noise_aware(self.a, self.b).clean
            case ["s4a"]:
                return self.s4a_runs[0][0]
            case ["s4a", "rerun"]:
                return self.s4a_runs[1][0]
            case ["s4a", "consensus"]:
                share = self.landmark_share()
                return share >= min(0.5, share.max())
        raise ValueError(f"There are no landmarks called '{strategy}'.")

    @cached_property
    def s4a_runs(self) -> list[tuple[np.ndarray, list[Iteration]]]:
        generators = np.random.default_rng(self.seed).spawn(self.runs)
        return [s4a(self.a, self.b, self.settings, rng) for rng in generators]

    def landmark_share(self) -> np.ndarray:
        """In what share of the S4-A runs each word ends as a landmark."""
        return np.mean([landmarks for landmarks, _ in self.s4a_runs], axis=0)
