"""What a benchmark consists of. Its module has a `cases(conditions)` that yields `Case`s."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Conditions:
    """What both sides of every comparison share."""

    device: str = "cpu"
    precision: str = "bf16"
    threads: int = 1
    offline: bool = False  # random weights of the real sizes and generated data: no downloads
    overlay: Path | None = None  # settings that say where corpora are
    mirror: Path | None = None


@dataclass(frozen=True)
class Work:
    """One round. It is run once to warm up, then timed several times."""

    run: Callable[[], Sequence[float]]  # returns the numbers that the two sides must agree on
    # Of a round's matrix products. A function is called once all rounds have been measured.
    flops: float | Callable[[], float] | None = None


def counted(run: Callable[[], Sequence[float]]) -> Work:
    """Work in torch, whose products are counted in one more round."""

    def count() -> float:
        from benchmarks.counting import count_flops

        return count_flops(run)

    return Work(run, count)


# Sets up in a process of its own, untimed. It is sent there by pickle, so it must be a function of
# a module or a `partial` of one, and it imports its libraries inside, so that peak memory is fair.
Side = Callable[[Conditions], Work]


@dataclass(frozen=True)
class Baseline:
    name: str
    side: Side
    target: float | None  # the speed-up to reach; None if it is only reported
    tolerance: float | None  # of the results, relative to their size; None if the work differs
    peer: bool = False  # an outside package, which runs in the peers' own environment


@dataclass(frozen=True)
class Case:
    name: str
    ours: Side
    baselines: tuple[Baseline, ...]
    ceiling: Side | None = None  # large products, if not by torch in the chosen precision
