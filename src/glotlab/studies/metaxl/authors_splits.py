"""The Telugu and Persian reviews, split by the index in the authors' repository."""

from __future__ import annotations

import ast
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.data.examples import Example, count, write_examples
from glotlab.data.formats import table
from glotlab.data.lines import blocks, numbered_lines
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.metaxl.jobs import AuthorsSplit

Index = dict[tuple[str, str], list[list]]  # (language, split) -> its lists
TELUGU_FILES = {"product_pos.txt": "positive", "product_neg.txt": "negative"}
PRECEDENCE = ("train", "test", "dev")  # which split keeps a Persian row that several list


def run(job: AuthorsSplit, workspace: Workspace) -> None:
    files = {part: file.path for part, file in job.files.items()}
    index_file = files.pop("split_index")
    index = read_index(index_file)
    try:
        if files.keys() == {"sheet"}:
            examples = persian(files["sheet"], index, job.split)
            listed = len(index["fa", job.split][0])
        elif files.keys() == set(TELUGU_FILES.values()):
            examples = telugu(files, index, job.split)
            listed = len(index["tir", job.split][0])
        else:
            raise UserError(
                f"{index_file}: 'split_index' goes with the file 'sheet' (Persian), or with "
                "'positive' and 'negative' (Telugu)."
            )
    except (LookupError, ValueError):
        names = " and ".join(map(str, files.values()))
        raise UserError(f"{index_file}: its {job.split} split does not fit {names}.") from None
    write_examples(workspace.folder, examples)
    dropped = Counter({"blank, neutral or repeated rows": listed - len(examples)})
    workspace.facts.update(count(examples), dropped=+dropped)


def read_index(path: Path) -> Index:
    """Each block is a line such as `# fa dev index`, and then lists in Python's notation."""
    index = {}
    for (number, title), *lists in blocks(path):
        try:
            _, language, split, *_ = title.split()
            index[language, split] = [ast.literal_eval(line) for _, line in lists]
        except (ValueError, SyntaxError):
            raise UserError(f"{path}:{number}: expected a title and then lists.") from None
    return index


def telugu(files: dict[str, Path], index: Index, split: str) -> list[Example]:
    """An example is a line of Sentiraama, counted from 0. Its file gives its label."""
    lines = {label: [line for _, line in numbered_lines(file)] for label, file in files.items()}
    positions, names = index["tir", split]
    labels = [TELUGU_FILES[name] for name in names]
    return [
        Example(lines[label][position].strip(), None, [label])
        for position, label in zip(positions, labels, strict=True)
    ]


def persian(sheet: Path, index: Index, split: str) -> list[Example]:
    """An example is a row of SentiPers. Blank entries, neutral rows and repeats are dropped."""
    skipped: Counter[str] = Counter()
    rows = table.read(sheet, text="text", label="polarity", dropped=skipped)
    if skipped["rows without text"]:
        raise UserError(f"{sheet}: a row has no text, so the index would point at the wrong rows.")
    earlier = PRECEDENCE[: PRECEDENCE.index(split)]
    dropped = {None, *(position for other in earlier for position in index["fa", other][0])}
    chosen = [rows[at] for at in dict.fromkeys(index["fa", split][0]) if at not in dropped]
    return [
        row._replace(labels=["positive" if polarity > 0 else "negative"])
        for row in chosen
        if (polarity := int(row.labels[0]))
    ]
