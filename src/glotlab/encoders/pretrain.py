"""The demo's encoder: a tiny BERT, taught to fill in blanks in the generated languages."""

from __future__ import annotations

import random
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import BertConfig, BertForMaskedLM, BertTokenizer

from glotlab.data.generated.grammar import JUDGEMENTS, sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.training.adam import Adam, gradients
from glotlab.training.batches import Batches
from glotlab.training.curve_table import CURVE
from glotlab.training.hardware import choose_hardware
from glotlab.training.learner import Learner
from glotlab.training.loop import train
from glotlab.training.schedules import linear_schedule

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.encoders.jobs import Pretrain

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
LONGEST_INPUT, BATCH_SIZE, MASKED_SHARE, LEARNING_RATE = 128, 32, 0.2, 3e-3


def run(job: Pretrain, workspace: Workspace) -> None:
    hardware = choose_hardware(workspace.device, job.precision)
    rng = random.Random(0)
    texts = [
        language.text(sample_clause(rng, rng.choice([None, None, None, *JUDGEMENTS])))
        for language in LANGUAGES.values()
        if language.pretrained
        for _ in range(job.sentences)
    ]
    vocabulary = frequent_pieces(texts, job.pieces)
    tokenizer = BertTokenizer(vocabulary, do_lower_case=False, model_max_length=LONGEST_INPUT)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=job.width,
        num_hidden_layers=job.layers,
        num_attention_heads=2,
        intermediate_size=2 * job.width,
        max_position_embeddings=LONGEST_INPUT,
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.0,
        initializer_range=0.05,
    )
    model = BertForMaskedLM(config).to(hardware.device)
    ids = tokenizer(texts, padding=True, return_tensors="np")["input_ids"]
    outcome = train(BlankFilling(model, ids, job.steps), job.steps, workspace.checkpoints)
    model.save_pretrained(workspace.folder)
    tokenizer.save_pretrained(workspace.folder)
    CURVE.write(workspace.folder, outcome.curve)
    workspace.facts.update(hardware.facts())


def frequent_pieces(texts: list[str], size: int) -> dict[str, int]:
    """A WordPiece vocabulary: all letters and pairs, then the commonest short starts of words.

    The library's own trainer breaks ties differently on every run.
    """
    words = Counter(word for text in texts for word in text.split())
    letters = sorted({letter for word in words for letter in word} | set("0123456789"))
    endings = sorted({word[-2:] for word in words if len(word) > 5})
    pieces = dict.fromkeys([*SPECIAL, *letters, *(f"##{part}" for part in letters + endings)])
    starts: Counter[str] = Counter()
    for word, count in words.items():
        starts.update({word[:2]: count, word[:5]: count})
    pieces |= dict.fromkeys(start for start, _ in starts.most_common(size - len(pieces)))
    return {piece: index for index, piece in enumerate(pieces)}


class BlankFilling(Learner):
    model: BertForMaskedLM

    def __init__(self, model: BertForMaskedLM, ids: np.ndarray, steps: int) -> None:
        self.model, self.ids = model, ids  # [sentences, longest]
        self.batches = Batches(len(ids), BATCH_SIZE, seed=0)
        self.steps_per_epoch = len(self.batches)
        schedule = linear_schedule(LEARNING_RATE, steps, warmup=0.1, decay=True)
        self.optimiser = Adam(model.parameters(), schedule)

    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        rows = self.ids[self.batches.at(epoch, index)]
        ids = torch.from_numpy(rows[:, rows.any(0)]).to(self.model.device)  # [batch, length]
        blank = (torch.rand_like(ids, dtype=torch.float) < MASKED_SHARE) & (ids >= len(SPECIAL))
        hidden = self.model.bert(ids.masked_fill(blank, SPECIAL.index("[MASK]")), ids != 0)[0]
        loss = nn.functional.cross_entropy(self.model.cls(hidden[blank]), ids[blank])
        self.optimiser.step(gradients(loss, self.optimiser.weights))
        return {"loss": loss}

    def validate(self) -> dict[str, float]:
        return {}

    def parts(self) -> dict[str, Any]:
        return {"optimiser": self.optimiser}
