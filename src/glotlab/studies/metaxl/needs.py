"""What the MetaXL study's jobs take."""

from glotlab.cells.needs import Needs, needs
from glotlab.encoders.needs import passes, subwords, subwords_per_item
from glotlab.studies.metaxl.jobs import Finetune


@needs.register
def _finetune(job: Finetune) -> Needs:
    training = job.training
    steps = training.max_steps or training.epochs * job.steps_per_epoch
    sides = [tokens for tokens in (job.source, job.train) if tokens]
    per_step = training.batch_size * sum(map(subwords_per_item, sides))
    effort = 2 if job.rtn else 1  # the meta-gradient takes about as much again
    validations = steps / (training.validate_every or job.steps_per_epoch)
    work = 3 * effort * steps * per_step + validations * subwords(job.dev) + subwords(job.test)
    batch = effort * len(sides) * training.batch_size * job.max_length
    return passes(job.encoder, work, batch=batch, saved=job.keep)
