"""Things that happen to a job's process. Each runs the job there, and exits as the job does."""

import io
import itertools
import os
import resource
import signal
import sys

import torch

from glotlab.cells.__main__ import main
from glotlab.training import checkpoints, curve

STEP = 3  # at which they strike


def run(folder, order):
    os.chdir(folder)
    sys.exit(main(str(order), "1", str(order.with_suffix(".log"))))


def terminated(folder, order):
    hold, steps = curve.Curve.hold, itertools.count(1)

    def hold_and_signal(self, values):
        hold(self, values)
        if next(steps) == STEP:
            os.kill(os.getpid(), signal.SIGTERM)

    curve.Curve.hold = hold_and_signal
    run(folder, order)


def killed_while_saving(folder, order):
    def die(file, content):
        file.write(content[: len(content) // 2])
        file.flush()
        os.kill(os.getpid(), signal.SIGKILL)

    _strike_a_checkpoint(die)
    run(folder, order)


def out_of_space_while_saving(folder, order):
    def fill_disk(file, content):
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(content) // 2,) * 2)

    _strike_a_checkpoint(fill_disk)
    run(folder, order)


def out_of_space(folder, order):
    """No file may grow past 2 kB, which to the writer is much the same as a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
    run(folder, order)


def _strike_a_checkpoint(strike):
    save, saves = torch.save, itertools.count(1)

    def save_or_strike(state, file):
        if next(saves) == STEP + 1:
            save(state, content := io.BytesIO())
            strike(file, content.getvalue())
        save(state, file)

    checkpoints.SECONDS_BETWEEN_SAVES = 0
    torch.save = save_or_strike
