"""Matrix products on a CPU's fastest kernels. Autograd does not follow them."""

from collections.abc import Callable

import torch
from torch import Tensor

# oneDNN builds a kernel for each new shape, which a smaller matrix never pays back.
SMALLEST_FOR_ONEDNN = 2**16
HAS_ONEDNN = torch.backends.mkldnn.is_available() and (
    torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
)


def product(left: Tensor, right: Tensor) -> Tensor:
    """`left @ right`. On an AMD processor, torch's own runs at half this rate in fp32."""
    if right.dtype == torch.float32 and suits_onednn(right):
        return _onednn_linear(left, right.T)
    return left @ right


def multiplier(right: Tensor, rows: int, bias: Tensor | None = None) -> Callable[[Tensor], Tensor]:
    """`left @ right + bias` for many a `left` of about so many rows. `right` is laid out once."""
    if not suits_onednn(right):
        return lambda left: torch.nn.functional.linear(left, right.T, bias)
    laid_out = torch.ops.mkldnn._reorder_linear_weight(right.T, rows)
    return lambda left: _onednn_linear(left, laid_out, bias)


def suits_onednn(matrix: Tensor) -> bool:
    if not (HAS_ONEDNN and matrix.is_cpu and matrix.numel() >= SMALLEST_FOR_ONEDNN):
        return False
    if matrix.dtype == torch.bfloat16:
        return torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return matrix.dtype == torch.float32


def _onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
