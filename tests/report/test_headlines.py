"""The verdict at the top of the report follows the results, and never outruns them."""

import json
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from glotlab.report.section import Section
from glotlab.studies.shift import findings as shift_findings
from glotlab.studies.shift.published import PAPER
from glotlab.studies.typology import findings as typology_findings
from glotlab.studies.typology import groups
from tests.report import made_up

PAPERS_SIZES = (2_000_000, 20_000_000, 40_000_000)


def typology_verdict(types, gap, seed):
    pairs = pd.DataFrame(permutations(range(len(types)), 2), columns=["source", "target"])
    pairs = groups.with_groups(pairs, dict(enumerate(types)))
    pairs["loss"] = (
        np.random.default_rng(seed).normal(30, 4, len(pairs)) + gap * pairs["inter_group"]
    )
    test = groups.compare_groups(pairs)
    narrow = {"gap_low": test["gap"] - 0.01, "gap_high": test["gap"] + 0.01}
    return typology_findings._verdict(SimpleNamespace(**test, **narrow))


def test_four_languages_settle_nothing_about_types():
    assert {typology_verdict("aabb", 0, seed) for seed in range(10)} == {"cannot tell"}


@pytest.mark.parametrize(("gap", "verdict"), [(10, "supports"), (-10, "contradicts")])
def test_nine_languages_can(gap, verdict):
    assert typology_verdict("aaabbbccc", gap, seed=0) == verdict


@pytest.mark.parametrize(
    ("sizes", "gain", "verdict"),
    [
        (PAPERS_SIZES, 1, "supports"),
        (PAPERS_SIZES, -1, "cannot tell"),
        ((10**5, 10**6), 1, "cannot tell"),
    ],
)
def test_syntax_needs_gains_at_the_papers_sizes(tmp_path, monkeypatch, sizes, gain, verdict):
    monkeypatch.setattr(Section, "figure", lambda *_: None)
    made_up.syntax(tmp_path, sizes, (100, 400), 3, gain, bayes_unit="model_construction")
    headline = json.loads((tmp_path / "section.json").read_bytes())["headline"]
    assert headline["verdict"] == verdict
    assert "6 models a side" in headline["sentence"]


@pytest.mark.parametrize(
    ("lows", "seeds", "verdict"),
    [
        ([0.1, 0.2], 3, "supports"),
        ([0.1, 0.2], 1, "cannot tell"),
        ([0.1, -0.4], 3, "cannot tell"),
        ([], 3, "cannot tell"),
    ],
)
def test_shift_needs_datasets_that_agree_and_several_seeds(tmp_path, lows, seeds, verdict):
    shared = shift_findings.UKUS_CLAIM | {"dataset": "d", "n": 40, "seeds": seeds}
    gaps = [SimpleNamespace(low=low, value=low + 0.1, high=low + 0.2, **shared) for low in lows]
    section = Section(tmp_path, PAPER)
    shift_findings._headline(section, gaps, [])
    assert section.opening["verdict"] == verdict
    assert section.opening["sentence"].count("with S4-D in place of cosine") == len(lows)
