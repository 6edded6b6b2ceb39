"""S4, its rivals and the detectors, on plain arrays."""

import numpy as np
import pytest
from scipy.spatial.distance import cosine

from benchmarks import plain_shift as plain
from glotlab.errors import UserError
from glotlab.studies.shift import s4
from glotlab.studies.shift.calibration import Null
from glotlab.studies.shift.classifier import Classifier
from glotlab.studies.shift.detectors import Detectors, best_threshold, frequency_change
from glotlab.studies.shift.landmarks import LandmarkChooser
from glotlab.studies.shift.noise_aware import noise_aware
from glotlab.studies.shift.pair import Pair
from glotlab.studies.shift.settings import S4Settings
from glotlab.vectors.space import Space

WORDS = [f"w{number}" for number in range(300)]
BRIEF = S4Settings(iterations=25)


def batch():
    rng = np.random.default_rng(1)
    return Classifier(3, rng, np.dtype(float)), rng.normal(size=(8, 6)), np.arange(8) % 2.0


def test_gradients_match_finite_differences():
    classifier, rows, labels = batch()
    loss, gradients = classifier.gradients(rows, labels)
    assert loss == pytest.approx(plain.loss(classifier.weights, rows, labels))
    for name, weights in classifier.weights.items():
        step = 1e-7 * np.random.default_rng(2).normal(size=weights.shape)
        moved = plain.loss(classifier.weights | {name: weights + step}, rows, labels)
        assert moved - loss == pytest.approx((gradients[name] * step).sum(), rel=1e-3)


def test_steps_are_rmsprop_with_keras_defaults():
    classifier, rows, labels = batch()
    expected, mean_square = classifier.weights["output"].copy(), 0
    for _ in range(3):
        gradient = classifier.gradients(rows, labels)[1]["output"]
        mean_square = 0.9 * mean_square + 0.1 * gradient**2
        expected -= 0.001 * gradient / (np.sqrt(mean_square) + 1e-7)
        classifier.learn(rows, labels)
    np.testing.assert_allclose(classifier.weights["output"], expected)


def test_s4a_equals_the_plain_version(spaces):
    a, b, _ = spaces
    landmarks, curve = s4.s4a(a, b, BRIEF, np.random.default_rng(3))
    np.testing.assert_array_equal(landmarks, plain.s4a(a, b, BRIEF, np.random.default_rng(3)))
    assert len(curve) == 25
    assert 12 < curve[-1].landmark_count == landmarks.sum() < 300


def test_s4a_keeps_its_landmarks_when_none_would_be_left(spaces):
    lopsided = S4Settings(positives=500, negatives=1, rate=0, iterations=150)
    landmarks, curve = s4.s4a(*spaces[:2], lopsided, np.random.default_rng(0))
    assert curve[-1].landmark_count == 0
    assert landmarks.any()


def test_a_fake_adds_one_other_word_and_moves_away(spaces):
    a, b, rotation = spaces
    faked = s4.fake_shifts(a @ rotation, b, b, 0.5, np.random.default_rng(0))
    for aligned, before, after in zip(a @ rotation, b, faked, strict=True):
        assert np.isclose(b, (after - before) / 0.5).all(1).any()
        assert cosine(aligned, after) >= cosine(aligned, before) - 1e-12


def test_landmarks_are_untouched_even_when_also_drawn_as_fakes(spaces):
    a, b, rotation = spaces
    everything, original = np.ones(5, bool), b.copy()
    rows, labels = s4.fake_batch(
        a[:5], b[:5], rotation, everything, BRIEF, np.random.default_rng(0)
    )
    real = np.hstack([a[:5] @ rotation, b[:5]])
    is_real = np.isclose(rows[:, None], real).all(2).any(1)
    np.testing.assert_array_equal(is_real, labels == 0)
    np.testing.assert_array_equal(b, original)


def test_s4d_learns_to_tell_unrelated_pairs(spaces):
    a, b, rotation = spaces
    settings = S4Settings(iterations=600)
    detector = s4.s4d(a, b, np.ones(300, bool), settings, np.random.default_rng(0))
    shifted = detector.log_odds(a, b, rotation) > 0
    assert shifted[-30:].mean() > 0.5
    assert shifted[:-30].mean() < 0.2


def test_noise_aware_equals_the_plain_version_and_finds_the_noise(spaces):
    fit, (clean, log_odds) = noise_aware(*spaces[:2]), plain.noise_aware(*spaces[:2])
    np.testing.assert_array_equal(fit.clean, clean)
    np.testing.assert_allclose(fit.log_odds, log_odds, atol=1e-6)
    np.testing.assert_array_equal(fit.clean, np.arange(300) < 270)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("pairs", [1, 5, 300])
def test_noise_aware_survives_a_perfect_fit(spaces, pairs):
    a = spaces[0][:pairs]
    fit = noise_aware(a, a)
    assert fit.clean.any()
    assert np.isfinite(fit.log_odds).all()


def test_landmarks_by_frequency_and_by_consensus(spaces):
    chooser = LandmarkChooser(*spaces[:2], BRIEF, runs=3, seed=1)
    assert chooser.choose("global").all()
    assert list(np.flatnonzero(chooser.choose("top_5"))) == list(range(15))
    assert list(np.flatnonzero(chooser.choose("bottom_10"))) == list(range(270, 300))
    assert (chooser.choose("s4a") != chooser.choose("s4a_rerun")).any()
    votes = sum(landmarks.astype(int) for landmarks, _ in chooser.s4a_runs)
    np.testing.assert_array_equal(chooser.choose("s4a_consensus"), votes >= 2)


def test_the_search_takes_the_lowest_of_the_best_thresholds():
    assert best_threshold(np.array([0.05, 0.35, 0.65, 0.95]), np.array([0, 0, 1, 1])) == 0.4


@pytest.mark.parametrize("words", [400, 6000])
def test_the_calibrated_limit_holds_its_rate_at_every_frequency(words):
    rng = np.random.default_rng(0)

    def draw(size):
        counts = np.exp(rng.uniform(2, 6, size))
        return counts, rng.gamma(4, counts**-0.5)

    counts, distances = draw(20_000)
    flagged = np.mean(
        [distances > Null(*draw(words), 0.05).chance_distance(counts) for _ in range(20)], axis=0
    )
    for band in (counts < 20, counts > 150):
        assert 0.025 < flagged[band].mean() < 0.06  # narrow bands err on the safe side


def test_no_rarer_word_gets_a_tighter_limit():
    null = Null(np.repeat([10, 30, 900], 50), np.repeat([0.1, 0.8, 0.2], 50), 0.05)
    np.testing.assert_allclose(null.chance_distance(np.array([10, 30, 900])), [0.8, 0.8, 0.2])


def test_detectors_score_a_target_as_they_score_the_same_shared_word(spaces):
    a, b = (vectors.astype(np.float32) for vectors in spaces[:2])
    pair = Pair(Space(WORDS, a), Space(WORDS[::-1], b[::-1]))
    detectors = Detectors(pair.shared, np.ones(300, bool), BRIEF, np.random.default_rng(0))
    shared = detectors.detect(pair.shared)
    assert "calibrated" not in shared
    np.testing.assert_allclose(np.sort(shared["cdf"].score), np.arange(1, 301) / 300, atol=0.004)
    assert not shared["cosine"].shifted[:270].any()
    assert shared["cosine"].shifted[270:].mean() > 0.8
    targets = detectors.detect(pair.look_up([("W299", "W299"), ("none", "w1"), ("w7", "w7")]))
    for name, found in targets.items():
        np.testing.assert_allclose(found.score, shared[name].score[[299, 7]], atol=1e-5)


def test_a_pair_of_words_need_not_be_shared_and_is_centred_like_the_rest(spaces):
    a, b, _ = spaces
    pair = Pair(
        Space([*WORDS[:-1], "colour"], a), Space([*WORDS[:-1], "color"], b), unit_length=False
    )
    found = pair.look_up([("colour", "color")])
    np.testing.assert_allclose(found.a.vectors[0], a[-1] - a[:-1].mean(0))
    np.testing.assert_allclose(found.b.vectors[0], b[-1] - b[:-1].mean(0))


def test_the_frequency_baseline_allows_for_corpus_size(spaces):
    counts = np.full(300, 10)
    later = np.where(np.arange(300) == 4, 500, 100)
    pair = Pair(Space(WORDS, spaces[0], counts), Space(WORDS, spaces[1], later))
    assert list(np.flatnonzero(frequency_change(pair.shared).shifted)) == [4]


def test_spaces_that_cannot_be_compared_are_refused(spaces):
    a, b, _ = spaces
    with pytest.raises(UserError, match="12 dimensions and the other's 5"):
        Pair(Space(WORDS, a), Space(WORDS, b[:, :5]))
    with pytest.raises(UserError, match="share only 0"):
        Pair(Space(WORDS, a), Space([word.upper() for word in WORDS], b))
