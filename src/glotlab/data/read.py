"""Read one split of a labelled corpus, whatever its format, into a table of examples."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.data.examples import Example, count, write_examples
from glotlab.data.formats import bio, conllu, table
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Portion, Read

POLARITY_NAMES = (("0", "1"), ("-1", "1"), ("neg", "pos"), ("negative", "positive"))


def run(job: Read, workspace: Workspace) -> None:
    names = ", ".join(str(file.path) for file in job.files)
    examples = [example for file in job.files for example in _read_file(job, file.path)]
    found = {label for example in examples for label in example.labels}
    if job.labels and job.format == "bio":
        examples = _rename_entities(examples, job.labels, names)
    elif renaming := job.labels or (job.polarity and _polarity_renaming(found)):
        if missing := sorted(found - set(renaming)):
            raise UserError(f"{names}: the corpus's 'labels' do not say what {missing} mean.")
        examples = [e._replace(labels=[renaming[label] for label in e.labels]) for e in examples]
    if job.portion:
        examples = [e for e in examples if split_of(e, job.portion) == job.portion.split]
    if not examples:
        part = f" for the {job.portion.split} split" if job.portion else ""
        raise UserError(f"{names}: there are no examples{part}.")
    write_examples(workspace.folder, examples)
    workspace.facts.update(count(examples))


def _read_file(job: Read, path: Path) -> list[Example]:
    match job.format:
        case "conllu":
            return conllu.read(path, non_words=job.non_words)
        case "bio":
            return bio.read(path)
        case "table":
            return table.read(path, **dict(job.columns or {}))
    raise UserError(f"{path}: labelled examples cannot be read from the format '{job.format}'.")


def _rename_entities(
    examples: list[Example], renaming: dict[str, str], names: str
) -> list[Example]:
    """`renaming` is of entity types. `O` removes a type, and those not named stay as they are."""
    if tags := [name for pair in renaming.items() for name in pair if name[:2] in ("B-", "I-")]:
        raise UserError(
            f"{names}: 'labels' renames entity types, so write {tags[0][2:]} for {tags[0]}."
        )

    def renamed(tag: str) -> str:
        kind = renaming.get(tag[2:], tag[2:])
        return "O" if kind == "O" else tag[:2] + kind

    return [e._replace(labels=[renamed(tag) for tag in e.labels]) for e in examples]


def _polarity_renaming(labels: set[str]) -> dict[str, str] | None:
    for names in POLARITY_NAMES:
        if {label.lower() for label in labels} <= set(names):
            return {label: POLARITY_NAMES[-1][names.index(label.lower())] for label in labels}
    return None


def split_of(example: Example, portion: Portion) -> str:
    """The split follows from the text and the seed, so copies of a text stay together."""
    digest = hashlib.sha256(f"{portion.seed} {example.identity()}".encode()).digest()
    draw = int.from_bytes(digest[:8]) / 2**64
    if draw < portion.test_share:
        return "test"
    return "dev" if draw < portion.test_share + portion.dev_share else "train"
