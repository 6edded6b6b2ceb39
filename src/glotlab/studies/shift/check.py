"""Refuse, before any training, two sides that cannot be compared, and gold that fits neither."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.data.faults import refuse
from glotlab.studies.shift.cell_tables import TARGETS
from glotlab.studies.shift.comparable import (
    FEWEST_SHARED,
    no_gold_word,
    spelling,
    too_few_shared,
    unequal_widths,
)
from glotlab.vectors.sentences import COUNTS, read_counts
from glotlab.vectors.space import Space

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import CheckSides

MOST_NAMED = 20
# The null control has about half the real pair's vocabulary. With too little text, or too few
# words for each dimension, its rotation fits noise, and it understates what chance does.
FEWEST_WORDS = 35_000
WORDS_PER_DIMENSION = 3


def run(job: CheckSides, workspace: Workspace) -> None:
    (a, width_a), (b, width_b) = (_vocabulary(side.path, job) for side in job.sides)
    shared = sum(len(word) >= job.shortest_word for word in a & b)
    problems = []
    if width_a != width_b:
        problems.append(unequal_widths(width_a, width_b))
    if shared < FEWEST_SHARED:
        problems.append(too_few_shared(len(a), len(b), shared))
    elif job.halves:
        problems += _too_small_to_halve(job)
    notes = []
    if job.targets:
        gold = TARGETS.read(job.targets.path, ["word_a", "word_b"]).to_pylist()
        lost = [
            row["word_a"]
            for row in gold
            if not (spelling(row["word_a"], a) and spelling(row["word_b"], b))
        ]
        if len(lost) == len(gold):
            problems.append(no_gold_word(lost))
        elif lost:
            notes.append(
                f"Of its {len(gold):,} gold words, {len(lost):,} lack a vector on a side and "
                f"cannot be scored, among them {', '.join(lost[:MOST_NAMED])}."
            )
    refuse(f"shift, dataset '{job.name}': {problem}" for problem in problems)
    workspace.facts.update(vocabulary_a=len(a), vocabulary_b=len(b), shared=shared, notes=notes)


def _vocabulary(cell: Path, job: CheckSides) -> tuple[set[str], int]:
    """The words that have or will get a vector, and its length."""
    if COUNTS.path(cell).exists():
        frequent = {word for word, count in read_counts(cell).items() if count >= job.min_count}
        return frequent, job.dimensions
    space = Space.load(cell)
    return set(space.words), space.vectors.shape[1]


def _too_small_to_halve(job: CheckSides) -> Iterator[str]:
    counts = min((read_counts(side.path) for side in job.sides), key=lambda c: sum(c.values()))
    words = sum(counts.values())
    frequent = sum(
        count >= 2 * job.min_count and len(word) >= job.shortest_word
        for word, count in counts.items()
    )
    needed = max(WORDS_PER_DIMENSION * job.dimensions, FEWEST_SHARED)
    ranking = "set 'calibrate: false' for a ranking that makes no claim about chance"
    if words < FEWEST_WORDS:
        yield (
            f"The smaller corpus has {words:,} words, and telling a shift from chance takes at "
            f"least {FEWEST_WORDS:,}. Add text, or {ranking}."
        )
    elif frequent < needed:
        remedy = f"dimensions to {frequent // WORDS_PER_DIMENSION} or fewer"
        yield (
            f"The null control halves the smaller corpus, in which only {frequent:,} words are "
            f"then frequent enough, and aligning {job.dimensions} dimensions takes {needed:,}. Add "
            f"text, lower shift.word2vec.{remedy if frequent >= FEWEST_SHARED else 'min_count'}, "
            f"or {ranking}."
        )
