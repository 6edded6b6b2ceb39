"""word2vec in a process of its own, warned of the time limit by a mock SLURM."""

import multiprocessing
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from gensim.models import Word2Vec

from glotlab.cells.__main__ import main
from glotlab.cells.order import Order
from tests.support.workflow import results_of

EPOCHS = 4


def allocation(order, warned_in):
    """Run the job, with SIGTERM in one of this process's epochs, counted from 1."""
    train, begun = Word2Vec.train, []

    def warned(model, **options):
        begun.append(model)
        if len(begun) == warned_in:
            os.kill(os.getpid(), signal.SIGTERM)
        return train(model, **options)

    Word2Vec.train = warned
    sys.exit(main(str(order), "1", "job.log"))


@pytest.fixture
def asked(project, monkeypatch):
    """The file in which the mock scontrol notes what it is asked."""
    scripts = {"squeue": "echo RUNNING", "scontrol": 'echo "$@" >> asked.txt'}
    for name, script in scripts.items():
        Path(name).write_text(f"#!/bin/sh\n{script}\n")
        Path(name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{project.folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    return Path("asked.txt")


def test_word2vec_is_requeued_only_with_a_further_epoch_saved(project, asked):
    settings = {"studies": ["shift"], "shift": {"word2vec": {"epochs": EPOCHS}}}
    cell, order = project.prepare("shift", settings, "word2vec")
    project.carry_out(order)
    unbroken = results_of(cell.folder)
    shutil.rmtree(cell.folder)
    queued = Order.model_validate_json(order.read_bytes()).model_copy(update={"queued": True})
    order.write_text(queued.model_dump_json())

    def run(warned_in):
        spawn = multiprocessing.get_context("spawn")
        process = spawn.Process(target=allocation, args=(order, warned_in))
        process.start()
        process.join()
        return process.exitcode, Path("job.log").read_text()

    status, log = run(warned_in=2)  # it stops at once, since the next epoch might not end in time
    assert (status, "Saved after epoch 1." in log) == (os.EX_TEMPFAIL, True)
    status, log = run(warned_in=1)  # the last allocation's epoch is no progress of this one
    assert (status, "Saved after epoch 2." in log) == (os.EX_TEMPFAIL, True)
    assert run(warned_in=None)[0] == 0
    assert asked.read_text() == "requeue 7\n" * 2
    assert results_of(cell.folder) == unbroken
