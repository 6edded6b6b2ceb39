"""The check of all data: what it refuses, what it shows, and that training waits for it."""

import re
from pathlib import Path

import pytest

from glotlab.check.gates import Gates
from glotlab.check.summary import summarise
from glotlab.config.layers import merge
from tests.check.files import MINE, treebank, words, write
from tests.support.checking import run_data_cells


def shift(a, b, **dataset):
    datasets = [{"a": a, "b": b, "calibrate": False, **dataset}]
    return MINE | {"studies": ["shift"], "shift": {"datasets": datasets}}


def test_the_summary_of_a_worked_example(project, typology):
    plan = project.plan(typology)
    assert run_data_cells(plan) == []
    summary = " ".join(summarise(plan).split())
    assert "also in train x train 3 2 6 x dev 1 1 1 0 (0.0%) x test 2 2 4 1 (50.0%)" in summary
    assert "In test but not in train: INTJ 1." in summary
    assert "Dropped in reading test: multiword ranges 1." in summary
    assert "'x' never teaches INTJ 1." in summary
    assert " x 11 9.1% 9.1% " in summary  # one unknown word, and one of four pieces
    assert "Jobs to run: 6 (typology_finetune 1, typology_evaluate 1," in summary
    assert re.search(r"expect 6 jobs and about \d+ MB more on disk", summary)


def test_the_summary_covers_texts_pairs_and_gold(project, syntax, model):
    settings = shift("a.txt", words("b.txt", distinct=25), gold=write("gold.txt", "w1 1\nw27 0\n"))
    changes = {"studies": ["syntax", "shift"], "syntax": {"models": ["./model", "tiny"]}}
    plan = project.plan(merge([settings, syntax, changes]))
    assert run_data_cells(plan) == []
    summary = " ".join(summarise(plan).split())
    assert "1 of 2 pairs have a word that the LSTMs' vocabulary lacks" in summary
    assert " p 4 25.0% 0.0% The model tiny is pre-trained within the run" in summary
    assert "vocabulary a 30, vocabulary b 25, shared 25" in summary
    assert (
        "Of its 2 gold words, 1 lack a vector on a side and cannot be scored, among them w27"
        in summary
    )


def test_one_run_names_every_problem_and_trains_nothing(project, typology):
    write("test.conllu", "1\ta\t_\tX\n2 b _ X\n\n1\tc\t_\t_\n")
    Path("a.txt").write_bytes("fine\ncafé".encode("latin-1"))
    stale = project.folder / "results/mine/check.txt"
    stale.parent.mkdir(parents=True)
    stale.write_text("The data has passed the check.")
    settings = merge([typology, shift("a.txt", "it's $(gone).txt", gold="gold.txt")])
    settings |= {
        "studies": ["typology", "shift"],
        "typology": settings["typology"] | {"models": ["tiny"]},
    }
    done = project.snakemake("check", settings=settings, check=False)
    assert done.returncode == 1
    last_words = done.stderr[done.stderr.index("\nglotlab: ") :]
    for place in (
        "test.conllu:2: ",
        "test.conllu:4: ",
        "a.txt:2: ",
        "it's $(gone).txt: no",
        "gold.txt: no",
    ):
        assert last_words.count(place) == 1
    assert "Traceback" not in done.stdout + done.stderr
    assert not stale.exists()
    assert not Path("results/store/pretrain").exists()


def test_good_data_gets_a_saved_summary_and_is_trained_on_once(project):
    settings = shift(words("a.txt"), "a.txt")
    done = project.snakemake("check", settings=settings)
    saved = Path("results/mine/check.txt").read_text()
    assert "words 600, distinct words 30" in saved
    assert saved in done.stdout
    assert not Path("results/store/word2vec").exists()

    # The training reads nothing again. Its gate then leaves its inputs, which must not rerun it.
    record = next(
        r
        for r, cell in project.plan(settings).planner("shift").cells.items()
        if cell.rule == "word2vec"
    )
    arguments = (record, "--rerun-triggers", "mtime", "params", "input")
    ran = re.findall(
        r"^localrule (\w+):", project.snakemake(*arguments, settings=settings).stderr, re.MULTILINE
    )
    assert ran == ["checked", "word2vec"]
    assert project.pending(*arguments, settings=settings) == {}


def test_a_training_waits_even_for_data_that_it_does_not_read(project):
    """Only the dependency holds it back: the run keeps going, and its own text is sound."""
    settings = shift(words("a.txt"), "a.txt", gold=write("gold.txt", "w1\t2\n"))
    done = project.snakemake("shift", "--keep-going", settings=settings, check=False)
    assert "gold.txt:1: expected 0 or 1" in done.stderr
    assert list(Path("results/store/split_words").glob("*/cell.json"))
    assert not list(Path("results/store/logs/word2vec").glob("*.log"))


def test_a_finished_training_does_not_wait_for_a_new_check(project, typology):
    def gates(sources):
        plan = project.plan(merge([typology, {"typology": {"pos": {"sources": sources}}}]))
        trainings = [cell for cell in plan.cells.values() if cell.rule == "typology_finetune"]
        return {cell.record: Gates(plan).before(cell) for cell in trainings}

    ((first, [gate]),) = gates(["x"]).items()
    first.parent.mkdir(parents=True)
    first.touch()
    later = gates(["x", "fus1"])
    assert later.pop(first) == []
    ([new_gate],) = later.values()
    assert new_gate != gate


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        (lambda: (words("a.txt"), words("b.txt", "v"), {}), "of 30 and 30 words, share only 0"),
        (lambda: (words("a.txt"), "a.txt", {"calibrate": True}), "set 'calibrate: false'"),
        (lambda: (words("a.txt"), "a.txt", {"gold": write("g.txt", "x 1")}), "None of the 1 gold"),
        (lambda: (words("a.txt"), "a.txt", {"planted": {}}), "Planting needs 200 words"),
        (
            lambda: (words("a.txt"), write("b.vec", "".join(f"w{n} 1 2\n" for n in range(30))), {}),
            "32 dimensions and the other's 2",
        ),
    ],
)
def test_sides_that_cannot_be_compared(project, sides, message):
    a, b, dataset = sides()
    (problem,) = run_data_cells(project.plan(shift(a, b, **dataset)))
    assert message in problem


def test_gold_words_may_have_capitals_that_the_corpora_have_lost(project):
    plan = project.plan(shift(words("a.txt"), "a.txt", gold=write("gold.txt", "W1 1\nW2 0\n")))
    assert run_data_cells(plan) == []
    assert "lack a vector" not in " ".join(summarise(plan).split())


def test_all_misfits_of_a_task_come_at_once(project, typology):
    other = {"format": "conllu", "test": treebank("other.conllu", "ba/NN di/VBZ")}
    pos = {
        "targets": ["y"],
        "size": [{"source": "x", "sizes": [2, 500]}],
        "translations": {"y": write("y.en", "one\n")},
    }
    languages = {"y": {"type": "fusional", "pos": "y"}}
    section = {
        "models": ["tiny"],
        "experiments": ["size", "distance"],
        "languages": languages,
        "pos": pos,
    }
    labels, size, translation = run_data_cells(
        project.plan(merge([typology, {"corpora": {"y": other}, "typology": section}]))
    )
    assert "'y' has the labels ['NN', 'VBZ']" in labels
    assert "asks for 500 training examples, but 'x' has only 3" in size
    assert "y.en: give at least 8" in translation


def test_a_target_without_entities(project):
    corpus = {"format": "bio", "train": write("a.bio", "a B-PER\nb O\n"), "dev": "a.bio"}
    corpus["test"] = write("b.bio", "a O\n")
    section = {"tasks": ["ner"], "ner": {"targets": ["x"]}}
    plan = project.plan(MINE | {"studies": ["metaxl"], "corpora": {"x": corpus}, "metaxl": section})
    assert run_data_cells(plan) == ["The test set of 'x' has no entity, so it has no F1."]


def test_supplied_scores_are_checked_too(project):
    section = {"scores": write("scores.csv", "source,target,score\nno,no,much\n")}
    plan = project.plan(MINE | {"studies": ["typology"], "typology": section})
    assert run_data_cells(plan) == ["scores.csv:2: 'much' is not a number."]


@pytest.mark.parametrize(
    ("lines", "training", "message"),
    [
        (1, {}, "dev.txt: 30 words of dev text are too few for syntax.training.batch_size"),
        (20, {"dev_words": 30}, "syntax.training.dev_words: 30 words of dev text are too few"),
        (20, {"dev_words": 5}, "syntax.training.dev_words: The text's sentences are too long"),
        (20, {"batch_size": 200}, "syntax.words: 300 words are too few"),
    ],
)
def test_a_text_that_cannot_fill_a_batch(project, syntax, lines, training, message):
    syntax["corpora"]["t"]["dev"] = words("dev.txt", times=lines)
    plan = project.plan(merge([syntax, {"syntax": {"training": training}}]))
    (problem,) = run_data_cells(plan)
    assert problem.startswith(message)
