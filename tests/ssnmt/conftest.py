import numpy as np
import pytest
import torch

from glotlab.studies.ssnmt.shapes import LSTMShape, TransformerShape
from glotlab.studies.ssnmt.translator import build

VOCABULARY = 150  # two whole blocks of the search, and a rest
SHAPES = {
    "transformer": TransformerShape(width=16, layers=2, heads=2, feed_forward=24, dropout=0.3),
    "lstm": LSTMShape(width=16, dropout=0.3, scaled=True),
}


@pytest.fixture(params=list(SHAPES))
def network(request):
    """With no weight at a neutral value, and no dropout until it is put into training mode."""
    torch.manual_seed(0)
    network = build(VOCABULARY, SHAPES[request.param]).eval()
    with torch.no_grad():
        for weight in network.parameters():
            weight += 0.2 * torch.randn_like(weight)
    return network


@pytest.fixture
def sentences():
    """Makes so many arrays of ordinary pieces."""
    rng = np.random.default_rng(0)
    return lambda count, longest=40: [
        rng.integers(6, VOCABULARY, rng.integers(1, longest + 1), np.int32) for _ in range(count)
    ]
