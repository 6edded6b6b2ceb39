"""What was read of each corpus, what was dropped, and how its splits relate."""

from collections.abc import Iterator
from typing import Any, get_args

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.cells.workspace import read_facts
from glotlab.check import layout
from glotlab.check.gates import data_cells
from glotlab.config.types import Split
from glotlab.data.examples import read_examples

WITHOUT_DATA = ("generate", "unpack", "export_tokenizer", "tokenise")
BOOKKEEPING = ("format_version", "code", "threads", "seconds", "cpu_seconds", "notes")


def labelled(planner: Planner) -> list[str]:
    """A row for each split, and then each corpus's labels and losses."""
    rows, notes = [], []
    for name, cells in planner.splits.items():
        splits = {split: cells[split] for split in get_args(Split) if split in cells}
        facts = {split: read_facts(cell.path) for split, cell in splits.items()}
        texts = {split: _texts(cell) for split, cell in splits.items()}
        for split, found in facts.items():
            sizes = (found["items"], len(set(texts[split])), found["words"])
            overlap = _overlap(texts[split], texts.get("train")) if split != "train" else ""
            rows.append([name, split, *(f"{size:,}" for size in sizes), overlap])
        notes.append(f"{name}: {' '.join(_remarks(facts))}")
    header = ["corpus", "split", "items", "distinct", "words", "also in train"]
    table = layout.table(header, rows, names=2)
    return [*table, "", *layout.paragraphs(notes)] if rows else []


def _texts(cell: Input) -> list[str]:
    return [example.identity() for example in read_examples(cell.path)]


def _overlap(texts: list[str], training: list[str] | None) -> str:
    if training is None:
        return ""
    seen = set(training)
    recurring = sum(text in seen for text in texts)
    return f"{recurring:,} ({recurring / len(texts):.1%})"


def _remarks(facts: dict[str, dict[str, Any]]) -> Iterator[str]:
    first = next(iter(facts))
    yield f"Labels in {first}: {layout.counts(facts[first]['labels'])}."
    if "train" in facts:
        taught = facts["train"]["labels"]
        for split, found in facts.items():
            if new := {label: n for label, n in found["labels"].items() if label not in taught}:
                yield f"In {split} but not in train: {layout.counts(new)}."
    by_file: dict[str, list[str]] = {}  # splits that are cut from one file report its losses alike
    for split, found in facts.items():
        if dropped := found.get("dropped"):
            by_file.setdefault(layout.counts(dropped), []).append(split)
    for dropped, splits in by_file.items():
        yield f"Dropped in reading {' and '.join(splits)}: {dropped}."
    if not by_file:
        yield "Nothing was dropped."


def others(planner: Planner) -> list[str]:
    """The facts of every other cell that reads or compares data, whatever its study."""
    shown = {cell.record for cells in planner.splits.values() for cell in cells.values()}
    lines = []
    for record, cell in data_cells(planner).items():
        if record in shown or cell.job.stage == "fetch" or cell.job.step in WITHOUT_DATA:
            continue
        facts = read_facts(cell.folder)
        found = [
            f"{name.replace('_', ' ')} {_worded(value)}"
            for name, value in facts.items()
            if name not in BOOKKEEPING and value not in (None, {})
        ]
        if found:
            name = layout.cell_name(cell.folder)
            lines.append(f"{name} ({cell.job.step}): {', '.join(found)}.")
        lines += facts.get("notes", [])
    return layout.paragraphs(lines)


def _worded(value: Any) -> str:
    match value:
        case dict():
            return f"({layout.counts(value)})"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.3g}"
    return str(value)
