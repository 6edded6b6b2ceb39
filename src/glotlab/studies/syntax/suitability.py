"""Whether a Hugging Face model can score pairs, judged without reading its weights."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers

from glotlab.encoders.suitability import loading, require_vocabulary
from glotlab.errors import UserError


class Opened(NamedTuple):
    config: Any
    tokenizer: Any
    masked: bool

    @property
    def loader(self) -> Any:
        return (
            transformers.AutoModelForMaskedLM if self.masked else transformers.AutoModelForCausalLM
        )


def open_model(source: Path | str, name: str, **hub: Any) -> Opened:
    """The settings and tokeniser of a causal or masked model."""
    with loading(name):
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False, **hub)
        masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        masked = masked and not getattr(config, "is_decoder", False)
        causal = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
        if getattr(config, "is_encoder_decoder", False) or not (masked or causal):
            raise UserError(
                f"The model '{name}' is neither causal nor masked, but a {config.model_type}."
            )
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            source, trust_remote_code=False, **hub
        )
    require_vocabulary(tokenizer, name)
    if masked and tokenizer.mask_token_id is None:
        raise UserError(f"The model '{name}' is masked, but its tokeniser has no mask token.")
    return Opened(config, tokenizer, masked)


def missing_from_head(opened: Opened, stored: dict[str, tuple[int, ...]]) -> list[str]:
    """The weights of the language-model head that are not among these names and shapes.

    transformers renames some as it loads them, so one is missed only if its shape is short too.
    """
    with torch.device("meta"):
        model = opened.loader.from_config(opened.config, trust_remote_code=False)
    wanted = dict(model.named_parameters())  # tied weights come once
    short = Counter(tuple(weight.shape) for weight in wanted.values()) - Counter(stored.values())
    body = set(model.base_model.parameters())
    return [
        name
        for name, weight in wanted.items()
        if weight not in body and name not in stored and tuple(weight.shape) in short
    ]


def refuse_missing(missing: Collection[str], name: str) -> None:
    if missing:
        raise UserError(
            f"The model '{name}' cannot predict words: it was saved without {min(missing)}, so its "
            "scores would be random. Choose one with a language-model head, such as gpt or mbert."
        )
