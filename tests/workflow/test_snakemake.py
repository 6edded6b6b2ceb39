"""The workflow as users run it. One small run is shared, and its tests leave it complete."""

import json
import os
import shutil

import pytest
import yaml

from glotlab.plan import STUDIES
from tests.support.workflow import Project

# Leaves at once, since a library might swallow an exception.
NO_NETWORK = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        print("The network was used:", arguments, file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(refuse)
"""


@pytest.fixture(scope="module")
def settings(tiny_bert):
    pos = {"sources": ["fus1"], "targets": ["agg1"], "training": {"max_steps": 2}}
    typology = {"models": [str(tiny_bert)], "tasks": ["pos"], "experiments": [], "pos": pos}
    return {"name": "my run", "studies": ["typology"], "typology": typology}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, settings):
    project = Project(tmp_path_factory.mktemp("a földer"))
    project.snakemake("typology", settings=settings)
    return project


def test_a_run_ends_in_a_report_and_leaves_nothing_to_do(finished, settings):
    report = (finished.folder / "results/my run/report.html").read_text()
    assert "Morphological typology" in report
    assert "other settings" not in report
    assert finished.pending(settings=settings) == {}


def test_the_saved_settings_describe_the_same_run(finished):
    saved = yaml.safe_load((finished.folder / "results/my run/config.yaml").read_text())
    assert "torch" in saved["provenance"]["versions"]
    assert finished.pending(settings=saved) == {}


def test_the_trained_model_tags_new_text(finished):
    (model,) = finished.folder.glob("results/my run/typology/models/*")
    (finished.folder / "new.txt").write_text("bada fi .\n\nku\n")
    lines = finished.glotlab("predict", model, "new.txt").stdout.splitlines()
    assert [line.partition("\t")[0] for line in lines] == ["bada", "fi", ".", "", "ku", ""]
    labels = json.loads((model / "config.json").read_text())["label2id"]
    assert all(line.split("\t")[1] in labels for line in lines if line)


def test_copied_tables_give_the_same_statistics(finished, project):
    home = "results/my run"
    (project.folder / home / "typology").mkdir(parents=True)
    for table in finished.folder.glob(f"{home}/typology/*.parquet"):
        if table.stem != "transfer_loss":
            shutil.copy(table, project.folder / home / "typology")
    saved = yaml.safe_load((finished.folder / home / "config.yaml").read_text())
    project.snakemake(settings=saved | {"results_from": "tables"})
    assert project.table("my run/typology/transfer_loss").equals(
        finished.table("my run/typology/transfer_loss")
    )
    assert "Morphological typology" in (project.folder / home / "report.html").read_text()
    assert not list(project.folder.glob("results/store/*/*/cell.json"))


def test_finished_cells_are_reported_without_the_seed_that_has_not_run(finished, settings):
    finished.snakemake(settings=settings | {"seeds": [1, 2], "results_from": "finished_cells"})
    scores = finished.table("my run-partial/typology/scores")
    assert scores.equals(finished.table("my run/typology/scores"))
    missing = finished.table("my run-partial/typology/missing")
    assert sorted(missing["step"]) == ["typology_evaluate", "typology_finetune"]
    report = (finished.folder / "results/my run-partial/report.html").read_text()
    assert "Incomplete: 2 of this study" in report


def test_paper_plans_all_five_studies_offline(project, monkeypatch):
    (project.folder / "sitecustomize.py").write_text(NO_NETWORK)
    monkeypatch.setenv("PYTHONPATH", str(project.folder), prepend=os.pathsep)
    pending = project.pending(settings={"preset": "paper"})
    assert [study for study in STUDIES if f"{study}_present" not in pending] == []
    assert pending["typology_finetune"] == 5 * 72
    assert pending["typology_variant"] == 5 * (72 + 2 * 2 * 4)
    assert pending["metaxl_finetune"] == 5 * 204
    assert pending["syntax_train"] == 5 * 25
    assert pending["shift_compare"] == 5 * 12
    assert (pending["ssnmt_wikipedia"], pending["ssnmt_train"]) == (1, 2 * 5)


def test_fetch_needs_nothing_but_downloads(project):
    pending = project.pending("fetch", settings={"preset": "small", "studies": ["typology"]})
    assert set(pending) == {"download", "fetch_model", "fetch"}


def test_config_yaml_lies_under_the_command_line(project):
    (project.folder / "config.yaml").write_text(
        "preset: small\nseeds: [1, 2]\ntypology: {models: mbert}"
    )
    assert project.pending("typology", "--config", "seeds=[1, 2, 3]")["typology_finetune"] == 3 * 8


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"sedes": [1]}, "Did you mean 'seeds'?"),
        ({"typology": {"scores": "missing.csv"}}, "missing.csv: no such file"),
    ],
)
def test_a_mistake_is_one_message_before_any_job(project, overlay, message):
    done = project.snakemake("typology", settings=overlay, check=False)
    assert done.returncode == 1
    assert (done.stdout + done.stderr).count(message) == 1
    assert "Traceback" not in done.stdout + done.stderr
    assert not list(project.folder.glob("results/**/cell.json"))


def test_check_names_the_line_of_a_fault(project, settings):
    (project.folder / "bad.conllu").write_text("1\ta\t_\tX\n2 b _ X\n")
    corpora = {"ud-agg1": {"format": "conllu", "test": "bad.conllu"}}
    done = project.snakemake(
        "check", settings=settings | {"preset": "demo", "corpora": corpora}, check=False
    )
    assert done.returncode == 1
    assert "bad.conllu:2: CoNLL-U has 10 columns" in done.stderr
    assert "Traceback" not in done.stderr


def test_inspect(project):
    (project.folder / "a.conllu").write_text("1-2\tim\t_\t_\n1\tin\t_\tADP\n2\tdem\t_\tDET\n")
    found = json.loads(project.glotlab("inspect", "a.conllu", "--json").stdout)
    assert found == {"format": "conllu", "items": 1, "words": 2, "labels": {"ADP": 1, "DET": 1}}
    failed = project.glotlab("inspect", "b.conllu", check=False)
    assert (failed.returncode, failed.stderr) == (1, "glotlab: b.conllu: no such file.\n")
