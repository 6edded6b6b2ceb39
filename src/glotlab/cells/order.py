"""An order tells a job's process all it needs to know. It is a JSON file beside the job's log."""

from importlib import import_module
from pathlib import Path
from typing import Any

from glotlab.cells.gpus import Gpus
from glotlab.cells.job import Job
from glotlab.config.types import Device, Section


class Order(Section):
    job_class: str
    job: dict[str, Any]
    code: str
    folder: Path
    record: Path
    device: Device
    mirror: Path | None
    queued: bool = False  # under SLURM
    gpus: Gpus | None = None  # on one machine, to choose from
    gpu_slots: int = 0

    def load_job(self) -> Job:
        module, _, name = self.job_class.rpartition(".")
        return getattr(import_module(module), name).model_validate(self.job)
