"""One side of a comparison, in a process of its own that waits between its rounds."""

import os
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Self

from benchmarks.case import Conditions, Side


@dataclass(frozen=True)
class Round:
    seconds: float
    cpu_seconds: float
    results: list[float]
    peak_mb: float  # so far: of the GPU if there is one, else of the process


class Worker:
    def __init__(self, side: Side, conditions: Conditions, python: str = sys.executable) -> None:
        self._pipe, far_end = Pipe()
        self._process = subprocess.Popen(
            [python, "-c", f"from benchmarks.worker import serve; serve({far_end.fileno()})"],
            pass_fds=[far_end.fileno()],
            env=environment(conditions),
            stdout=subprocess.DEVNULL,
        )
        far_end.close()
        self._pipe.send((side, conditions))

    def round(self) -> Round:
        return self._ask("round")

    def flops(self) -> float | None:
        """Counting may take a round's time and more memory, so ask last."""
        return self._ask("flops")

    def _ask(self, request: str) -> Any:
        try:
            self._pipe.send(request)
            return self._pipe.recv()
        except (EOFError, ConnectionError):
            raise SystemExit("A side of the comparison failed, as shown above.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()


_THREADED = ("OMP", "MKL", "OPENBLAS", "RAYON")
_QUIET = {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "TRANSFORMERS_VERBOSITY": "error"}


def environment(conditions: Conditions) -> dict[str, str]:
    threads = {f"{name}_NUM_THREADS": str(conditions.threads) for name in _THREADED}
    return os.environ | _QUIET | threads


def serve(descriptor: int) -> None:
    pipe = Connection(descriptor)
    side, conditions = pipe.recv()
    work = side(conditions)
    while pipe.recv() == "round":
        started, cpu_started = time.perf_counter(), time.process_time()
        results = [float(value) for value in work.run()]  # reading them waits for a GPU
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
        pipe.send(Round(seconds, cpu_seconds, results, _peak_mb()))
    pipe.send(work.flops() if callable(work.flops) else work.flops)


def _peak_mb() -> float:
    torch = sys.modules.get("torch")
    if torch and torch.cuda.is_initialized():
        return torch.cuda.max_memory_allocated() / 2**20
    if sys.platform == "linux":  # where `getrusage` never gives less than the parent's peak
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
