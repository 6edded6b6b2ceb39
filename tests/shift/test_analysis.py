"""Scores, intervals, rank agreement, and the controls' texts."""

import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn import metrics

from glotlab.data.running_text import split_words
from glotlab.stats import ranks
from glotlab.studies.shift import published, tables
from glotlab.studies.shift.analyse import score_draws
from glotlab.studies.shift.examples import sample_examples
from glotlab.studies.shift.metrics import Measurement, measure
from glotlab.studies.shift.rankings import top_k_agreement, word_table
from glotlab.studies.shift.splitting import choose_plants, deal, swap
from tests.support.places import PUBLISHED

THEIR_NAMES = {"s4_a": "s4a", "s4-a": "s4a", "noise-aware": "noise_aware"}
WORDS = {"word_a": list("abcde"), "word_b": list("abcde")}
GOLD = pd.DataFrame(WORDS | {"changed": [True] * 3 + [False] * 2, "graded": [1, 0.5, 1, 0, 0]})
CDF = pd.DataFrame(WORDS | {"score": [0.95, 0.15, 0.75, 0.45, 0.25]}).assign(
    landmarks="global", detector="cdf", shifted=lambda rows: rows["score"] > 0.4
)


@given(st.integers(0, 10_000))
def test_weighted_rank_statistics_equal_those_of_the_repeated_items(seed):
    rng = np.random.default_rng(seed)
    x, y, weights = rng.integers(5, size=(3, 30))
    repeated_x, repeated_y = np.repeat(x, weights), np.repeat(y, weights)
    weights = weights[None].astype(float)
    assert ranks.spearman(x, y, weights)[0] == pytest.approx(spearmanr(repeated_x, repeated_y)[0])
    area = metrics.roc_auc_score(repeated_y > 1, repeated_x)
    assert ranks.auc(x, y > 1, weights)[0] == pytest.approx(area)


@pytest.mark.filterwarnings("error")
def test_undefined_rank_statistics_are_not_numbers():
    assert np.isnan(ranks.spearman(np.ones(3), np.arange(3), np.ones((1, 3)))).all()
    assert np.isnan(ranks.auc(np.arange(3), np.ones(3, bool), np.ones((1, 3)))).all()


def test_scores_on_five_worked_words():
    measured = measure(CDF[::-1], GOLD, np.ones((1, 5)))
    measured |= measure(CDF, GOLD, np.ones((1, 5)), planted=True)
    found = {(key.detector, key.metric): (value[0], key.n) for key, value in measured.items()}
    expected = {
        ("cdf", "accuracy"): (3 / 5, 5),
        ("cdf", "precision"): (2 / 3, 5),
        ("cdf", "recall"): (2 / 3, 3),
        ("cdf", "f1"): (2 / 3, 5),
        ("cdf", "false_alarms"): (1 / 2, 2),
        ("cdf", "auc"): (4 / 6, 5),
        ("cdf", "spearman"): (spearmanr(CDF["score"], GOLD["graded"])[0], 5),
        ("cdf", "recall_full"): (1, 2),
        ("cdf", "recall_half"): (0, 1),
        ("cdf", "auc_full"): (1, 4),
        ("cdf", "auc_half"): (0, 3),
        ("cdf_mean", "accuracy"): ((3 + 2 + 3 + 3 + 4 + 4 + 4 + 3 + 3) / 45, 5),
        ("cdf_upper_bound", "accuracy"): (4 / 5, 5),
        ("majority", "accuracy"): (3 / 5, 5),
        ("majority", "f1"): (6 / 8, 5),
    }
    for key, value in expected.items():
        assert found[key] == pytest.approx(value), key


def test_intervals_take_in_the_seeds(tmp_path):
    tables.TARGETS.write(tmp_path, GOLD.assign(dataset="d", scored=True))
    right, wrong = CDF.assign(shifted=GOLD["changed"]), CDF.assign(shifted=~GOLD["changed"])
    predictions = pd.concat([right.assign(seed=1), wrong.assign(seed=2)]).assign(dataset="d")
    tables.PREDICTIONS.write(tmp_path, predictions)
    draws = score_draws(tmp_path, "d", planted=False)[Measurement("global", "cdf", "accuracy", 5)]
    assert draws[0] == 0.5
    assert set(draws) == {0, 0.5, 1}


def test_top_k_agreement_is_taken_on_the_union():
    scores = pd.DataFrame({"one": [9, 8, 1, 0, 2], "other": [9, 1, 8, 0, 2]})
    (row,) = top_k_agreement(scores, [2, 6]).itertuples()
    assert (row.k, row.n, row.spearman) == (2, 3, pytest.approx(0.5))


@pytest.fixture
def their_scores():
    path = PUBLISHED / "shift/arxiv_word_scores.csv"
    scores = pd.read_csv(path, index_col="word", keep_default_na=False)
    return scores.drop(columns="source").rename(columns=THEIR_NAMES)


@pytest.mark.shared
def test_the_authors_scores_give_their_rank_correlations(their_scores):
    factors = ["landmarks_a", "landmarks_b", "k"]
    theirs = pd.read_csv(PUBLISHED / "shift/arxiv_topk_spearman.csv").replace(THEIR_NAMES)
    ours = top_k_agreement(their_scores)
    assert ours[factors].values.tolist() == theirs[factors].values.tolist()
    np.testing.assert_allclose(ours["spearman"], theirs["spearman"], atol=5.1e-5)
    for key, rho in published.TOP_K_AGREEMENT.items():
        assert ours.set_index(factors)["spearman"][key] == pytest.approx(rho, abs=0.005)


@pytest.mark.shared
def test_the_authors_scores_give_their_word_table(their_scores):
    theirs = pd.read_csv(PUBLISHED / "shift/arxiv_word_table.csv").replace(THEIR_NAMES)
    printed, ours = theirs.groupby("column")["word"].agg(sorted), word_table(their_scores)
    assert (ours["global"], ours["s4a"]) == (printed["global"], printed["s4a"])
    assert ours["noise_aware"] == []
    assert len(ours["common"]) == 40
    assert set(printed["common"]) < set(ours["common"])


@pytest.mark.shared
def test_the_quoted_semeval_figures_are_the_released_ones():
    theirs = pd.read_csv(PUBLISHED / "shift/semeval.csv").query("run == 'release'")
    values = theirs.replace(THEIR_NAMES).set_index(["language", "landmarks", "metric"])["value"]
    for language in ("english", "german", "latin", "swedish"):
        for (landmarks, detector, _), value in published.SCORES[language].items():
            metric = f"{'mean' if detector == 'cdf_mean' else 'max'}_accuracy_over_9_thresholds"
            assert values[language, landmarks, metric] == value


def test_halves_share_no_sentence_and_lose_none():
    sentences = [[str(number)] * 100 for number in range(400)]
    first, second = ([int(s[0]) for s in deal(sentences, half, "seed")] for half in (0, 1))
    assert sorted(first + second) == list(range(400))
    assert len(first) == 200
    assert set(Counter(number // 10 for number in first).values()) == {10}  # whole passages
    assert first != [int(sentence[0]) for sentence in deal(sentences, 0, "another")]


def test_plants_pair_words_of_like_frequency_and_swap_their_share():
    rng, counts = random.Random(0), {f"w{count}": count for count in range(100)}
    plants = choose_plants(counts, pairs=3, min_count=50, rng=rng)
    assert Counter(plant.share for plant in plants.values()) == {1.0: 6, 0.5: 6}
    for word, (partner, share) in plants.items():
        assert abs(counts[word] - counts[partner]) == 1
        assert counts[word] >= 50
        swapped = Counter(swap([word, "w1"] * 1000, plants, rng))
        assert (swapped[partner], swapped["w1"]) == (pytest.approx(1000 * share, abs=60), 1000)


def test_examples_come_from_the_whole_corpus_as_written():
    passages = [f"Bankers like the Bank, no. {number}" for number in range(1000)]
    long = "x " * 30 + "River" + " y" * 30
    found = sample_examples([*passages, long], ["bank", "river", "absent"], split_words)
    assert found["river"] == ["… " + "x " * 12 + "«River»" + " y" * 12 + " …"]
    assert [text.rpartition(" ")[0] for text in found["bank"]] == [
        "Bankers like the «Bank,» no."
    ] * 3
    assert max(int(text.split()[-1]) for text in found["bank"]) > 100
    assert "absent" not in found
