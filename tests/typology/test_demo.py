"""The demo is a positive control: it must find what the generator planted."""

import json

import pytest
from sklearn.metrics import accuracy_score, f1_score

from glotlab.studies.typology import demo_data, tables
from tests.support.workflow import Project


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo"))
    project.run("typology", {})
    return project


def test_transfer_is_easier_within_a_type(demo):
    tests = demo.table("demo/typology/group_tests").query("task == 'pos'")
    assert set(tests["variant"]) == {"main", "seen_only", "equalised"}
    assert (tests["gap_low"] > 5).all()
    assert (tests["permutation_p"] < 0.05).all()
    section = json.loads((demo.folder / "results/demo/typology/section.json").read_text())
    assert section["headline"]["verdict"] == "supports"


def test_every_table_and_kind_of_figure_is_filled(demo):
    for table in vars(tables).values():
        if isinstance(table, tables.Table):
            assert len(demo.table(f"demo/typology/{table.name}")), table.name
    figures = {path.stem for path in (demo.folder / "results/demo/typology/figures").glob("*.pdf")}
    assert {
        "matrix_pos_tiny",
        "intra_inter",
        "groups_type_pos_tiny",
        "coefficients",
        "size_curves",
    } < figures


def test_scores_follow_from_the_stored_predictions(demo):
    keys = ["variant", "task", "source", "target"]
    predictions = demo.table("demo/typology/predictions").groupby(keys)
    for score in demo.table("demo/typology/scores").query("variant == 'main'").itertuples():
        rows = predictions.get_group(tuple(getattr(score, key) for key in keys))
        gold, predicted = (rows[name].explode().tolist() for name in ("gold", "predicted"))
        expected = {
            "accuracy": accuracy_score(gold, predicted),
            "macro_f1": f1_score(gold, predicted, average="macro"),
        }
        assert (score.value, score.n) == pytest.approx((expected[score.metric], len(gold)))


def test_a_loss_row_is_unique(demo):
    losses = demo.table("demo/typology/transfer_loss")
    assert not losses.duplicated(["variant", "task", "model", "source", "target", "seed"]).any()
    assert "fus3" not in set(losses.query("variant == 'seen_only'")["target"])


def test_equalised_sources_stop_near_the_weakest(demo):
    trainings = demo.table("demo/typology/trainings").query("task == 'pos'")
    goal = trainings.query("variant == 'main'")["dev_score"].min()
    equalised = trainings.query("variant == 'equalised'")
    assert equalised["goal"].tolist() == [goal] * 4
    assert equalised["dev_score"].between(goal - 0.01, goal + 0.025).all()


def test_more_data_helps_in_language(demo):
    curve = demo.table("demo/typology/size_curves").query("targets == 'own language'")
    small, large = curve.sort_values("train_size").itertuples()
    assert small.high < large.low


def test_planted_leaks_are_counted_and_not_scored(demo):
    where = "task == 'sentiment' and language == 'iso1' and split == 'test'"
    leaked = set(demo.table("demo/typology/leaked_items").query(where)["item"])
    size = demo_data.SIZES["test"]
    assert leaked >= set(range(size - demo_data.LEAKED_REVIEWS, size))
    assert demo.table("demo/typology/leakage").query(where)["leaked"].item() == len(leaked)
    where = "task == 'sentiment' and target == 'iso1'"
    scored = set(demo.table("demo/typology/predictions").query(where)["item"])
    assert scored == set(range(size)) - leaked
    assert set(demo.table("demo/typology/baselines").query(where)["n"]) == {len(scored)}


def test_the_report_warns_that_it_is_a_demo(demo):
    assert (
        "no evidence about real languages" in (demo.folder / "results/demo/report.html").read_text()
    )
