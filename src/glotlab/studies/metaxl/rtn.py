"""The representation transformation network (RTN), and how it is put into an encoder."""

import torch
from torch import Tensor, nn


class Transformation(nn.Module):
    """A ReLU bottleneck u on each token's vector h.

    The paper's plain form gives u(h). The gated residual form of the authors' code gives
    h + sigmoid(gate) * u(h), and no gradient reaches the encoder through u or the gate.
    """

    def __init__(
        self, width: int, bottleneck: int, *, residual: bool = True, identity: bool = False
    ) -> None:
        super().__init__()
        if identity and not residual:
            raise ValueError("Only the residual form can start as the identity.")
        self.residual = residual
        self.down = nn.Linear(width, bottleneck)
        self.up = nn.Linear(bottleneck, width + 1 if residual else width)  # the last is the gate
        for layer in (self.down, self.up):
            nn.init.xavier_normal_(layer.weight)
            nn.init.zeros_(layer.bias)
        if identity:
            nn.init.zeros_(self.up.weight)

    def forward(self, hidden: Tensor) -> Tensor:
        """[..., width] -> [..., width]"""
        if not self.residual:
            return self.up(self.down(hidden).relu()).to(hidden.dtype)
        output = self.up(self.down(hidden.detach()).relu())
        return hidden + output[..., -1:].sigmoid() * output[..., :-1]


class PlacedTransformations(nn.Module):
    """One RTN after each of some layers, 0 being the embeddings.

    They are not stacked: each sees its own copy of the source batch, and their losses are mixed.
    """

    def __init__(self, placed: dict[int, Transformation]) -> None:
        super().__init__()
        self.places = list(placed)
        self.networks = nn.ModuleList(placed.values())
        self.mixing = nn.Parameter(torch.zeros(len(placed)))

    def mix(self, losses: Tensor) -> Tensor:
        """[places] -> []"""
        return (self.mixing.softmax(0) * losses).sum()

    def forward(self, place: int, hidden: Tensor, routes: Tensor) -> Tensor:
        """The vectors [..., width] after that many layers, some of them transformed.

        Each passes through the RTN whose position `routes` [...] gives, if that one is here.
        """
        if place not in self.places:
            return hidden
        position = self.places.index(place)
        return torch.where((routes == position)[..., None], self.networks[position](hidden), hidden)
