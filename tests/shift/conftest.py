import numpy as np
import pytest
from scipy.stats import ortho_group


@pytest.fixture
def spaces():
    """`b` is `a` rotated, plus noise. The last 30 of its 300 words have nothing to do with `a`."""
    rng = np.random.default_rng(0)
    a, rotation = rng.normal(size=(300, 12)), ortho_group.rvs(12, random_state=0)
    b = a @ rotation + 0.1 * rng.normal(size=a.shape)
    b[-30:] = rng.normal(size=(30, 12))
    return a, b, rotation
