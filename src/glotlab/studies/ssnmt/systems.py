"""The rules by which pairs are accepted, and the named systems."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from glotlab.config.types import Section, Several

Representation = Literal["Ce", "Ch"]  # the sum of a sentence's embeddings, or of its states


class Rule(Section):
    """A pair must pass in every one of the representations.

    | strategy | x's partner y is among its best | and x among y's |
    |---|---|---|
    | `high` precision | 1 | 1 |
    | `medium` | `top` in Ch, 1 in Ce | 1 |
    | `low` | `top` | `top` |

    The paper's remaining strategy is `high` with one representation and a threshold.
    """

    score: Literal["margin", "cosine"] = "margin"
    representations: Annotated[Several[Representation], Field(min_length=1)] = ("Ce", "Ch")
    strategy: Literal["high", "medium", "low"] = "high"
    top: PositiveInt = 2
    threshold: float | None = None
    neighbours: PositiveInt = 4  # the margin's k
    weighted: bool = False  # frequent pieces count less in Ce, and Ch is centred in its pool


SYSTEMS = {
    "simP": Rule(score="cosine"),
    "margP": Rule(),
    "margR": Rule(strategy="medium"),
    "margH": Rule(representations=("Ch",), threshold=1.0),
    "margE": Rule(representations=("Ce",), threshold=1.0),
    "margW": Rule(weighted=True),
    "margL": Rule(strategy="low"),
}
MAIN = "margP"  # the paper's best system, with which the others are compared
Control = Literal["frozen", "random", "gold"]
CONTROLS: tuple[Control, ...] = ("frozen", "random", "gold")
