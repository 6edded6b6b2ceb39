"""The study from settings to report."""

import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import chdir

import pytest
import sacrebleu
import yaml

from glotlab.cells.workspace import Workspace
from glotlab.config.layers import merge
from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.errors import UserError
from glotlab.report.section import Section
from glotlab.studies.ssnmt import analyse, collect, present
from glotlab.studies.ssnmt.command import translate_file
from tests.support.figures import collisions
from tests.support.places import ROOT
from tests.support.workflow import Project

DEMO = {"studies": ["ssnmt"]}
MAIN = "architecture == 'transformer' and system == 'margP'"
TINY = {
    "vocabulary": 500,
    "word2vec": {"epochs": 1},
    "transformer": {
        "systems": ["margP"],
        "network": {"width": 8, "heads": 1, "feed_forward": 8},
        "training": {"epochs": 2, "batch_size": 200, "round_sentences": 2000},
    },
    "lstm": {"systems": []},
}


def run(apart, project, settings):
    """Word vectors are mapped in a process that has no torch."""
    apart(project.prepare, "ssnmt", settings, "ssnmt_train")
    return project.run("ssnmt", settings)


@pytest.fixture(scope="module")
def demo(tmp_path_factory, apart):
    project = Project(tmp_path_factory.mktemp("demo"))
    run(apart, project, DEMO)
    return project


@pytest.fixture
def unsaved_figures(monkeypatch):
    """They are still built, but drawing them is the slow part."""
    monkeypatch.setattr(Section, "figure", lambda *_: None)


def section(folder):
    return json.loads((folder / "section.json").read_bytes())


def cells(project, settings):
    return project.plan(settings).planner("ssnmt").cells


def added(project, changes):
    before, after = cells(project, DEMO), cells(project, DEMO | changes)
    return Counter(cell.rule for record, cell in after.items() if record not in before)


def test_in_the_demo_mining_and_translation_improve(demo):
    scores = demo.table("demo/ssnmt/scores")
    for _, own in scores.query("system == 'margP'").groupby("architecture"):
        recall = own.query("metric == 'recall'")["value"]
        bleu = own.query("metric == 'bleu' and split == 'dev'").groupby("epoch")["value"].mean()
        assert recall.iloc[-1] > recall.iloc[0] + 0.1
        assert bleu.iloc[-1] > bleu.iloc[0] + 10
    test = scores.query("metric == 'bleu' and split == 'test'")
    assert test.query(MAIN)["value"].min() > 20
    assert test.query("system == 'random'")["value"].max() < 3
    assert section(demo.folder / "results/demo/ssnmt")["headline"]["verdict"] == "supports"


def test_no_text_of_a_figure_covers_other_text(demo, monkeypatch, tmp_path):
    found = {}
    monkeypatch.setattr(
        Section, "figure", lambda _, n, drawn, __: found.update({n: collisions(drawn)})
    )
    folder = shutil.copytree(demo.folder / "results/demo/ssnmt", tmp_path / "ssnmt", symlinks=True)
    present.run(demo.plan(DEMO).planner("ssnmt").published[2].job, Workspace(folder))
    assert list(found.values()) == [[]] * 4


def test_the_command_reproduces_the_test_score(demo, tmp_path):
    test = demo.table("demo/ssnmt/references").query("split == 'test'")
    (source := tmp_path / "source.txt").write_text("\n".join(["", *test["a"]]))
    model = demo.folder / "results/demo/ssnmt/models/transformer-margP-seed1"
    blank, *lines = translate_file(model, source, "fus1", beam=3, precision="fp32")
    scores = demo.table("demo/ssnmt/scores").query(f"{MAIN} and direction == 'iso1-fus1'")
    row = scores.query("split == 'test' and metric == 'bleu'").iloc[0]
    bleu = sacrebleu.BLEU(force=True)
    assert blank == ""
    assert row["value"] == pytest.approx(bleu.corpus_score(lines, [list(test["b"])]).score)
    assert (row["n"], row["signature"]) == (200, str(bleu.get_signature()))
    dev = demo.table("demo/ssnmt/scores").query(f"{MAIN} and split == 'dev' and metric == 'bleu'")
    assert row["epoch"] == dev.groupby("epoch")["value"].mean().idxmax()

    source.write_text("a\n" + "a " * 2000)
    for folder, to, message in [
        (model, "de", "into iso1 or fus1, not into 'de'"),
        (model, "fus1", "source.txt:2: A sentence of"),
        (tmp_path, "fus1", "is not a translator"),
    ]:
        with pytest.raises(UserError, match=message):
            list(translate_file(folder, source, to))


def test_precision_is_the_share_of_exported_pairs_that_are_translations(demo):
    text = next((demo.folder / "results/store/generate").glob("ssnmt-*/train.tsv")).read_text()
    truth = {tuple(line.split("\t")) for line in text.splitlines()}
    stem = demo.folder / "results/demo/ssnmt/pairs/transformer-margP-seed1"
    sides = (stem.with_suffix(suffix).read_text().splitlines() for suffix in (".iso1", ".fus1"))
    pairs = list(zip(*sides, strict=True))
    kept = demo.table("demo/ssnmt/estimates").query(f"{MAIN} and epoch.isna()")
    values, correct = kept.set_index("metric")["value"], sum(pair in truth for pair in pairs)
    assert values["pairs"] == len(pairs)
    assert values["precision"] == pytest.approx(correct / len(pairs))
    assert values["recall"] == pytest.approx(correct / (250 * 8))
    mined = demo.table("demo/ssnmt/pairs/transformer-margP-seed1")
    assert set(mined["epoch"]) == set(range(1, 7))
    assert mined[["score_ce", "score_ch"]].notna().all(axis=None)


@pytest.mark.parametrize("kept", [[], [1], [1, 2]])
@pytest.mark.usefixtures("unsaved_figures")
def test_any_subset_of_runs_can_be_reported(demo, kept):
    job, _, presenting = (cell.job for cell in demo.plan(DEMO).planner("ssnmt").published[:3])
    folder = demo.folder / f"results/part{len(kept)}/ssnmt"
    with chdir(demo.folder):
        collect.run(job.model_copy(update={"runs": [job.runs[i] for i in kept]}), Workspace(folder))
        analyse.analyse(folder)
        present.run(presenting, Workspace(folder))
    assert len(demo.table(f"part{len(kept)}/ssnmt/trainings")) == len(kept)
    assert bool(section(folder)["findings"]) == bool(kept)


@pytest.mark.usefixtures("unsaved_figures")
def test_the_example_without_parallel_text_and_then_with_a_test_set(project, apart):
    shutil.copytree(ROOT / "examples/ssnmt", "examples/ssnmt")
    for code, language in LANGUAGES.items():
        lines = (language.text(sample_clause(random.Random(seed))) for seed in range(10))
        (project.folder / f"test.{code}").write_text("\n".join(lines))
    example = yaml.safe_load((ROOT / "examples/ssnmt.yaml").read_text())
    settings = merge([example, {"ssnmt": TINY, "keep_models": "none", "precision": "fp32"}])
    settings["ssnmt"]["transformer"]["systems"] = ["margP", "gold"]
    settings["ssnmt"]["monolingual"] = {"fus1": "test.fus1"}
    run(apart, project, settings)
    folder = project.folder / "results/my-ssnmt/ssnmt"
    assert set(project.table("my-ssnmt/ssnmt/scores")["metric"]) == {"pairs"}
    assert list(project.table("my-ssnmt/ssnmt/trainings")["kept_epoch"]) == [2]
    assert "There is no BLEU" in section(folder)["headline"]["sentence"]
    assert "The ceiling is left out" in json.dumps(section(folder))
    assert (folder / "pairs/transformer-margP-seed1.fus1").read_text().count("\n") > 10
    assert not list(project.folder.glob("results/store/ssnmt_train/*/model"))

    settings["corpora"]["my-documents"]["test"] = ["test.iso1", "test.fus1"]
    assert "ssnmt_train" not in project.run("ssnmt", settings)
    assert set(project.table("my-ssnmt/ssnmt/scores").query("metric == 'bleu'")["n"]) == {10}


def test_one_file_of_parallel_text_is_split_without_overlap(project, demo):
    shutil.copy(next((demo.folder / "results/store/generate").glob("ssnmt-*/test.tsv")), "p.tsv")
    corpora = {"mine": {"format": "parallel", "file": "p.tsv"}}
    settings = {"preset": "demo", "name": "x", "corpora": corpora, "ssnmt": {"corpus": "mine"}}
    project.prepare("ssnmt", settings, "word2vec")
    facts = [json.loads(record.read_bytes()) for record in list(cells(project, settings))[:5]]
    assert sum(found["pairs"] for found in facts[:3]) == 200
    assert [facts[4][f"{split}_in_documents"] for split in ("dev", "test")] == [0, 0]
    assert facts[4]["test_in_dev"] == 0


def test_a_change_plans_only_its_own_cells(project):
    each = {"ssnmt_train": 1, "ssnmt_evaluate": 1, "ssnmt_export": 1}
    assert added(project, {"ssnmt": {"lstm": {"systems": ["margP", "simP"]}}}) == each
    assert added(project, {"ssnmt": {"lstm": {"training": {"learning_rate": 0.1}}}}) == each
    assert added(project, {"ssnmt": {"search": {"beam": 4}}}) == {"ssnmt_evaluate": 3}
    assert added(project, {"ssnmt": {"rules": {"margE": {"threshold": 1.2}}}}) == {}
    new_seed = dict.fromkeys(each, 3) | {"word2vec": 2, "ssnmt_embed": 1}
    assert added(project, {"seeds": [1, 2]}) == new_seed


def test_only_the_ceiling_is_given_the_cell_with_the_gold(project):
    planned = cells(project, {"preset": "small"}).values()
    (dealt,) = (cell.record for cell in planned if cell.rule == "ssnmt_deal")
    jobs = [cell.job for cell in planned if cell.rule == "ssnmt_train"]
    assert len(jobs) == 9
    given = [job.control for job in jobs if dealt in {source.record for source in job.inputs()}]
    assert given == ["gold"]


def test_a_rule_changes_only_what_it_names(project):
    settings = project.plan({"ssnmt": {"rules": {"margE": {"threshold": 1.2}}}}).settings.ssnmt
    rule = settings.rule("margE")
    assert (rule.representations, rule.threshold) == (("Ce",), 1.2)


@pytest.mark.parametrize(("smoke", "downloads", "trainings"), [(False, 63, 10), (True, 7, 2)])
def test_paper_plans_offline(project, smoke, downloads, trainings):
    planned = cells(project, {"preset": "paper", "smoke": smoke}).values()
    counts = Counter(cell.rule for cell in planned)
    assert (counts["download"], counts["ssnmt_train"]) == (downloads, trainings)
    shapes = [c.job.transformer or c.job.lstm for c in planned if c.rule == "ssnmt_train"]
    assert {shape.width for shape in shapes} == {512}
    urls = [cell.job.url for cell in planned if cell.rule == "download"]
    assert any(url.endswith("/20231101.fr/train-00016-of-00017.parquet") for url in urls) != smoke


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"transformer": {"systems": ["margp"]}}, "Did you mean 'margP'"),
        ({"languages": ["en", "EN"]}, "two different languages"),
        ({"corpus": "multi30"}, "Did you mean 'multi30k'"),
        ({"corpus": "wikipedia-en-fr"}, "needs the articles as 'iso1' and 'fus1'"),
        ({"transformer": {"network": {"heads": 5}}}, "multiple of heads"),
        ({"word2vec": {"dimensions": 64}}, "set its width"),
    ],
)
def test_mistakes_in_the_settings(project, changes, message):
    with pytest.raises(UserError, match=message):
        cells(project, {"ssnmt": changes})


def test_planning_is_light_and_the_trainer_does_without_faiss_and_gensim():
    code = """
import sys, glotlab.studies.ssnmt.plan, glotlab.studies.ssnmt.needs
assert not {"numpy", "pyarrow", "torch"} & set(sys.modules)
import glotlab.studies.ssnmt.evaluate
assert not {"faiss", "gensim", "datasets"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
