"""Train one LSTM of the grid."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from glotlab.cells.models import MODEL
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.streams import Stream, Windows
from glotlab.studies.syntax.vocabulary import Vocabulary
from glotlab.training.curve_table import CURVE
from glotlab.training.graphs import Replayed
from glotlab.training.hardware import Hardware, choose_hardware
from glotlab.training.learner import Learner
from glotlab.training.loop import train
from glotlab.training.sgd import descend
from glotlab.training.softmax import Softmax

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Train
    from glotlab.studies.syntax.settings import Training

LARGEST_LOSS = 700.0  # whose perplexity is still a finite number


def run(job: Train, workspace: Workspace) -> None:
    train_lstm(job, workspace).save(workspace.folder / MODEL)
    Vocabulary.load(job.text.path).save(workspace.folder / MODEL)


def train_lstm(job: Train, workspace: Workspace) -> LanguageModel:
    """Train, and write the curve. The model comes back with its best weights by dev loss."""
    hardware, settings = choose_hardware(workspace.device, job.precision), job.training
    text, dev_text = (Stream.load(job.text.path, split) for split in ("train", "dev"))
    dev_part = dev_text.cut(min(settings.dev_words or dev_text.words, dev_text.words))
    layout = settings.batch_size, settings.window
    data = Windows(text, text.cut(job.words, Fraction(job.start)), *layout)
    dev = Windows(dev_text, dev_part, *layout)

    torch.manual_seed(job.seed)
    model = LanguageModel(len(Vocabulary.load(job.text.path)), job.width, settings.dropout)
    learner = NextWord(model.to(hardware.device), data, dev, settings, hardware)
    steps = settings.epochs * len(data)
    outcome = train(learner, min(steps, settings.max_steps or steps), workspace.checkpoints)

    CURVE.write(workspace.folder, outcome.curve)
    workspace.facts.update(
        hardware.facts(),
        parameters=sum(parameter.numel() for parameter in model.parameters()),
        steps=outcome.steps,
        epochs=outcome.steps / len(data),
        best_epoch=outcome.best_step / len(data),
        perplexity=outcome.best["perplexity"],
        dev_tokens=dev.targets,
    )
    return model


class NextWord(Learner):
    """Plain SGD through truncated windows, with a clipped gradient and an annealed rate."""

    model: LanguageModel

    def __init__(
        self,
        model: LanguageModel,
        data: Windows,
        dev: Windows,
        settings: Training,
        hardware: Hardware,
    ) -> None:
        self.model, self.data, self.dev = model, data, dev
        self.settings, self.hardware = settings, hardware
        self.steps_per_epoch = len(data)
        self.softmax = Softmax(model.embedding, model.bias, hardware.precision)
        self.rate = settings.learning_rate
        # These two change only in place, where a CUDA graph finds them.
        self.state, self._rate = model.zero_state(settings.batch_size), model.bias.new_zeros(())
        graphed = settings.cuda_graphs and hardware.device.type == "cuda"
        self._update = Replayed(self.update) if graphed else self.update

    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        if index == 0:
            self.state.zero_()
        self._rate.fill_(self.rate)
        return {"loss": self._update(self._window(self.data, index))}

    def update(self, ids: Tensor) -> Tensor:
        """Learn from one window of [time + 1, batch] ids. Returns its loss."""
        loss = self.backward(ids)
        weights = list(self.model.parameters())
        gradients = [weight.grad for weight in weights if weight.grad is not None]
        descend(weights, gradients, self._rate, self.settings.clip_norm)
        return loss

    def backward(self, ids: Tensor) -> Tensor:
        """Set the gradients for one window, and move the state on. Returns the loss."""
        model = self.model
        model.layers.zero_grad()
        # Looked up outside autograd, which would build a second table of gradients.
        embedded = model.embedding.detach()[ids[:-1]].requires_grad_()
        hidden, after = model(embedded, self.state, self.softmax.dtype)
        loss, gradient = self.softmax.backward(hidden.flatten(0, 1), ids[1:].flatten())
        # Passing the gradient to `backward` would import sympy, which takes a second.
        (hidden.flatten() @ gradient.flatten()).backward()
        assert model.embedding.grad is not None
        assert embedded.grad is not None
        model.embedding.grad.index_add_(0, ids[:-1].flatten(), embedded.grad.flatten(0, 1))
        self.state.copy_(after)
        return loss

    def validate(self) -> dict[str, float]:
        state, sums = self.model.zero_state(self.settings.batch_size), []
        for index in range(len(self.dev)):
            ids = self._window(self.dev, index)
            hidden, state = self.model(self.model.embedding[ids[:-1]], state, self.softmax.dtype)
            asked = hidden.flatten(0, 1), ids[1:].flatten()
            sums.append((self.softmax.log_normaliser(*asked) - self.softmax.logits(*asked)).sum())
        loss = math.fsum(torch.stack(sums).tolist()) / self.dev.targets
        perplexity = math.inf if loss > LARGEST_LOSS else math.exp(loss)
        return {"loss": loss, "perplexity": perplexity, "learning_rate": self.rate, "score": -loss}

    def review(self, measured: dict[str, float], since_best: int) -> bool:
        if since_best:
            self.rate /= self.settings.anneal
        return since_best >= self.settings.patience

    def parts(self) -> dict[str, Any]:
        return {}

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"rate": self.rate, "state": self.state}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.rate = state["rate"]
        self.state.copy_(state["state"])

    def _window(self, windows: Windows, index: int) -> Tensor:
        return torch.from_numpy(windows.at(index)).to(self.hardware.device, non_blocking=True)
