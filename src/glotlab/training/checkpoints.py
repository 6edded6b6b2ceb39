"""Saving and restoring a run in progress, on a timer and when asked to stop."""

import os
import signal
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import torch

from glotlab.cells.requeue import on_signals
from glotlab.files import atomic

SECONDS_BETWEEN_SAVES = 600.0


class Checkpoints:
    """While entered, SIGTERM and SIGINT only set `stop_requested`, so that a step can finish."""

    def __init__(self, folder: Path | None, device: torch.device) -> None:
        self.file = folder / "checkpoint.pt" if folder else None
        self.device = device
        self.stop_requested = False
        self._saved_at = time.monotonic()
        self._handlers = ExitStack()

    def __enter__(self) -> Self:
        if self.file:
            stops = on_signals(self._request_stop, signal.SIGTERM, signal.SIGINT)
            self._handlers.enter_context(stops)
        return self

    def __exit__(self, *_: object) -> None:
        self._handlers.close()

    def _request_stop(self) -> None:
        self.stop_requested = True

    def due(self) -> bool:
        overdue = time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES
        return self.file is not None and (overdue or self.stop_requested)

    def save(self, state: dict[str, Any]) -> None:
        assert self.file
        random = {"cpu": torch.get_rng_state()}
        if self.device.type != "cpu":
            random[self.device.type] = torch.get_device_module(self.device).get_rng_state()
        with atomic(self.file) as temporary, temporary.open("wb") as file:
            torch.save(state | {"random": random}, file)
            file.flush()
            os.fsync(file.fileno())  # or a node that crashes could leave neither checkpoint
        self._saved_at = time.monotonic()

    def restore(self) -> dict[str, Any] | None:
        """The last saved state, if any. The random generators are set to what they were."""
        for cut_short in self.file.parent.glob(f".*.{self.file.name}") if self.file else ():
            cut_short.unlink()
        if not (self.file and self.file.exists()):
            return None
        state = torch.load(self.file, map_location="cpu", weights_only=True)
        random = state.pop("random")
        torch.set_rng_state(random["cpu"])
        if self.device.type != "cpu" and self.device.type in random:
            torch.get_device_module(self.device).set_rng_state(random[self.device.type])
        return state
