"""What running an encoder takes."""

import json

from glotlab.cells.job import Input
from glotlab.cells.needs import LIBRARIES_MB, Needs, fact, megabytes, minutes_for, needs
from glotlab.encoders.jobs import ExportTokenizer, Pretrain, Tokenise

BASE_MB, BASE_LAYERS, BASE_WIDTH = 1100, 12, 768  # XLM-R, for a model that is not yet fetched
KEPT_BYTES = 100  # for the backward pass, of each unit of each layer of each subword


def passes(encoder: Input, subwords: float, *, batch: int = 0, saved: bool = False) -> Needs:
    """Forward passes over so many subwords; a backward pass counts as two.

    `batch` is the most subwords of a training step, or 0 if nothing is trained.
    """
    layers, width = _shape(encoder)
    weights = megabytes(encoder, guess=BASE_MB * (width / BASE_WIDTH) ** 2)
    copies = 5 if batch else 2  # with gradients, Adam's two moments and the best weights so far
    return Needs(
        memory_mb=LIBRARIES_MB + copies * weights + KEPT_BYTES * layers * width * batch / 2**20,
        minutes=minutes_for(24 * layers * width**2 * subwords),
        disk_mb=1 + saved * weights,
        accelerated=True,
    )


def _shape(encoder: Input) -> tuple[int, int]:
    """Layers and width, under the names of BERT, DistilBERT or GPT, or else of a base model."""
    if encoder.path.parent.name == Pretrain.step:
        return Pretrain().layers, Pretrain().width
    file = encoder.path / "config.json"
    config = json.loads(file.read_bytes()) if file.exists() else {}
    layers = config.get("num_hidden_layers") or config.get("n_layers") or config.get("n_layer")
    width = config.get("hidden_size") or config.get("dim") or config.get("n_embd")
    return layers or BASE_LAYERS, width or BASE_WIDTH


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
