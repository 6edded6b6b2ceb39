"""One LSTM layer over a window."""

from typing import Any

import torch
from torch import Tensor, nn

from glotlab.training.products import multiplier, product

WIDE = 400  # from here on a layer's weights no longer stay in a CPU's cache


def run_layer(
    layer: nn.Module, inputs: Tensor, state: Tensor, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    """From [time, batch, size] and [2, batch, width], the outputs and the state after them.

    A CPU multiplies in `dtype`. A GPU does not: autocast would hand cuDNN fp16, in which small
    gradients vanish.
    """
    if inputs.is_cpu and state.shape[-1] >= WIDE:
        return WideLayer.apply(inputs, state, dtype, *layer.parameters())
    with torch.autocast("cpu", torch.bfloat16, enabled=dtype == torch.bfloat16):
        outputs, after = layer(inputs, state.split(1))
    return outputs.to(inputs.dtype), torch.cat(after).detach().to(state.dtype)


def cell(gates: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
    """The next output and memory. `gates` [rows, 4 * width] are activated in place."""
    keep_new, keep_old, new, show = gates.chunk(4, 1)
    memory = (keep_old.sigmoid_() * memory).addcmul_(keep_new.sigmoid_(), new.tanh_())
    return memory.tanh().mul_(show.sigmoid_()), memory


class WideLayer(torch.autograd.Function):
    """`nn.LSTM`, in which only the product with the last output is taken step by step.

    torch also adds up the weights' gradients step by step, and so moves them through memory in
    each. Here they are one product for the window. Gates and memory stay in fp32.
    """

    @staticmethod
    def forward(
        context: Any, inputs: Tensor, state: Tensor, dtype: torch.dtype, *weights: Tensor
    ) -> tuple[Tensor, Tensor]:
        of_input, of_output, input_bias, output_bias = weights
        time, batch, _ = inputs.shape
        rows = inputs.flatten(0, 1).to(dtype)
        gates = product(rows, of_input.to(dtype).T).float().view(time, batch, -1)
        gates += input_bias + output_bias
        recur = multiplier(of_output.to(dtype).T, batch)
        steps = [(state[0], state[1])]
        for now in gates:
            output, memory = steps[-1]
            steps.append(cell(now.add_(recur(output.to(dtype))), memory))
        outputs, memories = map(torch.stack, zip(*steps, strict=True))  # [1 + time, batch, width]
        context.save_for_backward(rows, gates, outputs, memories, of_input, of_output)
        after = torch.stack(steps[-1])
        context.mark_non_differentiable(after)
        return outputs[1:], after

    @staticmethod
    def backward(context: Any, at_outputs: Tensor, _: Tensor) -> tuple[Tensor | None, ...]:
        rows, gates, outputs, memories, of_input, of_output = context.saved_tensors
        (time, batch), dtype = gates.shape[:2], rows.dtype
        keep_new, keep_old, new, show = gates.chunk(4, 2)
        shown = memories[1:].tanh()
        through_output = show * (1 - shown * shown)
        # Each gate's effect on the memory, and the last gate's on the output.
        slopes = [
            new * keep_new * (1 - keep_new),
            memories[:-1] * keep_old * (1 - keep_old),
            keep_new * (1 - new * new),
            shown * show * (1 - show),
        ]
        at_gates = torch.cat(slopes, 2)  # [time, batch, 4 * width], once the loop has scaled it

        recur = multiplier(of_output.to(dtype), batch)
        from_gates = at_memory = torch.zeros_like(at_outputs[0])
        for step in reversed(range(time)):
            at_output = at_outputs[step] + from_gates
            at_memory = at_memory.addcmul(at_output, through_output[step])
            now = at_gates[step].mul_(torch.cat([at_memory, at_memory, at_memory, at_output], 1))
            from_gates, at_memory = recur(now.to(dtype)), at_memory * keep_old[step]

        at_bias, at_rows = at_gates.sum((0, 1)), at_gates.flatten(0, 1).to(dtype)
        at_inputs = product(at_rows, of_input.to(dtype)).view(time, batch, -1)
        columns, before = at_rows.T.contiguous(), outputs[:-1].flatten(0, 1).to(dtype)
        at_weights = product(columns, rows), product(columns, before), at_bias, at_bias
        return at_inputs, None, None, *at_weights
