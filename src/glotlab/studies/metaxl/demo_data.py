"""Entities and reviews in the generated languages: many of each source, few of each target."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from glotlab.data.generated.grammar import JUDGEMENTS, sample_clause
from glotlab.data.generated.languages import LANGUAGES, Language
from glotlab.files import write_text

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Generate

SOURCE, TARGET = {"train": 600, "dev": 100}, {"train": 12, "dev": 60, "test": 150}
SIZES = {"fus1": SOURCE, "iso1": SOURCE, "fus3": TARGET, "agg2": TARGET}
LEAKED = 6  # copied from train into test, for the scores on unseen sentences to leave out


def run(job: Generate, workspace: Workspace) -> None:
    for code, sizes in SIZES.items():
        for suffix, header, draw in [("bio", "", _sentence), ("csv", "label,text\n", _review)]:
            rng = random.Random(f"metaxl {code} {suffix}")
            drawn = {
                split: [draw(LANGUAGES[code], rng, number) for number in range(size)]
                for split, size in sizes.items()
            }
            if "test" in drawn:
                drawn["test"][:LEAKED] = drawn["train"][:LEAKED]
            for split, items in drawn.items():
                write_text(workspace.folder / f"{code}-{split}.{suffix}", header + "".join(items))


def _sentence(language: Language, rng: random.Random, _: int) -> str:
    words = language.say(sample_clause(rng, names=0.5))
    return "".join(f"{word.form}\t{word.entity}\n" for word in words) + "\n"


def _review(language: Language, rng: random.Random, number: int) -> str:
    label = list(JUDGEMENTS)[number % len(JUDGEMENTS)]
    return f"{label},{language.text(sample_clause(rng, label))}\n"
