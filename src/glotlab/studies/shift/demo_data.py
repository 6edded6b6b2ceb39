"""Two corpora in one generated language. In the second, some nouns have traded places."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from glotlab.data.generated.grammar import NOUNS, VERBS, Clause, Concept, Phrase, sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.files import write_text
from glotlab.studies.shift.splitting import Plant, swap

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Generate

LANGUAGE = LANGUAGES["iso1"]
SENTENCES = 16_000
TARGETS = NOUNS[:60]
# Pairs of nouns by rank, and the share of their occurrences that are swapped.
SWAPS = {(4, 5): 1.0, (14, 15): 1.0, (24, 25): 1.0, (44, 45): 1.0, (8, 9): 0.5, (32, 33): 0.5}


def run(job: Generate, workspace: Workspace) -> None:
    forms = [_form(noun) for noun in TARGETS]
    plants = {}
    for (one, other), share in SWAPS.items():
        plants |= {forms[one]: Plant(forms[other], share), forms[other]: Plant(forms[one], share)}
    shares = {form: plants[form].share if form in plants else 0 for form in forms}
    files = {
        "earlier.txt": _sentences("earlier", {}),
        "later.csv": ["id,text", *(f"{n},{s}" for n, s in enumerate(_sentences("later", plants)))],
        "binary.txt": [f"{form}\t{int(share > 0)}" for form, share in shares.items()],
        "graded.txt": [f"{form}\t{share}" for form, share in shares.items()],
    }
    for name, lines in files.items():
        write_text(workspace.folder / name, "\n".join(lines) + "\n")


def _form(noun: Concept) -> str:
    bare = Clause(Phrase((noun,)), VERBS[0], past=False, object=None)
    return next(word.form for word in LANGUAGE.say(bare) if word.tag == "NOUN")


def _sentences(name: str, plants: dict[str, Plant]) -> list[str]:
    rng = random.Random(f"shift {name}")
    said = (LANGUAGE.text(sample_clause(rng)).split() for _ in range(SENTENCES))
    return [" ".join(swap(words, plants, rng)) for words in said]
