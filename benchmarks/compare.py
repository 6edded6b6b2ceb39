"""Time a case: ours and each baseline take turns, and their results are compared."""

import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from benchmarks.case import Case, Conditions
from benchmarks.matrix_rate import peak_flops
from benchmarks.worker import Round, Worker

PEERS_PYTHON = Path(".venv-peers/bin/python")


def compare(
    case: Case, conditions: Conditions, rounds: int, clock: str, rate: float
) -> Iterator[dict[str, Any]]:
    """A row for each baseline."""
    sides = [(case.ours, sys.executable)] + [
        (baseline.side, str(PEERS_PYTHON) if baseline.peer else sys.executable)
        for baseline in case.baselines
    ]
    with ExitStack() as stack:
        workers, warm_ups = [], []
        for side, python in sides:
            workers.append(stack.enter_context(Worker(side, conditions, python)))
            warm_ups.append(workers[-1].round())
        ours, *others = zip(
            *([worker.round() for worker in workers] for _ in range(rounds)), strict=True
        )
        flops = workers[0].flops()

    if case.ceiling:
        rate = peak_flops(conditions, clock, case.ceiling)
    seconds = median(getattr(turn, clock) for turn in ours)
    for baseline, theirs, warm_up in zip(case.baselines, others, warm_ups[1:], strict=True):
        ratios = [getattr(b, clock) / getattr(a, clock) for a, b in zip(ours, theirs, strict=True)]
        gap = None if baseline.tolerance is None else difference(warm_ups[0], warm_up)
        yield {
            "case": case.name,
            "baseline": baseline.name,
            "speedup": median(ratios),
            "lowest": min(ratios),
            "highest": max(ratios),
            "target": baseline.target,
            "seconds": seconds,
            "baseline_seconds": median(getattr(turn, clock) for turn in theirs),
            "peak_mb": ours[-1].peak_mb,
            "baseline_peak_mb": theirs[-1].peak_mb,
            "share_of_peak": flops and flops / seconds / rate,
            "difference": gap,
            "same_result": None if gap is None else gap <= (baseline.tolerance or 0),
        }


def mean_of(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """One row for all the cases of a benchmark."""
    ratios = ("speedup", "lowest", "highest", "share_of_peak")
    costs = ("seconds", "baseline_seconds", "peak_mb", "baseline_peak_mb")
    means = {name: geometric_mean(row[name] for row in rows) for name in ratios + costs}
    same = all(row["same_result"] for row in rows)
    return rows[0] | means | {"case": "geometric mean", "difference": None, "same_result": same}


def difference(ours: Round, theirs: Round) -> float:
    """The distance between two results, as a share of the baseline's length."""
    if len(ours.results) != len(theirs.results) or not any(theirs.results):
        return math.inf
    return math.dist(ours.results, theirs.results) / math.hypot(*theirs.results)
