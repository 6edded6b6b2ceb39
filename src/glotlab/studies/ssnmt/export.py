"""One run's mined pairs as a product, and their tally. Only here do they meet the gold."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from glotlab.cells.workspace import read_facts
from glotlab.studies.ssnmt import curriculum
from glotlab.studies.ssnmt.cell_tables import (
    ACCEPTED,
    GOLD,
    MINED,
    MINING,
    SAMPLE,
    SIDES,
    plain_file,
)
from glotlab.studies.ssnmt.documents import Documents
from glotlab.studies.ssnmt.encoded import Encoded

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Export

PAIRS_AT_ONCE = 10_000
BLOCKS = 100
SAMPLED = 1000  # pairs of each epoch, on average


def run(job: Export, workspace: Workspace) -> None:
    folder, facts = workspace.folder, read_facts(job.trained.path)
    documents = Documents(job.documents.path)
    partners = _partners(job.documents.path, documents)
    MINED.write_parts(folder, (_with_text(p, documents, partners) for p in _accepted(job)))
    _write_plain(folder, facts["kept_epoch"])

    blocks = min(BLOCKS, len(documents))

    def block_of(document: Any) -> Any:
        return document * blocks // len(documents)

    pairs, correct = np.zeros((2, facts["epochs"], blocks), int)
    for part in _parts(MINED.path(folder), ["epoch", "document", "correct"]):
        place = _column(part, "epoch") - 1, block_of(_column(part, "document"))
        np.add.at(pairs, place, 1)
        np.add.at(correct, place, np.array(part["correct"].to_pylist(), bool))
    epoch, block = np.indices(pairs.shape).reshape(2, -1)
    tally = {"epoch": epoch + 1, "block": block, "pairs": pairs.ravel()}
    tally |= dict.fromkeys(["correct", "gold"], np.full(pairs.size, None))
    if partners is not None:
        homes = block_of(documents.holding(np.flatnonzero(partners >= 0)))
        tally |= {"correct": correct.ravel(), "gold": np.bincount(homes, minlength=blocks)[block]}
    MINING.write(folder, tally)
    sample = _sample(folder, pairs.sum(1), Encoded(job.encoded.path))
    SAMPLE.write(folder, [row | {"block": block_of(row["document"])} for row in sample])


def _accepted(job: Export) -> Iterator[pa.Table]:
    return _parts(ACCEPTED.path(job.trained.path))


def _parts(path: Path, columns: list[str] | None = None) -> Iterator[pa.Table]:
    with pq.ParquetFile(path, pre_buffer=False) as file:
        yield from map(pa.table, file.iter_batches(PAIRS_AT_ONCE, columns=columns))


def _column(part: pa.Table, name: str) -> np.ndarray:
    return part[name].to_numpy()


def _partners(cell: Path, documents: Documents) -> np.ndarray | None:
    """For each sentence of the first language, its true translation or -1."""
    if not GOLD.path(cell).exists():
        return None
    gold, partners = GOLD.read(cell), np.full(documents.ends[-1, 0], -1)
    partners[_column(gold, "a")] = _column(gold, "b")
    return partners


def _with_text(part: pa.Table, documents: Documents, partners: np.ndarray | None) -> dict[str, Any]:
    a, b = (_column(part, side) for side in SIDES)
    return dict(zip(part.column_names, part.columns, strict=True)) | {
        "document": documents.holding(a),
        "text_a": documents.sentences(0, a),
        "text_b": documents.sentences(1, b),
        "correct": [None] * len(a) if partners is None else partners[a] == b,
    }


def _write_plain(folder: Path, epoch: int) -> None:
    for side in SIDES:
        with plain_file(folder, side).open("w", encoding="utf-8", newline="\n") as file:
            for part in _parts(MINED.path(folder), ["epoch", f"text_{side}"]):
                texts = part[f"text_{side}"].filter(pc.equal(part["epoch"], epoch))
                file.writelines(f"{text}\n" for text in texts.to_pylist())


def _sample(folder: Path, totals: np.ndarray, encoded: Encoded) -> Iterator[dict[str, Any]]:
    rng, frequencies = np.random.default_rng(0), encoded.frequencies
    for part in _parts(MINED.path(folder)):
        drawn = part.filter(rng.random(len(part)) * totals[_column(part, "epoch") - 1] < SAMPLED)
        pieces = (
            rows.take(_column(drawn, s)) for rows, s in zip(encoded.sides, SIDES, strict=True)
        )
        for row, a, b in zip(drawn.to_pylist(), *pieces, strict=True):
            texts = row["text_a"], row["text_b"]
            yield row | {
                "anchored": curriculum.is_anchored(*texts),
                "words": curriculum.words(*texts),
                "rarity": curriculum.rarity(a, b, frequencies),
            }
