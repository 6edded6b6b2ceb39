import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from benchmarks import growth
from benchmarks.case import Baseline, Case, Conditions
from benchmarks.commands import Command, describe, inspections, measure
from benchmarks.compare import PEERS_PYTHON, compare, difference
from benchmarks.joey import joey_updates
from benchmarks.matrix_rate import numpy_products
from benchmarks.ssnmt import updates_case
from benchmarks.worker import Worker
from glotlab.cells.workspace import read_facts
from glotlab.studies.ssnmt.cell_tables import ACCEPTED, SIDES
from glotlab.studies.ssnmt.encoded import COUNTS, PIECE, POOLS
from glotlab.studies.ssnmt.ragged import writing_rows
from glotlab.studies.ssnmt.settings import Training
from glotlab.studies.ssnmt.shapes import TransformerShape
from glotlab.studies.ssnmt.subwords import Subwords
from glotlab.studies.ssnmt.translator import Translator, build
from glotlab.training.hardware import choose_hardware

ROOT = Path(__file__).parents[2]
EXACT = Conditions(precision="fp32")
INSPECT = Command("inspect", ("inspect", "--json", "--format", "text"), ["one two"] * 30)


def test_a_case_is_measured_against_its_own_ceiling(monkeypatch):
    monkeypatch.chdir(ROOT)
    itself = Baseline("itself", numpy_products, None, 0.0)
    case = Case("products", numpy_products, (itself,), ceiling=numpy_products)
    (row,) = compare(case, EXACT, 1, "cpu_seconds", rate=1.0)
    assert row["same_result"]
    assert 0.2 < row["share_of_peak"] < 5


def test_a_commands_memory_is_its_own(tmp_path):
    row = measure(Command("--help", ("--help",)), 0, EXACT, tmp_path)
    assert 5 < row["peak_mb"] < 100  # this process holds torch, and so far more
    assert describe(row).startswith("commands, --help: ")


def test_a_command_gets_the_first_items(tmp_path):
    assert measure(INSPECT, 3, EXACT, tmp_path)["items"] == 3


@pytest.mark.parametrize(
    ("items", "complaint"), [(["a", "", "b"], "dealt with 2 of 3"), ([""] * 3, "failed")]
)
def test_a_command_that_leaves_work_undone_is_not_timed(tmp_path, items, complaint):
    with pytest.raises(SystemExit, match=complaint):
        measure(replace(INSPECT, items=items), 3, EXACT, tmp_path)


def test_each_inspected_file_is_read_whole_and_in_its_own_format(tmp_path):
    formats = []
    for command in inspections(['A dog, "Rex", runs.', "Two cats sit here."], 40):
        measure(command, len(command.items), EXACT, tmp_path)
        formats.append(json.loads((tmp_path / "out").read_text())["format"])
    assert formats == ["conllu", "bio", "table", "pairs", "vectors"]


@pytest.mark.parametrize(
    ("case", "step", "documents"),
    [
        ("ssnmt from Wikipedia", "ssnmt_wikipedia", 300 // 30),
        ("ssnmt from parallel text", "ssnmt_deal", 300 // 51),
    ],
)
def test_growth_makes_documents_of_all_the_text_and_stops_there(project, case, step, documents):
    assert [row["step"] for row in growth.measure(case, 3000, EXACT)] == [step]
    (cell,) = project.folder.glob(f"results/store/{step}/*")
    assert read_facts(cell)["documents"] == documents


def mined_cell(folder, tied):
    """A small untrained translator, a corpus, and a log of accepted pairs."""
    rng, count = np.random.default_rng(0), 32
    subwords = Subwords.learn(["some words to learn from"], 400)
    shape = TransformerShape(width=16, layers=2, heads=2, feed_forward=24, tied=tied)
    torch.manual_seed(0)
    network = build(len(subwords), shape)
    torch.nn.init.normal_(network.embedding.weight, std=0.25)
    Translator(network, subwords, ("en", "fr"), choose_hardware("cpu")).save(folder / "model")
    for side in SIDES:
        with writing_rows(folder / f"{side}.pieces") as append:
            for length in rng.integers(1, 12, count):
                append(rng.integers(6, len(subwords), length, PIECE).tobytes())
    np.array([0, 0, count, count], "<i8").tofile(folder / POOLS)
    np.save(folder / COUNTS, np.ones((2, len(subwords))))
    ACCEPTED.write(folder, [{"epoch": 1, "a": row, "b": row} for row in range(count)])
    training = Training(batch_size=8, decay="none")
    return SimpleNamespace(training=training, encoded=SimpleNamespace(path=folder))


@pytest.mark.skipif(not (ROOT / PEERS_PYTHON).exists(), reason="needs the peers of make bench")
@pytest.mark.parametrize("tied", [True, False])
def test_joey_makes_our_updates_and_another_objective_would_show(tmp_path, monkeypatch, tied):
    monkeypatch.chdir(ROOT)
    case = updates_case("updates", tmp_path / "model", mined_cell(tmp_path, tied), None)
    (joey,) = case.baselines
    ours = SimpleNamespace(results=case.ours(EXACT).run())

    def gap(side):
        with Worker(side, EXACT, str(PEERS_PYTHON)) as worker:
            return difference(ours, worker.round())

    assert gap(joey.side) < 0.005
    if tied:
        (updates,) = joey.side.args
        assert gap(partial(joey_updates, replace(updates, smoothing=0.0))) > joey.tolerance
