"""Jobs that prepare an encoder and its inputs, and how to plan them."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.cells.planner import Planner
from glotlab.config.types import Section
from glotlab.data.plan import plan_pretrained

TINY = "tiny"  # the demo's encoder, which is pre-trained on the spot


class Pretrain(Job):
    step = "pretrain"
    runner = "glotlab.encoders.pretrain"

    sentences: PositiveInt = 1500  # per language
    pieces: PositiveInt = 1200
    width: PositiveInt = 64
    layers: PositiveInt = 2
    steps: PositiveInt = 600
    precision: Literal["fp32"] = "fp32"  # casts would cost a model this small more than they save


class ExportTokenizer(Job):
    """Save a model's tokeniser in a form that loads without transformers."""

    step = "export_tokenizer"
    runner = "glotlab.encoders.export_tokenizer"
    stage = "check"
    imports_transformers = True

    model: Input
    name: Annotated[str, UNKEYED]


class Tokenise(Job):
    step = "tokenise"
    runner = "glotlab.encoders.tokenise"
    stage = "check"

    examples: Input
    tokenizer: Input
    max_length: int
    unseen_in: tuple[Input, ...] = ()  # examples that recur there are left out
    sample: int | None = None  # at most this many examples, always the same ones
    sample_seed: NonNegativeInt = 0


class Training(Section):
    """How an encoder is fine-tuned."""

    learning_rate: PositiveFloat = 2e-5
    batch_size: PositiveInt = 16
    epochs: PositiveInt = 30
    max_steps: PositiveInt | None = None
    validate_every: PositiveInt | None = None  # steps; by default once an epoch
    patience: PositiveInt | None = None  # validations without a gain before stopping
    warmup: Annotated[float, Field(ge=0, lt=1)] = 0.0  # share of the steps
    decay: bool = False  # linear, to zero
    clip_norm: PositiveFloat | None = None
    class_weights: bool = False  # each class counts as much as any other
    labelled_pieces: Literal["all", "first"] = "all"  # which subwords carry a word's tag


class Encoder(NamedTuple):
    model: Input
    tokenizer: Input


def plan_model(planner: Planner, name: str) -> Input:
    if name == TINY:
        return planner.add(Pretrain(), TINY)
    return plan_pretrained(planner, name)


def plan_encoder(planner: Planner, name: str) -> Encoder:
    model = plan_model(planner, name)
    return Encoder(model, planner.add(ExportTokenizer(model=model, name=name), name))
