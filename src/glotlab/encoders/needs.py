"""What running an encoder takes."""

from glotlab.cells.job import Input
from glotlab.cells.needs import LIBRARIES_MB, Needs, fact, megabytes, minutes_for, needs
from glotlab.encoders.jobs import ExportTokenizer, Pretrain, Tokenise

BASE_MB = 1100  # the weights of XLM-R base
BASE_FLOPS = 1.7e8  # of its forward pass over one subword
ACTIVATIONS_MB = 1.0  # that it keeps of one subword for the backward pass


def passes(encoder: Input, subwords: float, *, batch: int = 0, saved: bool = False) -> Needs:
    """Forward passes over so many subwords; a backward pass counts as two.

    `batch` is the most subwords of a training step, or 0 if nothing is trained.
    """
    weights = megabytes(encoder, guess=BASE_MB)
    scale = weights / BASE_MB
    copies = 5 if batch else 2  # with gradients, Adam's two moments and the best weights so far
    return Needs(
        memory_mb=LIBRARIES_MB + copies * weights + ACTIVATIONS_MB * scale * batch,
        minutes=minutes_for(BASE_FLOPS * scale * subwords),
        disk_mb=1 + saved * weights,
        accelerated=True,
    )


def items(tokens: Input) -> int:
    return fact(tokens, "kept", guess=5000)


def subwords_per_item(tokens: Input) -> float:
    return fact(tokens, "avg_tokens", guess=40)


def subwords(tokens: Input) -> float:
    return items(tokens) * subwords_per_item(tokens)


@needs.register
def _light(job: ExportTokenizer | Pretrain) -> Needs:
    return Needs(disk_mb=10, accelerated=isinstance(job, Pretrain))


@needs.register
def _tokenise(job: Tokenise) -> Needs:
    size = sum(map(megabytes, (job.examples, *job.unseen_in)))
    return Needs(memory_mb=1500 + 100 * size, disk_mb=0.1 + megabytes(job.examples, guess=1))
