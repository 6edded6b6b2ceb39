"""Scoring with any causal or masked Hugging Face model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from glotlab.encoders.suitability import loading
from glotlab.studies.syntax.causal import CausalScorer, OutputLayer
from glotlab.studies.syntax.contrast import contrast
from glotlab.studies.syntax.network import Network, gives
from glotlab.studies.syntax.prefix_tree import Ids, PrefixTree
from glotlab.studies.syntax.rules import MASKED_RULES, ONE_PIECE, PREFIX_ONLY
from glotlab.studies.syntax.scoring import Pairs, Scorer
from glotlab.studies.syntax.suitability import open_model, refuse_missing
from glotlab.training.hardware import Hardware

TOKENS_PER_BATCH = {"cpu": 1536, "cuda": 16384, "mps": 4096}


def load_pretrained(
    source: Path | str, hardware: Hardware, name: str | None = None, **hub: Any
) -> Scorer:
    """`source` is a folder or a name on the hub. No code that comes with a model is run."""
    name = name or str(source)
    opened = open_model(source, name, **hub)
    with loading(name):
        model, report = opened.loader.from_pretrained(
            source, dtype=torch.float32, output_loading_info=True, trust_remote_code=False, **hub
        )
    refuse_missing(report["missing_keys"], name)
    return (MaskedScorer if opened.masked else TransformerScorer)(model, opened.tokenizer, hardware)


class TransformerScorer(CausalScorer):
    """Reads a whole tree of prefixes in one row, if a trial shows that the model allows it."""

    room = 96  # attention grows with its square

    def __init__(self, model: Any, tokenizer: Any, hardware: Hardware) -> None:
        model.config.use_cache = False
        self.network, self.hardware = Network(model, tokenizer, hardware), hardware
        self.trees_per_batch = TOKENS_PER_BATCH[hardware.device.type] // self.room
        self.longest = self.network.longest
        starts = (tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.cls_token_id)
        self.start = tuple(token for token in starts if token is not None)[:1]
        self.stop = tuple(self.encode(["."])[0][-1:])
        # Byte-level tokenisers know every word, and name their end symbol as the unknown one.
        self.unknown = None if tokenizer.unk_token_id in starts else tokenizer.unk_token_id

        trial = PrefixTree()
        trial.add(0, (5, 6, 7, 8, 9), (5, 9, 8, 7, 6))
        self.reads_trees = gives(lambda: self._read_trees([trial]), self._read_paths(trial))

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return self.network.encode(texts, framed=False)

    def opening(self, needed: bool) -> Ids:
        """The 2018 GPT has no start symbol. It saw sentences start after a full stop."""
        return self.start or (self.stop if needed else ())

    def output_layer(self, precision: str) -> OutputLayer:
        return self.network.output_layer(precision)

    def read(self, trees: list[PrefixTree]) -> Tensor:
        if self.reads_trees and max(map(len, trees)) <= min(2 * self.room, self.longest):
            return self._read_trees(trees)
        return torch.cat([self._read_paths(tree) for tree in trees])

    def _read_trees(self, trees: list[PrefixTree]) -> Tensor:
        """A tree to a row, in which a node attends to its ancestors alone."""
        length = max(map(len, trees))
        visible = np.tile(np.eye(length, dtype=bool), (len(trees), 1, 1, 1))
        for row, tree in zip(visible, trees, strict=True):
            row[0, : len(tree), : len(tree)] = tree.ancestry()
        mask = torch.where(torch.as_tensor(visible, device=self.hardware.device), 0.0, -torch.inf)
        with self._masked(mask) as inputs:
            hidden = self.network(
                self.network.padded([tree.tokens for tree in trees]),
                position_ids=self.network.padded([tree.depths for tree in trees]),
                **inputs,
            )
        return torch.cat([row[: len(tree)] for row, tree in zip(hidden, trees, strict=True)])

    @contextmanager
    def _masked(self, mask: Tensor) -> Iterator[dict[str, Tensor]]:
        """The inputs that apply the mask. The 2018 GPT takes one only at its blocks."""
        if self.network.model.config.model_type != "openai-gpt":
            yield {"attention_mask": mask}
            return
        with ExitStack() as hooks:
            for block in self.network.model.transformer.h:
                hooks.enter_context(block.register_forward_pre_hook(lambda _, x: (x[0], mask)))
            yield {}

    def _read_paths(self, tree: PrefixTree) -> Tensor:
        """A row for each path to a leaf. What pads a row comes after it, and so is not seen."""
        paths = tree.ancestry()[sorted(set(range(len(tree))) - set(tree.parents))]
        hidden = self.network(self.network.padded([np.array(tree.tokens)[path] for path in paths]))
        return hidden[paths.argmax(0), tree.depths]


class Blank(NamedTuple):
    ids: Ids  # with one mask
    good: int
    bad: int


class MaskedScorer(Scorer[Blank]):
    """Compares the logits of two vocabulary entries at one mask."""

    rules = MASKED_RULES

    def __init__(self, model: Any, tokenizer: Any, hardware: Hardware) -> None:
        self.network, self.hardware = Network(model, tokenizer, hardware), hardware
        self.mask, self.unknown = tokenizer.mask_token_id, tokenizer.unk_token_id
        trial = [(5, self.mask, 6), (5, 6, self.mask, 7, 8, 9)]
        self.ignores_padding = gives(lambda: self._read(trial)[:1], self._read(trial[:1]))

    def questions(self, pairs: Pairs, rule: str) -> list[tuple[Blank | None, int]]:
        # For each pair: the two texts to show, then its prefix without and with either form.
        needs: list[tuple[str, ...]] = []
        for good, bad in pairs:
            if rule == ONE_PIECE:
                needs.append((good, bad))
            elif found := contrast(good, bad):
                ends = found.prefix + found.good, found.prefix + found.bad
                shown = ends if rule == PREFIX_ONLY else (good, bad)
                needs.append((*shown, found.prefix.rstrip(), *ends))
            else:
                needs.append(())
        texts = list(dict.fromkeys(text for need in needs for text in need))
        ids = dict(zip(texts, self.network.encode(texts, framed=True), strict=True))
        return [self._blank(*(ids[text] for text in need)) if need else (None, 0) for need in needs]

    def _blank(
        self, good: list[int], bad: list[int], *starts: list[int]
    ) -> tuple[Blank | None, int]:
        unknown = max(good.count(self.unknown), bad.count(self.unknown))
        whole_words = all(len(with_word) == len(starts[0]) + 1 for with_word in starts[1:])
        if not (whole_words and len(good) == len(bad) <= self.network.longest):
            return None, unknown
        at, *others = [at for at, piece in enumerate(good) if piece != bad[at]] or [-1]
        if at < 0 or others or self.unknown in (good[at], bad[at]):
            return None, unknown
        return Blank((*good[:at], self.mask, *good[at + 1 :]), good[at], bad[at]), unknown

    def answer(self, questions: list[Blank], precision: str) -> np.ndarray:
        askers: dict[Ids, list[int]] = defaultdict(list)
        for index, question in enumerate(questions):
            askers[question.ids].append(index)
        margins, output = np.zeros(len(questions)), self.network.output_layer("fp32")
        for batch in self._batches(sorted(askers, key=len)):
            hidden = self._read(batch)
            asked = [(row, index) for row, ids in enumerate(batch) for index in askers[ids]]
            details = [(row, *questions[index][1:]) for row, index in asked]
            row, good, bad = torch.tensor(details, device=hidden.device).T
            found = output.logits(hidden[row], good) - output.logits(hidden[row], bad)
            margins[[index for _, index in asked]] = found.cpu().numpy()
        return margins

    def _batches(self, shortest_first: list[Ids]) -> list[list[Ids]]:
        batches: list[list[Ids]] = []
        room = TOKENS_PER_BATCH[self.hardware.device.type]
        for ids in shortest_first:
            fits = batches and (len(batches[-1]) + 1) * len(ids) <= room
            if not (fits and (self.ignores_padding or len(ids) == len(batches[-1][0]))):
                batches.append([])
            batches[-1].append(ids)
        return batches

    def _read(self, batch: Sequence[Ids]) -> Tensor:
        """What the output layer gets at each input's mask: [inputs, width]."""
        positions = torch.tensor([ids.index(self.mask) for ids in batch])
        return self.network.at(
            self.network.padded(batch),
            positions.to(self.hardware.device),
            attention_mask=self.network.padded([(1,) * len(ids) for ids in batch]),
        )
