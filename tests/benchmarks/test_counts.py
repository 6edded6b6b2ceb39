import numpy as np
import pytest
import torch

from benchmarks.counting import count_flops
from benchmarks.s4 import s4a_flops
from glotlab.studies.shift.s4 import s4a
from glotlab.studies.shift.settings import S4Settings
from glotlab.training.dense import Dense, frozen


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_a_layer_counts_alike_on_every_kernel(dtype):
    layer, inputs = Dense(256, 512), torch.ones(8, 256, dtype=dtype, requires_grad=True)
    forward = 2 * 8 * 256 * 512
    assert count_flops(lambda: layer(inputs).sum().backward()) == 3 * forward
    with frozen(layer, dtype):
        assert count_flops(lambda: layer(inputs)) == forward


def test_fused_attention_counts_as_its_two_products():
    part = torch.ones(2, 3, 16, 8)
    fused = count_flops(lambda: torch.nn.functional.scaled_dot_product_attention(part, part, part))
    assert fused == count_flops(lambda: part @ part.mT @ part) > 0


def test_the_formula_for_s4_is_what_numpy_is_asked_for():
    products = []

    class Watched(np.ndarray):
        def __matmul__(self, other):
            products.append(2 * self.size * np.prod(other.shape[1:]))
            return super().__matmul__(other)

        def __rmatmul__(self, other):
            return other.view(Watched) @ self

    rng = np.random.default_rng(0)
    a, noise = rng.standard_normal((2, 3000, 60))
    b = a + noise * np.linspace(0.3, 1.5, len(a))[:, None]
    settings = S4Settings(iterations=10, positives=20, negatives=20)
    _, curve = s4a(a.view(Watched), b.view(Watched), settings, rng)
    # Products of small matrices that SciPy or `hstack` made are not seen.
    assert s4a_flops(*a.shape, settings, curve) == pytest.approx(sum(products), rel=0.04)
