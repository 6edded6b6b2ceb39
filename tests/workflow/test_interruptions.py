"""Every trainer, stopped in a process of its own, ends as an unbroken run does."""

import json
import multiprocessing
import os
import shutil
import signal

import pytest

from glotlab.cells.verdict import read_verdict
from glotlab.cells.workspace import read_record
from tests.support import mishaps
from tests.support.workflow import Project, results_of

STEPS = {"max_steps": 8, "validate_every": 2}
MINING = {"epochs": 2, "max_rounds": 5, "dev_sentences": 10}
TRAINERS = ["typology_finetune", "metaxl_finetune", "syntax_train", "ssnmt_train"]
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.support.mishaps", "transformers.models.bert.modeling_bert"])


def brief(encoder):
    pos = {"sources": ["fus1"], "targets": ["fus1"], "training": STEPS}
    ner = {"methods": ["metaxl"], "test_items": 10, "dev_items": 10, "training": STEPS}
    models = {"models": [str(encoder)], "experiments": []}
    return {
        "typology": models | {"tasks": ["pos"], "pos": pos},
        "metaxl": models | {"tasks": ["ner"], "ner": ner},
        "syntax": {"words": [1000], "widths": [16], "training": {"epochs": 3, "dev_words": 500}},
        "ssnmt": {
            "word2vec": {"epochs": 2},
            "transformer": {"network": {"dropout": 0.1}, "training": MINING},
        },
    }


class Training:
    def __init__(self, folder, step, settings, apart):
        self.project = Project(folder)
        study = step.partition("_")[0]
        self.cell, self.order = apart(self.project.prepare, study, settings, step)  # may use faiss
        self.folder, self.log = folder / self.cell.folder, folder / self.cell.log
        assert self.run(mishaps.run) == 0
        self.unbroken = results_of(self.folder)

    def run(self, mishap):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.log.unlink(missing_ok=True)
        process = FORKS.Process(target=mishap, args=(self.project.folder, self.order))
        process.start()
        process.join()
        return process.exitcode

    def leftovers(self):
        store = self.project.folder / "results/store"
        return [*self.folder.parent.glob("*"), *store.glob("checkpoints/*")]


@pytest.fixture(scope="module", params=TRAINERS)
def training(request, tmp_path_factory, tiny_bert, apart):
    return Training(tmp_path_factory.mktemp(request.param), request.param, brief(tiny_bert), apart)


@pytest.mark.parametrize(
    ("mishap", "status", "verdict"),
    [
        (mishaps.terminated, os.EX_TEMPFAIL, "Saved after step 3"),
        (mishaps.killed_while_saving, -signal.SIGKILL, "it was killed"),
        (mishaps.out_of_space_while_saving, 1, "Free some space"),
    ],
)
def test_a_rerun_ends_as_the_unbroken_run(training, mishap, status, verdict):
    assert training.run(mishap) == status
    assert verdict in read_verdict(training.log)
    assert not training.folder.exists()
    assert training.run(mishaps.run) == 0
    assert f"Resuming after step {mishaps.STEP}." in training.log.read_text()
    assert results_of(training.folder) == training.unbroken
    assert training.leftovers() == [training.folder]


@pytest.mark.parametrize("training", ["syntax_train"], indirect=True)
def test_a_rebuilt_input_starts_the_training_afresh(training):
    assert training.run(mishaps.terminated) == os.EX_TEMPFAIL
    record = training.project.folder / training.cell.job.text.record
    record.write_text(json.dumps(read_record(record) | {"code": "another reader"}))
    assert training.run(mishaps.run) == 0
    assert "Resuming" not in training.log.read_text()
    assert training.leftovers() == [training.folder]


def test_a_full_disk_leaves_no_output(training):
    assert training.run(mishaps.out_of_space) == 1
    assert "Free some space" in read_verdict(training.log)
    assert not list(training.folder.parent.iterdir())


def test_the_same_seed_gives_the_same_results_in_another_process(training):
    shutil.rmtree(training.folder, ignore_errors=True)
    training.project.carry_out(training.order)
    assert results_of(training.folder) == training.unbroken
