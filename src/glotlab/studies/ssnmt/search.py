"""Beam search over a batch of sentences, on a decoder's cache."""

import numpy as np
import torch
from torch import Tensor

from glotlab.studies.ssnmt.layout import Sentences, lengths_of
from glotlab.studies.ssnmt.network import Network
from glotlab.studies.ssnmt.subwords import END, PAD, START, TAGS, UNKNOWN

NEVER_WRITTEN = [PAD, UNKNOWN, START, *TAGS]
SHRINK_AT = 0.2  # the share of finished sentences at which they leave the batch
BLOCK = 64


def longest_translation(source_lengths: np.ndarray) -> np.ndarray:
    return 2 * source_lengths + 10


@torch.no_grad()
def beam_search(
    network: Network, sources: Sentences, beam: int, length_penalty: float
) -> list[list[int]]:
    """The best translation of each tagged source. It does not depend on the other sources.

    A finished hypothesis stays in the beam at its score. In the end, each score is divided by
    its length to the power of `length_penalty`. That favours a loop, so a hypothesis that was cut
    at the length limit wins only if none has ended by itself.
    """
    decoding = network.start(sources, beam)
    limits = network.tensor(longest_translation(lengths_of(sources)))[:, None]
    places = torch.arange(len(sources), device=limits.device)
    written = limits.new_full((len(sources), beam, 1), START)
    scores = torch.full((len(sources), beam), -torch.inf, device=limits.device)
    scores[:, 0] = 0
    ended = torch.zeros_like(scores, dtype=torch.bool)
    results: list[list[int]] = [[] for _ in sources]

    while len(places):
        logits = network.output(decoding.advance(written[..., -1]))
        gains, pieces = _best_pieces(logits, beam)  # each [sentences, beam, beam]
        gains.masked_fill_(ended[..., None], -torch.inf)[..., 0].masked_fill_(ended, 0)
        pieces.masked_fill_(ended[..., None], END)
        scores, chosen = (scores[..., None] + gains).flatten(1).topk(beam)
        pieces = pieces.flatten(1).gather(1, chosen)
        parents = chosen // beam + beam * torch.arange(len(places), device=chosen.device)[:, None]
        written = torch.cat([written.flatten(0, 1)[parents], pieces[..., None]], -1)
        ended = (pieces == END) | (written.shape[-1] > limits)

        # Scores only fall, so without a penalty nothing can overtake a finished leader.
        done = ended.all(1) if length_penalty else ended[:, 0]
        shrinking = bool(done.sum() >= SHRINK_AT * len(done))
        if shrinking:
            winners = _winners(written[done], scores[done], limits[done], length_penalty)
            for place, winner in zip(places[done].tolist(), winners, strict=True):
                results[place] = winner
            going = (~done).nonzero()[:, 0]
            places, limits, written, scores, ended, parents = (
                part[going] for part in (places, limits, written, scores, ended, parents)
            )
            decoding.keep(going)
        if shrinking or beam > 1:
            decoding.follow(parents.flatten())
    return results


def _best_pieces(logits: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The `count` highest log-probabilities along the last axis, and their pieces.

    They lie in the blocks with the highest maxima, which are far quicker to find than a top k.
    """
    logits[..., NEVER_WRITTEN] = -torch.inf
    size = logits.shape[-1]
    whole = size - size % BLOCK
    maxima = logits[..., :whole].unflatten(-1, (-1, BLOCK)).amax(-1)
    blocks = maxima.topk(min(count, maxima.shape[-1])).indices
    offsets = torch.arange(BLOCK, device=logits.device)
    rest = (whole + offsets[: size - whole]).expand(*logits.shape[:-1], -1)
    candidates = torch.cat([(blocks[..., None] * BLOCK + offsets).flatten(-2), rest], -1)
    best, places = logits.gather(-1, candidates).float().topk(count)
    top = best[..., :1]
    total = logits.float().sub_(top).exp_().sum(-1, keepdim=True)
    return best - top - total.log(), candidates.gather(-1, places)


def _winners(
    written: Tensor, scores: Tensor, limits: Tensor, length_penalty: float
) -> list[list[int]]:
    lengths = (written != END).sum(-1)  # the start symbol counts in place of the end
    whole = (lengths <= limits) & scores.isfinite()
    scores = scores.masked_fill(~whole & whole.any(1, keepdim=True), -torch.inf)
    best = (scores / lengths**length_penalty).argmax(1)
    rows = written[torch.arange(len(written)), best, 1:].tolist()
    return [[piece for piece in row if piece != END] for row in rows]
