"""The `metaxl` section of the settings."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from glotlab.config.types import Section, Several, Text
from glotlab.studies.metaxl.methods import METHODS, MethodName

Task = Literal["ner", "sentiment"]
Experiment = Literal["placement", "source_size", "encoder"]
RELATED = "related"  # in a list of sources, each target's entry under `related`


def _one_message(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(
            f"a layer is 0 (the embeddings), 1, 2, ... or 'last', not {value!r}"
        ) from None


Layer = Annotated[NonNegativeInt | Literal["last"], WrapValidator(_one_message)]
Placement = Annotated[Several[Layer], Field(min_length=1)]
Methods = Annotated[Several[MethodName], Field(min_length=1)]


class Training(Section):
    """How the encoder and its head are trained, under every method."""

    learning_rate: PositiveFloat = 3e-5  # of Adam, and of the look-ahead
    batch_size: Annotated[int, Field(ge=2)] = 10  # source examples, and as many target ones
    epochs: PositiveInt = 20  # passes over the source sample
    max_steps: PositiveInt | None = None
    validate_every: PositiveInt | None = None  # steps; by default once an epoch
    warmup: Annotated[float, Field(ge=0, lt=1)] = 0.1  # share of the steps; then a linear fall
    clip_norm: PositiveFloat | None = 10.0
    weight_decay: NonNegativeFloat = 0.0  # L2, added to the gradient


class Rtn(Section):
    """The representation transformation network, and how it is trained."""

    layers: Placement = ("last",)
    form: Literal["gated_residual", "plain"] = "gated_residual"
    bottleneck: PositiveInt = 192
    learning_rate: PositiveFloat = 1e-4
    weight_decay: NonNegativeFloat = 0.0
    # The meta-gradient is scaled by the learning rate, and Adam's usual 1e-8 would damp it.
    epsilon: PositiveFloat = 1e-12
    meta_half_trains: bool = True  # the target half that judges the look-ahead trains the model too


class TaskSettings(Section):
    sources: Annotated[Several[Text], Field(min_length=1)]
    targets: Annotated[Several[Text], Field(min_length=1)]
    related: dict[Text, Text] = Field(default_factory=dict)  # target -> source
    methods: Methods = ("target_only", "joint", "joint_rtn", "metaxl")
    source_items: PositiveInt = 1000  # each seed draws its own sample
    target_items: PositiveInt | None = None  # a sample of at most this many; by default all
    dev_items: PositiveInt | None = None
    test_items: PositiveInt | None = None
    max_length: Annotated[int, Field(ge=8)] = 256  # subwords
    training: Training = Training()
    rtn: Rtn = Rtn()
    # What the experiments try in place of `rtn.layers`, `source_items` and the first model.
    placements: Several[Placement] = ()
    source_sizes: Several[PositiveInt] = ()
    encoders: Several[Text] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.rtn.form == "plain" and any(METHODS[m].starts_as_identity for m in self.methods):
            raise ValueError(
                "a plain RTN has no residual path, so it cannot start as the identity. Take "
                "'metaxl_identity' out of 'methods', or use the form 'gated_residual'."
            )
        for target in self.targets:
            if target in self.sources_of(target):
                raise ValueError(f"'{target}' cannot be its own source.")
            if not self.sources_of(target):
                raise ValueError(f"'{target}' has no source. Give it one under 'related'.")
        return self

    def sources_of(self, target: str) -> list[str]:
        named = (self.related.get(target) if name == RELATED else name for name in self.sources)
        return list(dict.fromkeys(filter(None, named)))


class StudySettings(Section):
    models: Annotated[Several[Text], Field(min_length=1)]
    tasks: Annotated[Several[Task], Field(min_length=1)] = ("ner", "sentiment")
    experiments: Several[Experiment] = ()
    vector_items: Annotated[int, Field(ge=2)] = 100  # examples in each set of the distances
    ner: TaskSettings
    sentiment: TaskSettings
