"""Parallel text in two generated languages, which differ in word order and in their endings."""

from __future__ import annotations

import random
from itertools import islice
from typing import TYPE_CHECKING

from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.files import write_text

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Generate

CODES = ("iso1", "fus1")
PAIRS = {"dev": 100, "test": 200, "train": 6000}


def run(job: Generate, workspace: Workspace) -> None:
    rng, translations = random.Random("parallel"), dict[str, str]()
    while len(translations) < sum(PAIRS.values()):  # no sentence is in two splits
        clause = sample_clause(rng)
        first, second = (LANGUAGES[code].text(clause) for code in CODES)
        translations[first] = second
    pairs = iter(translations.items())
    for split, count in PAIRS.items():
        rows = [CODES, *islice(pairs, count)]
        write_text(workspace.folder / f"{split}.tsv", "".join(f"{a}\t{b}\n" for a, b in rows))
