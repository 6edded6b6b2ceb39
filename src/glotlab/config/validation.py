"""Validation whose failures read as advice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from glotlab.errors import UserError, suggest

Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = "\n".join(f"  {_explain(model, problem)}" for problem in error.errors())
        raise UserError(f"The settings are not valid.\n{problems}") from None


def _explain(model: type[BaseModel], problem: Mapping[str, Any]) -> str:
    *parents, last = problem["loc"] or ["settings"]
    where = ".".join(str(part) for part in [*parents, last] if not isinstance(part, int))
    match problem["type"]:
        case "extra_forbidden":
            return f"{where}: no such setting. {suggest(str(last), _keys(model, parents))}"
        case "missing":
            return f"{where}: this setting is required."
        case "value_error":
            return f"{where}: {problem['ctx']['error']}"
    return f"{where}: {problem['msg']}, not {problem['input']!r}."


def _keys(model: type[BaseModel], path: Sequence[Any]) -> list[str]:
    """The settings allowed at `path`, whose parts are fields, mapping keys or list positions."""
    is_key = False
    for part in path:
        if is_key or part not in model.model_fields:
            is_key = False
            continue
        annotation = model.model_fields[part].annotation
        is_key = getattr(annotation, "__origin__", None) is dict
        model = next(_models_in(annotation), model)
    return list(model.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
