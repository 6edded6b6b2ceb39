"""Sharing one machine's GPUs between jobs. Each GPU has a few slots, and a slot is a file lock."""

import fcntl
import math
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from glotlab.config.settings import STORE
from glotlab.config.types import Section

SLOTS_PER_GPU = 4
SECONDS_BETWEEN_TRIES = 1.0


class Gpus(Section):
    names: tuple[str, ...]  # as CUDA_VISIBLE_DEVICES takes them
    memory_mb: int  # of the smallest

    def slots_for(self, memory_mb: float) -> int:
        return min(math.ceil(SLOTS_PER_GPU * memory_mb / self.memory_mb), SLOTS_PER_GPU)


def find_gpus() -> Gpus | None:
    """Those that this process may use, asked of the driver so that torch need not be imported."""
    if not shutil.which("nvidia-smi"):
        return None
    query = ["nvidia-smi", "--query-gpu=uuid,memory.total", "--format=csv,noheader,nounits"]
    answer = subprocess.run(query, capture_output=True, text=True)
    rows = [line.partition(", ") for line in answer.stdout.splitlines()]
    memory = {name: int(size) for name, _, size in rows if size.isdigit()}
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", ",".join(memory))
    names = tuple(name.strip() for name in visible.split(",") if name.strip() not in ("", "-1"))
    return Gpus(names=names, memory_mb=min(memory.values())) if memory and names else None


@contextmanager
def claim(gpus: Gpus, slots: int) -> Iterator[str]:
    """Wait for so many slots of one GPU, and give its name. A job that dies frees them."""
    folder = STORE / ".gpus" / socket.gethostname()
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        while not (name := _take(folder, gpus, slots, held)):
            time.sleep(SECONDS_BETWEEN_TRIES)
        yield name


def _take(folder: Path, gpus: Gpus, slots: int, held: ExitStack) -> str | None:
    """The emptiest GPU is taken, so jobs share one only when all are busy."""
    with ExitStack() as looking:
        fcntl.flock(looking.enter_context((folder / "turn").open("w")), fcntl.LOCK_EX)
        free = {name: list(_free_slots(folder, name, looking)) for name in gpus.names}
        name = max(free, key=lambda name: len(free[name]))
        if len(free[name]) < slots:
            return None
        for slot in free[name][:slots]:
            held.callback(os.close, os.dup(slot.fileno()))  # the lock lasts while a copy is open
        return name


def _free_slots(folder: Path, name: str, looking: ExitStack) -> Iterator[IO]:
    for slot in range(SLOTS_PER_GPU):
        file = looking.enter_context((folder / f"{name.replace('/', '-')}-{slot}").open("w"))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            continue
        yield file
