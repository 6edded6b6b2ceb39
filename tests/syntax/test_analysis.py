from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from glotlab.studies.syntax.analyse import Analysis
from glotlab.studies.syntax.extrapolation import log10_words_needed
from glotlab.studies.syntax.rules import BOTH_SIDES, WHOLE_SENTENCE
from glotlab.studies.syntax.tables import MEAN, POOLED

PAIRS_OF_A_KIND = 1000


def tallies(accuracy, constructions=("easy", "hard"), pretrained=()):
    """`accuracy` gives the share that is right from a row of the table."""
    grid = product([20, 40, 80], [1, 2], "abc")
    models = [("lstm", words, width, name, 1, WHOLE_SENTENCE) for words, width, name in grid]
    models += [(name, None, None, None, None, rule) for name, rule in pretrained]
    kinds = product(constructions, range(20), ["singular", "plural"])
    columns = ["model", "words", "width", "slice", "seed", "scoring"]
    frame = pd.DataFrame(
        [(*model, *kind) for model, kind in product(models, kinds)],
        columns=[*columns, "construction", "subject", "number"],
    ).assign(verb="are/is", attractor="none", common=True, n=PAIRS_OF_A_KIND)
    return frame.assign(correct=[round(accuracy(row) * row.n) for row in frame.itertuples()])


def rows(found):
    return pd.DataFrame(list(found))


def test_the_worked_example_of_the_extrapolation():
    for target, expected in [(0.85, 1.912e9), (0.9999, 1.50e30)]:
        found = 10 ** log10_words_needed(20_000_000, 40_000_000, 0.70, 0.73, target)
        assert found == pytest.approx(expected, rel=2e-3)


def test_the_extrapolation_at_other_ratios_and_at_its_ends():
    before, after = [0.6, 0.7, 0.8, 0.99, 1.0, 0.5], [0.8, 0.7, 0.7, 0.96, 0.9, 1.0]
    found = log10_words_needed(10, 100, before, after, 0.95)
    assert found == pytest.approx([4, np.inf, np.inf, 2, np.inf, 2])


def test_an_interval_reflects_twenty_subjects_and_not_forty_thousand_pairs():
    analysis = Analysis(tallies(lambda row: row.subject % 2), WHOLE_SENTENCE)
    row = rows(analysis.accuracy()).iloc[0]
    assert (row["value"], row["n"], row["models"]) == (0.5, 40_000, 3)
    expected = np.array(stats.binom.interval(0.95, 20, 0.5)) / 20
    assert [row["low"], row["high"]] == pytest.approx(expected, abs=0.051)


def test_an_interval_reflects_how_the_models_of_a_cell_differ():
    analysis = Analysis(
        tallies(lambda row: {"a": 0.5, "b": 0.6, "c": 1}[row.slice]), WHOLE_SENTENCE
    )
    row = rows(analysis.accuracy()).query(f"construction == '{MEAN}'").iloc[0]
    assert row[["value", "low", "high"]].tolist() == pytest.approx([0.7, 0.5, 1])


def test_a_model_that_always_prefers_the_plural_is_exposed():
    analysis = Analysis(tallies(lambda row: row.number == "plural"), WHOLE_SENTENCE)
    assert set(rows(analysis.accuracy())["value"]) == {0.5}
    pooled = rows(analysis.breakdown()).query(f"construction == '{POOLED}'")
    assert pooled.groupby("number")["value"].mean().to_dict() == pytest.approx(
        {"plural": 1, "singular": 0}
    )


def test_bayes_factors_find_the_one_step_that_was_planted():
    def accuracy(row):
        noise = {"a": -0.01, "b": 0, "c": 0.01}[row.slice] + 0.01 * row.subject
        return 0.5 + noise + 0.2 * (row.words > 20) * (row.construction == "easy")

    frame = tallies(accuracy)
    keys = ["words", "width", "slice", "seed", "construction"]
    scores = (frame.groupby(keys)["correct"].mean() / PAIRS_OF_A_KIND).reset_index(name="value")
    found = rows(Analysis(frame, WHOLE_SENTENCE).bayes_factors(scores)).query("neighbours")
    assert found.query("unit != 'model'")["observations"].tolist() == [12, 12, 18]
    gain, level, width = found.query("unit == 'model'").itertuples()

    assert (gain.start, gain.end, gain.observations, width.observations) == (20, 40, 6, 9)
    noise = np.array([-0.01, 0, 0.01] * 2)
    assert gain.t == pytest.approx(stats.ttest_ind(noise + 0.1, noise).statistic)
    assert gain.bayes_factor > 1000 > 1 > max(level.bayes_factor, width.bayes_factor)
    # The subjects differ by far more than this, but they are the same on both sides.
    assert 0.085 < gain.low < gain.difference < gain.high < 0.115


def test_the_headline_counts_where_pretrained_models_are_no_better():
    scores = {"lstm": (0.7, 0.7, 0.7), "bert": (0.9, 0.7, 0.6), "gpt": (0.8, 0.8, 0.5)}
    frame = tallies(
        lambda row: scores[row.model][row.construction],
        constructions=range(3),
        pretrained=[("bert", BOTH_SIDES), ("gpt", WHOLE_SENTENCE)],
    )
    # Pairs that only the LSTMs scored must not count for them.
    extra = frame.query("model == 'lstm'").assign(common=False, correct=PAIRS_OF_A_KIND)
    analysis = Analysis(pd.concat([frame, extra]), WHOLE_SENTENCE)

    found = rows(analysis.headline(80, 2)).set_index("model")["not_beaten"]
    assert found.to_dict() == {"bert": 2, "gpt": 1, "bert or gpt": 1}
    assert len(rows(analysis.headline(80, 2, other_lstms=["gpt"]))) == 2
    bert = rows(analysis.comparisons(80, 2)).query("model == 'bert'")
    assert bert["difference"].tolist() == pytest.approx([0.2, 0, -0.1, 0.1 / 3])


def test_each_construction_gets_its_own_outcome():
    at = {"rising": (0.70, 0.73), "flat": (0.6, 0.6), "done": (0.8, 0.9)}
    frame = tallies(lambda row: at[row.construction][row.words > 20], constructions=at)
    needs = rows(Analysis(frame, WHOLE_SENTENCE).needs(20, 40, dict.fromkeys(at, 0.85)))
    rising, flat, done = needs.query("goal == 'human'").itertuples()

    assert [10**rising.low, 10**rising.log10_words] == pytest.approx([1912, 1912], rel=1e-3)
    assert (flat.outcome, flat.log10_words, flat.high) == ("never at this rate", np.inf, np.inf)
    assert (rising.never_share, flat.never_share, done.outcome) == (0, 1, "reached")


def test_a_hole_in_the_grid_is_not_taken_for_an_effect_of_size():
    frame = tallies(lambda row: 0.4 * row.width + {"a": -0.01, "b": 0, "c": 0.01}[row.slice])
    frame = frame.query("not (words == 40 and width == 1)")
    keys = ["words", "width", "slice", "seed", "construction"]
    scores = (frame.groupby(keys)["correct"].mean() / PAIRS_OF_A_KIND).reset_index(name="value")
    found = rows(Analysis(frame, WHOLE_SENTENCE).bayes_factors(scores)).query("unit == 'model'")
    assert found["difference"].tolist() == pytest.approx([0, 0, 0, 0.4], abs=1e-6)
    assert found["observations"].tolist() == [3, 6, 3, 6]
