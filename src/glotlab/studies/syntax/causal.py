"""Scoring with a model that reads from left to right, and with an LSTM in particular."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from glotlab.studies.syntax.contrast import contrast
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.prefix_tree import Ids, PrefixTree, prefix_trees
from glotlab.studies.syntax.rules import CAUSAL_RULES, WHOLE_SENTENCE
from glotlab.studies.syntax.scoring import Pairs, Scorer
from glotlab.studies.syntax.vocabulary import Vocabulary
from glotlab.training.hardware import Hardware
from glotlab.training.softmax import Softmax


class OutputLayer(Protocol):
    def logits(self, hidden: Tensor, words: Tensor) -> Tensor: ...
    def log_normaliser(self, hidden: Tensor, words: Tensor) -> Tensor: ...


class CausalScorer(Scorer[tuple[Ids, Ids]]):
    """A question is two sequences of ids. Their log-probabilities are summed, not averaged."""

    rules = CAUSAL_RULES
    unknown: int | None  # the id of an unknown word
    longest: float = np.inf  # ids
    room: int  # nodes in a tree
    trees_per_batch: int

    @abstractmethod
    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Without any start or end symbol."""

    @abstractmethod
    def opening(self, needed: bool) -> Ids:
        """What comes before a sentence. Unless it is `needed`, this may be nothing."""

    @abstractmethod
    def read(self, trees: list[PrefixTree]) -> Tensor:
        """What the output layer gets at each node of each tree: [nodes, width]."""

    @abstractmethod
    def output_layer(self, precision: str) -> OutputLayer: ...

    def questions(self, pairs: Pairs, rule: str) -> list[tuple[tuple[Ids, Ids] | None, int]]:
        shown = [pair if rule == WHOLE_SENTENCE else _up_to_target(*pair) for pair in pairs]
        texts = list(dict.fromkeys(text for pair in shown for text in pair or ()))
        ids = dict(zip(texts, map(tuple, self.encode(texts)), strict=True))

        def ask(good: Ids, bad: Ids) -> tuple[tuple[Ids, Ids] | None, int]:
            start = self.opening(rule == WHOLE_SENTENCE or not good or good[:1] != bad[:1])
            fits = len(start) + max(len(good), len(bad)) <= self.longest
            unknown = max(good.count(self.unknown), bad.count(self.unknown))
            return (start + good, start + bad) if fits else None, unknown

        return [ask(ids[pair[0]], ids[pair[1]]) if pair else (None, 0) for pair in shown]

    def answer(self, questions: list[tuple[Ids, Ids]], precision: str) -> np.ndarray:
        margins, output = np.zeros(len(questions)), self.output_layer(precision)
        trees = prefix_trees(questions, self.room)
        while batch := list(islice(trees, self.trees_per_batch)):
            hidden = self.read(batch)
            pair, sign, node, word, normalised = np.concatenate([t.terms for t in batch]).T
            starts = np.cumsum([0, *map(len, batch[:-1])])
            node += np.repeat(starts, [len(tree.terms) for tree in batch])
            values = _log_probabilities(output, hidden, node, word, normalised == 1)
            np.add.at(margins, pair, sign * values)
        return margins


def _up_to_target(good: str, bad: str) -> tuple[str, str] | None:
    found = contrast(good, bad)
    return (found.prefix + found.good, found.prefix + found.bad) if found else None


def _log_probabilities(
    output: OutputLayer, hidden: Tensor, node: np.ndarray, word: np.ndarray, normalised: np.ndarray
) -> np.ndarray:
    """Of each word after its node. Where not `normalised`, this is only its logit."""
    nodes, words = (torch.as_tensor(ids, device=hidden.device) for ids in (node, word))
    values = output.logits(hidden[nodes], words).cpu().numpy().astype(float)
    _, first, inverse = np.unique(node[normalised], return_index=True, return_inverse=True)
    if len(first):
        once = np.flatnonzero(normalised)[first]
        values[normalised] -= (
            output.log_normaliser(hidden[nodes[once]], words[once]).cpu().numpy()[inverse]
        )
    return values


class LSTMScorer(CausalScorer):
    """Each sentence starts from a zero state and the end mark of the sentence before."""

    room, trees_per_batch = 4096, 1

    def __init__(self, model: LanguageModel, vocabulary: Vocabulary, hardware: Hardware) -> None:
        self.model = model.to(hardware.device).eval()
        self.vocabulary, self.hardware, self.unknown = vocabulary, hardware, vocabulary.unknown

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return [self.vocabulary.encode(text) for text in texts]

    def opening(self, needed: bool) -> Ids:
        return (self.vocabulary.end,)

    def output_layer(self, precision: str) -> Softmax:
        return Softmax(self.model.output_weight, self.model.bias, precision)

    def read(self, trees: list[PrefixTree]) -> Tensor:
        (tree,), model, device = trees, self.model, self.hardware.device
        tokens, parents = (torch.tensor(ids, device=device) for ids in (tree.tokens, tree.parents))
        by_depth = torch.tensor(tree.depths).argsort().to(device)
        # The extra last row stays zero, and is the parent of the first tokens.
        states = model.bias.new_zeros(len(model.layers), 2, len(tree) + 1, model.width)
        for nodes in by_depth.split(np.bincount(tree.depths).tolist()):
            values = model.embedding[tokens[nodes]]
            for layer, (outputs, memories) in zip(model.layers, states, strict=True):
                before = outputs[parents[nodes]], memories[parents[nodes]]
                values, memory = _step(layer, values, *before)
                outputs[nodes], memories[nodes] = values, memory
        return states[-1, 0, :-1]


def _step(layer: torch.nn.Module, values: Tensor, output: Tensor, memory: Tensor) -> list[Tensor]:
    """One step of an `nn.LSTM` for many states, without the set-up that it does for each call."""
    of_input, of_output, input_bias, output_bias = layer.parameters()
    gates = (values @ of_input.T).float() + output @ of_output.T + (input_bias + output_bias)
    keep_new, keep_old, new, show = gates.chunk(4, 1)
    memory = keep_old.sigmoid() * memory + keep_new.sigmoid() * new.tanh()
    return [show.sigmoid() * memory.tanh(), memory]
