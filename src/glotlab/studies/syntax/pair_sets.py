"""Gather one set of minimal pairs into a table, with what the analysis needs to know of each."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glotlab.data.faults import Faults, for_each, quoted
from glotlab.data.folders import files_of
from glotlab.data.formats import pairs as pair_files
from glotlab.data.formats.pairs import Pair
from glotlab.errors import UserError
from glotlab.studies.syntax import stimuli
from glotlab.studies.syntax.cell_tables import PAIR_SET
from glotlab.studies.syntax.contrast import contrast

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import ReadPairs

UNNAMED = "pairs"  # the construction of pairs that name none


def run(job: ReadPairs, workspace: Workspace) -> None:
    dropped: Counter[str] = Counter()
    rows = [_row(pair) | {"pair": index} for index, pair in enumerate(_pairs(job, dropped))]
    constructions = defaultdict(list)
    for row in rows:
        constructions[row["construction"]].append(row)
    for members in constructions.values():
        for place, row in enumerate(sorted(members, key=_lot)):
            row["draw"] = place
    kept = [row for row in rows if row["draw"] < (job.sample or len(rows))]
    if not kept:
        raise UserError(f"{job.files[0][1].path}: there are no pairs.")
    PAIR_SET.write(workspace.folder, kept)
    identical = sum(row["good"] == row["bad"] for row in kept)
    workspace.facts.update(read=len(rows), items=len(kept), identical=identical, dropped=+dropped)


def _pairs(job: ReadPairs, dropped: Counter[str]) -> Iterable[Pair]:
    if not job.files:
        return stimuli.frequent_verb_pairs()
    files = [(name, path) for name, file in job.files for path in files_of([file.path])]
    parts = for_each(lambda file: _read(file[0], file[1], job.agreement, dropped), files)
    return chain.from_iterable(parts)


def _read(
    construction: str | None, path: Path, agreement: bool, dropped: Counter[str]
) -> list[Pair]:
    pairs = pair_files.read(path, dropped)
    with Faults(path) as faults:
        for pair in pairs:
            if agreement and contrast(pair.good, pair.bad) is None:
                faults.add(
                    pair.line,
                    "the sentences of an agreement pair must differ in exactly one word, but "
                    f"these are {quoted(pair.good)} and {quoted(pair.bad)}.",
                )
    return [pair._replace(construction=construction or pair.construction) for pair in pairs]


def _row(pair: Pair) -> dict[str, Any]:
    """Where the subject or the verb is not known, words that vary as they do stand in."""
    construction, found = pair.construction or UNNAMED, contrast(pair.good, pair.bad)
    described = stimuli.describe(construction, found) if found else None
    subject, number, attractor = described or (" ".join(pair.good.split()[:2]), None, None)
    forms = found[1:] if found else set(pair.good.split()) ^ set(pair.bad.split())
    return {
        "construction": construction,
        "good": pair.good,
        "bad": pair.bad,
        "subject": pair.subject or subject,
        "verb": "/".join(sorted(forms)),
        "number": pair.number or number,
        "attractor": pair.attractor or attractor,
    }


def _lot(row: dict[str, Any]) -> bytes:
    """A random order that follows from the sentences, so a smaller sample is part of a larger."""
    return hashlib.sha256(f"{row['good']}\n{row['bad']}".encode()).digest()
