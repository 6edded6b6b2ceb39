"""Attention for training on a CPU.

With dropout, torch's own falls back to fp32 products and slow random draws. This one keeps the
chosen precision, and it has a second derivative.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface, PreTrainedModel
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import eager_mask

from glotlab.training.dropout import dropout as drop

NAME = "glotlab"


def attend(
    module: nn.Module,
    query: Tensor,  # [rows, heads, width, head size], like key and value
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,  # [rows, 1, width, width], added to the scores
    dropout: float = 0.0,
    scaling: float | None = None,
    **options: Any,
) -> tuple[Tensor, None]:
    if not torch.is_grad_enabled() or attention_mask is None or key.shape != query.shape:
        return sdpa_attention_forward(
            module, query, key, value, attention_mask, dropout=dropout, scaling=scaling, **options
        )
    scores = (query * (scaling or query.shape[-1] ** -0.5)) @ key.mT
    weights = (scores + attention_mask.to(scores.dtype)).softmax(-1)
    return (drop(weights, dropout) @ value).transpose(1, 2).contiguous(), None


def use_cpu_attention(network: PreTrainedModel) -> None:
    if network.config._attn_implementation == "sdpa":
        AttentionInterface.register(NAME, attend)
        AttentionMaskInterface.register(NAME, eager_mask)
        network.set_attn_implementation(NAME)
