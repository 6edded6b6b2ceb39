"""Where a translator's training pairs come from: its own sentence vectors, or a control."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, normalize

from glotlab.studies.ssnmt.encoded import Pool
from glotlab.studies.ssnmt.layout import Sentences, by_length, lengths_of, prefixed
from glotlab.studies.ssnmt.network import Network
from glotlab.studies.ssnmt.selection import accept, score
from glotlab.studies.ssnmt.subwords import TAGS
from glotlab.training.hardware import Hardware

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.systems import Rule

PAIR = np.dtype([("a", "<i8"), ("b", "<i8"), ("score_ce", "<f4"), ("score_ch", "<f4")])
Source = Callable[[Sequence[Pool]], np.ndarray]  # from pools to their accepted `PAIR`s
TOKENS_ON_CPU, TOKENS_ON_GPU = 2048, 32_768  # encoded at once
WEIGHT_SMOOTHING = 0.01
RANDOM_SHARE = 1 / 3  # of a pool's smaller side: about what margP accepts


def embedding_sums(network: Network, sentences: Sentences, weights: Tensor | None = None) -> Tensor:
    """Ce: [sentences, width]. `weights` has a factor for each piece of the vocabulary."""
    lengths, ids = lengths_of(sentences), network.tensor(np.concatenate(sentences, dtype=np.int64))
    return embedding_bag(
        ids,
        network.embedding.weight.detach(),
        network.tensor(lengths.cumsum() - lengths),
        mode="sum",
        per_sample_weights=None if weights is None else weights[ids],
    )


def state_sums(network: Network, sources: Sentences) -> Tensor:
    """Ch: [sources, width]. The encoder reads each tag, but its state is not in the sum."""
    weight = network.embedding.weight
    sums = weight.new_zeros(len(sources) + 1, weight.shape[1])  # the last row takes the rest
    at_once = TOKENS_ON_CPU if weight.device.type == "cpu" else TOKENS_ON_GPU
    for group in by_length(lengths_of(sources), at_once):
        states, tokens = network.encode([sources[i] for i in group])
        rows = np.where(tokens.positions > 0, group[tokens.owners], len(sources))
        sums.index_add_(0, network.tensor(rows.ravel()), states.flatten(0, 1).to(sums.dtype))
    return sums[:-1]


class Miner:
    """Encodes several pools together, without dropout, and then judges each by itself."""

    def __init__(
        self, network: Network, rule: Rule, hardware: Hardware, frequencies: np.ndarray
    ) -> None:
        self.network, self.rule, self.hardware = network, rule, hardware
        weights = (WEIGHT_SMOOTHING / (WEIGHT_SMOOTHING + frequencies)).astype(np.float32)
        self.weights = list(network.tensor(weights)) if rule.weighted else [None, None]

    @torch.no_grad()
    def __call__(self, pools: Sequence[Pool]) -> np.ndarray:
        was_training = self.network.training
        self.network.eval()
        vectors = {name: self._vectors(name, pools) for name in self.rule.representations}
        self.network.train(was_training)
        found = []
        for index, pool in enumerate(pools):
            scores = {name: score(*both[index], self.rule) for name, both in vectors.items()}
            places = accept(scores, self.rule).numpy().nonzero()
            found.append(_pairs(pool[0].ids[places[0]], pool[1].ids[places[1]]))
            for name, matrix in scores.items():
                found[-1][f"score_{name.lower()}"] = matrix.numpy()[places]
        return np.concatenate(found)

    def _vectors(self, name: str, pools: Sequence[Pool]) -> list[tuple[Tensor, Tensor]]:
        """Both sides' vectors for each pool, on the CPU: one copy is all that a GPU waits for."""
        a, b = ([pieces for pool in pools for pieces in pool[side].pieces] for side in range(2))
        if name == "Ce":
            both = zip((a, b), self.weights, strict=True)
            sums = torch.cat([embedding_sums(self.network, *side) for side in both])
        else:
            with self.hardware.autocast():
                sums = state_sums(self.network, prefixed(TAGS[1], a) + prefixed(TAGS[0], b))
        parts = sums.cpu().split([len(pool[side].ids) for side in range(2) for pool in pools])
        if name == "Ch" and self.rule.weighted:
            parts = tuple(unit - unit.mean(0) for unit in map(normalize, parts))
        return list(zip(parts[: len(pools)], parts[len(pools) :], strict=True))


def random_pairs(pools: Sequence[Pool]) -> np.ndarray:
    """The floor: sentences of one pool, matched by chance."""
    found = []
    for pool in pools:
        count = max(round(RANDOM_SHARE * min(len(side.ids) for side in pool)), 1)
        drawn = (side.ids[torch.randperm(len(side.ids)).numpy()[:count]] for side in pool)
        found.append(_pairs(*drawn))
    return np.concatenate(found)


def true_pairs(a: np.ndarray, b: np.ndarray) -> Source:
    """The ceiling: exactly the gold pairs, whose ids `a` must be in rising order."""

    def look_up(pools: Sequence[Pool]) -> np.ndarray:
        xs, ys = (np.concatenate([pool[side].ids for pool in pools]) for side in range(2))
        span = slice(*np.searchsorted(a, [xs[0], xs[-1] + 1]))
        usable = np.isin(a[span], xs) & np.isin(b[span], ys)
        return _pairs(a[span][usable], b[span][usable])

    return look_up


def _pairs(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    pairs = np.empty(len(a), PAIR)
    pairs["a"], pairs["b"], pairs["score_ce"], pairs["score_ch"] = a, b, np.nan, np.nan
    return pairs
