import random
import shutil

import pytest
import yaml

from glotlab.config.layers import merge
from glotlab.data.formats import conllu
from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.errors import UserError
from glotlab.studies.typology import evaluate, finetune, present
from tests.support.places import ROOT

BRIEF = {"training": {"max_steps": 2}, "test_items": None, "dev_items": None}


def treebank(path, code, count, ranges=False):
    rng, text = random.Random(path.name), ""
    for _ in range(count):
        text += "1-2\tboth" + "\t_" * 8 + "\n" if ranges else ""
        for number, word in enumerate(LANGUAGES[code].say(sample_clause(rng)), 1):
            text += f"{number}\t{word.form}\t_\t{word.tag}" + "\t_" * 6 + "\n"
        text += "\n"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return str(path)


def reviews(path, count, header="label,text", labels="01", leaked=0):
    rows = [f"{labels[index % 2]},{path.stem} ba {index}" for index in range(count)]
    rows += [f"{labels[index % 2]},train ba {index}" for index in range(leaked)]
    path.write_text("\n".join([header, *rows]))
    return str(path)


@pytest.fixture
def calls(monkeypatch):
    """What is really trained and predicted. The figures, which are slow, are skipped."""
    seen = {"trained": 0, "tested": []}
    train, predict = finetune.train, evaluate._predict

    def counted_train(*arguments):
        seen["trained"] += 1
        return train(*arguments)

    def counted_predict(model, tokens, folder):
        seen["tested"].append(tokens.name.split("-")[-3])  # <model>-<corpus>-test-<key>
        predict(model, tokens, folder)

    monkeypatch.setattr(finetune, "train", counted_train)
    monkeypatch.setattr(evaluate, "_predict", counted_predict)
    monkeypatch.setattr(present, "run", lambda job, workspace: None)
    return seen


@pytest.fixture
def settings(project, tiny_bert):
    """Treebanks `a` (with training data), `b` and `c`, and a way to change the settings."""
    corpora = {
        name: {
            "format": "conllu",
            "test": treebank(project.folder / f"{name}.conllu", code, 12, name == "b"),
        }
        for name, code in {"a": "fus1", "b": "fus2", "c": "agg1"}.items()
    }
    corpora["a"]["train"] = treebank(project.folder / "train.conllu", "fus1", 40)
    typology = {
        "models": [str(tiny_bert)],
        "tasks": ["pos"],
        "experiments": [],
        "languages": {name: {"type": "fusional", "pos": name} for name in corpora},
        "pos": {"sources": ["a"], "targets": ["b"], **BRIEF},
    }
    base = {"preset": "small", "name": "mine", "corpora": corpora, "typology": typology}
    return lambda shared=(), **changes: merge([base, dict(shared), {"typology": changes}])


def test_a_new_target_costs_only_its_own_evaluation(project, settings, calls):
    project.run("typology", settings())
    before = project.table("mine/typology/scores")
    project.run("typology", settings(pos={"targets": ["b", "c"]}))
    assert calls == {"trained": 1, "tested": ["b", "a", "c"]}
    assert project.table("mine/typology/scores").query("target != 'c'").equals(before)


def test_a_pruned_model_is_retrained_only_when_it_is_needed(project, settings, calls):
    project.run("typology", settings())
    model = next(project.folder.glob("results/mine/typology/models/*")).resolve()
    weights = (model / "model.safetensors").read_bytes()
    project.run("typology", settings({"keep_models": "none"}))
    assert (model.exists(), calls["trained"]) == (False, 1)
    project.run("typology", settings(pos={"targets": ["b", "c"]}))
    assert calls == {"trained": 2, "tested": ["b", "a", "c"]}
    assert (model / "model.safetensors").read_bytes() == weights


def test_only_the_first_seeds_model_is_kept(project, settings, calls):
    project.run("typology", settings({"seeds": [5, 6], "keep_models": "first_seed"}))
    kept = project.folder.glob("results/store/typology_finetune/*/model")
    assert [path.parent.name.split("-")[-2] for path in kept] == ["seed5"]


def test_an_equalised_model_is_not_retrained_while_its_goal_stands(project, settings, calls):
    equalised = {"experiments": ["equalised"], "pos": {"equalised": {"max_steps": 2}}}
    project.run("typology", settings(**equalised))
    equalised["pos"]["targets"] = ["b", "c"]
    assert project.run("typology", settings(**equalised))["typology_variant"] == 1
    assert calls["trained"] == 2


def test_nothing_kept_outlives_a_change_upstream(project, settings, calls, monkeypatch):
    overlay = settings(experiments=["size"], pos={"size": [{"source": "a", "sizes": [10]}]})
    project.run("typology", overlay)
    read = conllu.read
    monkeypatch.setattr(conllu, "read", lambda path, **options: read(path, **options)[1:])
    for record in project.folder.glob("results/store/*/*/cell.json"):
        record.unlink()  # as Snakemake would, after a change to the reader's code
    shutil.rmtree(project.folder / "results/mine")
    project.run("typology", overlay)
    assert calls["trained"] == 4
    assert set(
        project.table("mine/typology/predictions").groupby(["variant", "target"]).size()
    ) == {11}


def test_the_original_protocol_scores_range_lines_and_leaked_items(project, settings, calls):
    files = {
        "train": reviews(project.folder / "train.csv", 20),
        "dev": reviews(project.folder / "dev.csv", 4),
    }
    files["test"] = reviews(project.folder / "test.csv", 6, leaked=4)
    counts = {}
    for protocol in ("corrected", "original"):
        overlay = settings(
            {"corpora": {"r": {"format": "table", **files}}},
            protocol=protocol,
            tasks=["pos", "sentiment"],
            languages={"a": {"sentiment": "r"}},
            sentiment={"sources": ["a"], "targets": [], **BRIEF},
        )
        project.run("typology", overlay)
        counts[protocol] = (
            project.table("mine/typology/scores").groupby(["task", "target"])["n"].max()
        )
    extra = (counts["original"] - counts["corrected"]).to_dict()
    assert extra == {("pos", "a"): 0, ("pos", "b"): 12, ("sentiment", "a"): 4}


def test_translations_are_used_where_both_languages_have_them(project, settings, calls):
    for name, word in {"a": "hotel", "b": "election"}.items():
        (project.folder / f"{name}.en").write_text("".join(f"the {word} {n}\n" for n in range(40)))
    pos = {"targets": ["b", "c"], "translations": {"a": "a.en", "b": "b.en"}}
    project.run("typology", settings(experiments=["distance"], pos=pos))
    distances = project.table("mine/typology/distances").set_index(["source", "target"])
    assert distances["basis"]["a"].to_dict() == {"b": "translations", "c": "centred_vectors"}
    assert distances["distance"]["a", "b"] > 1.7


def test_labels_that_the_model_cannot_know_are_refused(project, settings, calls):
    corpora = {
        "r": {"format": "table", "file": reviews(project.folder / "r.csv", 60)},
        "s": {
            "format": "table",
            "test": reviews(project.folder / "s.csv", 6, labels=["bad", "good"]),
        },
    }
    overlay = settings(
        {"corpora": corpora},
        tasks=["sentiment"],
        languages={"a": {"sentiment": "r"}, "b": {"sentiment": "s"}},
        sentiment={"sources": ["own"], "targets": ["own"], **BRIEF},
    )
    with pytest.raises(UserError, match=r"'b' has the labels.*bad.*good.*Rename"):
        project.run("typology", overlay)
    assert calls["trained"] == 0


def test_a_size_that_the_corpus_does_not_have_is_refused(project, settings, calls):
    overlay = settings(experiments=["size"], pos={"size": [{"source": "a", "sizes": [500]}]})
    with pytest.raises(UserError, match="500 training examples"):
        project.run("typology", overlay)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pos": {"sources": ["b"]}}, "corpora.b has no 'train' file"),
        ({"languages": {"b": {"pos": "ud-ell"}}}, "no corpus 'ud-ell'.*Did you mean 'ud-el'"),
        ({"languages": {"b": {"pos": "sentiment-el"}}}, "pos needs tagged words"),
        ({"experiments": ["size"]}, "no task says how to run it"),
        ({"models": ["./missing"]}, "not a Hugging Face model folder"),
        ({"scores": "missing.csv"}, "missing.csv: no such file"),
    ],
)
def test_mistakes_are_refused_before_any_job(project, settings, changes, message):
    with pytest.raises(UserError, match=message):
        project.plan(settings(**changes)).planner("typology")


def test_the_example_runs(project, tiny_bert):
    shutil.copytree(ROOT / "examples/typology", "examples/typology")
    # Stand-ins for what the example would download.
    built_in = {
        f"{kind}-{code}": {
            "format": form,
            "base": f"generated:typology/{made}-",
            "train": f"train.{end}",
            "test": f"test.{end}",
        }
        for code, made in {"vi": "iso2", "no": "fus2", "tr": "agg1", "ja": "agg2"}.items()
        for kind, form, end in [("ud", "conllu", "conllu"), ("sentiment", "table", "csv")]
    }
    offline = {
        "corpora": built_in,
        "typology": {"models": [str(tiny_bert)], "pos": BRIEF, "sentiment": BRIEF},
    }
    example = yaml.safe_load((ROOT / "examples/typology.yaml").read_text())
    project.run("typology", merge([example, offline]))

    scores = project.table("my-languages/typology/scores").groupby("task")
    assert scores["source"].agg(set).to_dict() == {"pos": {"vi", "one"}, "sentiment": {"one"}}
    assert "two" in set(scores.get_group("pos")["target"])
    assert set(project.table("my-languages/typology/group_tests")["grouping"]) == {
        "type",
        "word_order",
    }

    (model,) = project.folder.glob("results/my-languages/typology/models/sentiment-*")
    file = project.folder / "examples/typology/one-reviews.csv"
    lines = project.glotlab("predict", model, file).stdout.splitlines()
    texts = [row.partition(",")[2] for row in file.read_text().splitlines()[1:]]
    assert [line.split("\t")[1] for line in lines] == texts
    assert {line.split("\t")[0] for line in lines} <= {"negative", "positive"}
