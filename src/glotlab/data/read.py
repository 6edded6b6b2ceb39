"""Read one split of a labelled corpus, whatever its format, into a table of examples."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.data.examples import Example, count, write_examples
from glotlab.data.faults import for_each
from glotlab.data.folders import files_of
from glotlab.data.formats import bio, conllu, table
from glotlab.data.labels import polarity_renaming, renamed
from glotlab.data.portions import is_in_portion
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Read


def run(job: Read, workspace: Workspace) -> None:
    names = ", ".join(str(file.path) for file in job.files)
    dropped: Counter[str] = Counter()
    files = files_of(file.path for file in job.files)
    parts = for_each(lambda path: _read_file(job, path, dropped), files)
    examples = [example for part in parts for example in part]
    if not examples:
        raise UserError(f"{names}: there are no examples.")
    if new := _new_labels(job, {label for e in examples for label in e.labels}, names):
        examples = [e._replace(labels=[new[label] for label in e.labels]) for e in examples]
    if job.portion:
        whole = len(examples)
        examples = [e for e in examples if is_in_portion(e.text, job.portion)]
        if not examples:
            raise UserError(
                f"{names}: of its {whole} examples, none falls into the {job.portion.split} split. "
                "Add more, change the corpus's shares, or give each split a file."
            )
    write_examples(workspace.folder, examples)
    workspace.facts.update(count(examples), dropped=+dropped)


def _read_file(job: Read, path: Path, dropped: Counter[str]) -> list[Example]:
    if job.format == "conllu":
        return conllu.read(path, non_words=job.non_words, dropped=dropped)
    reader = {"bio": bio, "table": table}[job.format]
    return reader.read(path, **dict(job.columns or {}), dropped=dropped)


def _new_labels(job: Read, found: set[str], names: str) -> dict[str, str]:
    """What each label is to be called, or nothing if all stay."""
    if job.labels and job.format == "bio":
        return _new_tags(found, job.labels, names)
    renaming = job.labels or (polarity_renaming(found) if job.polarity else {})
    new = renamed(found, renaming)
    if renaming and (missing := sorted(found - new.keys())):
        raise UserError(f"{names}: the corpus's 'labels' do not say what {missing[:20]} mean.")
    return new


def _new_tags(tags: set[str], renaming: dict[str, str], names: str) -> dict[str, str]:
    """`renaming` is of entity types. `O` removes a type, and those not named stay as they are."""
    if whole := [name for pair in renaming.items() for name in pair if name[:2] in ("B-", "I-")]:
        raise UserError(
            f"{names}: 'labels' renames entity types, so write {whole[0][2:]} for {whole[0]}."
        )
    types = renamed({tag[2:] for tag in tags}, renaming)
    kinds = {tag: types.get(tag[2:], tag[2:]) for tag in tags}
    return {tag: "O" if kind == "O" else tag[:2] + kind for tag, kind in kinds.items()}
