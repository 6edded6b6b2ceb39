"""word2vec, Procrustes and neighbour search."""

import random
from unittest import mock

import numpy as np
import pytest
from gensim.models import Word2Vec
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import cdist

from glotlab.errors import UserError
from glotlab.vectors import word2vec
from glotlab.vectors.jobs import Word2VecSettings
from glotlab.vectors.procrustes import Realigner, procrustes
from glotlab.vectors.sentences import read_counts, read_sentences, write_sentences
from glotlab.vectors.space import Space, cosine_distance
from glotlab.vectors.word2vec import train
from tests.shift.apart import call

TINY = Word2VecSettings(dimensions=8, window=3, min_count=1, epochs=4, subsampling=0)
SUBSAMPLED = TINY.model_copy(update={"subsampling": 1e-3})


@pytest.fixture
def text(tmp_path):
    """Two topics, whose words never meet."""
    rng = random.Random(0)
    topics = (rng.choice("xy") for _ in range(1500))
    sentences = ([f"{topic}{rng.randrange(10)}" for _ in range(6)] for topic in topics)
    write_sentences(tmp_path / "text", sentences)
    return tmp_path / "text"


def test_words_of_one_topic_end_up_near_each_other(text):
    space = train(text, TINY, seed=1)
    distances = cdist(space.vectors, space.vectors, "cosine")
    topic = np.array([word[0] for word in space.words])
    assert distances[topic == topic[:, None]].max() < distances[topic != topic[:, None]].min()
    assert list(space.counts) == sorted(space.counts, reverse=True)
    assert space.counts.sum() == 9000


def test_one_worker_gives_equal_vectors_in_separate_processes(text, apart):
    here = train(text, TINY, seed=7).vectors
    np.testing.assert_array_equal(apart(train, text, TINY, 7).vectors, here)
    np.testing.assert_array_equal(
        apart(train, text, SUBSAMPLED, 7).vectors, train(text, SUBSAMPLED, 7).vectors
    )
    assert not np.array_equal(train(text, TINY, seed=8).vectors, here)


def test_the_rate_falls_once_over_all_epochs(text):
    with mock.patch.object(Word2Vec, "train") as epoch:
        train(text, TINY, seed=1)
    rates = [(c.kwargs["start_alpha"], c.kwargs["end_alpha"]) for c in epoch.call_args_list]
    expected = [(0.025, 0.018775), (0.018775, 0.01255), (0.01255, 0.006325), (0.006325, 0.0001)]
    np.testing.assert_allclose(rates, expected)


@pytest.mark.parametrize("subsampling", [0, 1e-3], ids=["fed by Python", "read by gensim"])
def test_resuming_is_exact(text, tmp_path, subsampling):
    settings = TINY.model_copy(update={"subsampling": subsampling})
    real, epochs = Word2Vec.train, []

    def stopping(model, **options):
        epochs.append("corpus_file" in options)
        if len(epochs) == 3:
            raise KeyboardInterrupt
        return real(model, **options)

    with mock.patch.object(Word2Vec, "train", stopping):
        with pytest.raises(KeyboardInterrupt):
            train(text, settings, 1, checkpoints=tmp_path / "saved")
        resumed = train(text, settings, 1, checkpoints=tmp_path / "saved")
    assert epochs == [subsampling > 0] * 5
    np.testing.assert_array_equal(resumed.vectors, train(text, settings, 1).vectors)


@pytest.mark.parametrize("subsampling", [0, 1e-3])
@pytest.mark.parametrize("copies", [10_000, 10_500])
def test_the_end_of_a_long_line_is_trained(tmp_path, copies, subsampling):
    write_sentences(tmp_path, [["la"] * copies + ["river", "bank"]])
    settings = TINY.model_copy(update={"subsampling": subsampling})
    with mock.patch.object(Word2Vec, "train"):
        untrained = train(tmp_path, settings, seed=1)
    trained = train(tmp_path, settings, seed=1)
    for word in ("river", "bank"):
        assert (
            trained.vectors[trained.rows[word]] != untrained.vectors[untrained.rows[word]]
        ).any()


def test_several_workers_train_every_part_down_to_the_last_rate(tmp_path, monkeypatch):
    """Lines grow shorter in bytes, so that parts of equal bytes would leave out the end."""
    monkeypatch.setattr(word2vec, "FEWEST_WORDS_PER_WORKER", 1000)
    fillers = [["é" * 20] * 498] * 100 + [["e"] * 498] * 1100
    lines = [[f"own{at}", f"next{at}", *filler] for at, filler in enumerate(fillers)]
    write_sentences(tmp_path, lines)
    settings = TINY.model_copy(update={"epochs": 1, "subsampling": 1e-5})
    with mock.patch.object(Word2Vec, "train"):
        untrained = train(tmp_path, settings, seed=1).vectors

    space = train(tmp_path, settings, 1, workers=3)

    rows = [space.rows[line[0]] for line in lines]
    moves = np.linalg.norm(space.vectors - untrained, axis=1)[rows]
    by_stretch = np.median(moves.reshape(3, 10, 40), axis=2)  # [workers, tenths of a part]
    assert by_stretch.all()
    assert by_stretch[-1, -1] < 0.3 * by_stretch[-1].max()


def test_too_little_text_is_refused(tmp_path):
    write_sentences(tmp_path, [["a", "b", "c"]])
    with pytest.raises(UserError, match="lower min_count"):
        train(tmp_path, Word2VecSettings(), seed=1)


def test_words_that_look_like_missing_values_stay_words(tmp_path):
    write_sentences(tmp_path, [["null", "nan", "NA", "nan"], []])
    assert read_counts(tmp_path) == {"nan": 2, "NA": 1, "null": 1}
    assert list(read_sentences(tmp_path)) == [["null", "nan", "NA", "nan"]]
    Space(["nan", "NA"], np.eye(2)).save(tmp_path)
    assert (Space.load(tmp_path).words, Space.load(tmp_path).counts) == (["nan", "NA"], None)


def test_procrustes_agrees_with_scipy(spaces):
    a, b, _ = spaces
    np.testing.assert_allclose(procrustes(a, b), orthogonal_procrustes(a, b)[0], atol=1e-10)


def test_realigning_equals_aligning_afresh(spaces):
    a, b, _ = spaces
    rng, aligner, chosen = np.random.default_rng(0), Realigner(a, b), np.arange(300) < 150
    for share in [0.02, 0.3, 0.0, 0.9, 0.05] * 4:
        chosen ^= rng.random(300) < share
        expected = orthogonal_procrustes(a[chosen], b[chosen])[0]
        np.testing.assert_allclose(aligner.rotation(chosen), expected, atol=1e-9)


def test_cosine_distance_on_worked_rows():
    a, b = (
        np.array([[1.0, 0], [1, 0], [2, 0], [0, 0]]),
        np.array([[5.0, 0], [0, 1], [-1, 0], [1, 1]]),
    )
    np.testing.assert_allclose(cosine_distance(a, b), [0, 1, 2, 1])


def test_neighbours_agree_with_a_full_search(spaces, apart):
    a, b, _ = spaces
    name = "glotlab.vectors.neighbours:nearest"
    rows, cosines = apart(call, name, a[:20], b, 4)
    distances = cdist(a[:20], b, "cosine")
    np.testing.assert_array_equal(rows, distances.argsort(1)[:, :4])
    np.testing.assert_allclose(cosines, 1 - np.sort(distances)[:, :4], atol=1e-5)
    assert apart(call, name, a[:1], b[:2], 4)[0].shape == (1, 2)
