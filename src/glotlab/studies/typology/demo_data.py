"""Treebanks and reviews in the generated languages."""

from __future__ import annotations

import random
from itertools import product
from typing import TYPE_CHECKING

from glotlab.data.generated.grammar import JUDGEMENTS, sample_clause
from glotlab.data.generated.languages import LANGUAGES, Language
from glotlab.files import write_text

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Generate

SIZES = {"train": 400, "dev": 100, "test": 150}
LEAKED_REVIEWS = 15  # copied from train into dev and test, for the leak check to find


def run(job: Generate, workspace: Workspace) -> None:
    for language, (split, size) in product(LANGUAGES.values(), SIZES.items()):
        stem = workspace.folder / f"{language.code}-{split}"
        rng = random.Random(f"treebank {language.code} {split}")
        write_text(
            stem.with_suffix(".conllu"), "".join(_sentence(language, rng) for _ in range(size))
        )
        leaked = 0 if split == "train" else LEAKED_REVIEWS
        reviews = _reviews(language, split, size - leaked) + _reviews(language, "train", leaked)
        write_text(stem.with_suffix(".csv"), "label,text\n" + "".join(reviews))


def _sentence(language: Language, rng: random.Random) -> str:
    words = enumerate(language.say(sample_clause(rng)), 1)
    rows = ["\t".join([str(number), word.form, "_", word.tag, *"_" * 6]) for number, word in words]
    return "\n".join(rows) + "\n\n"


def _reviews(language: Language, split: str, count: int) -> list[str]:
    rng = random.Random(f"reviews {language.code} {split}")
    labels = (rng.choice(list(JUDGEMENTS)) for _ in range(count))
    return [f"{label},{language.text(sample_clause(rng, label))}\n" for label in labels]
