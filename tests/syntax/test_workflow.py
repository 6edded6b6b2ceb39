import json
import shutil
from collections import Counter

import pandas as pd
import pytest
import torch

from benchmarks.plain_syntax import PlainLSTM
from glotlab.config.layers import merge, read_layer
from glotlab.errors import UserError
from tests.support.encoders import make_tokenizer
from tests.support.places import ROOT
from tests.support.workflow import Project

EXAMPLE = read_layer(ROOT / "examples/syntax.yaml")
BRIEF = merge([EXAMPLE, {"syntax": {"words": [400], "slices": 1, "training": {"epochs": 1}}}])


@pytest.fixture
def project(project):
    shutil.copytree(ROOT / "examples/syntax", project.folder / "examples/syntax")
    return project


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("example"))
    shutil.copytree(ROOT / "examples/syntax", project.folder / "examples/syntax")
    project.run("syntax", EXAMPLE)
    return project


def steps(project, settings):
    return Counter(c.job.step for c in project.plan(settings).planner("syntax").cells.values())


def build(project, settings):
    """Run the cells and collect them, without the cost of the figures."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("glotlab.studies.syntax.present.run", lambda job, workspace: None)
        ran = project.run("syntax", settings)
    return ran["syntax_train"], ran["syntax_score"]


def test_the_example_runs_and_its_perplexity_falls_with_size(example):
    scores = example.table("my-syntax/syntax/scores")
    by_size = scores.groupby(["metric", "words"])["value"].mean()
    assert by_size["perplexity", 2500] < by_size["perplexity", 400]
    assert (
        "From 400 to 2.5k words" in (example.folder / "results/my-syntax/report.html").read_text()
    )


def test_scores_are_the_sums_of_the_stored_pairs(example):
    keys = ["words", "slice", "scoring", "construction"]
    scores = example.table("my-syntax/syntax/scores").query("metric == 'accuracy'")
    margins = example.table("my-syntax/syntax/predictions").groupby(keys)["margin"]
    expected = margins.agg(lambda margin: (margin > 0).mean())
    pd.testing.assert_series_equal(
        scores.set_index(keys)["value"].sort_index(), expected, check_names=False
    )
    assert set(scores["n"]) == {30}


def test_overlap_and_coverage_are_recorded(example):
    text = (ROOT / "examples/syntax/text.txt").read_text().lower().replace(".", " .").split()
    overlaps = example.table("my-syntax/syntax/overlaps").set_index("words")["shared_words"]
    assert overlaps[400] == 0
    assert overlaps[2500] == pytest.approx(2 * 2500 - 0.9 * len(text), abs=60)
    first = example.table("my-syntax/syntax/slices").iloc[0]
    pairs = example.table("my-syntax/syntax/pairs")
    tested = set(" ".join([*pairs["good"], *pairs["bad"]]).lower().replace(".", " .").split())
    coverage = example.table("my-syntax/syntax/coverage").iloc[0]
    assert set(coverage["unseen"]) == tested - set(text[: first["actual_words"]])
    assert coverage["test_words"] == len(tested)


def test_a_linked_model_scores_the_same_from_the_command_line(example):
    model = "results/my-syntax/syntax/models/lstm-2500-32-a-seed1"
    found = json.loads(
        example.glotlab("score", model, "examples/syntax/pairs.csv", "--json").stdout
    )
    scores = example.table("my-syntax/syntax/scores")
    scores = scores.query("words == 2500 and slice == 'a' and scoring == 'whole_sentence'")
    assert (found["pairs"], found["correct"]) == (60, scores["correct"].sum())


def test_only_new_cells_run_and_a_pruned_model_comes_back_the_same(project):
    pruned = BRIEF | {"keep_models": "none"}
    assert build(project, pruned) == (1, 1)
    assert not list(project.folder.glob("results/store/syntax_train/*/model"))
    assert build(project, pruned | {"seeds": [1, 2]}) == (1, 1)

    copy = project.folder / "copy.csv"
    copy.write_text((ROOT / "examples/syntax/pairs.csv").read_text() + "\n")
    corpus = {"copy": {"format": "pairs", "file": "copy.csv"}}
    more = merge([pruned, {"corpora": corpus, "syntax": {"pairs": ["my-pairs", "copy"]}}])
    assert build(project, more) == (0, 1)
    margins = project.table("my-syntax/syntax/predictions").groupby("pairs")["margin"].agg(list)
    assert margins["copy"] == margins["my-pairs"]


def test_models_are_compared_only_on_pairs_that_all_scored(project):
    from transformers import BertConfig, BertForMaskedLM

    tokenizer = make_tokenizer("bert")
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    for part in (BertForMaskedLM(BertConfig(vocab_size=len(tokenizer), **sizes)), tokenizer):
        part.save_pretrained(project.folder / "encoder")
    rows = ["good,bad,construction", "a ba,a be,one", "a bi,a bo,one", "a baba,a be,one"]
    (project.folder / "examples/syntax/pairs.csv").write_text("\n".join([*rows, "a b,c d,two"]))

    project.run("syntax", merge([BRIEF, {"syntax": {"models": ["encoder"]}}]))

    assert project.table("my-syntax/syntax/pairs")["common"].tolist() == [True, True, False, True]
    compared = project.table("my-syntax/syntax/comparisons")
    assert compared[["construction", "n"]].to_numpy().tolist() == [["one", 2]] * 2
    assert set(project.table("my-syntax/syntax/headline")["constructions"]) == {1}


def test_a_pickled_lstm_is_a_model_to_compare_with(project):
    words = ["<unk>", "<eos>", "der", "Gast", "spielt", "spielen"]
    (project.folder / "vocab.txt").write_text("\n".join(words))
    torch.save(PlainLSTM(len(words), 4).state_dict(), project.folder / "theirs.pt")
    checkpoints = {"theirs": {"weights": "theirs.pt", "vocabulary": "vocab.txt"}}

    build(project, merge([BRIEF, {"syntax": {"models": ["theirs"], "checkpoints": checkpoints}}]))

    scores = project.table("my-syntax/syntax/scores")
    scores = scores.query("model == 'theirs' and scoring == 'whole_sentence'")
    good = project.table("my-syntax/syntax/pairs")["good"]
    assert scores["ties"].sum() == (~good.str.contains("spiel")).sum()


def test_more_words_than_exist_are_refused_before_training(project):
    with pytest.raises(UserError, match="asks for 1,000,000 words"):
        project.run("syntax", merge([BRIEF, {"syntax": {"words": [400, 1_000_000]}}]))
    assert not (project.folder / "results/store/syntax_train").exists()


def test_the_paper_preset_plans_125_trainings_and_seeds_multiply_them(project):
    assert steps(project, {"preset": "paper"})["syntax_train"] == 125
    seeded = {"preset": "paper", "seeds": [1, 2], "syntax": {"max_seeds": None}}
    assert steps(project, seeded)["syntax_train"] == 250


def test_a_rehearsal_is_the_widest_model_for_a_few_steps(project):
    cells = project.plan({"preset": "paper", "smoke": True}).planner("syntax").cells.values()
    (job,) = (cell.job for cell in cells if cell.job.step == "syntax_train")
    assert (job.width, job.training.max_steps) == (1600, 3)


def test_the_demo_finds_the_agreement_that_was_planted(project):
    build(project, {"syntax": {"models": [], "widths": [16]}})
    accuracy = project.table("demo/syntax/accuracy").query("scoring == 'whole_sentence'")
    little, much = (rows for _, rows in accuracy.groupby("words"))
    assert little["value"].max() < 0.65
    assert much["low"].min() > 0.75


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("Der Gast wartet.,Gast der wartet.", "No pair of my-pairs was scored"),
        ("The dog runs.,The dog run.", "none of the differing words in their vocabulary"),
    ],
)
def test_the_headline_says_why_no_pair_was_decided(project, monkeypatch, pair, cause):
    monkeypatch.setattr("glotlab.report.section.Section.figure", lambda *_: None)
    (project.folder / "examples/syntax/pairs.csv").write_text(f"good,bad\n{pair}\n")
    section = {"words": [400, 500], "scoring": "target_word_given_prefix"}
    project.run("syntax", merge([BRIEF, {"syntax": section}]))
    saved = json.loads((project.folder / "results/my-syntax/syntax/section.json").read_bytes())
    assert cause in saved["headline"]["sentence"]
    assert saved["findings"] == []
