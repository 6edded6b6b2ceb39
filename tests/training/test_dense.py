import torch

from glotlab.training.dense import Dense


def test_a_large_layer_has_the_plain_ones_first_and_second_derivatives():
    torch.manual_seed(0)
    plain, fast = torch.nn.Linear(256, 300), Dense(256, 300)
    fast.load_state_dict(plain.state_dict())
    inputs = torch.randn(280, 256, requires_grad=True)

    def derivatives(layer):
        wrt = [inputs, *layer.parameters()]
        first = torch.autograd.grad(layer(inputs).sin().mean(), wrt, create_graph=True)
        return first + torch.autograd.grad(sum(part.square().sum() for part in first), wrt)

    for found, expected in zip(derivatives(fast), derivatives(plain), strict=True):
        assert (found - expected).norm() < 1e-5 * expected.norm()
