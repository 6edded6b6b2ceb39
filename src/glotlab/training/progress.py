"""Progress as log lines, which stay readable when jobs share a terminal or write to a file."""

import logging
import time

from tqdm import tqdm

SECONDS_BETWEEN_LINES = 30.0
log = logging.getLogger(__name__)


class Progress:
    def __init__(self, total: int, done: int = 0) -> None:
        self.total, self.initial = total, done
        self.started = self.shown = time.monotonic()

    def show(self, done: int, values: dict[str, float], *, always: bool = False) -> None:
        now = time.monotonic()
        if always or now - self.shown >= SECONDS_BETWEEN_LINES:
            self.shown = now
            line = tqdm.format_meter(
                done,
                self.total,
                now - self.started,
                initial=self.initial,
                bar_format="step {n}/{total}, {elapsed} so far, about {remaining} left{postfix}",
                postfix=", ".join(f"{name} {value:.4g}" for name, value in values.items()),
            )
            log.info("%s", line)
