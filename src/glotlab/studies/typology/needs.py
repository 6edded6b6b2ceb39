"""What the typology study's jobs take."""

from dataclasses import replace

from glotlab.cells.needs import Needs, needs
from glotlab.encoders.needs import items, passes, subwords, subwords_per_item
from glotlab.studies.typology.jobs import Distance, Evaluate, Finetune


@needs.register
def _finetune(job: Finetune) -> Needs:
    training = job.training
    size = min(items(job.train), job.train_items or items(job.train))
    epochs: float = training.epochs
    if most_steps := job.equalising.max_steps if job.equalising else training.max_steps:
        epochs = min(epochs, most_steps * training.batch_size / size)
    work = epochs * (3 * size * subwords_per_item(job.train) + subwords(job.dev))
    return passes(job.encoder, work, batch=training.batch_size * job.max_length, saved=True)


@needs.register
def _evaluate(job: Evaluate) -> Needs:
    """Memory is that of training, which is done here if the weights were not kept."""
    training = needs(job.recipe)
    testing = passes(job.recipe.encoder, sum(map(subwords, job.tests.values())))
    if job.trained:
        # The training's own estimate counted the weights, which this job removes.
        freed = 0 if job.keep else training.disk_mb
        return replace(training, minutes=testing.minutes, disk_mb=testing.disk_mb - freed)
    disk_mb = training.disk_mb if job.keep else testing.disk_mb
    return replace(training, minutes=training.minutes + testing.minutes, disk_mb=disk_mb)


@needs.register
def _distance(job: Distance) -> Needs:
    return passes(job.encoder, job.items * sum(map(subwords_per_item, job.tests.values())))
