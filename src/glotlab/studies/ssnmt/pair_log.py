"""Every accepted pair, on disk as it comes, so that neither memory nor a checkpoint grows."""

import os
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pyarrow as pa

from glotlab.studies.ssnmt.miner import PAIR

ENTRY = np.dtype([("epoch", "<i8"), *PAIR.descr])
ENTRIES_AT_ONCE = 2**16


class PairLog:
    """A resumed run goes back to where its checkpoint was, and writes over what came after."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file  # open for reading and writing, at its start

    def add(self, epoch: int, pairs: np.ndarray) -> None:
        entries = np.empty(len(pairs), ENTRY)
        entries["epoch"], entries[list(PAIR.names or ())] = epoch, pairs
        self.file.write(entries.tobytes())

    def tables(self) -> Iterator[pa.Table]:
        self.file.truncate()
        self.file.seek(0)
        while chunk := self.file.read(ENTRIES_AT_ONCE * ENTRY.itemsize):
            entries = np.frombuffer(chunk, ENTRY)
            # `from_pandas` turns the NaN of a representation that was not used into null.
            names = ENTRY.names or ()
            yield pa.table({name: pa.array(entries[name], from_pandas=True) for name in names})

    def state_dict(self) -> dict[str, Any]:
        self.file.flush()
        os.fsync(self.file.fileno())
        return {"bytes": self.file.tell()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.file.seek(state["bytes"])
