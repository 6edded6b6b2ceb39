"""Going back into SLURM's queue when warned of the time limit."""

import logging
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

log = logging.getLogger(__name__)


@contextmanager
def on_signals(action: Callable[[], None], *numbers: signal.Signals) -> Iterator[None]:
    """While entered, these signals call `action` and do not end the process.

    SLURM's warning is SIGTERM. A job that answers it with `InterruptedError` is requeued.
    """
    with ExitStack() as stack:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: action()))
        yield


def requeue() -> None:
    """Call this only once progress is saved.

    The job keeps its id, so Snakemake goes on waiting for it and uses up no retry. If the cluster
    forbids requeueing, the job fails and a retry resumes it.
    """
    job = os.environ.get("SLURM_JOB_ID")
    if not job:
        return
    # A cancelled job gets the same signal, and must stay cancelled.
    if _ask("squeue", "--noheader", "--format=%T", "--jobs", job) == "RUNNING":
        log.info("Asking SLURM to queue job %s again.", job)
        if refusal := _ask("scontrol", "requeue", job):
            log.warning("%s", refusal)


def _ask(*command: str) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.stdout.strip()
