import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from glotlab.studies.ssnmt import curriculum
from glotlab.studies.ssnmt.analyse import Draws, difference, over_seeds
from glotlab.studies.ssnmt.metrics import References, corpus_score
from glotlab.studies.ssnmt.resampled import FORMULAS

SENTENCE = st.lists(st.sampled_from(["a", "dog", "Dog", "runs."]), max_size=7).map(" ".join)


@given(st.lists(st.tuples(SENTENCE, SENTENCE.filter(bool)), min_size=1, max_size=4))
def test_scores_from_counts_are_sacrebleus(pairs):
    translations, references = map(list, zip(*pairs, strict=True))
    counts = References(references, "en").counts(translations)
    for metric, official in [("bleu", sacrebleu.corpus_bleu), ("chrf", sacrebleu.corpus_chrf)]:
        expected, sums = official(translations, [references]).score, np.sum(counts[metric], 0)
        assert corpus_score(metric, sums) == pytest.approx(expected)
        assert FORMULAS[metric](sums[None].astype(float))[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("language", "tokeniser"), [("fr", "13a"), ("zh-TW", "zh"), ("th", "char")]
)
def test_the_signature_names_a_tokeniser_that_fits_the_script(language, tokeniser):
    assert f"|tok:{tokeniser}|" in References(["a"], language).signatures()["bleu"]


def test_a_comparison_is_paired_and_takes_only_common_seeds():
    noise = np.random.default_rng(0).normal(0, 10, 2001)
    one = {1: Draws(noise + 3, 50), 2: Draws(noise + 100, 50)}
    other = {1: Draws(noise + 1, 50), 3: Draws(noise, 50)}
    (row,) = over_seeds(difference(one, other))
    assert row == pytest.approx({"value": 2, "low": 2, "high": 2, "n": 50, "seeds": 1})
    assert list(over_seeds(difference({2: one[2]}, other))) == []


def test_an_interval_takes_in_the_spread_of_seeds():
    (row,) = over_seeds({seed: Draws(np.full(2001, 10.0 * seed), 50) for seed in (1, 2)})
    assert (row["value"], row["low"], row["high"]) == (15, 10, 20)


@pytest.mark.parametrize(
    ("a", "b", "anchored"),
    [
        ("Born in 1984.", "Né en 1984.", True),
        ("Paris is big.", "Il aime Paris.", True),
        ("Six dogs take a taxi.", "Six chiens en taxi.", False),
        ("He saw 3 in Rome.", "Il en vit 4 à Lyon.", False),
    ],
)
def test_numbers_and_names(a, b, anchored):
    assert curriculum.is_anchored(a, b) == anchored


def test_rarity_is_the_mean_information_by_each_languages_counts():
    frequencies = np.array([[1 / 2, 1 / 4], [1 / 8, 1 / 2]])
    assert curriculum.rarity(np.array([0, 1]), np.array([0]), frequencies) == 2
