"""Count the matrix products that torch really runs, with all padding and repeated work."""

from collections.abc import Callable
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.flop_counter import flop_registry, sdpa_flop_count


class _Counter(TorchDispatchMode):
    flops = 0

    def __torch_dispatch__(
        self, operation: Any, types: Any, arguments: Any = (), options: Any = None
    ) -> Any:
        result, kind = operation(*arguments, **options or {}), operation.overloadpacket
        if kind in flop_registry:
            self.flops += flop_registry[kind](*arguments, **options or {}, out_val=result)
        # torch has no formulas for its kernels on a CPU.
        elif str(kind) == "mkldnn._linear_pointwise":
            self.flops += 2 * result.numel() * arguments[0].shape[-1]
        elif kind is torch.ops.aten._scaled_dot_product_flash_attention_for_cpu:
            self.flops += sdpa_flop_count(*(part.shape for part in arguments[:3]))
        return result


def count_flops(run: Callable[[], object]) -> float:
    with _Counter() as counter:
        run()
    return counter.flops
