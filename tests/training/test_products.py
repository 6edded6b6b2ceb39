import pytest
import torch

from glotlab.training.products import multiplier, product


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float64])
@pytest.mark.parametrize("size", [7, 300], ids=["small", "large enough for oneDNN"])
@pytest.mark.parametrize("transposed", [False, True])
def test_products_equal_those_in_double_precision(dtype, size, transposed):
    torch.manual_seed(0)
    left, right = torch.randn(21, size).to(dtype), torch.randn(size, size + 1).to(dtype)
    if transposed:
        left, right = left.T.contiguous().T, right.T.contiguous().T
    expected = left.double() @ right.double()
    for found in (product(left, right), multiplier(right, rows=1000)(left)):
        assert found.dtype == dtype
        assert (found - expected).norm() < 10 * torch.finfo(dtype).eps * expected.norm()
