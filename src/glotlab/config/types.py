"""Building blocks of every settings class."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

Item = TypeVar("Item")


class Section(BaseModel):
    """A group of settings: immutable, and with no unknown keys."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )


def as_written(value: Any) -> Any:
    """Undo YAML's reading of `no`, which is Norwegian, and of `yes` as booleans."""
    return {False: "no", True: "yes"}[value] if isinstance(value, bool) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _distinct(values: tuple) -> tuple:
    return tuple(dict.fromkeys(values))


Text = Annotated[str, Field(min_length=1), BeforeValidator(as_written)]
# One value stands for a list of one, and a repeated value counts once.
Several = Annotated[tuple[Item, ...], BeforeValidator(_as_list), AfterValidator(_distinct)]
Device = Literal["auto", "cpu", "cuda", "mps"]
Precision = Literal["auto", "fp32", "bf16"]
KeyedPrecision = Literal["fp32", "bf16"] | None  # as a job holds it: None stands for `auto`
Split = Literal["train", "dev", "test"]
