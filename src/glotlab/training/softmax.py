"""The full softmax over a large vocabulary, which is most of a small language model's work.

The vocabulary is taken in blocks that stay in cache, and each logit is touched once, to raise 2
to it. All else rides on the matrix products, through two extra columns:

    [hidden, 1, -shift] @ [weight, bias, 1].T  =  logits - shift

Probabilities are never normalised: the small matrices on either side are divided instead. The
shift is the logit of a word that is asked about, so the sum is at least 1, and overflows only if
that word is all but impossible. The largest logit is then found and used.
"""

import math
from collections.abc import Callable, Iterator

import torch
from torch import Tensor

from glotlab.training.products import product

LOG2_E = math.log2(math.e)
WORDS_PER_BLOCK = 2048
ROWS_PER_BLOCK = 1024
LARGEST_SUM = 1e25  # leaves room to multiply and divide by it in fp32


class Softmax:
    """An output layer, whose products run in `precision`. Results are in fp32."""

    def __init__(self, weight: Tensor, bias: Tensor | None, precision: str) -> None:
        self.weight = weight  # [words, width]
        self.bias = weight.new_zeros(len(weight)) if bias is None else bias
        self.dtype = torch.bfloat16 if precision == "bf16" else weight.dtype
        self.block_size = WORDS_PER_BLOCK if weight.is_cpu else len(weight)

    def logits(self, hidden: Tensor, words: Tensor) -> Tensor:
        """The logit of one word for each row: [rows, width], [rows] -> [rows]."""
        return (hidden * self.weight[words]).sum(1) + self.bias[words]

    @torch.no_grad()
    def log_normaliser(self, hidden: Tensor, words: Tensor) -> Tensor:
        """The log of the sum over the vocabulary. `words` are any that are likely to be asked."""

        def sums(columns: Tensor) -> Tensor:
            parts = [part.contiguous() for part in columns.T.split(ROWS_PER_BLOCK)]
            total = self.weight.new_zeros(1, len(hidden))
            for block in self._blocks():
                total += torch.cat([product(rows, block.T).exp2_().sum(1) for rows in parts])
            return total

        return self.logits(hidden, words) + self._shifted(sums, hidden, words)[1]

    @torch.no_grad()
    def backward(
        self, hidden: Tensor, targets: Tensor, shares: Tensor | None = None, smoothing: float = 0.0
    ) -> tuple[Tensor, Tensor]:
        """The cross-entropy and its gradient for `hidden`, which is [rows, width].

        The loss is the mean over rows, or their sum weighted by `shares` [rows]. The gradients of
        the weight and the bias overwrite their `grad`.
        """
        if shares is None:
            shares = self.weight.new_full(targets.shape, 1 / len(targets))
        powers: list[Tensor] = []  # each [block, rows]

        def weighted_sums(columns: Tensor) -> Tensor:
            powers.clear()
            total = torch.zeros_like(columns, dtype=self.weight.dtype)
            for block in self._blocks():
                powers.append(product(block, columns).exp2_())
                total += product(block.T, powers[-1])
            return total

        sums, losses = self._shifted(weighted_sums, hidden, targets)  # [width + 2, rows], [rows]
        total = sums[-1]
        inputs = torch.cat([hidden, torch.ones_like(hidden[:, :1])], 1) * shares[:, None]
        scaled = (inputs / total[:, None]).to(self.dtype)
        weight_grad, bias_grad = _grad(self.weight), _grad(self.bias)
        parts = (grad.split(self.block_size) for grad in (weight_grad, bias_grad))
        for power, of_weight, of_bias in zip(powers, *parts, strict=True):
            both = product(power, scaled)  # [block, width + 1]
            of_weight.copy_(both[:, :-1])
            of_bias.copy_(both[:, -1])
        weight_grad.index_add_(0, targets, inputs[:, :-1], alpha=smoothing - 1)
        bias_grad.index_add_(0, targets, inputs[:, -1], alpha=smoothing - 1)
        expected = (sums[:-2] / total).T.contiguous()  # the mean weight, by probability
        wanted = self.weight[targets]
        if smoothing:  # this share of each target is spread over all words
            spread = inputs.sum(0) * (smoothing / len(self.weight))
            weight_grad -= spread[:-1]
            bias_grad -= spread[-1]
            mean_weight = self.weight.mean(0)
            mean_logits = hidden @ mean_weight + self.bias.mean()
            losses = losses + smoothing * (self.logits(hidden, targets) - mean_logits)
            wanted = wanted.lerp(mean_weight, smoothing)
        return losses @ shares, (expected - wanted) * shares[:, None]

    def _blocks(self) -> Iterator[Tensor]:
        """Each is cast just before it is used."""
        starts = range(0, len(self.weight), self.block_size)
        return (self._extended(slice(start, start + self.block_size)) for start in starts)

    def _extended(self, words: Tensor | slice) -> Tensor:
        """[words, width + 2]"""
        weight = self.weight[words]
        block = weight.new_empty(len(weight), weight.shape[1] + 2, dtype=self.dtype)
        block[:, :-2], block[:, -2] = weight, self.bias[words] * LOG2_E
        block[:, -1].fill_(1)
        return block

    def _shifted(
        self, sums: Callable[[Tensor], Tensor], hidden: Tensor, words: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`sums` under a shift that keeps their last row finite, and each word's cross-entropy.

        `sums` gets columns [width + 2, rows] whose products with a block are logits in bits.
        """
        exact = self.weight.dtype
        columns = hidden.new_zeros(hidden.shape[1] + 2, len(hidden), dtype=self.dtype)
        columns[:-2] = hidden.to(exact).T * LOG2_E
        columns[-2].fill_(1)
        # Rounded like the other words' logits, so that the error that they all share cancels.
        asked = (self._extended(words).to(exact) * columns.T).sum(1)

        def under(shift: Tensor) -> tuple[Tensor, Tensor]:
            columns[-1] = -shift
            found = sums(columns)
            return found, found[-1].log() - (asked + columns[-1]) / LOG2_E

        # A GPU would have to stop for the check.
        if hidden.is_cpu and (result := under(asked))[0][-1].max() < LARGEST_SUM:
            return result
        columns[-1].zero_()
        return under(torch.stack([(block @ columns).amax(0) for block in self._blocks()]).amax(0))


def _grad(parameter: Tensor) -> Tensor:
    if parameter.grad is None:
        parameter.grad = torch.empty_like(parameter)
    return parameter.grad
