"""Refuse, before any training, labels that do not fit each other and sizes that cannot be had."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from glotlab.cells.workspace import read_facts
from glotlab.data.faults import for_each, refuse
from glotlab.data.lines import numbered_lines

if TYPE_CHECKING:
    from glotlab.cells.job import Input
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import CheckLabels

# A treebank may well use a tag that another lacks, but most of its words will have shared ones.
LEAST_KNOWN_SHARE = {"pos": 0.5, "sentiment": 1.0}
FEWEST_SENTENCES = 8  # of a translation, to tell it from another

Labels = dict[str, dict[str, int]]  # language -> label -> count


def run(job: CheckLabels, workspace: Workspace) -> None:
    learnt, asked = (
        {language: read_facts(cell.path)["labels"] for language, cell in cells.items()}
        for cells in (job.trains, job.tests)
    )
    parts = [_misfits(job.task, learnt, asked), _short_series(job)]
    for_each(refuse, [*parts, *map(_short_translation, job.translations or ())])
    workspace.facts["notes"] = list(_untaught(job.task, learnt, asked))


def _misfits(task: str, learnt: Labels, asked: Labels) -> Iterator[str]:
    for source, known in learnt.items():
        if len(known) < 2:
            yield f"All {task} training data of '{source}' has the label {[*known]}."
    for target, counts in asked.items():
        least = LEAST_KNOWN_SHARE[task] * sum(counts.values())
        for source, known in learnt.items():
            if len(known) > 1 and sum(counts.get(label, 0) for label in known) < least:
                yield (
                    f"The {task} test set of '{target}' has the labels "
                    f"{sorted(counts.keys() - known)[:8]}, but '{source}' teaches "
                    f"{sorted(known)[:20]}. Rename them with the corpus's 'labels'."
                )
                break


def _short_series(job: CheckLabels) -> Iterator[str]:
    for corpus, size, cell in job.sizes or ():
        if (items := read_facts(cell.path)["items"]) < size:
            yield (
                f"typology.{job.task}.size asks for {size:,} training examples, but '{corpus}' "
                f"has only {items:,}."
            )


def _short_translation(file: Input) -> Iterator[str]:
    if len({line.strip() for _, line in numbered_lines(file.path)} - {""}) < FEWEST_SENTENCES:
        yield f"{file.path}: give at least {FEWEST_SENTENCES} English sentences, one to a line."


def _untaught(task: str, learnt: Labels, asked: Labels) -> Iterator[str]:
    tested = sum(map(Counter, asked.values()), Counter[str]())
    for source, known in learnt.items():
        if new := [f"{label} {n:,}" for label, n in tested.most_common() if label not in known]:
            yield (
                f"Of the {tested.total():,} {task} labels in all test sets, '{source}' never "
                f"teaches {', '.join(new)}."
            )
