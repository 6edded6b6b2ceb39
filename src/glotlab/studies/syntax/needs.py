"""What the syntax study's jobs take."""

from dataclasses import replace

from glotlab.cells.job import Input
from glotlab.cells.needs import LIBRARIES_MB, Needs, fact, minutes_for, needs
from glotlab.encoders.needs import passes
from glotlab.studies.syntax.jobs import Compare, Score, Train

WORDS_PER_PAIR = 20


@needs.register
def _train(job: Train) -> Needs:
    training, weights = job.training, _weights(job)
    words = job.words * training.epochs
    if training.max_steps:
        words = min(words, training.max_steps * training.batch_size * training.window)
    weights_mb = 4 * weights / 2**20
    return Needs(
        memory_mb=LIBRARIES_MB + 5 * weights_mb + 16 * job.words / 2**20,
        minutes=minutes_for(6 * weights * words),
        disk_mb=weights_mb,
        accelerated=True,
    )


@needs.register
def _score(job: Score) -> Needs:
    training = needs(job.recipe)
    words = WORDS_PER_PAIR * sum(map(_pairs, job.pairs))
    freed = 0 if job.keep else training.disk_mb  # the training's own estimate counted the weights
    return replace(
        training, minutes=minutes_for(2 * _weights(job.recipe) * words), disk_mb=1 - freed
    )


@needs.register
def _compare(job: Compare) -> Needs:
    pairs = min(_pairs(job.pairs), job.sample or _pairs(job.pairs))
    return passes(job.model, WORDS_PER_PAIR * pairs * len(job.masked_scoring))


def _weights(job: Train) -> int:
    """Two layers, with an embedding and an output layer."""
    return 16 * job.width**2 + 2 * job.width * fact(job.text, "vocabulary", guess=30_000)


def _pairs(pairs: Input) -> int:
    return fact(pairs, "items", guess=100_000)
