"""The syntax study's methods on stock modules, written from their description."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

import torch
from torch import Tensor, nn


class PlainLSTM(nn.Module):
    """Stock modules, under the names that the authors' checkpoints use."""

    def __init__(self, words: int, width: int, dropout: float = 0.0, tied: bool = True) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.encoder = nn.Embedding(words, width)
        self.rnn = nn.LSTM(width, width, 2, dropout=dropout)
        self.decoder = nn.Linear(width, words)
        if tied:
            self.decoder.weight = self.encoder.weight

    @classmethod
    def like(cls, model: Any) -> Self:
        """With the weights of one of glotlab's models."""
        plain = cls(len(model.bias), model.width, model.dropout.p)
        with torch.no_grad():
            for weight, value in zip(plain.weights(), weights_of(model), strict=True):
                weight.copy_(value)
        return plain

    def weights(self) -> list[Tensor]:
        return [self.encoder.weight, *self.rnn.parameters(), self.decoder.bias]

    def forward(self, ids: Tensor, state: Any = None) -> tuple[Tensor, Any]:
        hidden, state = self.rnn(self.drop(self.encoder(ids)), state)
        return self.decoder(self.drop(hidden)), state


def weights_of(model: Any) -> list[Tensor]:
    """Those of glotlab's model, in the order of `PlainLSTM.weights`."""
    return [model.embedding, *model.layers.parameters(), model.bias]


def autocast(device: torch.device | str, precision: str) -> torch.autocast:
    return torch.autocast(torch.device(device).type, torch.bfloat16, enabled=precision == "bf16")


def as_columns(ids: Any, columns: int) -> Tensor:
    ids = torch.tensor(ids).long()
    return ids[: len(ids) // columns * columns].view(columns, -1).T


def window_losses(
    model: PlainLSTM, data: Tensor, window: int, precision: str = "fp32"
) -> Iterator[tuple[Tensor, int]]:
    """One pass over [rows, columns] ids, yielding each window's loss and number of targets."""
    state = None
    for top in range(0, len(data) - 1, window):
        targets = data[top + 1 : top + 1 + window]
        with autocast(data.device, precision):
            logits, state = model(data[top : top + len(targets)], state)
            loss = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())
        state = tuple(part.detach() for part in state)
        yield loss, targets.numel()


def training_steps(
    model: PlainLSTM, optimiser: Any, data: Tensor, settings: Any, precision: str = "fp32"
) -> Iterator[Tensor]:
    """One epoch, yielding each step's loss."""
    for loss, _ in window_losses(model.train(), data, settings.window, precision):
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), settings.clip_norm)
        optimiser.step()
        optimiser.zero_grad()
        yield loss.detach()


def train_plainly(
    model: PlainLSTM, data: Tensor, dev: Tensor, settings: Any
) -> tuple[list[float], list[float], list[float]]:
    """Returns the loss of every step, and the dev loss and learning rate of every epoch."""
    optimiser = torch.optim.SGD(model.parameters(), settings.learning_rate)
    losses, dev_losses, rates, misses = [], [], [], 0
    for _ in range(settings.epochs):
        losses += map(float, training_steps(model, optimiser, data, settings))
        with torch.no_grad():
            parts = list(window_losses(model.eval(), dev, settings.window))
        dev_loss = sum(loss.item() * n for loss, n in parts) / sum(n for _, n in parts)
        misses = misses + 1 if dev_losses and dev_loss >= min(dev_losses) else 0
        dev_losses.append(dev_loss)
        rates.append(optimiser.param_groups[0]["lr"])
        if misses == settings.patience:
            break
        if misses:
            optimiser.param_groups[0]["lr"] /= settings.anneal
    return losses, dev_losses, rates


@torch.no_grad()
def log_probability(logits_of: Callable[[Tensor], Tensor], ids: Sequence[int]) -> float:
    """Of all ids but the first. `logits_of` maps [length] ids to [length, words] logits."""
    row = torch.tensor(ids)
    return logits_of(row[:-1]).log_softmax(-1).gather(1, row[1:, None]).sum().item()
