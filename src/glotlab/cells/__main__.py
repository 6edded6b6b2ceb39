"""Run one job: `python -m glotlab.cells ORDER THREADS LOG`."""

import logging
import os
import shutil
import sys
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from glotlab.cells.contents import content_hash
from glotlab.cells.environment import set_variables, skip_needless_imports
from glotlab.cells.gpus import claim
from glotlab.cells.job import Job, digest
from glotlab.cells.order import Order
from glotlab.cells.requeue import requeue
from glotlab.cells.verdict import PREFIX, explain
from glotlab.cells.workspace import Workspace, building, read_record, recording
from glotlab.config.settings import STORE
from glotlab.errors import UserError
from glotlab.garbage import loading

log = logging.getLogger("glotlab")


def carry_out(order: Order, threads: int) -> None:
    job = order.load_job()
    set_variables(job, threads)
    checkpoints = _checkpoints(job, order.code)
    workspace = Workspace(
        order.folder, checkpoints, order.code, order.device, threads, order.mirror
    )
    with ExitStack() as stack:
        if order.gpus:
            gpu = stack.enter_context(claim(order.gpus, order.gpu_slots))
            os.environ["CUDA_VISIBLE_DEVICES"] = workspace.facts["gpu"] = gpu
        with loading():
            run = import_module(job.module()).run
        stack.enter_context(recording(order.record, workspace))
        if order.record.parent == order.folder:
            workspace = stack.enter_context(building(workspace))
        else:
            # Files under a run's name have no key, so only the latest record may vouch for them.
            shutil.rmtree(order.record.parent, ignore_errors=True)
        run(job, workspace)
        _require_unchanged(job)
    shutil.rmtree(checkpoints.parent, ignore_errors=True)  # with those of older code or inputs


def _checkpoints(job: Job, code: str) -> Path:
    """An input that was rebuilt keeps its key, but has a new record, and may hold other data."""
    records = sorted({source.record for source in job.inputs() if source.record})
    state = digest([code, *map(read_record, records)])
    return STORE / "checkpoints" / f"{job.step}-{job.key()}" / state


def _require_unchanged(job: Job) -> None:
    """The key holds a user's file as it was when the run began, which may be days ago."""
    for source in job.inputs():
        is_own = source.record is None and source.key.startswith("sha256:")
        if is_own and content_hash(source.path) != source.key:
            raise UserError(f"{source.path} has changed since this run began. Run again.")


def main(order_file: str, threads: str, log_file: str) -> int:
    order = Order.model_validate_json(Path(order_file).read_bytes())
    console = logging.StreamHandler()
    console.setFormatter(logging.Formatter(f"[{order.folder.name}] %(message)s"))
    log.addHandler(console)
    log.addHandler(logging.FileHandler(log_file, encoding="utf-8"))
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # on a full disk, the console still gets each line
    skip_needless_imports(order.load_job())
    try:
        carry_out(order, int(threads))
    except InterruptedError as error:
        log.error("%s%s", PREFIX, error)
        if order.queued:
            requeue()
        return os.EX_TEMPFAIL
    except KeyboardInterrupt:
        log.error("%sInterrupted.", PREFIX)
        return os.EX_TEMPFAIL
    except Exception as error:
        if not (advice := explain(error)):
            log.exception("The job's order is %s", order_file)
            advice = f"This is a fault in glotlab: {error!r}. The log has its traceback."
        log.error("%s%s", PREFIX, advice)
        return 1
    return 0


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    logging.shutdown()
    sys.stdout.flush()
    os._exit(status)  # all is written, and unloading torch would take half a second
