"""Scoring minimal pairs: what all kinds of model have in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import torch

from glotlab.errors import UserError
from glotlab.studies.syntax.cell_tables import MARGINS, sentences
from glotlab.studies.syntax.contrast import with_full_stop
from glotlab.training.hardware import Hardware

Question = TypeVar("Question", bound=Hashable)
Pairs = Sequence[tuple[str, str]]
CLOSE_CALL = 0.1  # nats
FEWEST_CLOSE_CALLS = 4


class Margins(NamedTuple):
    margin: np.ndarray  # [pairs]: the log-odds of the grammatical sentence; NaN if skipped
    unknown_words: np.ndarray  # [pairs]: in the sentence that has more of them

    def summary(self) -> dict[str, Any]:
        """A tie is wrong."""
        scored = ~np.isnan(self.margin)
        pairs, correct = int(scored.sum()), int((self.margin > 0).sum())
        return {
            "pairs": pairs,
            "correct": correct,
            "ties": int((self.margin == 0).sum()),
            "skipped": len(scored) - pairs,
            "with_unknown_words": int((self.unknown_words[scored] > 0).sum()),
            "accuracy": correct / pairs if pairs else None,
        }


class Scorer(ABC, Generic[Question]):
    """Turns each pair into a question for a model, and asks each distinct question once."""

    rules: tuple[str, ...]  # the first is the default
    hardware: Hardware

    @abstractmethod
    def questions(self, pairs: Pairs, rule: str) -> list[tuple[Question | None, int]]:
        """For each pair its question, or None if the rule skips it, and its unknown words."""

    @abstractmethod
    def answer(self, questions: list[Question], precision: str) -> np.ndarray:
        """The margin of each. This is called under autocast to that precision."""

    @torch.no_grad()
    def score(self, pairs: Pairs, rule: str | None = None, *, full_stop: bool = True) -> Margins:
        """Score (grammatical, ungrammatical) sentences."""
        rule = rule or self.rules[0]
        if rule not in self.rules:
            raise UserError(f"This model is scored by {' or '.join(self.rules)}, not by '{rule}'.")
        asked = self.questions([with_full_stop(*p) for p in pairs] if full_stop else pairs, rule)
        distinct = [question for question in dict.fromkeys(q for q, _ in asked) if question]
        with self.hardware.autocast():
            answers = self.answer(distinct, self.hardware.precision)
        if self.hardware.precision != "fp32":
            self._settle_close_calls(distinct, answers)
        if not np.isfinite(answers).all():
            raise UserError("The model gives scores that are not finite. Try precision=fp32.")
        found: dict[Question | None, float] = dict(zip(distinct, answers.tolist(), strict=True))
        margins = np.array([found.get(question, np.nan) for question, _ in asked])
        margins[np.array([good == bad for good, bad in pairs], bool)] = 0
        return Margins(margins, np.array([unknown for _, unknown in asked], np.int64))

    def _settle_close_calls(self, questions: list[Question], margins: np.ndarray) -> None:
        """Work out again in fp32 each margin that might owe its sign to rounding.

        Models differ in how much they round, so the limit grows to twice the largest error seen.
        """
        closest = np.argsort(abs(margins), kind="stable")
        sizes, done = abs(margins[closest]), 0
        due = max(int((sizes < CLOSE_CALL).sum()), FEWEST_CLOSE_CALLS)
        while len(close := closest[done:due]):
            exact = self.answer([questions[index] for index in close], "fp32")
            done, due = due, int((sizes < 2 * abs(exact - margins[close]).max()).sum())
            margins[close] = exact


def write_margins(
    folder: Path, scorer: Scorer, pairs: pa.Table, rules: Sequence[str], full_stop: bool
) -> None:
    def part(rule: str) -> dict[str, Any]:
        margin, unknown = scorer.score(sentences(pairs), rule, full_stop=full_stop)
        return {
            "scoring": pa.repeat(rule, len(pairs)),
            "pair": pairs["pair"],
            "margin": pa.array(margin, mask=np.isnan(margin)),
            "unknown_words": unknown,
        }

    MARGINS.write_parts(folder, map(part, rules))
