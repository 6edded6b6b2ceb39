"""The study from settings to report."""

import gzip
import json
import shutil
import subprocess
import sys
import zipfile
from collections import Counter

import numpy as np
import pytest
import yaml

from glotlab.data.formats import vectors
from glotlab.errors import UserError
from glotlab.vectors.space import cosine_distance
from tests.shift.apart import imported, run_watching_figures
from tests.support.places import ROOT
from tests.support.workflow import Project

MINE = {"preset": "small", "name": "mine", "studies": ["shift"]}


@pytest.fixture(scope="module")
def demo_run(tmp_path_factory, apart):
    project = Project(tmp_path_factory.mktemp("demo"))
    return project, apart(run_watching_figures, project, {"studies": ["shift"]})


@pytest.fixture(scope="module")
def demo(demo_run):
    return demo_run[0]


def generated(demo, name):
    return next((demo.folder / "results/store/generate").glob(f"shift-*/{name}"))


def cells(project, settings):
    return project.plan(settings).planner("shift").cells


def added(project, settings, before):
    return Counter(c.rule for record, c in cells(project, settings).items() if record not in before)


def test_the_demo_finds_its_planted_shifts(demo):
    words, gold = demo.table("demo/shift/words"), demo.table("demo/shift/targets")
    share = words["word"].map(gold.query("dataset == 'generated'").set_index("word_a")["graded"])
    assert list(words["rank"]) == list(range(1, len(words) + 1))
    assert (share[:12] > 0).all()
    assert words["shifted"][share == 1].all()
    assert words["shifted"][share == 0.5].mean() >= 0.75
    # Above the nominal 4%, for the reasons under "False alarms" in docs/shift.md.
    assert words["shifted"][~(share > 0)].mean() < 0.15


def test_the_planted_control_succeeds_on_generated_text(demo):
    scores = demo.table("demo/shift/scores").query("dataset == 'generated_planted'")
    calibrated = scores.query("detector == 'calibrated'").set_index("metric")["value"]
    assert calibrated["recall_full"] >= 0.9
    assert calibrated["false_alarms"] < 0.1


def test_every_score_has_its_n_and_its_interval(demo):
    estimates = demo.table("demo/shift/score_intervals")
    assert estimates[["value", "low", "high", "n"]].notna().all(axis=None)
    assert {"majority", "frequency", "noisy_pairs", "s4d", "cosine"} <= set(estimates["detector"])
    both = estimates.merge(
        demo.table("demo/shift/scores"), on=["dataset", "landmarks", "detector", "metric", "n"]
    )
    assert len(both) == len(estimates)
    np.testing.assert_allclose(both["value_x"], both["value_y"], atol=1e-5)
    values = estimates.set_index(["dataset", "landmarks", "detector", "metric"])["value"].to_dict()
    for row in demo.table("demo/shift/contrasts").itertuples():
        own = values[row.dataset, row.landmarks, row.detector, row.metric]
        rival = values[row.dataset, row.rival_landmarks, row.rival_detector, row.metric]
        assert row.value == pytest.approx(own - rival)


def test_the_report_shows_the_top_word_in_its_company(demo):
    top = demo.table("demo/shift/words")["word"][0]
    near = demo.table("demo/shift/neighbours").query("word == @top")
    before, after = (set(near.query("side == @side and rank > 0")["neighbour"]) for side in "ab")
    assert len(before) == len(after) == 6
    assert len(before & after) <= 2
    start, end = near.query("rank == 0")["x"]
    assert start < 0 < end
    page = (demo.folder / "results/demo/report.html").read_text()
    assert page.count(f"«{top}»") == 6


def test_no_text_in_a_figure_covers_another(demo_run):
    _, collisions = demo_run
    assert len(collisions) >= 5
    assert collisions == {name: [] for name in collisions}


def test_the_exported_models_are_aligned(demo):
    files = (demo.folder / f"results/demo/shift/models/generated-seed1-{side}.bin" for side in "ab")
    a, b = (dict(zip(*vectors.read(file), strict=True)) for file in files)
    words = demo.table("demo/shift/words")
    distances = [cosine_distance(a[word], b[word]) for word in words["word"]]
    np.testing.assert_allclose(distances, words["distance"], atol=1e-5)


def test_faiss_never_meets_torch(demo, apart):
    assert apart(imported, "faiss")
    assert not apart(imported, "torch")


def test_the_example_runs_on_two_paths(project, apart):
    shutil.copytree(ROOT / "examples/shift", project.folder / "examples/shift")
    settings = yaml.safe_load((ROOT / "examples/shift.yaml").read_text())
    settings["shift"] |= {"s4a_runs": 2, "top_words": 2, "words_trained": 0}
    apart(project.run, "shift", settings | {"seeds": [1, 2], "keep_models": "none"})
    words = project.table("my-shift/shift/words")
    text = (
        gzip.decompress((ROOT / "examples/shift/earlier.txt.gz").read_bytes())
        .decode()
        .lower()
        .split()
    )
    assert dict(zip(words["word"], words["count_a"], strict=True)).items() <= Counter(text).items()
    assert (words["seeds"] == 2).all()
    assert (words["best_rank"] < words["worst_rank"]).any()
    assert set(project.table("my-shift/shift/scores")["metric"]) == {"flagged", "flagged_in_null"}
    assert not list(project.folder.glob("results/my-shift/shift/models/*"))


def test_vectors_from_an_archive_and_labels_that_no_detector_sees(project, apart, spaces):
    """The layout of the paper's British and American data."""
    shared = [f"w{number}" for number in range(299)]
    mirrored = project.folder / "mirror/zenodo.org/record/3890109/files/wordvectors.zip"
    mirrored.parent.mkdir(parents=True)
    with zipfile.ZipFile(mirrored, "w") as zipped:
        for name, own, values in [("bnc", "colour", spaces[0]), ("coca", "color", spaces[1])]:
            rows = zip([own, *shared], values, strict=True)
            lines = [" ".join([word, *map(str, row)]) for word, row in rows]
            zipped.writestr(f"wordvectors/ukus/{name}.vec", "\n".join(["300 12", *lines]))
    (project.folder / "same.txt").write_text("colour color\nw1\nw2\nw3\nlorry truck\n")
    (project.folder / "different.txt").write_text("\n".join(shared[-5:]))

    predictions, accuracy = [], []
    for stable, changed in [("same.txt", "different.txt"), ("different.txt", "same.txt")]:
        gold = {"format": "table", "files": {"stable": stable, "changed": changed}}
        settings = MINE | {"preset": "paper", "seeds": [1], "smoke": True, "mirror": "mirror"}
        study = {"only": ["ukus"], "landmarks": ["s4a"], "top_words": 1}
        apart(project.run, "shift", settings | {"corpora": {"ukus-gold": gold}, "shift": study})
        found = project.table("mine-smoke/shift/predictions")
        predictions.append(found.set_index(["landmarks", "detector", "word_a"]).sort_index())
        scores = project.table("mine-smoke/shift/scores").set_index(
            ["landmarks", "detector", "metric"]
        )
        accuracy.append(
            tuple(scores.sort_index().loc["global", "cosine_0.3", "accuracy"][["value", "n"]])
        )
    assert accuracy == [(1, 9), (0, 9)]
    assert predictions[0]["shifted"].equals(predictions[1]["shifted"])
    section = json.loads((project.folder / "results/mine-smoke/shift/section.json").read_bytes())
    assert any(
        "lack a vector on a side: lorry/truck" in b.get("text", "") for b in section["blocks"]
    )


def test_semeval_is_read_from_its_archive(demo, project, apart):
    mirrored = project.folder / "mirror/zenodo.org/record/3734089/files/semeval2020_ulscd_lat.zip"
    mirrored.parent.mkdir(parents=True)
    lines = generated(demo, "earlier.txt").read_text().splitlines(keepends=True)
    with zipfile.ZipFile(mirrored, "w") as zipped:
        for side in (1, 2):
            text = "".join(lines[side:3000:2]) + "Dico#2 .\n" * 10
            zipped.writestr(f"semeval2020_ulscd_lat/corpus{side}/lemma/LatinISE{side}.txt", text)
        zipped.writestr("semeval2020_ulscd_lat/corpus1/token/other.txt", "unread " * 50)
        for part in ("binary", "graded"):
            labels = generated(demo, f"{part}.txt").read_text() + "dico#2\t0\n"
            zipped.writestr(f"semeval2020_ulscd_lat/truth/{part}.txt", labels)
    latin = {"name": "latin", "a": "semeval-latin-1", "b": "semeval-latin-2", "calibrate": False}
    latin |= {"gold": "semeval-latin-gold", "published": "latin"}
    study = {"datasets": [latin], "landmarks": [], "word2vec": {"dimensions": 8}, "top_words": 1}
    apart(project.run, "shift", MINE | {"mirror": "mirror", "shift": study})
    assert project.table("mine/shift/targets").set_index("word_a")["scored"]["dico#2"]
    assert (
        project.table("mine/shift/datasets")["words_a"][0]
        == len("".join(lines[1:3000:2]).split()) + 20
    )
    assert "0.51" in (project.folder / "results/mine/shift/tables/latin_published.csv").read_text()


def test_paper_dry_runs_and_names_the_files_to_supply(project):
    done = project.snakemake("shift", "--dry-run", "--quiet", "rules", "--config", "preset=paper")
    assert "data/bnc: a folder" in done.stderr
    assert "data/coca: a folder" in done.stderr


def test_supplied_files_bring_their_dataset_in(project):
    paper = {"preset": "paper", "seeds": [1]}
    before = cells(project, paper)
    with pytest.raises(UserError, match=r"'ukus_text' waits for files from you\. data/bnc"):
        cells(project, paper | {"shift": {"only": "ukus_text"}})
    for name in ("bnc", "coca"):
        (project.folder / "data" / name).mkdir(parents=True)
        (project.folder / "data" / name / "a.txt").write_text(name)
    assert added(project, paper, before)["word2vec"] == 4


def test_only_what_changed_gets_new_cells(project):
    before = cells(project, {})
    assert not added(project, {"threads": 7, "keep_models": "none", "device": "cpu"}, before)
    assert added(project, {"seeds": [1, 2]}, before) == {
        "word2vec": 6,
        "shift_halve": 1,
        "shift_compare": 3,
        "shift_describe": 1,
    }
    stricter = added(project, {"shift": {"false_alarms": 0.01}}, before)
    assert stricter == {"shift_compare": 2, "shift_describe": 1}
    paper = cells(project, {"preset": "paper", "threads": 1})
    assert not added(project, {"preset": "paper", "threads": 8}, paper)
    assert not added(project, {"preset": "paper", "shift": {"only": "german"}}, paper)


def test_a_moved_file_keeps_its_cells(project):
    for name in "ab":
        (project.folder / f"{name}.txt").write_text(name)
    keys = []
    for first in ("a.txt", shutil.copy("a.txt", "moved.txt")):
        found = cells(project, MINE | {"shift": {"datasets": [{"a": first, "b": "b.txt"}]}})
        keys.append({cell.job.key() for cell in found.values()})
    assert keys[0] == keys[1]


def test_a_rehearsal_is_brief_and_has_keys_of_its_own(project):
    real = cells(project, {"preset": "paper"})
    rehearsal = cells(project, {"preset": "paper", "smoke": True})
    trained = {r: c.job for r, c in rehearsal.items() if c.rule in ("word2vec", "shift_compare")}
    assert len(trained) == 10
    assert not set(trained) & set(real)
    assert {job.settings.dimensions for job in trained.values() if job.step == "word2vec"} == {300}


@pytest.mark.parametrize(
    ("settings", "dataset", "message"),
    [
        (MINE, {"b": "absent.txt"}, "absent.txt: no such file"),
        ({}, {}, "give 'preset' and 'name'"),
        (MINE, {"b": "ud-iso1"}, "has format conllu"),
        (MINE, {"gold": "s4-bnc"}, "gold needs 'files'"),
        (MINE, {"b": "s4-bnc", "planted": {}}, "no text to plant shifts in"),
        (MINE, {"name": "../up"}, "use letters, digits"),
        (MINE, {"sides": ["x", "x"]}, "different names"),
    ],
)
def test_mistaken_settings_get_one_clear_message(project, settings, dataset, message):
    (project.folder / "a.txt").write_text("text")
    datasets = [{"a": "a.txt", "b": "a.txt"} | dataset]
    with pytest.raises(UserError, match=message):
        cells(project, settings | {"shift": {"datasets": datasets}})


def test_planning_imports_nothing_heavy():
    code = "import sys, glotlab.studies.shift.plan; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "glotlab.vectors.jobs" in modules.split()
    assert not {"numpy", "pyarrow", "gensim", "faiss", "torch"} & set(modules.split())
