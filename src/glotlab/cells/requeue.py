"""Going back into SLURM's queue when warned of the time limit."""

import logging
import os
import subprocess

log = logging.getLogger(__name__)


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
