"""The manual's Python and its quick commands run, and print what it shows."""

import re
import shutil

import pytest
from typer.testing import CliRunner

from glotlab.cli import app
from glotlab.config.layers import read_layer
from glotlab.training.loop import train
from tests.docs.commands import commands, is_for_snakemake, words_of
from tests.docs.manual import blocks, place_of
from tests.docs.snippets import run_snippet
from tests.shift.apart import imported
from tests.support.places import ROOT
from tests.support.workflow import Project

# The one Snakefile among the blocks is run by tests/workflow/test_reuse.py.
SNIPPETS = [block for block in blocks("python") if "use rule" not in block.code]
QUICK_COMMANDS = [c for c in commands() if " examples/" in c.code and not is_for_snakemake(c)]
# The part of the demo whose models the manual loads.
DEMO = {
    "typology": {"tasks": ["pos"], "experiments": [], "pos": {"sources": "fus1", "targets": []}},
    "ssnmt": {"transformer": {"systems": ["margP"]}, "lstm": {"systems": []}},
}
DECIMAL = re.compile(r"(\d+\.\d+)")


def build(project, study, settings):
    """A study's cells and tables, without the cost of its figures."""
    plan = project.plan(settings)
    planner = plan.planner(study)
    for cell in [*planner.cells.values(), *planner.published]:
        if cell.job.step != "present" and not cell.record.exists():
            project.carry_out(plan.order(cell, write=True))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, apart):
    """The working folder, as after the runs that docs/python.md asks for."""
    project = Project(tmp_path_factory.mktemp("checkout"))
    shutil.copytree(ROOT / "examples", project.folder / "examples")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.folder)
        # Pre-training in full would double this test's time, and no example needs it.
        patch.setattr("glotlab.encoders.pretrain.train", lambda learner, *_: train(learner, 30))
        apart(project.prepare, "ssnmt", DEMO, "ssnmt_train")
        build(project, "ssnmt", DEMO)
        build(project, "typology", DEMO)
        build(project, "syntax", read_layer(ROOT / "examples/syntax.yaml"))
        yield


def assert_as_shown(printed, example):
    """Decimals may be off by one in their last digit, and by a fifth if a training made them."""
    share = 0.2 if "results/" in example.code else 0
    found, shown = (DECIMAL.split(" ".join(text.split())) for text in (printed, example.shown))
    assert found[::2] == shown[::2]
    for ours, theirs in zip(found[1::2], shown[1::2], strict=True):
        last_digit = 10 ** -len(theirs.partition(".")[2])
        assert float(ours) == pytest.approx(float(theirs), rel=share, abs=1.5 * last_digit)


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("snippet", SNIPPETS, ids=place_of)
def test_a_snippet_prints_what_is_shown(snippet, apart):
    if "glotlab.vectors.mapping" in snippet.code:
        printed = apart(run_snippet, snippet.code)
        assert not apart(imported, "torch")
    else:
        printed = run_snippet(snippet.code)
        assert not imported("faiss")
    assert snippet.shown, "Show what it prints, in a text block after it."
    assert_as_shown(printed, snippet)


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("command", QUICK_COMMANDS, ids=place_of)
def test_a_command_on_an_example_file_runs(command):
    done = CliRunner().invoke(app, words_of(command)[1:], catch_exceptions=False)
    assert done.exit_code == 0
    assert done.stdout
    if command.shown:
        assert_as_shown(done.stdout, command)
