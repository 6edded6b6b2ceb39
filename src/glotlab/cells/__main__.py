"""Run one job: `python -m glotlab.cells ORDER THREADS LOG`."""

import logging
import os
import shutil
import sys
from importlib import import_module
from pathlib import Path

from glotlab.cells.job import Job
from glotlab.cells.order import Order
from glotlab.cells.workspace import Workspace, building, recording
from glotlab.config.settings import STORE
from glotlab.errors import UserError

log = logging.getLogger("glotlab")


def carry_out(order: Order, threads: int) -> None:
    job = order.load_job()
    _set_environment(job, threads)
    run = import_module(job.module()).run
    checkpoints = STORE / "checkpoints" / f"{job.step}-{job.key()}-{order.code}"
    workspace = Workspace(
        order.folder, checkpoints, order.code, order.device, threads, order.mirror
    )
    with recording(order.record, workspace):
        if order.record.parent == order.folder:
            with building(workspace) as side:
                run(job, side)
        else:
            # Files under a run's name have no key, so only the latest record may vouch for them.
            shutil.rmtree(order.record.parent, ignore_errors=True)
            run(job, workspace)


def _set_environment(job: Job, threads: int) -> None:
    """Libraries read these once, on import."""
    for variable in ("OMP", "MKL", "OPENBLAS", "RAYON"):
        os.environ[f"{variable}_NUM_THREADS"] = str(threads)
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if job.stage != "fetch":
        os.environ["HF_HUB_OFFLINE"] = "1"


def main(order_file: str, threads: str, log_file: str) -> int:
    order = Order.model_validate_json(Path(order_file).read_bytes())
    console = logging.StreamHandler()
    console.setFormatter(logging.Formatter(f"[{order.folder.name}] %(message)s"))
    log.addHandler(console)
    log.addHandler(logging.FileHandler(log_file, encoding="utf-8"))
    log.setLevel(logging.INFO)
    try:
        carry_out(order, int(threads))
    except InterruptedError as error:
        log.warning("%s", error)
        return os.EX_TEMPFAIL
    except (UserError, OSError) as error:
        log.error("error: %s", error)
        return 1
    except Exception:
        log.exception("This is a fault in glotlab. Its order is %s", order_file)
        return 1
    return 0


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    logging.shutdown()
    sys.stdout.flush()
    os._exit(status)  # all is written, and unloading torch would take half a second
