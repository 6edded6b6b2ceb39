"""How a result bears on a paper's claim."""

from collections.abc import Iterable
from typing import Literal

Verdict = Literal["supports", "contradicts", "cannot tell"]


def verdict_from(low: float, high: float) -> Verdict:
    """For an interval around an effect that the paper claims is positive."""
    return "supports" if low > 0 else "contradicts" if high < 0 else "cannot tell"


def verdict_between_trainings(low: float, high: float, seeds: int) -> Verdict:
    """Two trainings of one method can differ by more than an interval over test items shows."""
    return verdict_from(low, high) if seeds > 1 else "cannot tell"


def unanimous(verdicts: Iterable[Verdict]) -> Verdict:
    """Where results disagree, the reader must judge."""
    distinct = set(verdicts)
    return distinct.pop() if len(distinct) == 1 else "cannot tell"
