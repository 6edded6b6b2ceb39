"""Each rule on score matrices that can be worked by hand. Rows are x, and columns y."""

import pytest
import torch

from glotlab.studies.ssnmt.selection import accept, margins, score
from glotlab.studies.ssnmt.systems import SYSTEMS, Rule

# Mutual-best: (0, 0), (1, 1), (2, 2) and (3, 3).
CE = torch.tensor(
    [
        [1.30, 0.50, 0.40, 0.30],
        [0.60, 1.10, 0.20, 0.10],
        [0.10, 0.20, 0.95, 0.70],
        [0.20, 0.30, 0.60, 1.00],
    ]
)
# Mutual-best: (0, 0) and (3, 2). x1 prefers y0, but has y1 second, and y1 prefers x1.
# x2 prefers y2, which has it only second. x3 has y3 last.
CH = torch.tensor(
    [
        [1.20, 0.10, 0.30, 0.20],
        [1.10, 1.05, 0.20, 0.30],
        [0.10, 0.20, 0.80, 0.25],
        [0.50, 0.60, 0.90, 0.40],
    ]
)


def accepted(rule, ce=CE, ch=CH):
    return [tuple(pair) for pair in accept({"Ce": ce, "Ch": ch}, rule).nonzero().tolist()]


@pytest.mark.parametrize(
    ("system", "pairs"),
    [
        ("margP", [(0, 0)]),
        ("simP", [(0, 0)]),
        ("margR", [(0, 0), (1, 1)]),
        ("margL", [(0, 0), (1, 0), (1, 1), (2, 2), (3, 2)]),
        ("margE", [(0, 0), (1, 1), (3, 3)]),  # the threshold of 1 admits 1 itself
        ("margH", [(0, 0)]),
    ],
)
def test_each_system(system, pairs):
    assert accepted(SYSTEMS[system]) == pairs


def test_thresholds():
    assert accepted(Rule(representations="Ce", threshold=1.2)) == [(0, 0)]
    assert accepted(Rule(representations="Ch")) == [(0, 0), (3, 2)]


def test_medium_precision_relaxes_only_the_first_languages_choice():
    assert accepted(SYSTEMS["margR"], CE.T, CH.T) == [(0, 0), (2, 2)]


def test_the_margin_divides_by_the_mean_of_both_neighbourhoods():
    cosines = torch.tensor([[0.9, 0.5, 0.1], [0.3, 0.7, 0.2]])
    rows, columns = [0.7, 0.5], [0.6, 0.6, 0.15]  # the means of the two highest
    expected = [
        [cosines[i, j] / ((a + b) / 2) for j, b in enumerate(columns)] for i, a in enumerate(rows)
    ]
    torch.testing.assert_close(margins(cosines, 2), torch.tensor(expected))


def test_the_margin_passes_over_a_hub_that_the_cosine_takes():
    cosines = torch.tensor([[0.80, 0.75], [0.95, 0.10]])
    assert accepted(SYSTEMS["simP"], cosines, cosines) == [(1, 0)]
    assert accepted(SYSTEMS["margP"], margins(cosines), margins(cosines)) == [(0, 1), (1, 0)]


@pytest.mark.parametrize("x", [[[-1.0, 0.0]], [[0.0, 0.0]]])
def test_opposite_or_empty_vectors_are_never_accepted(x):
    scores = score(torch.tensor(x), torch.tensor([[1.0, 0.0]]), SYSTEMS["margP"])
    assert accepted(SYSTEMS["margP"], scores, scores) == []
