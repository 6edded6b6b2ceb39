"""The workflow outside its checkout: in a wheel, installed, and as another workflow's module."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from glotlab.plan import STUDIES
from tests.support.places import ROOT

MANUAL = (ROOT / "docs/clusters.md").read_text()
OTHER_WORKFLOW = MANUAL.partition("```python\n")[2].partition("```")[0]
SETTINGS = """
glotlab:
  studies: [syntax]
  syntax: {words: [1000], widths: [8], models: [], training: {max_steps: 2}}
"""


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path for path in paths if not any(part.startswith((".", "__py")) for part in path.parts)
    }


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", dist, cwd=ROOT)
    return next(dist.glob("*.whl"))


@pytest.fixture
def programs(tmp_path_factory, monkeypatch):
    """The `bin` of an empty environment, which is activated and cannot see the checkout."""
    folder = tmp_path_factory.mktemp("environment")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
    call(sys.executable, "-m", "venv", folder)
    yield folder / "bin"
    shutil.rmtree(folder)  # gigabytes, which pytest would keep


def test_the_wheel_holds_every_file_of_the_package_and_the_workflow(wheel):
    places = {"src/glotlab": "glotlab"}
    places |= {name: f"glotlab/shipped/{name}" for name in ("workflow", "profiles", "envs")}
    wanted = {f"{to}/{file}" for folder, to in places.items() for file in files_in(ROOT / folder)}
    assert "glotlab/report/page.html" in wanted
    assert wanted - set(zipfile.ZipFile(wheel).namelist()) == set()


def test_the_wheel_plans_with_its_own_profiles(wheel, project, tmp_path_factory, monkeypatch):
    site = tmp_path_factory.mktemp("site")
    zipfile.ZipFile(wheel).extractall(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    done = project.snakemake("--dry-run", "--profile", "profiles/gpus")
    shipped = site / "glotlab/shipped/profiles"
    assert f"{shipped}/gpus and workflow specific profile {shipped}/default" in done.stderr
    assert "typology_finetune" in done.stdout


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_new_installation_runs_the_demo(source, wheel, programs, project):
    """As a user installs it, without the pinned versions. Git gives the last commit."""
    call(programs / "pip", "install", wheel if source == "wheel" else f"git+{ROOT.as_uri()}")
    call(programs / "glotlab", "run", "--cores", "2")
    report = (project.folder / "results/demo/report.html").read_text()
    assert [study for study in STUDIES if f'<section id="{study}"' not in report] == []


def test_another_workflow_builds_on_a_study(project):
    (project.folder / "Snakefile").write_text(OTHER_WORKFLOW)
    (project.folder / "mine.yaml").write_text(SETTINGS)
    call(sys.executable, "-m", "snakemake", "--cores", "2", "--configfile", "mine.yaml")
    scores = project.folder / "results/demo/syntax/scores.parquet"
    assert (project.folder / "copy.parquet").read_bytes() == scores.read_bytes()
