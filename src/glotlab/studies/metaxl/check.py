"""Refuse, before any training, splits and languages whose labels do not fit each other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glotlab.cells.workspace import read_facts
from glotlab.data.faults import refuse

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.metaxl.jobs import CheckLabels

ADVICE = "Rename them with the corpus's 'labels'."


def run(job: CheckLabels, workspace: Workspace) -> None:
    problems: list[str] = []
    notes = []
    taught = {}
    for target in job.targets:
        labels = {split: set(read_facts(c.path)["labels"]) for split, c in target.examples.items()}
        taught[target.language] = labels["train"]
        problems += _within(job.task, target.language, labels)
    for source, target_name, cell in job.sources:
        found = read_facts(cell.path)
        theirs, ours = set(found["labels"]), taught[target_name]
        differing = (
            f"The source has the labels {sorted(theirs)[:12]} ('{source}'), but '{target_name}' "
            f"has {sorted(ours)[:12]}."
        )
        if job.task == "sentiment" and not theirs & ours:
            problems.append(f"{differing} {ADVICE}")
        elif _classes(job.task, theirs) != _classes(job.task, ours):
            notes.append(differing)  # other entity types can still teach where names are
        if found["items"] < job.source_items:
            notes.append(
                f"'{source}' has {found['items']:,} training examples, not the "
                f"{job.source_items:,} asked for."
            )
    refuse(problems)
    workspace.facts["notes"] = list(dict.fromkeys(notes))


def _classes(task: str, labels: set[str]) -> set[str]:
    return {label[2:] for label in labels} if task == "ner" else labels


def _within(task: str, language: str, labels: dict[str, set[str]]) -> Iterator[str]:
    train = labels["train"]
    if len(train) < 2:
        yield f"Every training label of '{language}' is '{min(train)}': there is nothing to learn."
    for split in ("dev", "test"):
        if task == "ner" and labels[split] == {"O"}:
            yield f"The {split} set of '{language}' has no entity, so it has no F1."
        elif task == "sentiment" and (new := labels[split] - train):
            yield f"The {split} set of '{language}' has {sorted(new)[:8]}, unlike train. {ADVICE}"
