"""Dropout whose random draws are cheap on a CPU, where torch's take a tenth of a step."""

import numpy as np
import torch
from torch import Tensor, nn

LEVELS = 2**16  # each draw has 16 bits, so a rate is rounded to a multiple of 1 / LEVELS


def dropout(values: Tensor, rate: float) -> Tensor:
    if not 0 < rate < 0.99 or values.device.type != "cpu":
        return nn.functional.dropout(values, rate)
    # Seeded from torch's generator, so that seeds and checkpoints govern it too.
    bits = np.random.SFC64(int(torch.randint(2**62, ())))
    draws = bits.random_raw(-(-values.numel() // 4)).view(np.uint16)[: values.numel()]
    dropped = round(rate * LEVELS)
    kept = torch.from_numpy((draws >= dropped).view(np.uint8)).view(values.shape)
    return values * kept.to(values.dtype) * (LEVELS / (LEVELS - dropped))


class Dropout(nn.Dropout):
    def forward(self, values: Tensor) -> Tensor:
        return dropout(values, self.p) if self.training else values


def use_cheap_dropout(model: nn.Module) -> None:
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Dropout:
                setattr(parent, name, Dropout(child.p).train(child.training))
