"""A text and agreement pairs in a generated language, whose verbs agree with their subject."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from glotlab.data.generated.grammar import Clause, sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.files import write_text

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Generate

LANGUAGE = LANGUAGES["fus1"]
SENTENCES = {"train": 20_000, "dev": 400}
PAIRS_PER_CONSTRUCTION = 300


def run(job: Generate, workspace: Workspace) -> None:
    seen: set[str] = set()
    for split, count in SENTENCES.items():
        rng = random.Random(f"text {split}")
        lines = [LANGUAGE.text(sample_clause(rng)) for _ in range(count)]
        write_text(workspace.folder / f"{LANGUAGE.code}-{split}.txt", "\n".join(lines) + "\n")
        seen.update(lines)
    header = ("good", "bad", "construction", "subject", "number", "attractor")
    rows = "".join("\t".join(row) + "\n" for row in [header, *_pairs(seen)])
    write_text(workspace.folder / f"{LANGUAGE.code}-pairs.tsv", rows)


def _pairs(seen: set[str]) -> Iterator[tuple[str, ...]]:
    """No test sentence is in the text."""
    rng, counts = random.Random("pairs"), Counter[str]()
    while counts.total() < 2 * PAIRS_PER_CONSTRUCTION:
        clause = sample_clause(rng, names=0)
        good, subject = LANGUAGE.text(clause), clause.subject
        construction = "across_a_phrase" if subject.attached else "simple"
        if good not in seen and counts[construction] < PAIRS_PER_CONSTRUCTION:
            seen.add(good)
            counts[construction] += 1
            number = "plural" if subject.plural else "singular"
            notes = f"noun {subject.heads[0].rank}", number, _attractor(clause)
            yield good, LANGUAGE.text(clause, agree=False), construction, *notes


def _attractor(clause: Clause) -> str:
    if not clause.subject.attached:
        return "none"
    _, other = clause.subject.attached
    return "matching" if other.plural == clause.subject.plural else "mismatching"
