"""Two corpora in one generated language. In the second, some nouns have traded places."""

from __future__ import annotations

import random
from collections import Counter
from typing import TYPE_CHECKING

from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES, Word
from glotlab.files import write_text
from glotlab.studies.shift.splitting import choose_plants, swap

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Generate

SENTENCES = 24_000
TARGETS = 60  # the most frequent nouns
SWAPPED_PAIRS = 4  # in all their occurrences, and as many again in half


def run(job: Generate, workspace: Workspace) -> None:
    rng = random.Random("shift")
    earlier, later = _sentences(rng), _sentences(rng)
    nouns = Counter(word.form for words in earlier for word in words if word.tag == "NOUN")
    targets = dict(nouns.most_common(TARGETS))
    plants = choose_plants(targets, SWAPPED_PAIRS, min_count=1, rng=rng)
    shares = {noun: plants[noun].share if noun in plants else 0 for noun in targets}
    swapped = (" ".join(swap([word.form for word in words], plants, rng)) for words in later)
    files = {
        "earlier.txt": [" ".join(word.form for word in words) for words in earlier],
        "later.csv": ["id,text", *(f"{number},{text}" for number, text in enumerate(swapped))],
        "binary.txt": [f"{noun}\t{int(share > 0)}" for noun, share in shares.items()],
        "graded.txt": [f"{noun}\t{share}" for noun, share in shares.items()],
    }
    for name, lines in files.items():
        write_text(workspace.folder / name, "\n".join(lines) + "\n")


def _sentences(rng: random.Random) -> list[list[Word]]:
    """Without names and numerals, which keep no company of their own, and so mean nothing."""
    said = (LANGUAGES["iso1"].say(sample_clause(rng, names=0)) for _ in range(SENTENCES))
    return [[word for word in words if word.tag != "NUM"] for words in said]
