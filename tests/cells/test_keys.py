import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from glotlab.cells.contents import content_hash
from glotlab.cells.job import Input, Job
from glotlab.cells.models import link_models, settle
from glotlab.cells.workspace import Workspace, building


class Before(Job):
    step = "train"
    rate: float
    data: Input
    options: dict[str, int]


class After(Before):
    added: int | None = None
    switch: bool = False


DATA = Input(path=Path("a.txt"), key="sha256:1")
FIELDS = {"rate": 2e-5, "data": DATA, "options": {"a": 1, "b": 2}}


def test_a_key_ignores_paths_order_and_spelling():
    moved = DATA.model_copy(update={"path": Path("b.txt")})
    assert (
        Before(rate="0.00002", data=moved, options={"b": 2, "a": 1}).key() == Before(**FIELDS).key()
    )


def test_a_new_setting_changes_a_key_only_when_used():
    keys = [After(**FIELDS, **extra).key() for extra in ({}, {"added": 0}, {"switch": True})]
    assert keys[0] == Before(**FIELDS).key()
    assert len(set(keys)) == 3


def cells(project, **overlay):
    return set(project.plan({"preset": "small"} | overlay).planner("typology").cells)


def by_step(records):
    return Counter(record.parts[2] for record in records)


def test_released_keys_stay_as_they_are(project):
    names = {record.parent.name for record in cells(project, preset="paper")}
    assert {
        "el-gdt-ud-train-conllu-4fa04657386d",
        "ud-el-train-7288873e4988",
        "mbert-ud-el-dev-85dd4de7bbed",
        "pos-mbert-el-seed1-43eeebacbe9a",
        "sentiment-xlmr-no-seed2-21830f93e582",
    } <= names


def test_a_new_seed_adds_only_its_own_models(project):
    before, after = cells(project), cells(project, seeds=[1, 2])
    assert before < after
    assert by_step(after - before) == {"typology_finetune": 16, "typology_evaluate": 16}


def test_a_new_source_trains_only_itself(project):
    sources = ["el", "vi", "tr", "mt", "arq"]
    added = cells(project, typology={"pos": {"sources": sources}}) - cells(project)
    assert all(
        "arq" in record.parent.name
        for record in added
        if record.parts[2] not in ("download", "typology_check")
    )
    assert by_step(added)["typology_finetune"] == 2


def test_a_learning_rate_touches_only_its_task(project):
    changed = {"sentiment": {"training": {"learning_rate": "1e-3"}}}
    added = cells(project, typology=changed) - cells(project)
    assert by_step(added) == {"typology_finetune": 8, "typology_evaluate": 8}
    assert all("sentiment" in record.parent.name for record in added)


@pytest.mark.parametrize(
    "overlay",
    [
        {"device": "cpu"},
        {"threads": 3},
        {"name": "other"},
        {"keep_models": "none"},
        {"mirror": "."},
    ],
)
def test_where_and_how_a_job_runs_is_not_in_its_key(project, overlay):
    assert cells(project, **overlay) == cells(project)


@pytest.mark.parametrize("overlay", [{"precision": "fp32"}, {"smoke": True}])
def test_a_rehearsal_or_a_set_precision_has_its_own_models(project, overlay):
    assert "typology_finetune" not in by_step(cells(project, **overlay) & cells(project))


def test_a_content_hash_sees_an_edit_that_keeps_size_and_time(project):
    file = project.folder / "data.txt"
    file.write_text("abc")
    status, before = file.stat(), content_hash(file)
    assert before == "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    while file.stat().st_ctime_ns == status.st_ctime_ns:  # until the file system's clock ticks
        file.write_text("abd")
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert content_hash(file) != before


def test_planning_imports_nothing_heavy(project):
    script = (
        "import sys; from glotlab.plan import Plan, load_settings; import glotlab.cli;"
        "Plan(load_settings({'preset': 'paper'}));"
        "print(*{'numpy', 'pandas', 'pyarrow', 'torch', 'snakemake'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_failed_rebuild_leaves_the_old_cell(tmp_path):
    cell = tmp_path / "cell"
    with building(Workspace(cell)) as side:
        (side.folder / "result").write_text("old")

    def fail():
        with building(Workspace(cell)) as side:
            (side.folder / "result").write_text("half")
            raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        fail()
    assert [path.name for path in tmp_path.iterdir()] == ["cell"]
    assert (cell / "result").read_text() == "old"


def test_a_model_stays_while_any_run_keeps_it(tmp_path):
    cell = tmp_path / "store/train/a"
    (cell / "model").mkdir(parents=True)
    link_models(tmp_path / "first/study", [("org/name el", cell, True)])
    settle(cell, "second", keep=False)
    assert (tmp_path / "first/study/models/org-name-el").resolve() == cell / "model"
    assert (cell / "model").is_dir()
    link_models(tmp_path / "first/study", [("org/name el", cell, False)])
    assert not (cell / "model").exists()
    assert not any((tmp_path / "first/study/models").iterdir())


def test_a_cell_is_held_to_its_own_code_where_a_step_has_several_kinds(project):
    plan = project.plan({"preset": "demo"})
    (provenance,) = (c.job for c in plan.planner("metaxl").published if c.job.step == "provenance")
    checks = [cell for cell in plan.cells.values() if cell.rule == "metaxl_check"]
    codes = [provenance.current_code[cell.folder.name] for cell in checks]
    assert codes == [plan.code(cell) for cell in checks]
    assert len(set(codes)) > 1
