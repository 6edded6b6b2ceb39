"""Keeping the garbage collector away from millions of objects that are no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """None of a corpus is garbage, yet the collector would search all of it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def loading() -> Iterator[None]:
    """For libraries and models that stay. Searching them would take a third of the start."""
    with collector_paused():
        yield
        gc.freeze()
