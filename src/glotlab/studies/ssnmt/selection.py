"""Scoring all pairs of a pool, and accepting some. x is of the first language, y of the second."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import torch
from torch import Tensor
from torch.nn.functional import normalize

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.systems import Representation, Rule


def cosines(x: Tensor, y: Tensor) -> Tensor:
    """[xs, width], [ys, width] -> [xs, ys]."""
    return normalize(x, dim=1) @ normalize(y, dim=1).T


def margins(cosines: Tensor, neighbours: int = 4) -> Tensor:
    """Each cosine over the mean of its two sentences' highest cosines (Artetxe and Schwenk 2019).

    Where that mean is not positive the ratio says nothing, and the pair can never be accepted.
    """
    of_x, of_y = (
        cosines.topk(min(neighbours, cosines.shape[axis]), axis).values.mean(axis, keepdim=True)
        for axis in (1, 0)
    )
    usual = (of_x + of_y) / 2
    return (cosines / usual).masked_fill_(usual <= 0, -torch.inf)


def score(x: Tensor, y: Tensor, rule: Rule) -> Tensor:
    similarities = cosines(x, y)
    return margins(similarities, rule.neighbours) if rule.score == "margin" else similarities


def accept(scores: Mapping[Representation, Tensor], rule: Rule) -> Tensor:
    """Which pairs pass, given a matrix of scores for each representation: a mask [xs, ys]."""
    passes = []
    for name in rule.representations:
        relaxed = rule.strategy == "low" or (rule.strategy == "medium" and name == "Ch")
        passes += [
            _among_best(scores[name], rule.top if relaxed else 1, axis=1),
            _among_best(scores[name], rule.top if rule.strategy == "low" else 1, axis=0),
            scores[name].isfinite() if rule.threshold is None else scores[name] >= rule.threshold,
        ]
    return torch.stack(passes).all(0)


def _among_best(scores: Tensor, count: int, axis: int) -> Tensor:
    best = scores.topk(min(count, scores.shape[axis]), axis).indices
    return torch.zeros_like(scores, dtype=torch.bool).scatter_(axis, best, True)
