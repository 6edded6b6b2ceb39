"""A MetaXL step in the order of its authors' code, on a stock tagger with the RTN on top."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from glotlab.studies.metaxl.settings import Rtn, Training

Padded = dict[str, Tensor]


class SixSteps:
    def __init__(
        self, model: Any, rtn: nn.Module, training: Training, settings: Rtn, *, bf16: bool
    ) -> None:
        self.model, self.rtn, self.training = model, rtn, training
        self.theta = list(model.parameters())
        self.optimiser = torch.optim.Adam(self.theta, training.learning_rate, fused=True)
        self.rtn_optimiser = torch.optim.Adam(
            rtn.parameters(), settings.learning_rate, eps=settings.epsilon, fused=True
        )
        self.autocast = partial(torch.autocast, model.device.type, torch.bfloat16, enabled=bf16)

    def step(self, source: Padded, first_half: Padded, second_half: Padded) -> Tensor:
        rate = self.training.learning_rate
        # 1 and 2: the training loss, and its gradient with a graph.
        with sdpa_kernel(SDPBackend.MATH):
            loss = self.training_loss(source, first_half)
        train = torch.autograd.grad(loss, self.theta, create_graph=True)

        # 3 and 4: look ahead, take the other half's gradient there, and go back.
        kept = [weight.data for weight in self.theta]
        self.swap_in(torch._foreach_add(kept, [part.detach() for part in train], alpha=-rate))
        with self.autocast():
            meta_loss = self.model(**second_half).loss
        ahead = torch.autograd.grad(meta_loss, self.theta)
        self.swap_in(kept)

        # 5: the second-order pass, which reaches all weights, and the RTN's update.
        torch.autograd.backward(train, [part.mul_(-rate) for part in ahead])
        del train, ahead
        self.rtn_optimiser.step()
        self.model.zero_grad()

        # 6: the same batches again, and the encoder's update.
        loss = self.training_loss(source, first_half)
        loss.backward()
        nn.utils.clip_grad_norm_(self.theta, self.training.clip_norm)
        self.optimiser.step()
        self.model.zero_grad()
        self.rtn.zero_grad()
        return loss

    def training_loss(self, source: Padded, first_half: Padded) -> Tensor:
        model = self.model
        with self.autocast():
            hidden = model.base_model(source["input_ids"], source["attention_mask"])[0]
            logits = model.classifier(model.dropout(self.rtn(hidden)))
            loss = nn.functional.cross_entropy(logits.flatten(0, 1), source["labels"].flatten())
            return loss + model(**first_half).loss

    def swap_in(self, values: Sequence[Tensor]) -> None:
        for weight, value in zip(self.theta, values, strict=True):
            weight.data = value
