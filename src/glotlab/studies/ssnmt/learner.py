"""Self-supervised training: mine a few documents, learn from what was found, and go on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor

from glotlab.studies.ssnmt.encoded import Encoded
from glotlab.studies.ssnmt.examination import Examination
from glotlab.studies.ssnmt.layout import lengths_of, prefixed
from glotlab.studies.ssnmt.loss import summed_loss
from glotlab.studies.ssnmt.metrics import corpus_score
from glotlab.studies.ssnmt.miner import Source
from glotlab.studies.ssnmt.network import Network
from glotlab.studies.ssnmt.optimisers import choose_optimiser, learning_rate
from glotlab.studies.ssnmt.pair_log import PairLog
from glotlab.studies.ssnmt.subwords import TAGS
from glotlab.studies.ssnmt.translator import Translator
from glotlab.training.adam import gradients
from glotlab.training.learner import Learner

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.settings import Training


class SelfSupervision(Learner):
    """A step is one round: its pools are mined with the same weights, then full batches are learnt.

    Pairs are not replayed. Each is learnt once, in the direction of a coin's toss.
    """

    model: Network

    def __init__(
        self,
        translator: Translator,
        corpus: Encoded,
        source: Source,
        settings: Training,
        log: PairLog,
        dev: Examination | None = None,
    ) -> None:
        self.translator, self.model = translator, translator.network
        self.corpus, self.source, self.settings = corpus, source, settings
        self.log, self.dev = log, dev
        self.rounds = corpus.rounds(settings.round_sentences)
        self.steps_per_epoch = len(self.rounds[1:][: settings.max_rounds])
        self.optimiser = choose_optimiser(self.model.parameters(), self._rate, settings)
        self.waiting: list[list[int]] = []  # both sentences' ids, and the side to translate into
        self.epoch = self.accepted = 0
        self.progress = 0.0
        self.translations: list[dict[str, Any]] = []  # of the dev set, after each epoch

    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        if index == 0:
            self.epoch, self.accepted = epoch + 1, 0
        self._mine(index)
        size, losses = self.settings.batch_size, []
        self.progress = (epoch + index / self.steps_per_epoch) / self.settings.epochs
        while len(self.waiting) >= (1 if index == self.steps_per_epoch - 1 else size):
            batch, self.waiting = self.waiting[-size:], self.waiting[:-size]
            losses.append(self._learn(batch))
        return {"loss": torch.stack(losses).mean()} if losses else {}

    def _mine(self, index: int) -> None:
        pools = [self.corpus.pool(number) for number in range(*self.rounds[index : index + 2])]
        if pools := [pool for pool in pools if all(side.pieces for side in pool)]:
            pairs = self.source(pools)
            self.log.add(self.epoch, pairs)
            self.accepted += len(pairs)
            coins = torch.randint(2, (len(pairs),)).numpy()
            self.waiting += np.stack([pairs["a"], pairs["b"], coins], 1).tolist()

    def _learn(self, batch: Sequence[Sequence[int]]) -> Tensor:
        """One update. Returns its loss for each token."""
        ids, sources, targets = np.array(batch), [], []
        for into, tag in enumerate(TAGS):
            some = ids[ids[:, 2] == into]
            sources += prefixed(tag, self.corpus.sides[1 - into].take(some[:, 1 - into]))
            targets += self.corpus.sides[into].take(some[:, into])
        with self.translator.hardware.autocast():
            hidden, labels = self.model(sources, targets)
            loss = summed_loss(hidden, labels, self.model.output, self.settings.smoothing)
        tokens = int(lengths_of(targets).sum()) + len(targets)
        mean = loss / (tokens if self.settings.loss_per == "token" else len(targets))
        self.optimiser.step(gradients(mean, self.optimiser.weights))
        return loss.detach() / tokens

    def _rate(self, updates: int) -> float:
        return learning_rate(self.settings, updates + 1, self.progress)

    def validate(self) -> dict[str, float]:
        """The score is the mean BLEU of both directions. Without dev data there is none."""
        measured: dict[str, float] = {"pairs": self.accepted}
        if self.dev:
            rows = self.dev.sit(self.translator, self.settings.dev_beam)
            self.translations += [row | {"split": "dev", "epoch": self.epoch} for row in rows]
            sums = np.array([row["bleu"] for row in rows]).reshape(2, len(rows) // 2, -1).sum(1)
            measured["score"] = sum(corpus_score("bleu", counts) for counts in sums) / 2
        return measured

    def parts(self) -> dict[str, Any]:
        return {"optimiser": self.optimiser, "log": self.log}

    def state_dict(self) -> dict[str, Any]:
        names = ("waiting", "epoch", "accepted", "translations")
        return super().state_dict() | {"place": {name: getattr(self, name) for name in names}}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        vars(self).update(state["place"])
