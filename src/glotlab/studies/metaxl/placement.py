"""Where in an encoder an RTN can go. As a job, this refuses other places before any training."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from glotlab.cells.workspace import read_facts
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.metaxl.jobs import CheckPlacement
    from glotlab.studies.metaxl.settings import Layer


def run(job: CheckPlacement, workspace: Workspace) -> None:
    depth = job.depth if isinstance(job.depth, int) else read_facts(job.depth.path).get("depth")
    try:
        places_of(job.layers, depth)
    except UserError as error:
        raise UserError(f"{job.setting}, with the model '{job.model}': {error}") from None


def places_of(layers: Iterable[Layer], depth: int | None) -> list[int]:
    """The number of layers before each RTN."""
    if depth is None:
        raise UserError("The RTN needs an encoder whose layers have weights of their own.")
    places = sorted({depth if layer == "last" else layer for layer in layers})
    if places[-1] > depth:
        raise UserError(f"The RTN cannot follow layer {places[-1]}: this encoder has {depth}.")
    return places
