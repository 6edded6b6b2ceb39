"""Whether a model can serve as an encoder, judged by its settings alone."""

from transformers import MODEL_FOR_CAUSAL_LM_MAPPING, MODEL_FOR_MASKED_LM_MAPPING, PreTrainedConfig

from glotlab.errors import UserError


def require_encoder(config: PreTrainedConfig, name: str) -> None:
    """A decoder would train without complaint, and tag each word blind to what follows it."""
    kind = type(config)
    generates = kind in MODEL_FOR_CAUSAL_LM_MAPPING and kind not in MODEL_FOR_MASKED_LM_MAPPING
    if generates or config.is_encoder_decoder or getattr(config, "is_decoder", False):
        raise UserError(
            f"The model '{name}' is a text generator ({config.model_type}), but tagging and "
            "classifying need an encoder that reads in both directions, such as mbert or xlmr."
        )
