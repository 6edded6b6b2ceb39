"""What Snakemake would run after each kind of change to a finished run of two studies."""

import shutil
from pathlib import Path

import pytest

import glotlab
from glotlab.config.layers import merge
from tests.support.places import ROOT
from tests.support.workflow import Project

TRAININGS = ("typology_finetune", "typology_variant", "syntax_train")
PUBLISHED = ("collect", "analyse", "present", "provenance", "report")


@pytest.fixture(scope="module")
def settings(tiny_bert):
    brief = {"max_steps": 2}
    pos = {"sources": ["fus1"], "targets": ["agg1"], "training": brief, "equalised": brief}
    typology = {"models": [str(tiny_bert)], "tasks": ["pos"], "experiments": ["equalised"]}
    syntax = {"text": "mine", "words": [400], "widths": [8], "models": [], "training": brief}
    return {
        "preset": "demo",
        "name": "mine",
        "studies": ["typology", "syntax"],
        "corpora": {"mine": {"format": "text", "file": "text.txt"}},
        "typology": typology | {"pos": pos},
        "syntax": syntax,
    }


@pytest.fixture(scope="module")
def finished(tmp_path_factory, settings):
    project = Project(tmp_path_factory.mktemp("finished"))
    shutil.copy(ROOT / "examples/syntax/text.txt", project.folder)
    for study in settings["studies"]:
        project.run(study, settings)
    project.snakemake("--touch", "--forceall", settings=settings)  # Snakemake notes the code
    return project


@pytest.fixture
def copy(finished, tmp_path):
    """The finished run, to be changed freely."""
    return Project(shutil.copytree(finished.folder, tmp_path / "copy", symlinks=True))


def cells(pending):
    """Leaves out what only gathers results, and the gates."""
    return {rule: n for rule, n in pending.items() if not rule.endswith((*PUBLISHED, "checked"))}


def test_a_changed_learning_rate_reruns_only_that_studys_cells(finished, settings):
    changed = merge([settings, {"syntax": {"training": {"learning_rate": 5}}}])
    pending = finished.pending(settings=changed)
    assert cells(pending) == {"syntax_train": 1, "syntax_score": 1}
    assert not any(rule.startswith("typology") for rule in pending)


def test_a_new_seed_runs_only_its_own_cells(finished, settings):
    expected = dict.fromkeys([*TRAININGS, "typology_evaluate", "syntax_score"], 1)
    assert cells(finished.pending(settings=settings | {"seeds": [1, 2]})) == expected


def test_a_new_language_trains_only_itself_and_what_its_goal_moves(copy, settings):
    def trained():
        store = copy.folder / "results/store"
        homes = [*store.glob("typology_finetune/*"), *store.glob("typology_variant/.trained/*")]
        return {
            home: (home / "cell.json").stat().st_mtime_ns for home in homes if home.name[0] != "."
        }

    def goal():
        (value,) = set(copy.table("mine/typology/trainings")["goal"].dropna())
        return value

    before, first_goal = trained(), goal()
    more = merge([settings, {"typology": {"pos": {"sources": ["fus1", "iso1"]}}}])
    pending = copy.pending(settings=more)
    assert pending["typology_finetune"] == 1
    assert not any(rule.startswith("syntax") for rule in pending)
    copy.run("typology", more)
    assert before.items() <= trained().items()
    assert len(trained()) - len(before) == (2 if goal() == first_goal else 3)


def test_memory_threads_key_order_and_comments_rerun_nothing(copy, settings):
    def reversed_keys(value):
        if not isinstance(value, dict):
            return value
        return {key: reversed_keys(value[key]) for key in reversed(value)}

    changed = reversed_keys(settings) | {"threads": 2, "slurm": {"most_memory_mb": 9000}}
    (copy.folder / "config.yaml").write_text("# only a comment\n")
    limits = ["--resources", "mem_mb=9000", "--set-resources", "syntax_train:mem_mb=1234"]
    assert copy.pending(*limits, settings=changed) == {}


def test_a_changed_data_file_reruns_what_reads_it(copy, settings):
    (copy.folder / "text.txt").touch()
    assert copy.pending(settings=settings) == {}
    with (copy.folder / "text.txt").open("a") as file:
        file.write("one more line\n")
    steps = ["syntax_prepare", "syntax_survey", "syntax_train", "syntax_score"]
    assert cells(copy.pending(settings=settings)) == dict.fromkeys(steps, 1)


@pytest.mark.parametrize(
    ("module", "addition", "presented", "trained"),
    [
        ("training/loop.py", "# a comment", set(), set()),
        ("studies/typology/figures.py", "CHANGED = 1", {"typology"}, set()),
        ("studies/syntax/train.py", "CHANGED = 1", {"syntax"}, {"syntax_train"}),
        ("training/loop.py", "CHANGED = 1", {"typology", "syntax"}, set(TRAININGS)),
    ],
)
def test_changed_code_reruns_what_depends_on_it(
    finished, settings, tmp_path, monkeypatch, module, addition, presented, trained
):
    package = shutil.copytree(Path(glotlab.__file__).parent, tmp_path / "src/glotlab")
    for name in ("Snakefile", "workflow", "envs", "profiles"):
        (tmp_path / name).symlink_to(ROOT / name)
    with (package / module).open("a") as file:
        print(addition, file=file)
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    pending = finished.pending(settings=settings)
    assert {study for study in settings["studies"] if f"{study}_present" in pending} == presented
    assert pending.keys() & TRAININGS == trained
    assert "tokenise" not in pending


def test_going_back_rebuilds_only_the_tables_even_without_snakemakes_memory(copy, settings):
    copy.run("syntax", merge([settings, {"syntax": {"training": {"max_steps": 1}}}]))
    shutil.rmtree(copy.folder / ".snakemake")
    pending = copy.pending(settings=settings)
    assert "syntax_collect" in pending
    assert cells(pending) == {}


def test_two_names_share_cells_and_keep_their_own_results(copy, settings):
    def files():
        mine = (copy.folder / "results/mine").rglob("*")
        return {file: file.read_bytes() for file in mine if file.is_file()}

    before = files()
    other = settings | {"name": "other", "seeds": [1, 2], "keep_models": "none"}
    assert copy.run("syntax", other)["syntax_train"] == 1
    assert set(copy.table("other/syntax/scores")["seed"]) == {1, 2}
    assert files() == before
    (model,) = copy.folder.glob("results/mine/syntax/models/*")
    assert model.is_dir()


def test_a_cell_is_rebuilt_by_its_path(finished, settings):
    (record,) = finished.folder.glob("results/store/typology_finetune/*/cell.json")
    target = record.relative_to(finished.folder)
    assert finished.pending(target, "--force", settings=settings) == {"typology_finetune": 1}


def test_an_experiment_is_rebuilt_by_its_factors(finished, settings):
    chosen = settings | {"seeds": [1, 2], "select": {"variant": "equal*", "seed": 1}}
    pending = finished.pending("selected", "--forcerun", "typology_variant", settings=chosen)
    assert pending == {"typology_variant": 1, "selected": 1}
    mistaken = settings | {"select": {"varient": "main"}}
    refusal = finished.snakemake("selected", settings=mistaken, check=False).stderr
    assert "matches no experiment" in refusal
    assert "variant" in refusal


def test_the_report_is_redone_from_copied_tables_alone(finished, project):
    home = finished.folder / "results/mine"
    for file in [home / "config.yaml", *home.glob("syntax/*.parquet")]:
        target = project.folder / file.relative_to(finished.folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target)
    (project.folder / "results/mine/syntax/accuracy.parquet").unlink()
    saved = ["--configfile", "results/mine/config.yaml", "--config", "results_from=tables"]
    project.snakemake(*saved)
    assert project.table("mine/syntax/accuracy").equals(finished.table("mine/syntax/accuracy"))
    report = (project.folder / "results/mine/report.html").read_text()
    assert "Syntax from data" in report
    assert "The typology study is missing" in report
    assert "The tables come from an earlier run" in report
    assert not list(project.folder.glob("results/store/*/*/cell.json"))


def test_snakemakes_own_report(finished, settings):
    finished.snakemake("--report", "jobs.html", settings=settings)
    assert "syntax_train" in (finished.folder / "jobs.html").read_text()
