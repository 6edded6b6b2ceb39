"""SSNMT as one would write it on `nn.Transformer`: padded batches, and no cache."""

import math
import warnings
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from glotlab.studies.ssnmt.encoded import Pool
from glotlab.studies.ssnmt.search import NEVER_WRITTEN
from glotlab.studies.ssnmt.subwords import END, PAD, START, TAGS
from glotlab.studies.ssnmt.transformer import Transformer

Rows = Sequence[Sequence[int]]
LAYER_NAMES = {
    "attention.project.": "self_attn.in_proj_",
    "attention.output.": "self_attn.out_proj.",
    "attention.norm.": "norm1.",
    "crossing.output.": "multihead_attn.out_proj.",
    "crossing.norm.": "norm2.",
    "feed_forward.widen.": "linear1.",
    "feed_forward.narrow.": "linear2.",
}


class Plain(nn.Module):
    """The same function as `ours`, with a copy of its weights."""

    def __init__(self, ours: Transformer) -> None:
        super().__init__()
        shape, (size, self.width) = ours.settings, ours.embedding.weight.shape
        self.embedding, self.output = nn.Embedding(size, self.width), nn.Linear(self.width, size)
        if shape.tied:
            self.output.weight = self.embedding.weight
        self.dropout = nn.Dropout(shape.dropout)
        sizes = shape.heads, shape.layers, shape.layers, shape.feed_forward, shape.dropout
        with warnings.catch_warnings(action="ignore"):  # that pre-norm rules out nested tensors
            self.core = nn.Transformer(self.width, *sizes, batch_first=True, norm_first=True)
        for layer in [*self.core.encoder.layers, *self.core.decoder.layers]:
            layer.dropout.p = 0.0  # ours drops out only what is added to the residual stream
        for module in self.modules():
            if isinstance(module, nn.MultiheadAttention):
                module.dropout = 0.0
        angles = torch.arange(1024)[:, None] * torch.exp(
            -math.log(10_000) * torch.arange(0, self.width, 2) / self.width
        )
        self.register_buffer("waves", torch.zeros(1024, self.width), persistent=False)
        self.waves[:, 0::2], self.waves[:, 1::2] = angles.sin(), angles.cos()
        self.load_state_dict(renamed(ours.state_dict()))
        self.to(ours.embedding.weight)

    def pad(self, rows: Rows) -> Tensor:
        ids = np.full((len(rows), max(map(len, rows))), PAD)
        for line, row in zip(ids, rows, strict=True):
            line[: len(row)] = row
        return torch.from_numpy(ids).to(self.waves.device)

    def embed(self, ids: Tensor) -> Tensor:
        return self.dropout(self.embedding(ids) * self.width**0.5 + self.waves[: ids.shape[1]])

    def encode(self, source: Tensor) -> Tensor:
        return self.core.encoder(self.embed(source), src_key_padding_mask=source == PAD)

    def decode(self, target: Tensor, memory: Tensor, source: Tensor) -> Tensor:
        causal = torch.ones(target.shape[1], target.shape[1], device=target.device).triu(1).bool()
        return self.core.decoder(
            self.embed(target),
            memory,
            tgt_mask=causal,
            tgt_is_causal=True,
            memory_key_padding_mask=source == PAD,
        )

    def loss(self, sources: Rows, targets: Rows, smoothing: float) -> Tensor:
        """The mean over tokens."""
        source = self.pad(sources)
        read = self.pad([[START, *row] for row in targets])
        wanted = self.pad([[*row, END] for row in targets])
        logits = self.output(self.decode(read, self.encode(source), source))
        return functional.cross_entropy(
            logits.flatten(0, 1), wanted.flatten(), ignore_index=PAD, label_smoothing=smoothing
        )


def renamed(ours: dict[str, Tensor]) -> dict[str, Tensor]:
    """Our weights, or their gradients, under the names of the plain model."""
    plain = {}
    for name, value in ours.items():
        stack, _, rest = name.partition(".")
        if stack in ("embedding", "output"):
            plain[name] = value
            continue
        if stack.endswith("_norm"):
            plain[f"core.{stack.replace('_', '.')}.{rest}"] = value
            continue
        number, _, rest = rest.partition(".")
        part, kind = rest[: rest.rindex(".") + 1], rest.rpartition(".")[2]
        names = LAYER_NAMES | {"feed_forward.norm.": "norm2." if stack == "encoder" else "norm3."}
        if part == "crossing.project.":
            value = torch.cat([value, ours[name.replace("project", "project_source")]])
            plain[f"core.{stack}.layers.{number}.multihead_attn.in_proj_{kind}"] = value
        elif part in names:
            plain[f"core.{stack}.layers.{number}.{names[part]}{kind}"] = value
    return plain


@torch.no_grad()
def mine(model: Plain, pool: Pool) -> list[tuple[int, int]]:
    """margP on one pair of documents: the places of the accepted pairs."""
    sums = []
    for side, tag in zip(pool, TAGS[::-1], strict=True):
        ids = model.pad([[tag, *row] for row in side.pieces])
        real = (ids != PAD)[:, 1:, None]
        states = model.embedding(ids), model.encode(ids).float()
        sums.append([(part[:, 1:] * real).sum(1) for part in states])
    agreed = []
    with torch.autocast(model.waves.device.type, enabled=False):
        for x, y in zip(*sums, strict=True):
            cosines = functional.normalize(x) @ functional.normalize(y).T
            near = cosines.topk(4, 1).values.mean(1)[:, None] + cosines.topk(4, 0).values.mean(0)
            margins = 2 * cosines / near
            forward, backward = margins.argmax(1).tolist(), margins.argmax(0).tolist()
            agreed.append({(i, j) for i, j in enumerate(forward) if backward[j] == i})
    return sorted(agreed[0] & agreed[1])


@torch.no_grad()
def beam_search(model: Plain, sources: Rows, beam: int, penalty: float) -> list[list[int]]:
    """Each step decodes every prefix anew. Finished sentences leave the batch."""
    source = model.pad(sources)
    limits, memory = 2 * (source != PAD).sum(1, keepdim=True) + 10, model.encode(source)
    places = torch.arange(len(source), device=source.device)
    written = source.new_full((len(source), beam, 1), START)
    scores = torch.tensor([0.0] + [-math.inf] * (beam - 1), device=source.device)
    scores = scores.repeat(len(source), 1)
    ended, results = torch.zeros_like(scores, dtype=torch.bool), {}
    while len(places):
        each = places.repeat_interleave(beam)
        logits = model.output(
            model.decode(written.flatten(0, 1), memory[each], source[each])[:, -1]
        )
        logits[:, NEVER_WRITTEN] = -math.inf
        gains = logits.float().log_softmax(-1).unflatten(0, (-1, beam))
        gains[ended] = -math.inf
        gains[..., END].masked_fill_(ended, 0)
        scores, chosen = (scores[..., None] + gains).flatten(1).topk(beam)
        parents, pieces = chosen // gains.shape[-1], chosen % gains.shape[-1]
        written = torch.cat([written.take_along_dim(parents[..., None], 1), pieces[..., None]], -1)
        ended = (pieces == END) | (written.shape[-1] > limits[places])
        done = ended.all(1) if penalty else ended[:, 0]
        for row in done.nonzero()[:, 0].tolist():
            lengths = (written[row] != END).sum(1)
            whole = (lengths <= limits[places[row]]) & scores[row].isfinite()
            allowed = scores[row].masked_fill(~whole & whole.any(), -math.inf)
            best = written[row, (allowed / lengths**penalty).argmax()]
            results[int(places[row])] = best[best != END][1:].tolist()
        places, written, scores, ended = (part[~done] for part in (places, written, scores, ended))
    return [results[place] for place in range(len(sources))]
