"""Make the two texts of a null control, or of a control with planted shifts."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from glotlab.studies.shift.cell_tables import TARGETS
from glotlab.studies.shift.splitting import choose_plants, deal, swap
from glotlab.vectors.sentences import read_counts, read_sentences, write_sentences

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import Halve


def run(job: Halve, workspace: Workspace) -> None:
    folder = workspace.folder
    # The smaller corpus sets how noisy the comparison is, and is the cheaper to train on.
    source = min((text.path for text in job.texts), key=lambda at: sum(read_counts(at).values()))
    dealing = f"{'planted' if job.planting else 'null'} {job.seed}"
    counts_a = write_sentences(folder / "a", deal(read_sentences(source), 0, dealing))
    second = deal(read_sentences(source), 1, dealing)
    if not job.planting:
        write_sentences(folder / "b", second)
        return
    rng = random.Random(f"plants {job.seed}")
    plants = choose_plants(counts_a, job.planting.pairs, job.planting.min_count, rng)
    counts_b = write_sentences(folder / "b", (swap(words, plants, rng) for words in second))
    # A plant that became too rare to get a vector stays listed, and is reported as not scored.
    shares = {
        word: plants[word].share if word in plants else 0.0
        for word, count in counts_a.items()
        if word in plants or min(count, counts_b[word]) >= (job.min_count or 1)
    }
    targets = [
        {"word_a": word, "word_b": word, "changed": share > 0, "graded": share}
        for word, share in shares.items()
    ]
    TARGETS.write(folder, targets)
