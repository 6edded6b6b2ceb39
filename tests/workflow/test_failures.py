"""A run on two fake GPUs in which one of three trainings fails."""

import os
from unittest import mock

import pytest

from glotlab.cells.workspace import read_facts
from glotlab.errors import UserError
from tests.support.gpus import fake_driver
from tests.support.workflow import Project

SYNTAX = {"words": [1000], "widths": [8], "models": [], "training": {"max_steps": 2}}
SETTINGS = {"studies": ["syntax"], "seeds": [1, 2, 3], "syntax": SYNTAX}


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("failed"))
    project.prepare("syntax", SETTINGS, "syntax_train")
    cells = project.plan(SETTINGS).planner("syntax").cells.values()
    *project.good, project.bad = (cell for cell in cells if cell.rule == "syntax_train")
    in_the_way = project.folder / project.bad.folder.with_name(
        f".{project.bad.folder.name}.partial"
    )
    in_the_way.parent.mkdir()
    in_the_way.touch()
    with mock.patch.dict(os.environ, fake_driver(project.folder, 2)):
        profile = ["--profile", "profiles/gpus", "--jobs", "2"]
        project.done = project.snakemake(*profile, settings=SETTINGS, check=False)
    return project


def test_the_rest_finish_and_the_message_names_the_cause_and_the_log(failed):
    assert failed.done.returncode == 1
    assert len(list(failed.folder.glob("results/store/syntax_score/*/cell.json"))) == 2
    summary = failed.done.stderr.rpartition("glotlab: ")[2]
    assert "File exists" in summary
    assert f"log: {failed.bad.log}" in summary
    assert "results_from=finished_cells" in summary
    assert not (failed.folder / "results/demo/report.html").exists()


def test_each_training_was_given_one_gpu(failed):
    for cell in failed.good:
        assert read_facts(failed.folder / cell.folder)["gpu"] in ("GPU-0", "GPU-1")


def test_a_report_of_what_finished_names_what_is_missing(failed):
    both = SETTINGS | {"studies": ["syntax", "shift"], "results_from": "finished_cells"}
    failed.snakemake(settings=both)
    assert set(failed.table("demo-partial/syntax/scores")["seed"]) == {1, 2}
    missing = failed.table("demo-partial/syntax/missing").set_index("step")
    assert missing.loc["syntax_train", "cell"] == failed.bad.folder.name
    assert "File exists" in missing.loc["syntax_train", "reason"]
    assert missing.loc["syntax_score", "reason"] == "It has not been run."
    report = (failed.folder / "results/demo-partial/report.html").read_text()
    assert "Incomplete: 2 of this study" in report
    assert failed.bad.folder.name in report
    assert "The shift study is missing" in report
    assert failed.pending(settings=SETTINGS)["syntax_train"] == 1


def test_nothing_to_report_is_one_message(project):
    done = project.snakemake(settings={"results_from": "tables"}, check=False)
    assert done.returncode == 1
    assert "syntax: there is no results/demo/syntax/scores.parquet" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_missing_gpu_is_one_message_before_any_job(project, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    done = project.snakemake(settings=SETTINGS | {"device": "cuda"}, check=False)
    assert done.returncode == 1
    assert done.stderr.count("The device 'cuda' is not available") == 1
    assert "Traceback" not in done.stderr
    assert not list(project.folder.glob("results/store/*/*/cell.json"))


def test_a_file_that_changes_during_a_run_is_not_taken_for_what_it_was(project):
    (project.folder / "a.txt").write_text("the dog barks\n" * 50)
    corpora = {"mine": {"format": "text", "file": "a.txt"}}
    settings = {"preset": "demo", "name": "mine", "corpora": corpora, "syntax": {"text": "mine"}}
    cell, order = project.prepare("syntax", settings, "syntax_prepare")
    (project.folder / "a.txt").write_text("the cat sleeps\n" * 50)
    with pytest.raises(UserError, match=r"a\.txt has changed since this run began"):
        project.carry_out(order)
    assert not cell.folder.exists()
