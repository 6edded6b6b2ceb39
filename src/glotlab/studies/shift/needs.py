"""What the shift study's jobs take."""

import glotlab.vectors.needs  # noqa: F401 (registers word2vec)
from glotlab.cells.needs import Needs, megabytes, needs
from glotlab.studies.shift.jobs import Compare, Describe, Halve


@needs.register
def _compare(job: Compare) -> Needs:
    size = megabytes(job.a, guess=50) + megabytes(job.b, guess=50)
    return Needs(memory_mb=2000 + 10 * size, minutes=1 + size / 5, disk_mb=size / 10)


@needs.register
def _describe(job: Describe) -> Needs:
    return needs(job.runs[0].job)


@needs.register
def _halve(job: Halve) -> Needs:
    """The text streams, so memory does not grow with it."""
    size = min(megabytes(text, guess=100) for text in job.texts)
    return Needs(memory_mb=3000, minutes=1 + size / 100, disk_mb=size)
