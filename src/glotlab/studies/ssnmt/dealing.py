"""Deal parallel text into linked documents, so that it is known which pairs are true.

No pair is used twice: a distractor's translation is in no document at all.
"""

from __future__ import annotations

import random
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from glotlab.errors import UserError
from glotlab.studies.ssnmt.cell_tables import GOLD
from glotlab.studies.ssnmt.documents import Document, as_line, write_documents
from glotlab.studies.ssnmt.held_out import read_text
from glotlab.studies.ssnmt.ragged import mapped

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Deal
    from glotlab.studies.ssnmt.settings import Dealing

Pair = tuple[str, str]
GOLD_AT_ONCE = 2**14  # pairs


def run(job: Deal, workspace: Workspace) -> None:
    folder, dealing, counts = workspace.folder, job.dealing, Counter[str]()
    rng = random.Random(dealing.seed)
    scratch, places = folder / "shuffle.db", folder / "gold.ids"
    with closing(sqlite3.connect(scratch)) as database, places.open("wb") as gold:
        distinct = _store(database, ((a, b) for _, a, b in read_text(job.text, counts)), rng)
        if distinct < (needed := 2 * dealing.sentences - dealing.true_pairs):
            raise UserError(
                f"{job.text.names()}: there are {distinct} distinct pairs, and one document "
                f"takes {needed}."
            )

        def documents() -> Iterator[Document]:
            shuffled = database.execute("SELECT a, b FROM pairs ORDER BY place")
            dealt = islice(deal(shuffled, dealing, rng), job.most_documents)
            for number, (document, true_pairs) in enumerate(dealt):
                gold.write((true_pairs + number * dealing.sentences).tobytes())
                yield document

        sizes = write_documents(folder, documents(), job.text.names())
    ids = mapped(places, np.int64).reshape(-1, 2)
    parts = (ids[at : at + GOLD_AT_ONCE] for at in range(0, len(ids), GOLD_AT_ONCE))
    GOLD.write_parts(folder, ({"a": part[:, 0], "b": part[:, 1]} for part in parts))
    workspace.facts.update(counts, **sizes, repeated=counts["pairs"] - distinct, gold=len(ids))
    scratch.unlink()
    places.unlink()


def deal(
    pairs: Iterator[Pair], dealing: Dealing, rng: random.Random
) -> Iterator[tuple[Document, np.ndarray]]:
    """Each document, and the places of its true pairs on both sides: [true pairs, 2]."""
    size, true = dealing.sentences, dealing.true_pairs
    while len(hand := list(islice(pairs, 2 * size - true))) == 2 * size - true:
        sides = [a for a, _ in hand[:size]], [b for _, b in hand[:true] + hand[size:]]
        orders = [rng.sample(range(size), size) for _ in sides]
        places = np.argsort(orders).astype(np.int64).T[:true]
        document = [[side[i] for i in order] for side, order in zip(sides, orders, strict=True)]
        yield document, places[places[:, 0].argsort()]


def _store(database: sqlite3.Connection, pairs: Iterable[Pair], rng: random.Random) -> int:
    """On disk, without pairs that repeat a side: those would be true pairs that the gold lacks."""
    database.execute("CREATE TABLE pairs (place, a, b, plain_a UNIQUE, plain_b UNIQUE)")
    rows = ((rng.random(), a, b, as_line(a).casefold(), as_line(b).casefold()) for a, b in pairs)
    return database.executemany("INSERT OR IGNORE INTO pairs VALUES (?, ?, ?, ?, ?)", rows).rowcount
