"""The full softmax over a large vocabulary, which is most of a small language model's work.

The vocabulary is taken in blocks that stay in cache, and each logit is touched once, to raise 2
to it. All else rides on the matrix products, through two extra columns:

    [hidden, 1, -shift] @ [weight, bias, 1].T  =  logits - shift

Probabilities are never normalised: the small matrices on either side are divided instead. The
shift is the logit of a word that is asked about, so the sum is at least 1, and overflows only if
that word is all but impossible. The largest logit is then found and used.
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor

LOG2_E = math.log2(math.e)
WORDS_PER_BLOCK = 1088
ROWS_PER_BLOCK = 768
LARGEST_SUM = 1e25  # leaves room to multiply and divide by it in fp32


class Softmax:
    """An output layer, whose products run in `precision`. Sums and results are in fp32."""

    def __init__(self, weight: Tensor, bias: Tensor | None, precision: str) -> None:
        self.weight, self.bias = weight, bias  # [words, width], [words]
        words, width = weight.shape
        kind = torch.bfloat16 if precision == "bf16" else weight.dtype
        self.table = weight.new_ones(words, width + 2, dtype=kind)
        self.on_cpu = weight.device.type == "cpu"
        self.block_size = WORDS_PER_BLOCK if self.on_cpu else words
        self.blocks = self.table.split(self.block_size)
        self._buffer = self.table.new_empty(0)
        self.refresh()

    @torch.no_grad()
    def refresh(self) -> None:
        """Call this after the weights have changed."""
        self.table[:, :-2] = self.weight
        self.table[:, -2] = 0 if self.bias is None else self.bias

    def logits(self, hidden: Tensor, words: Tensor) -> Tensor:
        """The logit of one word for each row: [rows, width], [rows] -> [rows]."""
        return self._dot(self._extended(hidden), words) / LOG2_E

    def log_normaliser(self, hidden: Tensor, words: Tensor) -> Tensor:
        """The log of the sum over the vocabulary. `words` are any that are likely to be asked."""

        def sums(rows: Tensor) -> Tensor:
            powers = ((rows @ block.T).exp2_() for block in self.blocks)
            return torch.stack([p.sum(1, True, dtype=self.weight.dtype) for p in powers]).sum(0)

        parts = []
        for some, asked in zip(*(t.split(ROWS_PER_BLOCK) for t in (hidden, words)), strict=True):
            rows = self._extended(some)
            total = self._shifted(sums, rows, self._dot(rows, asked))[:, -1]
            parts.append(total.log() - rows[:, -1].to(total.dtype) / LOG2_E)
        return torch.cat(parts)

    @torch.no_grad()
    def backward(self, hidden: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """The mean cross-entropy and its gradient for `hidden`, which is [rows, width].

        The gradients of the weight and the bias overwrite their `grad`.
        """
        assert self.bias is not None
        count, exact = len(hidden), self.weight.dtype
        if len(self._buffer) < count * len(self.table):
            self._buffer = self.table.new_empty(count * len(self.table))
        flat = self._buffer[: count * len(self.table)].split(count * self.block_size)
        powers = [part.view(-1, count) for part in flat]  # each [block, rows]

        def weighted_sums(rows: Tensor) -> Tensor:
            columns = rows.T.contiguous()
            total = torch.zeros_like(columns, dtype=exact)
            for block, power in zip(self.blocks, powers, strict=True):
                total += block.T @ torch.mm(block, columns, out=power).exp2_()
            return total.T

        rows = self._extended(hidden)
        target_logits = self._dot(rows, targets)
        sums = self._shifted(weighted_sums, rows, target_logits)  # [rows, width + 2]
        total = sums[:, -1:]
        loss = (total.log().squeeze(1) - (rows[:, -1] + target_logits) / LOG2_E).mean()

        inputs = torch.cat([hidden.to(exact), torch.ones_like(total)], 1) / count
        scaled = (inputs / total).to(self.table.dtype)
        weight_grad, bias_grad = _grad(self.weight), _grad(self.bias)
        parts = zip(
            weight_grad.split(self.block_size), bias_grad.split(self.block_size), strict=True
        )
        for power, (of_weight, of_bias) in zip(powers, parts, strict=True):
            product = power @ scaled  # [block, width + 1]
            of_weight.copy_(product[:, :-1])
            of_bias.copy_(product[:, -1])
        weight_grad.index_add_(0, targets, -inputs[:, :-1])
        bias_grad.index_add_(0, targets, -inputs[:, -1])
        return loss, (sums[:, :-2] / total - self.table[targets, :-2]) / count

    def _extended(self, hidden: Tensor) -> Tensor:
        """Rows whose products with the table are logits in bits. Their shift is still 0."""
        rows = self.table.new_zeros(len(hidden), self.table.shape[1])
        rows[:, :-2] = hidden.to(self.weight.dtype) * LOG2_E
        rows[:, -2] = LOG2_E
        return rows

    def _dot(self, rows: Tensor, words: Tensor) -> Tensor:
        return (rows.to(self.weight.dtype) * self.table[words]).sum(1)

    def _shifted(self, sums: Callable[[Tensor], Tensor], rows: Tensor, guess: Tensor) -> Tensor:
        """Give the rows a shift under which the last column of their `sums` is finite."""
        if self.on_cpu:  # a GPU would have to stop for the check
            rows[:, -1] = -guess
            if (result := sums(rows))[:, -1].max() < LARGEST_SUM:
                return result
            rows[:, -1] = 0
        rows[:, -1] = -torch.stack([(rows @ block.T).amax(1) for block in self.blocks]).amax(0)
        return sums(rows)


def _grad(parameter: Tensor) -> Tensor:
    if parameter.grad is None:
        parameter.grad = torch.empty_like(parameter)
    return parameter.grad
