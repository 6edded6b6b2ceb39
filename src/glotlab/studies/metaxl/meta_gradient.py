"""The exact one-step meta-gradient, for any model and any loss.

With weights θ, meta weights φ and a rate η:

    g  = ∇θ L_train(θ, φ)
    θ' = θ - η g                                     the look-ahead
    v  = ∇ L_meta(θ')
    ∇φ L_meta(θ') = -η ∇φ <g, v>                     with v held constant

The last line is asked of autograd for φ alone. Below the place where φ acts, it then has only to
carry a tangent upwards, on the activations and dropout masks that it has already saved.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor


class MetaGradient(NamedTuple):
    meta: list[Tensor]  # ∇φ L_meta(θ'), shaped like φ
    train: list[Tensor]  # g, shaped like θ
    ahead: list[Tensor]  # v, shaped like θ
    meta_loss: Tensor  # L_meta(θ')


def meta_gradient(
    train_loss: Tensor,
    meta_loss: Callable[[dict[str, Tensor]], Tensor],
    theta: Mapping[str, Tensor],
    phi: Sequence[Tensor],
    rate: float,
    rounded: Mapping[str, Tensor] | None = None,
) -> MetaGradient:
    """`train_loss` must have a second derivative. `meta_loss` is given θ' under the names of θ.

    Neither θ nor φ is changed, nor is their `grad`. If `train_loss` came from `rounded` copies of
    θ, then g, θ' and v have their precision, but θ' is rounded only after the step.
    """
    used = list((rounded or theta).values())
    train = torch.autograd.grad(train_loss, used, create_graph=True, materialize_grads=True)
    with torch.no_grad():
        stepped = [
            torch.add(weight, gradient, alpha=-rate).to(gradient.dtype).requires_grad_()
            for weight, gradient in zip(theta.values(), train, strict=True)
        ]
    loss = meta_loss(dict(zip(theta, stepped, strict=True)))
    ahead = torch.autograd.grad(loss, stepped, materialize_grads=True)
    meta = torch.autograd.grad(train, phi, ahead, materialize_grads=True)
    return MetaGradient(
        meta=[-rate * part.detach() for part in meta],
        train=[part.detach() for part in train],
        ahead=[part.detach() for part in ahead],
        meta_loss=loss.detach(),
    )
