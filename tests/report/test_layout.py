"""No text of a figure covers another or leaves the figure, at small sizes and at the papers'."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from glotlab.report.section import Section
from glotlab.report.style import panels
from glotlab.studies.metaxl import figures as metaxl_figures
from glotlab.studies.metaxl.methods import METHODS
from tests.report import made_up
from tests.support.figures import collisions

MILLION = 1_000_000


@pytest.fixture
def drawn(monkeypatch):
    """The collisions of each figure, which is not saved."""
    found = {}
    monkeypatch.setattr(
        Section, "figure", lambda _, name, figure, caption: found.update({name: collisions(figure)})
    )
    return found


def test_the_search_for_collisions_finds_them():
    figure, (axes,) = panels(1)
    axes.text(0.5, 0.5, "one word")
    axes.text(0.55, 0.51, "another", rotation=40, rotation_mode="anchor")
    axes.text(0.9, 0.1, "far too long to fit in", in_layout=False)
    assert set(collisions(figure)) == {
        ("one word", "another"),
        ("far too long to fit in", "the edge"),
    }


@pytest.mark.parametrize("languages", [4, 19])
def test_typology(project, drawn, languages):
    made_up.typology(project, languages)
    assert {"matrix_pos_mbert", "intra_inter", "groups_type_pos_mbert"} < set(drawn)
    assert not any(drawn.values()), drawn


@pytest.mark.parametrize(
    ("sizes", "widths", "slices"),
    [
        ((100_000, 300_000, MILLION), (50, 100), 1),
        (tuple(n * MILLION for n in (2, 10, 20, 40, 80)), (100, 200, 400, 800, 1600), 5),
    ],
    ids=["6 models", "125 models"],
)
def test_syntax(tmp_path, drawn, sizes, widths, slices):
    made_up.syntax(tmp_path, sizes, widths, slices)
    assert len(drawn) == 4
    assert not any(drawn.values()), drawn


def test_metaxl_with_eight_targets_and_all_methods():
    targets = ["qu", "cdo", "ilo", "xmf", "mhr", "mi", "tk", "gn", "mean"]
    arms = pd.DataFrame(
        product(["en", "related"], targets, METHODS), columns=["source", "target", "method"]
    )
    value = np.random.default_rng(0).uniform(0.3, 0.8, len(arms))
    rows = arms.assign(f1=value, difference=value, low=value - 0.1, high=value + 0.1)
    assert not collisions(metaxl_figures.scores(rows, rows))
