"""Refuse, before any training, two sides that cannot be compared, and gold that fits neither."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.data.faults import refuse
from glotlab.studies.shift.cell_tables import TARGETS
from glotlab.studies.shift.pair import FEWEST_SHARED
from glotlab.vectors.sentences import COUNTS, read_counts
from glotlab.vectors.space import Space

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import CheckSides

MOST_NAMED = 20


def run(job: CheckSides, workspace: Workspace) -> None:
    (a, width_a), (b, width_b) = (_vocabulary(side.path, job) for side in job.sides)
    shared = sum(len(word) >= job.shortest_word for word in a & b)
    problems = []
    if width_a != width_b:
        problems.append(
            f"One side's vectors have {width_a} dimensions and the other's {width_b}. A rotation "
            "needs the same number."
        )
    if shared < FEWEST_SHARED:
        problems.append(
            f"The two vocabularies, of {len(a):,} and {len(b):,} words, share only {shared}. The "
            "corpora must be in one language and tokenised alike; if they are small, lower "
            "shift.word2vec.min_count."
        )
    elif job.halves:
        problems += _too_small_to_halve(job)
    notes = []
    if job.targets:
        gold = TARGETS.read(job.targets.path, ["word_a", "word_b"]).to_pylist()
        lost = [row["word_a"] for row in gold if row["word_a"] not in a or row["word_b"] not in b]
        if len(lost) == len(gold):
            problems.append(
                f"None of the {len(gold)} gold words, such as '{lost[0]}', has a vector on both "
                "sides. Are they spelt as in the corpora, and should those have 'tokenised: true'?"
            )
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
        return {
            w for w, count in read_counts(cell).items() if count >= job.min_count
        }, job.dimensions
    space = Space.load(cell)
    return set(space.words), space.vectors.shape[1]


def _too_small_to_halve(job: CheckSides) -> Iterator[str]:
    counts = min((read_counts(side.path) for side in job.sides), key=lambda c: sum(c.values()))
    if (frequent := sum(count >= 2 * job.min_count for count in counts.values())) < FEWEST_SHARED:
        yield (
            f"The null control halves the smaller corpus, in which only {frequent} words are then "
            "frequent enough. Lower shift.word2vec.min_count, or set 'calibrate: false'."
        )
