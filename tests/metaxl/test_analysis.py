import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cdist, directed_hausdorff
from seqeval.metrics import f1_score
from sklearn.decomposition import PCA

from glotlab.report.section import Section
from glotlab.studies.metaxl import findings, present, tables
from glotlab.studies.metaxl.analyse import analyse
from glotlab.studies.metaxl.geometry import hausdorff, principal_plane
from glotlab.studies.metaxl.published import PAPER

SETTING = {"variant": "main", "task": "ner", "model": "m"}


def predictions(method, right, *, seed=1, source="en", entry="en", target="qu", seen=0):
    """A hundred sentences of one entity each, of which those in `right` get the right type."""
    run = {"source": source, "source_entry": entry, "target": target, "method": method}
    return [
        SETTING
        | run
        | {"seed": seed, "item": item, "seen": item < seen, "gold": ["B-LOC", "O"]}
        | {"predicted": ["B-LOC" if item in right else "B-PER", "O"]}
        for item in range(100)
    ]


def analysed(folder, *runs):
    tables.PREDICTIONS.write(folder, [row for run in runs for row in run])
    tables.SCORES.write(folder, [SETTING | {"source_size": 1, "placement": "last"}])
    analyse(folder)
    return (
        table.frame(folder).set_index(["subset", "source", "target", "method"]).sort_index()
        for table in (tables.INTERVALS, tables.COMPARISONS)
    )


def test_the_comparison_is_paired(tmp_path):
    """Both right on 50 and only one on 8: the intervals overlap, yet the difference is clear."""
    better = predictions("metaxl", range(58))
    scores, gains = analysed(tmp_path, predictions("joint", range(50)), better)
    joint, metaxl = (scores.loc["all", "en", "qu", method] for method in ("joint", "metaxl"))
    sides = ([row[side] for row in better] for side in ("gold", "predicted"))
    assert metaxl["f1"] == pytest.approx(f1_score(*sides))
    assert metaxl["low"] < joint["high"]
    assert [joint["low"], joint["high"]] == pytest.approx([0.40, 0.60], abs=0.011)
    gain = gains.loc["all", "en", "qu", "metaxl"]
    expected = [0.08, *np.divide(stats.binom.interval(0.95, 100, 0.08), 100)]
    assert [gain["difference"], gain["low"], gain["high"]] == pytest.approx(expected, abs=0.011)
    assert gain["n"] == 100


def test_seeds_that_disagree_widen_the_interval(tmp_path):
    runs = [predictions("joint", range(50), seed=seed) for seed in (1, 2)]
    runs += [predictions("metaxl", range(n), seed=seed) for seed, n in [(1, 80), (2, 40)]]
    gain = list(analysed(tmp_path, *runs))[1].loc["all", "en", "qu", "metaxl"]
    assert gain["difference"] == pytest.approx(0.1)
    assert gain["low"] < -0.05
    assert gain["high"] > 0.25


def test_items_seen_in_training_are_left_out_of_the_unseen_score(tmp_path):
    scores, _ = analysed(tmp_path, predictions("joint", range(71), seen=42))
    assert scores.loc["all", "en", "qu", "joint"][["f1", "n"]].tolist() == [0.71, 100]
    assert scores.loc["unseen", "en", "qu", "joint"][["f1", "n"]].tolist() == [0.5, 58]


def test_means_are_over_the_targets_of_each_source_entry(tmp_path):
    cases = [("en", "en", "qu", 40), ("en", "en", "tk", 60)]
    cases += [("es", "related", "qu", 70), ("tr", "related", "tk", 90)]
    runs = [predictions("joint", range(n), source=s, entry=e, target=t) for s, e, t, n in cases]
    scores, _ = analysed(tmp_path, *runs)
    means = scores.loc["all"].xs("mean", level="target").droplevel("method")
    assert means["f1"].to_dict() == pytest.approx({"en": 0.5, "related": 0.8})
    assert means["n"].tolist() == [200, 200]


@pytest.mark.parametrize(
    ("right", "seeds", "words", "verdict"),
    [
        (70, 2, "MetaXL helped. ", "supports"),
        (30, 2, "MetaXL did harm. ", "contradicts"),
        (51, 2, "no clear difference. ", "cannot tell"),
        (70, 1, "helped in this one run", "cannot tell"),
    ],
)
def test_the_finding_follows_the_result(tmp_path, right, seeds, words, verdict):
    cases = [("joint", 50), ("metaxl", right)]
    runs = [predictions(m, range(n), seed=seed) for m, n in cases for seed in range(seeds)]
    analysed(tmp_path, *runs)
    section = Section(tmp_path, PAPER)
    findings._gains(section, tables.COMPARISONS.frame(tmp_path))
    section.save()
    saved = json.loads((tmp_path / "section.json").read_bytes())
    (finding,), headline = saved["findings"], saved["headline"]
    assert words in finding["sentence"]
    assert f"by {right - 50:+.1f} points (" in headline["sentence"]
    assert finding["verdict"] == headline["verdict"] == verdict


@pytest.mark.parametrize(("joint", "f1", "cautions"), [(100, 0.6, 1), (99, 0.6, 0), (99, 0, 1)])
def test_a_model_that_learnt_nothing_is_pointed_out(tmp_path, joint, f1, cautions):
    rows = predictions("joint", range(joint)) + predictions("metaxl", range(50))
    texts = [row | {"task": "sentiment", "predicted": row["predicted"][:1]} for row in rows]
    tables.PREDICTIONS.write(tmp_path, texts)
    scored = [(texts[0], f1), (texts[-1], 0.5)]
    tables.SCORES.write(tmp_path, [run | {"metric": "f1", "value": value} for run, value in scored])
    section = Section(tmp_path, PAPER)
    findings._failed_trainings(section, tmp_path)
    assert len(section.cautions) == cautions
    assert all("1 of 2 models (joint on qu)" in caution for caution in section.cautions)


def test_the_published_figures_stand_beside_ours(tmp_path):
    arm = {"variant": "encoder", "task": "sentiment", "model": "mbert", "source": "en"}
    arms = pd.DataFrame([arm | {"target": "te", "method": name} for name in ("metaxl", "joint")])
    found = arms.assign(between="source_target", hausdorff=[0.1, 0.3])
    tables.DISTANCES.write(tmp_path, found.to_dict("records"))
    section = Section(tmp_path, PAPER)
    present._beside_published(
        section, tmp_path, arms.assign(subset="all", n=100, f1=0.7, low=0.6, high=0.8)
    )
    table = pd.read_csv(tmp_path / "tables/published.csv").set_index("method")
    assert table.loc["joint", ["hausdorff", "published f1"]].tolist() == [0.3, 74.07]


def test_hausdorff_agrees_with_scipy():
    first, second = np.random.default_rng(0).normal(size=(2, 40, 6)) * [[[1]], [[5]]]
    # On the unit sphere, the cosine distance is half the squared Euclidean one.
    a, b = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in (first, second))
    euclidean = max(directed_hausdorff(a, b)[0], directed_hausdorff(b, a)[0])
    found = hausdorff(first, second)
    assert found.hausdorff == pytest.approx(euclidean**2 / 2)
    nearest = [cdist(first, second, "cosine").min(axis) for axis in (0, 1)]
    assert found.percentile == pytest.approx(np.percentile(nearest, 95, axis=1).max())


def test_one_stray_vector_moves_only_the_maximum():
    bunch = np.tile([1.0, 0.0], (50, 1))
    assert hausdorff(bunch, np.vstack([bunch, [0, 1]])) == (1, 0)


def test_the_plane_agrees_with_scikit_learn():
    vectors = np.random.default_rng(0).normal(3, size=(30, 8))
    np.testing.assert_allclose(abs(principal_plane(vectors)), abs(PCA(2).fit_transform(vectors)))


def test_methods_are_compared_on_the_seeds_and_targets_that_both_have(tmp_path):
    cases = [("joint", "qu", 1, 50), ("joint", "qu", 2, 10), ("joint", "tk", 1, 20)]
    cases += [("metaxl", "qu", 1, 55), ("metaxl", "mi", 1, 90)]
    runs = [predictions(m, range(n), target=t, seed=seed) for m, t, seed, n in cases]
    scores, gains = analysed(tmp_path, *runs)
    joint = scores.loc["all", "en", "qu", "joint"]
    assert joint[["f1", "seeds"]].tolist() == pytest.approx([0.3, 2])
    (gain,) = gains.loc["all"].itertuples()
    assert (gain.Index[1], gain.difference, gain.seeds) == ("qu", pytest.approx(0.05), 1)
