"""The sizes of the two architectures. Apart from `settings`, since a saved model has them too."""

from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from glotlab.config.types import Section

Share = Annotated[float, Field(ge=0, lt=1)]
LONGEST_SOURCE = 1000  # pieces


class Shape(Section):
    width: Annotated[int, Field(gt=0, multiple_of=2)] = 512
    dropout: Share = 0.1
    tied: bool = False  # the output layer shares the embeddings


class LSTMShape(Shape):
    dropout: Share = 0.3
    scaled: bool = False  # embeddings enter times the root of the width, as in the Transformer


class TransformerShape(Shape):
    layers: PositiveInt = 6
    heads: PositiveInt = 8
    feed_forward: PositiveInt = 2048

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads.")
        return self
