"""Refuse, before any training, a source and a target whose labels do not fit each other."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from glotlab.cells.workspace import read_facts
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import CheckLabels

# A treebank may well use a tag that another lacks, but most of its words will have shared ones.
LEAST_KNOWN_SHARE = {"pos": 0.5, "sentiment": 1.0}


def run(job: CheckLabels, workspace: Workspace) -> None:
    learnt, asked = (
        {language: read_facts(cell.path)["labels"] for language, cell in cells.items()}
        for cells in (job.trains, job.tests)
    )
    for (source, known), (target, counts) in product(learnt.items(), asked.items()):
        if len(known) < 2:
            raise UserError(f"All {job.task} training data of '{source}' has the label {[*known]}.")
        share = sum(counts.get(label, 0) for label in known) / sum(counts.values())
        if share < LEAST_KNOWN_SHARE[job.task]:
            raise UserError(
                f"The {job.task} test set of '{target}' has the labels "
                f"{sorted(counts.keys() - known)[:8]}, but '{source}' teaches {sorted(known)}. "
                "Rename them with the corpus's 'labels'."
            )
