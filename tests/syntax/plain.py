"""The plain versions of the fast paths, written from the method's description."""

import torch
from torch import nn


class PlainLSTM(nn.Module):
    """Stock modules, under the names that the authors' checkpoints use."""

    def __init__(self, words, width, dropout=0.0, tied=True):
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.encoder = nn.Embedding(words, width)
        self.rnn = nn.LSTM(width, width, 2, dropout=dropout)
        self.decoder = nn.Linear(width, words)
        if tied:
            self.decoder.weight = self.encoder.weight

    @classmethod
    def like(cls, model):
        plain = cls(len(model.bias), model.width, model.dropout.p)
        with torch.no_grad():
            plain.encoder.weight.copy_(model.embedding)
            plain.decoder.bias.copy_(model.bias)
            for index, layer in enumerate(model.layers):
                for name, value in layer.named_parameters():
                    getattr(plain.rnn, f"{name[:-1]}{index}").copy_(value)
        return plain

    def forward(self, ids, state=None):
        hidden, state = self.rnn(self.drop(self.encoder(ids)), state)
        return self.decoder(self.drop(hidden)), state


def as_columns(ids, columns):
    ids = torch.as_tensor(ids).long()
    return ids[: len(ids) // columns * columns].view(columns, -1).T


def window_losses(model, data, window, precision="fp32"):
    """One pass over [rows, columns] ids, yielding each window's loss and number of targets."""
    state = None
    for top in range(0, len(data) - 1, window):
        targets = data[top + 1 : top + 1 + window]
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
            logits, state = model(data[top : top + len(targets)], state)
            loss = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())
        state = tuple(part.detach() for part in state)
        yield loss, targets.numel()


def train_plainly(model, data, dev, settings, precision="fp32"):
    """Returns the loss of every step, and the dev loss and learning rate of every epoch."""
    optimiser = torch.optim.SGD(model.parameters(), settings.learning_rate)
    losses, dev_losses, rates, misses = [], [], [], 0
    for _ in range(settings.epochs):
        for loss, _ in window_losses(model.train(), data, settings.window, precision):
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), settings.clip_norm)
            optimiser.step()
            losses.append(loss.item())
        with torch.no_grad():
            parts = list(window_losses(model.eval(), dev, settings.window, precision))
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
def log_probability(logits_of, ids):
    """Of all ids but the first. `logits_of` maps [length] ids to [length, words] logits."""
    ids = torch.tensor(ids)
    return logits_of(ids[:-1]).log_softmax(-1).gather(1, ids[1:, None]).sum().item()
