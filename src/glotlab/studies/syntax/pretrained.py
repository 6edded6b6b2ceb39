"""Scoring with any causal or masked Hugging Face model.

Two shortcuts are taken where a trial shows that the model allows them: its output layer is run
only for what is asked, and a causal model reads a whole tree of prefixes in one row.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from glotlab.encoders.export_tokenizer import RESERVED_POSITIONS
from glotlab.errors import UserError
from glotlab.studies.syntax.causal import CausalScorer, OutputLayer
from glotlab.studies.syntax.contrast import contrast
from glotlab.studies.syntax.prefix_tree import Ids, PrefixTree
from glotlab.studies.syntax.rules import MASKED_RULES, ONE_PIECE, PREFIX_ONLY
from glotlab.studies.syntax.scoring import Pairs, Scorer
from glotlab.studies.syntax.softmax import Softmax
from glotlab.training.hardware import Hardware

TOKENS_PER_BATCH = {"cpu": 1024, "cuda": 16384, "mps": 4096}


def load_pretrained(
    source: Path | str, hardware: Hardware, name: str | None = None, **hub: Any
) -> Scorer:
    """`source` is a folder or a name on the hub. No code that comes with a model is run."""
    name, options = name or str(source), {"trust_remote_code": False, **hub}
    try:
        config = transformers.AutoConfig.from_pretrained(source, **options)
        masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        masked = masked and not getattr(config, "is_decoder", False)
        if getattr(config, "is_encoder_decoder", False):
            raise ValueError("it is an encoder and a decoder, not a causal or a masked model")
        kind = transformers.AutoModelForMaskedLM if masked else transformers.AutoModelForCausalLM
        model, report = kind.from_pretrained(
            source, dtype=torch.float32, output_loading_info=True, **options
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, **options)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot load the model '{name}': {str(error).splitlines()[0]}") from None
    if missing := sorted(report["missing_keys"]):
        raise UserError(f"'{name}' cannot predict words: it was saved without {missing[0]}.")
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UserError(f"The model '{name}' comes without its tokeniser's files.")
    return (MaskedScorer if masked else TransformerScorer)(model, tokenizer, hardware)


class Logits:
    """Stands in for an output layer that cannot be run apart from its model."""

    def logits(self, hidden: Tensor, words: Tensor) -> Tensor:
        return hidden.gather(1, words[:, None])[:, 0].float()

    def log_normaliser(self, hidden: Tensor, words: Tensor) -> Tensor:
        return hidden.float().logsumexp(1)


class Network:
    """A model and its tokeniser. Calling it gives the input of its `output_layer`."""

    def __init__(self, model: Any, tokenizer: Any, hardware: Hardware) -> None:
        self.model, self.tokenizer = model.to(hardware.device).eval(), tokenizer
        self.device = hardware.device
        positions = getattr(model.config, "max_position_embeddings", None) or np.inf
        self.longest = min(tokenizer.model_max_length, positions - RESERVED_POSITIONS)
        _fuse_gelu(model)
        self.head: nn.Linear | None = None
        ids = torch.arange(5, 9, device=self.device)[None]
        with torch.no_grad():
            expected = self(ids)
        self.head = head = model.get_output_embeddings()
        if not (isinstance(head, nn.Linear) and _gives(lambda: head(self(ids)), expected)):
            self.head = None  # the model does more to its logits, such as capping them

    def __call__(self, ids: Tensor, **inputs: Any) -> Tensor:
        """[rows, length] -> [rows, length, width]"""
        if self.head is None:
            return self.model(input_ids=ids, **inputs).logits
        vars(self.head)["forward"] = nn.Identity().forward
        try:
            return self.model(input_ids=ids, **inputs).logits
        finally:
            del vars(self.head)["forward"]

    def output_layer(self, precision: str) -> OutputLayer:
        return Softmax(self.head.weight, self.head.bias, precision) if self.head else Logits()

    def encode(self, texts: Sequence[str], *, framed: bool) -> list[list[int]]:
        """A special token's name in a sentence is ordinary text."""
        options = {"add_special_tokens": framed, "split_special_tokens": True}
        return self.tokenizer(list(texts), **options)["input_ids"] if texts else []


@torch.no_grad()
def _gives(shortcut: Callable[[], Tensor], expected: Tensor) -> bool:
    try:
        return torch.allclose(shortcut(), expected, rtol=1e-3, atol=1e-3)
    except (RuntimeError, TypeError, ValueError, IndexError):  # models refuse inputs in many ways
        return False


def _fuse_gelu(model: nn.Module) -> None:
    """The GPTs spell this function out in eight operations."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, transformers.activations.NewGELUActivation):
                setattr(parent, name, nn.GELU("tanh"))


class TransformerScorer(CausalScorer):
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
        with torch.no_grad():
            self.reads_trees = _gives(lambda: self._read_trees([trial]), self._read_paths(trial))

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
                self._padded([tree.tokens for tree in trees]),
                position_ids=self._padded([tree.depths for tree in trees]),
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
        hidden = self.network(self._padded([np.array(tree.tokens)[path] for path in paths]))
        return hidden[paths.argmax(0), tree.depths]

    def _padded(self, rows: Sequence[Any]) -> Tensor:
        padded = pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True)
        return padded.to(self.hardware.device)


class Blank(NamedTuple):
    ids: Ids  # with a mask at `position`
    position: int
    good: int
    bad: int


class MaskedScorer(Scorer[Blank]):
    """Compares the logits of two vocabulary entries at one mask."""

    rules = MASKED_RULES

    def __init__(self, model: Any, tokenizer: Any, hardware: Hardware) -> None:
        self.network, self.hardware = Network(model, tokenizer, hardware), hardware
        self.mask, self.unknown = tokenizer.mask_token_id, tokenizer.unk_token_id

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
        return Blank((*good[:at], self.mask, *good[at + 1 :]), at, good[at], bad[at]), unknown

    def answer(self, questions: list[Blank], precision: str) -> np.ndarray:
        device = self.hardware.device
        askers: dict[Ids, list[int]] = defaultdict(list)
        for index, question in enumerate(questions):
            askers[question.ids].append(index)
        by_length: dict[int, list[Ids]] = defaultdict(list)  # so that nothing is padded
        for ids in askers:
            by_length[len(ids)].append(ids)

        margins, output = np.zeros(len(questions)), self.network.output_layer("fp32")
        for length, inputs in by_length.items():
            size = max(TOKENS_PER_BATCH[device.type] // length, 1)
            for batch in (inputs[start : start + size] for start in range(0, len(inputs), size)):
                hidden = self.network(torch.tensor(batch, device=device))
                asked = [(row, index) for row, ids in enumerate(batch) for index in askers[ids]]
                details = [(row, *questions[index][1:]) for row, index in asked]
                row, position, good, bad = torch.tensor(details, device=device).T
                at_mask = hidden[row, position]
                found = output.logits(at_mask, good) - output.logits(at_mask, bad)
                margins[[index for _, index in asked]] = found.cpu().numpy()
        return margins
