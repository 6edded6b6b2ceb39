"""The analysis, fed the paper's own scores, gives the paper's own tables."""

import json

import numpy as np
import pandas as pd
import pytest

from glotlab.studies.typology.languages import BUILT_IN, TYPES
from glotlab.studies.typology.published import GROUP_LOSS
from tests.support.places import PUBLISHED
from tests.support.workflow import Project

pytestmark = pytest.mark.shared
FOLDER = PUBLISHED / "typology"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("published"))
    typology = {
        "scores": {name: str(FOLDER / f"scores_{name}.csv") for name in ("main", "equalised")},
        "covariates": str(FOLDER / "covariates.csv"),
    }
    ran = project.run("typology", {"preset": "paper", "typology": typology})
    assert not {"typology_finetune", "download"} & set(ran)
    return project


def paired(results, ours, theirs, **renamed):
    published = pd.read_csv(FOLDER / f"{theirs}.csv").rename(columns=renamed)
    table = results.table(f"paper/typology/{ours}")
    keys = [
        name for name in published if name in table and pd.api.types.is_string_dtype(table[name])
    ]
    return published.merge(table, "left", on=keys, suffixes=("_published", ""))


def test_the_128_group_cells(results):
    cells = paired(
        results,
        "group_tables",
        "group_tables",
        train_group="source_group",
        test_group="target_group",
    )
    cells = cells.query("variant == 'main'")
    ours = np.where(cells["quantity"] == "cross_score", cells["score"], cells["loss"])
    assert len(cells) == 128
    assert ours.round(1).tolist() == cells["value"].tolist()
    for cell in cells.query("quantity == 'transfer_loss'").itertuples():
        quoted = GROUP_LOSS[cell.task, cell.model]
        assert quoted[TYPES.index(cell.target_group)][TYPES.index(cell.source_group)] == cell.value


def test_the_12_test_statistics(results):
    tests = paired(results, "group_tests", "significance_tests")
    assert len(tests) == 12
    assert tests["papers_test"].tolist() == tests["test"].tolist()
    anova = tests["test"] == "anova"
    np.testing.assert_allclose(
        tests["anova_f"].where(anova, tests["kruskal_h"]), tests["statistic"], 1e-7
    )
    np.testing.assert_allclose(tests["anova_p"].where(anova, tests["kruskal_p"]), tests["p"], 1e-6)


def test_the_four_regressions(results):
    terms = paired(results, "regression", "regression_coefficients", variable="term")
    for ours, theirs, digits in [
        ("coefficient", "coef", 4),
        ("standard_error", "std_err", 3),
        ("p", "p_published", 3),
        ("low", "ci_low", 3),
        ("high", "ci_high", 3),
    ]:
        np.testing.assert_allclose(terms[ours].round(digits), terms[theirs], rtol=0, atol=1e-9)
    assert results.table("paper/typology/regression")["coefficient"].count() == len(terms)
    fits = paired(results, "regression", "regression_fit").groupby(["task", "model"])
    assert fits.ngroups == 4
    for _, fit in fits:
        dropped = fit.dropna(subset="dropped_at").sort_values("dropped_at")["term"]
        assert " ".join(dropped) == fit["dropped_in_order"].iloc[0]
        assert (round(fit["r2"].max(), 3), fit["n"].max()) == tuple(
            fit[["r2_published", "n_published"]].iloc[0]
        )


def test_family_and_script_explain_half_of_the_pos_gap(results):
    effects = results.table("paper/typology/fixed_effects").query("term == 'inter_group'")
    pos = effects.query("task == 'pos'").sort_values(["controls", "model"])
    assert pos["coefficient"].round(1).tolist() == [8.2, 8.3, 3.9, 4.5]


def test_the_report_supports_the_claim_for_pos(results):
    section = json.loads((results.folder / "results/paper/typology/section.json").read_text())
    assert [finding["verdict"] for finding in section["findings"]] == ["supports"] * 2 + [""] * 2


def test_the_built_in_languages_are_the_papers():
    for row in pd.read_csv(FOLDER / "languages.csv").itertuples():
        ours = BUILT_IN[row.lang]
        assert (ours.type, ours.script, ours.pretrained) == (row.group, row.script, row.pretrained)
