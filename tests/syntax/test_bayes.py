import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from glotlab.stats.bayes import MEDIUM_SCALE, bayes_factor, bayes_t_test

X = (0.61, 0.64, 0.59, 0.66, 0.63)
Y = (0.70, 0.68, 0.73, 0.69, 0.75)
Z = (0.62, 0.60, 0.65, 0.63, 0.64)


# The expected values are those of R's BayesFactor 0.9.12.
@pytest.mark.parametrize(
    ("other", "paired", "expected"),
    [
        (Y, False, (-4.725369, 20.219225)),
        (Z, False, (-0.134840, 0.495215)),
        (Y, True, (-3.891225, 4.674093)),
    ],
)
def test_samples_give_the_reference_values(other, paired, expected):
    assert bayes_t_test(X, other, paired=paired) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("t", "expected"), [(0, 0.282663), (2, 1.413113), (3.5, 30.751443), (10, 1.880489e10)]
)
def test_t_statistics_give_the_reference_values(t, expected):
    assert bayes_factor(t, 25, 25) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("t", "first", "second"), [(1.3, 3, 11), (-2.5, 30, 8)])
def test_it_is_the_noncentral_t_averaged_over_a_cauchy_prior(t, first, second):
    freedom, root = first + second - 2, math.sqrt(first * second / (first + second))

    def joint(effect):
        return stats.nct.pdf(t, freedom, effect * root) * stats.cauchy.pdf(effect, 0, MEDIUM_SCALE)

    expected = integrate.quad(joint, -6, 6)[0] / stats.t.pdf(t, freedom)
    assert bayes_factor(t, first, second) == pytest.approx(expected, rel=1e-4)


@given(st.floats(0, 40), st.integers(2, 300))
def test_evidence_grows_with_t_whatever_its_sign(t, size):
    assert 0 < bayes_factor(-t, size, size) < bayes_factor(t + 0.1, size, size) < math.inf


@pytest.mark.parametrize(("x", "y"), [([1, 1], [1, 1]), ([0.1] * 3, [0.7] * 3), ([0.2], [0.9])])
def test_it_is_undefined_without_variance(x, y):
    assert math.isnan(bayes_t_test(x, y).bayes_factor)
