"""Where a run's jobs will run."""

from dataclasses import dataclass

from glotlab.cells.gpus import Gpus

CLUSTER_THREADS = 4
MOST_THREADS = 8  # batches of a few sentences gain little from more


@dataclass(frozen=True)
class Machine:
    is_cluster: bool = False  # its scheduler hands out the cores and GPUs
    cores: int = 1
    gpus: Gpus | None = None
    limits_memory: bool = False  # as with `--resources mem_mb=...`

    @property
    def training_threads(self) -> int:
        """Two trainings side by side use the cores better than one, and memory stays bounded."""
        return CLUSTER_THREADS if self.is_cluster else min(max(self.cores // 2, 1), MOST_THREADS)
