from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import f1_score

from glotlab.stats.classification import macro_f1
from glotlab.studies.typology import groups, regression, tables
from glotlab.studies.typology.distance import proxy_a_distance
from glotlab.studies.typology.resampling import score_draws

SETTING = {"variant": "main", "task": "pos", "model": "m"}


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from("abc")), min_size=1))
def test_macro_f1_is_scikit_learns(pairs):
    gold, predicted = np.array(pairs, object).T
    expected = f1_score(gold, predicted, average="macro", zero_division=0)
    assert macro_f1(gold, predicted) == pytest.approx(expected)


def test_loss_is_measured_from_the_source_and_the_same_seed():
    rows = [("a", "a", 1, 0.9), ("a", "b", 1, 0.6), ("b", "b", 1, 0.7), ("b", "a", 1, 0.8)]
    rows += [("a", "a", 2, 0.8), ("a", "b", 2, 0.7)]
    scores = pd.DataFrame(rows, columns=["source", "target", "seed", "value"])
    losses = groups.transfer_loss(scores.assign(**SETTING, metric="accuracy"))
    assert losses["loss"].tolist() == pytest.approx([30, -10, 10])
    assert groups.over_seeds(losses)["loss"].tolist() == pytest.approx([20, -10])


def simulated_pairs(sources, targets, gap, seed):
    """Losses with an effect of each language, and of crossing between three groups."""
    rng = np.random.default_rng(seed)
    group_of = {str(code): str(code % 3) for code in range(targets)}
    ends = [(s, t) for s, t in product(range(sources), range(targets)) if s != t]
    pairs = groups.with_groups(
        pd.DataFrame(ends, columns=["source", "target"]).astype(str), group_of
    )
    effects = rng.normal(0, 5, (2, targets))
    noise = [effects[0, s] + effects[1, t] + rng.normal() for s, t in ends]
    return pairs.assign(loss=gap * pairs["inter_group"] + noise, in_language=0.0), rng


def test_the_permutation_test_matches_full_enumeration():
    pairs, _ = simulated_pairs(4, 6, gap=2, seed=0)
    ends = pairs[["source", "target"]].astype(int).to_numpy()

    def gap(dealt):
        inter = np.array([dealt[source] != dealt[target] for source, target in ends])
        return pairs["loss"][inter].mean() - pairs["loss"][~inter].mean()

    observed = gap([0, 1, 2] * 2)
    exact = np.mean([gap(dealt) >= observed - 1e-9 for dealt in set(permutations([0, 1, 2] * 2))])
    assert 0.05 < exact < 0.95
    assert groups.permutation_p(pairs) == pytest.approx(exact, abs=0.015)


def test_groups_with_no_pair_inside_give_no_test():
    result = groups.compare_groups(simulated_pairs(3, 3, gap=2, seed=0)[0])
    assert (result["intra_pairs"], result["inter_pairs"]) == (0, 6)
    assert np.isnan(result["gap"])
    assert not {"permutation_p", "anova_p"} & set(result)


def test_language_effects_recover_a_planted_gap():
    pairs, _ = simulated_pairs(12, 12, gap=4, seed=0)
    shared = pd.DataFrame({"same_family": pairs["source"] < pairs["target"], "same_script": True})
    rows = {row["term"]: row for row in regression.fixed_effects(pairs, shared)}
    assert rows["inter_group"]["coefficient"] == pytest.approx(4, abs=0.6)
    assert "not estimable" in rows["same_script"]["note"]
    assert "coefficient" not in rows["same_script"]


def test_a_term_that_is_the_grouping_itself_gets_no_number():
    pairs, _ = simulated_pairs(9, 9, gap=4, seed=0)
    rows = regression.fixed_effects(pairs, pd.DataFrame({"same_family": ~pairs["inter_group"]}))
    assert [row["term"] for row in rows if "coefficient" not in row] == [
        "inter_group",
        "same_family",
    ]


def test_clustered_intervals_cover_where_plain_ones_do_not(monkeypatch):
    monkeypatch.setattr(regression, "KEEP_BELOW_P", 1)
    covered = []
    for seed in range(60):
        pairs, rng = simulated_pairs(15, 15, gap=0, seed=seed)
        useless = pairs["target"].astype(int).map(dict(enumerate(rng.normal(size=15))))
        row = regression.backward_elimination(pairs, pd.DataFrame({"test_avg_tokens": useless}))[1]
        covered.append(
            [row["low"] < 0 < row["high"], row["clustered_low"] < 0 < row["clustered_high"]]
        )
    plain, clustered = np.mean(covered, axis=0)
    assert plain < 0.7
    assert clustered > 0.8


def test_few_sources_cannot_estimate_their_own_terms():
    pairs, rng = simulated_pairs(4, 12, gap=4, seed=0)
    names = ["train_avg_tokens", "test_avg_tokens", "train_split_words_pct", "test_split_words_pct"]
    codes = list(map(str, range(12)))
    covariates = pd.DataFrame(rng.normal(size=(12, 4)), codes, names).assign(positive_share=np.nan)
    covariates.loc["11", "test_split_words_pct"] = np.nan
    pairs["in_language"] = pairs["source"].astype(float) ** 2
    candidates = regression.predictors(pairs, covariates, pd.Series(True, codes))
    rows = {row["term"]: row for row in regression.backward_elimination(pairs, candidates)}
    for term, reason in [
        ("train_avg_tokens", "4 sources cannot separate 3 terms"),
        ("in_language_score", "4 sources cannot separate 3 terms"),
        ("test_pretrained", "the same for all pairs"),
        ("test_split_words_pct", "not known for every language"),
    ]:
        assert rows[term] == {"term": term, "note": f"not estimable: {reason}"}
    assert rows["inter_group"]["n"] == len(pairs)


def draws_for(folder, task, correct_by_seed):
    """One source on itself, with 400 one-label items."""
    rows = [
        {"seed": seed, "item": item, "gold": ["ab"[item % 2]], "correct": int(item < right), "n": 1}
        | {"predicted": ["ab"[(item + (item >= right)) % 2]], "source": "a", "target": "a"}
        | SETTING
        | {"task": task}
        for seed, right in enumerate(correct_by_seed)
        for item in range(400)
    ]
    tables.PREDICTIONS.write(folder, rows)
    draws, over = score_draws(folder, pd.DataFrame(rows).drop_duplicates("seed"))
    return draws["a", "a"], over


@pytest.mark.parametrize("task", ["pos", "sentiment"])
def test_draws_over_items_have_the_binomial_spread(tmp_path, task):
    draws, over = draws_for(tmp_path, task, [320])
    assert over == "test items"
    assert (draws.mean(), draws.std()) == pytest.approx(
        (80, stats.binom(400, 0.8).std() / 4), abs=0.15
    )


def test_draws_over_seeds_add_their_spread(tmp_path):
    draws, over = draws_for(tmp_path, "pos", [0, 400])
    assert over == "seeds and test items"
    assert [np.mean(draws == value) for value in (0, 50, 100)] == pytest.approx(
        [0.25, 0.5, 0.25], abs=0.04
    )


def test_centred_distance_sees_spread_in_few_wide_vectors():
    first, second = np.random.default_rng(0).normal(size=(2, 60, 768))
    first[:, :20] *= 5
    second[:, 20:40] *= 5
    assert proxy_a_distance(first, second, centre=True) > 1.5


def test_proxy_distance_runs_from_alike_to_apart():
    first, second = np.random.default_rng(0).normal(size=(2, 200, 10))
    assert abs(proxy_a_distance(first, second)) < 0.3
    assert proxy_a_distance(first, second + 5) > 1.9
    assert abs(proxy_a_distance(first, second + 5, centre=True)) < 0.3
    assert proxy_a_distance(first, 4 * second + 5, centre=True) > 1.5
