"""What the Snakefile does before and after the jobs. `workflow` is Snakemake's own object."""

import atexit
import gc
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from glotlab.cells.gpus import SLOTS_PER_GPU, find_gpus
from glotlab.cells.job import digest
from glotlab.cells.machine import Machine
from glotlab.config.layers import read_layer
from glotlab.config.settings import STORE, Settings
from glotlab.errors import UserError
from glotlab.files import write_text
from glotlab.plan import Plan, exit_with, load_settings
from glotlab.scheduling.failures import summarise

FROZEN = "GLOTLAB_FROZEN_SETTINGS"


def plan_for(workflow: Any, config_file: Path | None, config: Mapping[str, Any]) -> Plan:
    # A large plan is millions of objects and no garbage, so searching it for some is wasted time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    try:
        if workflow.modifier.path_modifier.prefix:
            raise UserError("As a module, glotlab takes no 'prefix'. Give each use its own 'name'.")
        if workflow.remote_exec and FROZEN in os.environ:
            settings = load_settings(json.loads(Path(os.environ[FROZEN]).read_bytes()))
        else:
            below = read_layer(config_file) if config_file and config_file.exists() else {}
            settings = load_settings(below, config)
        plan = Plan(settings, _machine(workflow, settings))
    except UserError as error:
        exit_with(error)
    if gpus := plan.machine.gpus:
        workflow.register_resource("gpu_slots", SLOTS_PER_GPU * len(gpus.names))
    # With huge pages, jobs spend much less time faulting in memory. glibc reads this at start-up.
    os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    return plan


def _machine(workflow: Any, settings: Settings) -> Machine:
    limits = workflow.resource_settings
    is_local = not workflow.remote_exec
    return Machine(
        cores=limits.cores or (None if limits.nodes else 1),
        gpus=find_gpus() if is_local and settings.device in ("auto", "cuda") else None,
        limits_memory="mem_mb" in limits.resources,
        may_queue=limits.nodes is not None,
        queues=lambda: not (is_local and workflow.local_exec),
    )


def start(workflow: Any, plan: Plan) -> None:
    # Snakemake's limit on submissions starts an endless timer for every job that ends, which takes
    # a fifth of a core after 150 jobs. `--jobs` is limit enough, and no option turns this one off.
    workflow.scheduler.job_rate_limiter = None
    if plan.machine.queues():
        _freeze(plan)
    elif plan.settings.device in ("cuda", "mps") and _will_compute(workflow, plan):
        _require_device(plan.settings.device)


def _freeze(plan: Plan) -> None:
    """Each queued job plans anew when it starts, by when the user may have edited the settings."""
    values = plan.settings.model_dump(mode="json", exclude_unset=True) | {"threads": plan.threads}
    file = STORE / "logs" / f"settings-{digest(values)}.json"
    write_text(file, json.dumps(values))
    os.environ[FROZEN] = str(file.resolve())


def _will_compute(workflow: Any, plan: Plan) -> bool:
    outputs = (Path(file) for job in workflow.dag.needrun_jobs() for file in job.output)
    return any(plan.uses_gpu(plan.cells[file]) for file in outputs if file in plan.cells)


def _require_device(device: str) -> None:
    """One message now, and not one from each training. Only torch can tell, so ask it apart."""
    ask = f"import torch; print(torch.{device}.is_available())"
    if subprocess.check_output([sys.executable, "-c", ask], text=True).strip() != "True":
        exit_with(
            UserError(f"The device '{device}' is not available here. Use device=auto or cpu.")
        )


def report_failures(workflow: Any, plan: Plan) -> None:
    failed = workflow.scheduler.failed
    logs = [Path(log) for job in failed for log in job.log]
    cells = (plan.cells.get(Path(file)) for job in failed for file in job.output)
    computing = any(cell and cell.job.stage == "compute" for cell in cells)
    if summary := summarise(logs, offer_report=computing):
        print(f"\n{summary}", file=sys.stderr)
