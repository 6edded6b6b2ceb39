"""From an entry under `corpora` to what is read."""

import zipfile
from pathlib import Path

import pytest
import yaml

from glotlab.cells.workspace import read_facts
from glotlab.errors import UserError
from tests.support.checking import run_data_cells
from tests.support.places import ROOT

REVIEWS = "label,text\n" + "".join(f"{n % 2},review {n}\n" for n in range(40))


def own(study, section, **corpora):
    return {
        "preset": "demo",
        "name": "mine",
        "studies": [study],
        study: section,
        "corpora": corpora,
    }


def reviews(**corpus):
    languages = {"x": {"type": "fusional", "sentiment": "r"}}
    task = {"sources": ["x"], "targets": []}
    return own(
        "typology",
        {"tasks": ["sentiment"], "experiments": [], "languages": languages, "sentiment": task},
        r=corpus,
    )


@pytest.mark.parametrize(
    "corpus",
    [
        {"format": "CSV", "file": "data/r.csv"},
        {"format": "table", "file": "data"},
        {"format": "table", "archive": "all.zip", "file": "inner/r.csv"},
        {"format": "table", "file": "data/r.csv", "labels": {"+1": "good", "0.0": "bad"}},
    ],
)
def test_ways_of_naming_one_file(project, corpus):
    Path("data").mkdir()
    Path("data/r.csv").write_text(REVIEWS)
    Path("data/Thumbs.db").write_bytes(b"\0")
    with zipfile.ZipFile("all.zip", "w") as zipped:
        zipped.writestr("inner/r.csv", REVIEWS)
    plan = project.plan(reviews(**corpus))
    assert run_data_cells(plan) == []
    splits = plan.planner("typology").splits["r"].values()
    assert sum(read_facts(cell.path)["items"] for cell in splits) == 40


def test_a_language_models_text_may_be_a_column(project):
    Path("t.csv").write_text("id,abstract\n" + '1,"One, two. Three"\n' * 50)
    text = {"format": "table", "file": "t.csv", "columns": {"text": "abstract"}, "keep_case": True}
    syntax = {"text": "t", "words": [100], "models": [], "training": {"batch_size": 4}}
    plan = project.plan(own("syntax", syntax, t=text))
    assert run_data_cells(plan) == []
    (vocabulary,) = Path("results/store/syntax_prepare").glob("*/vocabulary.json")
    assert '"words": ["One", ",", "two", ".", "Three", "<unk>", "<eos>"]' in vocabulary.read_text()


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ({"format": "conllu", "test": "a", "columns": {"text": 3}}, "'columns' does not apply"),
        ({"format": "text", "file": "a", "labels": {"a": "b"}}, "'labels' does not apply"),
        ({"format": "table", "file": "a", "test": "b"}, "give either 'file' or"),
        ({"format": "connlu", "file": "a"}, "Did you mean 'conllu'"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(project, corpus, message):
    with pytest.raises(UserError, match=message):
        project.plan(reviews(**corpus))


def test_all_missing_files_are_named_with_a_near_one(project):
    Path("train.csv.gz").touch()
    plan = project.plan(reviews(format="table", train="train.csv", test="gone/test.csv"))
    with pytest.raises(UserError) as error:
        plan.planner("typology")
    assert str(error.value).splitlines() == [
        "train.csv: no such file. Did you mean train.csv.gz?",
        f"gone/test.csv: no such file. Paths are relative to {project.folder}.",
    ]


def test_the_manuals_overlay_makes_its_language_a_source(project):
    manual = (ROOT / "docs/data.md").read_text()
    Path("data").mkdir()
    for name in ("fo-train.conllu", "fo-test.conllu", "reviews.xlsx"):
        Path("data", name).write_text(name)
    plan = project.plan(yaml.safe_load(manual.partition("```yaml")[2].partition("```")[0]))
    splits = plan.planner("typology").splits
    assert set(splits["faroese"]) == set(splits["reviews"]) == {"train", "dev", "test"}
