"""`glotlab score`: one model on one file of pairs."""

from pathlib import Path
from typing import Any, get_args

from glotlab.config.layers import read_shipped
from glotlab.config.types import Precision
from glotlab.data.formats import pairs as pair_files
from glotlab.errors import UserError, suggest
from glotlab.garbage import loading
from glotlab.studies.syntax.rules import CAUSAL_RULES, MASKED_RULES


def score_file(
    model: str,
    file: Path,
    rule: str | None = None,
    *,
    full_stop: bool = True,
    device: str = "auto",
    precision: str = "auto",
    **pickled: Any,
) -> dict[str, Any]:
    """The counts and the accuracy. `pickled` are the options of `load_scorer`."""
    for what, value, known in [
        ("scoring rule", rule, CAUSAL_RULES + MASKED_RULES),
        ("precision", precision, get_args(Precision)),
    ]:
        if value and value not in known:
            raise UserError(f"There is no {what} '{value}'. {suggest(value, known)}")
    pairs = [(pair.good, pair.bad) for pair in pair_files.read(file)]
    source, revision = _locate(model, is_file=bool(pickled.get("word_list")))

    # Only now, so that a mistake above is reported at once.
    with loading():
        from glotlab.studies.syntax.models import load_scorer
        from glotlab.training.hardware import choose_hardware

        hardware = choose_hardware(device, precision)
        scorer = load_scorer(source, hardware, revision=revision, **pickled)
    summary = scorer.score(pairs, rule, full_stop=full_stop).summary()
    identical = sum(good == bad for good, bad in pairs)
    return summary | {"identical": identical, "scoring": rule or scorer.rules[0]}


def _locate(model: str, *, is_file: bool) -> tuple[str, str | None]:
    """A local path, a name of the catalogue, or `owner/name[@revision]`."""
    if Path(model).exists():
        return model, None
    if is_file or model.startswith((".", "/", "~")) or model.count("/") > 1:
        raise UserError(f"{model}: no such file or folder.")
    if known := read_shipped("catalog")["models"].get(model):
        return known["name"], known.get("revision")
    name, _, revision = model.partition("@")
    return name, revision or None
