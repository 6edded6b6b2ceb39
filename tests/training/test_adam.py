import pytest
import torch

from glotlab.training import adam
from glotlab.training.adam import Adam

SHAPES = [(7, 5), (5,), (3, 7), (2,)]


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("clip_norm", [None, 5.0])
def test_steps_are_those_of_torchs_adam(monkeypatch, device, dtype, clip_norm):
    monkeypatch.setattr(adam, "WEIGHTS_IN_CACHE", 20)
    torch.manual_seed(0)
    ours = [torch.randn(shape, device=device) for shape in SHAPES]
    theirs = [weight.clone() for weight in ours]
    options = {"betas": (0.8, 0.9), "weight_decay": 0.1}
    fast = Adam(ours, lambda step: 0.1 / (1 + step), epsilon=0.01, clip_norm=clip_norm, **options)
    plain = torch.optim.Adam(theirs, eps=0.01, foreach=False, **options)
    for step, size in enumerate([0.1, 3.0, 0.2, 1.0]):  # only some are clipped
        gradients = [
            size * torch.randn(shape[::-1], device=device).to(dtype).t() for shape in SHAPES
        ]
        for weight, gradient in zip(theirs, gradients, strict=True):
            weight.grad = gradient.to(torch.float32, copy=True)
        torch.nn.utils.clip_grad_norm_(theirs, clip_norm or torch.inf)
        plain.param_groups[0]["lr"] = 0.1 / (1 + step)
        plain.step()
        fast.step(gradients)
    rounded_norm = clip_norm and dtype == torch.bfloat16
    torch.testing.assert_close(ours, theirs, rtol=0, atol=1e-3 if rounded_norm else 1e-6)
