"""Settings come in layers: a preset, `config.yaml`, `--configfile`, then `--config`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from glotlab.config.settings import PRESETS
from glotlab.config.types import as_written
from glotlab.errors import UserError, suggest

Layer = dict[str, Any]

_PACKAGE = Path(__file__).parents[1]
# The folder of the root Snakefile: inside the package in a wheel, else the checkout.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1]


def read_layer(path: Path) -> Layer:
    try:
        with path.open("rb") as file:
            content = yaml.load(file, yaml.CSafeLoader) or {}
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(content, dict):
        raise UserError(f"{path} must hold 'key: value' lines.")
    return content


def merge(layers: Iterable[Mapping[Any, Any]]) -> Layer:
    """Later layers win. Mappings are merged, lists replaced, and a corpus is replaced whole."""
    merged: Layer = {}
    for layer in layers:
        for raw_key, value in layer.items():
            key = str(as_written(raw_key))
            below = merged.get(key)
            if value is None and isinstance(below, dict):
                continue  # a section whose lines are all commented out
            if isinstance(value, Mapping):
                below = below if isinstance(below, dict) else {}
                value = below | merge([value]) if key == "corpora" else merge([below, value])
            merged[key] = value
    return merged


def read_shipped(folder: str) -> Layer:
    """All the YAML files of one folder under `workflow/`, merged."""
    return merge(
        read_layer(path) for path in sorted((SHIPPED / "workflow" / folder).glob("*.yaml"))
    )


def over_preset(*overlays: Mapping[str, Any]) -> Layer:
    """Lay the overlays, lowest first, on the preset that they name."""
    for index, overlay in enumerate(overlays):
        named = merge(overlays[index:])
        if overlay.get("corpora") and not (named.get("preset") and named.get("name")):
            raise UserError(
                "Settings that bring 'corpora' must also give 'preset' and 'name', so that your "
                "data is not run with the demo's settings. Add 'preset: small' and 'name: mine'."
            )
    preset = str(merge(overlays).get("preset", "demo"))
    if preset not in PRESETS:
        raise UserError(f"preset: there is no preset '{preset}'. {suggest(preset, PRESETS)}")
    return merge([{"preset": preset, "name": preset}, read_shipped(f"presets/{preset}"), *overlays])
