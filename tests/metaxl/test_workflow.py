import random
import shutil
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
import torch
from safetensors import safe_open
from transformers import AutoModelForTokenClassification

from glotlab.config.layers import merge, read_layer
from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.encoders.predict import Predictor, predict_file
from glotlab.errors import UserError
from glotlab.stats.entities import entity_f1
from glotlab.studies.metaxl.methods import METHODS
from tests.support.places import ROOT
from tests.support.workflow import Project


def write_sentences(path, language, count):
    rng = random.Random(language)
    sentences = (LANGUAGES[language].say(sample_clause(rng, names=0.5)) for _ in range(count))
    lines = ("".join(f"{word.form} {word.entity}\n" for word in words) for words in sentences)
    Path(path).write_text("\n".join(lines))


def brief(encoder, *overlays, **ner):
    """The demo's NER on a random encoder, for two steps."""
    task = {"methods": ["joint"], "test_items": 10, "training": {"max_steps": 2}}
    study = {"models": [str(encoder)], "tasks": ["ner"], "experiments": [], "ner": task}
    base = {"preset": "demo", "name": "mine", "metaxl": study}
    return merge([base, {"metaxl": {"ner": ner}}, *overlays])


def run_cells(project, settings):
    """Without the figures, which take longer than the training."""
    with mock.patch("glotlab.studies.metaxl.present.run"):
        project.run("metaxl", settings)


def trainings(project, settings):
    cells = project.plan(settings).planner("metaxl").cells.values()
    return {cell.folder.name: cell.job for cell in cells if cell.rule == "metaxl_finetune"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory, tiny_bert):
    """The demo's grid, on an encoder with random weights to spare the pre-training."""
    project = Project(tmp_path_factory.mktemp("metaxl-demo"))
    sentiment = {"training": {"max_steps": 5}}
    project.run("metaxl", {"metaxl": {"models": [str(tiny_bert)], "sentiment": sentiment}})
    return project


def test_the_demo_finds_that_the_source_helps(demo):
    rows = demo.table("demo/metaxl/comparisons")
    rows = rows.query("variant == 'main' and task == 'ner' and subset == 'all'")
    gains = rows.query("baseline == 'joint'").set_index("method")
    assert set(gains.index) == set(METHODS) - {"joint"}
    assert gains.loc["target_only", "high"] < 0


def test_the_demo_draws_every_figure(demo):
    figures = (demo.folder / "results/demo/metaxl/figures").glob("*.png")
    kinds = Counter(figure.name.partition("_")[0] for figure in figures)
    assert kinds == {"scores": 2, "learning": 2, "representations": 2, "layer": 1, "size": 1}
    assert "Against joint training" in (demo.folder / "results/demo/report.html").read_text()


def test_the_demo_finds_the_planted_leaks_and_a_moving_rtn(demo):
    leaks = demo.table("demo/metaxl/leakage").query("split == 'test'").set_index("task")["seen"]
    assert leaks.to_dict() == {"ner": 6, "sentiment": 6}
    sizes = demo.table("demo/metaxl/scores").groupby("metric")["n"].agg(set)
    assert (sizes["f1"], sizes["f1_unseen"]) == ({150}, {144})
    runs = demo.table("demo/metaxl/trainings").query("variant == 'main' and task == 'ner'")
    assert runs["steps"].nunique() == 1
    assert runs.set_index("method").loc["metaxl", "rtn_moved"] > 0.01


def test_the_example_gives_a_plain_model_that_predicts_as_scored(project, tiny_bert):
    shutil.copytree(ROOT / "examples/metaxl", "examples/metaxl")
    write_sentences("english.bio", "fus1", 200)
    small = {
        "seeds": [1],
        "precision": "fp32",
        "corpora": {"ner-en": {"format": "bio", "train": "english.bio"}},
        "metaxl": {
            "models": [str(tiny_bert)],
            "ner": {"training": {"max_steps": 40, "learning_rate": 0.01}},
        },
    }
    project.run("metaxl", merge([read_layer(ROOT / "examples/metaxl.yaml"), small]))
    assert "not the 1,400 asked for" in Path("results/my-ner/report.html").read_text()
    (model,) = Path("results/my-ner/metaxl/models").glob("ner-*-en-mine-metaxl-seed1")

    stock, loading = AutoModelForTokenClassification.from_pretrained(
        model, output_loading_info=True
    )
    with safe_open(model / "model.safetensors", "pt") as file:
        assert set(file.keys()) == set(stock.state_dict())
    assert not loading["missing_keys"]

    for file, sentences in {"sentences.bio": 100, "new.txt": 3}.items():
        lines = list(predict_file(model, Path("examples/metaxl", file), None, None, "cpu", "fp32"))
        assert lines.count("") == sentences

    (test,) = Path("results/store/read").glob("mine-test-*")
    examples = project.table(f"store/read/{test.name}/examples")
    predicted = Predictor(model, "cpu", "fp32")(examples["text"])
    scored = project.table("my-ner/metaxl/scores").query("method == 'metaxl' and metric == 'f1'")
    assert 0 < scored["value"].item() == pytest.approx(entity_f1(examples["labels"], predicted))


def test_an_entity_beyond_the_window_counts(project, tiny_bert):
    long = "a O\n" * 10 + "b B-TOWN\n" + "a O\n"
    Path("long.bio").write_text(long)
    corpus = {"format": "bio", **dict.fromkeys(["train", "dev", "test"], "long.bio")}
    corpora = {"corpora": {"long": corpus | {"labels": {"TOWN": "LOC"}}}, "keep_models": "none"}
    run_cells(project, brief(tiny_bert, corpora, targets=["long"], max_length=10))
    (row,) = project.table("mine/metaxl/predictions").itertuples()
    assert (len(row.predicted), row.gold[10], row.seen) == (12, "B-LOC", True)
    assert not list(Path("results").rglob("*.safetensors"))


def test_decay_reaches_the_embeddings_that_the_data_never_uses(project, tiny_bert):
    def unused_row(folder):
        with safe_open(folder / "model.safetensors", "pt") as file:
            (name,) = (name for name in list(file.keys()) if "word_embeddings" in name)
            return file.get_tensor(name)[4]  # [MASK]

    for decay in (0, 5e-4):
        settings = brief(tiny_bert, training={"weight_decay": decay})
        run_cells(project, settings)
        (cell,) = trainings(project, settings)
        trained = unused_row(Path("results/store/metaxl_finetune", cell, "model"))
        assert torch.equal(trained, unused_row(tiny_bert)) == (decay == 0)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("good,a\nbad,b\n", "The source has the labels"),
        ("positive,a\npositive,b\n", "nothing to learn"),
    ],
)
def test_labels_that_cannot_work_are_refused(project, tiny_bert, rows, message):
    Path("a.csv").write_text("label,text\n" + rows)
    corpus = {"format": "table", **dict.fromkeys(["train", "dev", "test"], "a.csv")}
    study = {"tasks": ["sentiment"], "sentiment": {"targets": ["a"]}}
    with pytest.raises(UserError, match=message):
        project.run("metaxl", brief(tiny_bert, {"corpora": {"a": corpus}, "metaxl": study}))


def test_only_the_affected_cells_are_new(project):
    def cells(*overlays, **ner):
        return trainings(project, brief("tiny", *overlays, methods=list(METHODS), **ner))

    before = cells()

    def new(*overlays, **ner):
        return [job for name, job in cells(*overlays, **ner).items() if name not in before]

    assert {job.seed for job in new({"seeds": [1, 2]})} == {2}
    assert len(new(targets=["fus3", "agg2"])) == len(METHODS)
    assert "target_only" not in {job.method for job in new(sources=["fus1", "iso1"])}
    changed = {job.method for job in new(rtn={"bottleneck": 5})}
    assert changed == set(METHODS) - {"target_only", "joint"}
    assert not new({"keep_models": "none", "name": "other", "device": "cpu"})


def test_the_paper_preset_has_every_experiment(project):
    runs = project.plan({"preset": "paper"}).planner("metaxl").published[0].job.runs
    main = {(run.source, run.target) for run in runs if run.variant == "main"}
    assert len(main) == 8 * 2 + 2
    assert {("en", "xmf"), ("ka", "xmf"), ("en", "te"), ("en", "fa")} <= main
    assert {run.seed for run in runs} == {1, 2, 3, 4, 5}
    assert {run.placement for run in runs} == {"0", "6", "last", "0+last"}
    assert {run.source_size for run in runs if run.task == "ner"} == {5000, 10000, 20000}
    assert {run.source_size for run in runs if run.task == "sentiment"} == {1000, 3000, 5000}
    assert {(run.task, run.model) for run in runs if run.model != "xlmr"} == {
        ("sentiment", "mbert")
    }


def test_the_users_corpus_comes_before_a_built_in_language(project):
    write_sentences("own.bio", "fus3", 5)
    corpora = {"corpora": {"qu": {"format": "bio", "file": "own.bio"}}}
    sources = project.plan(brief("tiny", corpora, targets=["qu"])).planner("metaxl").sources
    assert sources.keys() == {"qu", "ner-fus1"}


def test_a_rehearsal_is_short_and_has_keys_of_its_own(project):
    real = trainings(project, {"preset": "small"})
    smoke = trainings(project, {"preset": "small", "smoke": True})
    assert {job.method for job in smoke.values()} == {job.method for job in real.values()}
    assert {job.training.max_steps for job in smoke.values()} == {3}
    assert not real.keys() & smoke.keys()


@pytest.mark.parametrize(
    ("ner", "message"),
    [
        ({"rtn": {"layers": "top"}}, r"rtn.layers: a layer is 0 .* not 'top'"),
        (
            {"rtn": {"form": "plain"}, "methods": ["metaxl_identity"]},
            "cannot start as the identity",
        ),
        ({"targets": ["fus1"]}, "cannot be its own source"),
        ({"sources": ["related"]}, "'fus3' has no source"),
        ({"targets": ["quu"]}, "no corpus 'quu' or 'ner-quu'.*Did you mean 'qu'"),
        ({"targets": ["reviews-agg2"]}, "has format table, but metaxl.ner needs bio"),
        ({"targets": ["iso1"]}, "has no 'test' file"),
    ],
)
def test_mistaken_settings_are_explained(project, ner, message):
    with pytest.raises(UserError, match=message):
        trainings(project, brief("tiny", **ner))
