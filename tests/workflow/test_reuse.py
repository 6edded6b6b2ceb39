"""The workflow outside its checkout: in a wheel, and as another workflow's module."""

import subprocess
import sys
import zipfile

from tests.support.places import ROOT

MANUAL = (ROOT / "docs/clusters.md").read_text()
OTHER_WORKFLOW = MANUAL.partition("```python\n")[2].partition("```")[0]
SETTINGS = """
glotlab:
  studies: [syntax]
  syntax: {words: [1000], widths: [8], models: [], training: {max_steps: 2}}
"""


def test_the_wheel_ships_the_workflow_and_its_profiles(project, tmp_path_factory, monkeypatch):
    site = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", site]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(site.glob("*.whl"))).extractall(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    done = project.snakemake("--dry-run", "--profile", "profiles/gpus")
    shipped = site / "glotlab/shipped/profiles"
    assert f"{shipped}/gpus and workflow specific profile {shipped}/default" in done.stderr
    assert "typology_finetune" in done.stdout
    assert (site / "glotlab/report/page.html").exists()


def test_another_workflow_builds_on_a_study(project):
    (project.folder / "Snakefile").write_text(OTHER_WORKFLOW)
    (project.folder / "mine.yaml").write_text(SETTINGS)
    command = [sys.executable, "-m", "snakemake", "--cores", "2", "--configfile", "mine.yaml"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    scores = project.folder / "results/demo/syntax/scores.parquet"
    assert (project.folder / "copy.parquet").read_bytes() == scores.read_bytes()
