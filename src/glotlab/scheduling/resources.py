"""What each job asks of Snakemake, and through it of SLURM."""

import math
from collections.abc import Callable
from typing import Any

from glotlab.cells.planner import Cell
from glotlab.plan import Plan

GPU_SPEEDUP = 50  # over one core; a low guess, as training that outlasts its time is requeued
SPARE_MINUTES = 10  # for a slow file system
Request = Callable[[Plan, Cell, int], int | str | None]


def resources(plan: Plan, cell_of: Callable[[Any], Cell]) -> dict[str, Callable]:
    """A rule's `resources`. They are worked out once the job's inputs exist."""
    requests: dict[str, Request] = {}  # only those that count, since each slows a large plan
    if plan.machine.limits_memory or plan.machine.may_queue:
        requests["mem_mb"] = memory_mb
    if plan.machine.may_queue:
        slurm = plan.settings.slurm
        requests |= {
            "runtime": minutes,
            "gres": lambda plan, cell, _: slurm.gpu if plan.uses_gpu(cell) else None,
            "slurm_partition": partition,
            "slurm_account": lambda *_: slurm.account,
            "slurm_extra": lambda *_: f"--signal=TERM@{slurm.warning_seconds}",
        }
    if plan.machine.gpus:
        requests["gpu_slots"] = lambda plan, cell, _: plan.gpu_slots(cell)

    def asked(request: Request) -> Callable:
        return lambda wildcards, attempt: request(plan, cell_of(wildcards), attempt)

    return {name: asked(request) for name, request in requests.items()}


def memory_mb(plan: Plan, cell: Cell, attempt: int) -> int:
    wanted = math.ceil(plan.needs(cell).memory_mb * 2 ** (attempt - 1))
    return min(wanted, plan.settings.slurm.most_memory_mb or wanted)


def minutes(plan: Plan, cell: Cell, attempt: int) -> int:
    slurm = plan.settings.slurm
    work = plan.needs(cell).minutes / (GPU_SPEEDUP if plan.uses_gpu(cell) else 1)
    wanted = (work + SPARE_MINUTES) * 2 ** (attempt - 1) + slurm.warning_seconds / 60
    return min(math.ceil(wanted), slurm.most_minutes)


def partition(plan: Plan, cell: Cell, attempt: int) -> str | None:
    slurm = plan.settings.slurm
    return slurm.gpu_partition if plan.uses_gpu(cell) else slurm.cpu_partition
