import numpy as np
import pytest

from glotlab.errors import UserError
from glotlab.vectors.space import unit_length
from tests.ssnmt import mapping_cases


def test_self_learning_finds_a_rotation_that_the_seed_alone_does_not(apart):
    assert apart(mapping_cases.matched_share, 11, 0) < 0.7
    assert apart(mapping_cases.matched_share, 11, 15) > 0.95


def test_mutual_neighbours_follow_the_formula_of_csls(apart):
    x, y = np.random.default_rng(0).normal(0.3, size=(2, 60, 8)).astype(np.float32)
    cosines = unit_length(x) @ unit_length(y).T
    hubness = np.sort(cosines, 1)[:, -10:].mean(1)[:, None] + np.sort(cosines, 0)[-10:].mean(0)
    csls = 2 * cosines - hubness
    expected = [[i, j] for i, j in enumerate(csls.argmax(1)) if csls[:, j].argmax() == i]
    assert apart(mapping_cases.mutual_pairs, x, y) == expected


def test_a_string_of_both_languages_gets_the_count_weighted_mean(apart):
    space = apart(mapping_cases.merged)
    assert space.words == ["taxi", "dog", "chien"]
    np.testing.assert_allclose(space.vectors[0], [0.6, 0.8], rtol=1e-6)


def test_languages_without_common_strings_are_refused(apart):
    with pytest.raises(UserError, match="word vectors: 2, where 5 are needed"):
        apart(mapping_cases.matched_share, 2, 1)
