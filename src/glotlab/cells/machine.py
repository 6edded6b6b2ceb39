"""Where a run's jobs will run."""

from collections.abc import Callable
from dataclasses import dataclass

from glotlab.cells.gpus import Gpus

CLUSTER_THREADS = 4
MOST_THREADS = 8  # batches of a few sentences gain little from more


@dataclass(frozen=True)
class Machine:
    cores: int | None = 1  # None where a cluster hands them out
    gpus: Gpus | None = None
    limits_memory: bool = False  # as with `--resources mem_mb=...`
    # Snakemake names its executor only after it has read the rules, so these may differ.
    may_queue: bool = False
    queues: Callable[[], bool] = lambda: False

    @property
    def training_threads(self) -> int:
        """Two trainings side by side use the cores better than one, and memory stays bounded."""
        return min(max(self.cores // 2, 1), MOST_THREADS) if self.cores else CLUSTER_THREADS
