"""Whether the documents can be mapped, and how the dev and test sets fit them.

Held-out pairs that recur in the documents, or in the dev set, are counted. None is removed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from glotlab.data.faults import quoted, refuse
from glotlab.data.plain_text import plain_text
from glotlab.studies.ssnmt.cell_tables import HELD_OUT, SIDES
from glotlab.studies.ssnmt.documents import Documents, stream_lines
from glotlab.studies.ssnmt.encoded import Encoded
from glotlab.studies.ssnmt.shapes import LONGEST_SOURCE
from glotlab.studies.ssnmt.subwords import Subwords
from glotlab.vectors.shared_strings import require_shared

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Check

CLEARLY_SWAPPED = 0.25  # nats a piece; unrelated languages differ by several


def run(job: Check, workspace: Workspace) -> None:
    counts, subwords = Encoded(job.encoded.path).counts, Subwords.load(job.encoded.path)
    require_shared(int((counts >= job.min_count).all(0).sum()))
    sets = {split: HELD_OUT.read(cell.path) for split, cell in job.held_out.items()}
    refuse(
        fault
        for split, pairs in sets.items()
        for fault in _faults(pairs, job.origins[split], subwords, counts)
    )
    files = Documents(job.documents.path).files
    for split, pairs in sets.items():
        workspace.facts[f"{split}_in_documents"] = _recurring(pairs, map(stream_lines, files))
    if {"dev", "test"} <= sets.keys():
        workspace.facts["test_in_dev"] = _recurring(sets["test"], _sides(sets["dev"]))


def _sides(pairs: pa.Table) -> list[list[str]]:
    return [[plain_text(sentence) for sentence in pairs[side].to_pylist()] for side in SIDES]


def _faults(pairs: pa.Table, origin: str, subwords: Subwords, counts: np.ndarray) -> Iterator[str]:
    a, b = map(subwords.encode, _sides(pairs))
    for line, *sides in zip(pairs["line"].to_pylist(), a, b, strict=True):
        if (longest := max(map(len, sides))) > LONGEST_SOURCE:
            yield (
                f"{origin}:{line}: a sentence has {longest:,} pieces of the documents' vocabulary, "
                f"over the limit of {LONGEST_SOURCE:,}. Shorten it, or leave the pair out."
            )
            break
    if _leaning(b, counts) - _leaning(a, counts) > CLEARLY_SWAPPED:
        yield (
            f"{origin}: its languages are in the opposite order to the documents'. It has "
            f"{quoted(pairs['a'][0].as_py())} in the first. Name the languages in a header or in "
            "the files' names, here and for the documents."
        )


def _leaning(sentences: Sequence[list[int]], counts: np.ndarray) -> float:
    """How much likelier their pieces are in the first language than in the second, in nats."""
    first, second = np.log((counts + 1) / (counts + 1).sum(1, keepdims=True))
    return (first - second)[[piece for pieces in sentences for piece in pieces]].mean()


def _recurring(pairs: pa.Table, others: Iterable[Iterable[str]]) -> int:
    """The pairs of which a sentence is among the `others` of its side."""
    seen = set[int]()
    for sentences, lines in zip(_sides(pairs), others, strict=True):
        found = set(sentences).intersection(lines)
        seen.update(number for number, sentence in enumerate(sentences) if sentence in found)
    return len(seen)
