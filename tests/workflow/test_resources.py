"""What the jobs of the paper preset ask of a cluster."""

import contextlib

import pytest

from glotlab.cells.machine import Machine
from glotlab.errors import UserError
from glotlab.plan import Plan, load_settings
from glotlab.scheduling.resources import resources

SITE = {"account": "nlp", "cpu_partition": "c", "gpu_partition": "g", "most_minutes": 600}
CLUSTER = Machine(cores=None, may_queue=True, queues=lambda: True)


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("paper")):
        yield Plan(load_settings({"preset": "paper", "seeds": [1], "slurm": SITE}), CLUSTER)


def asked(plan, cell, attempt=1):
    return {name: get(None, attempt) for name, get in resources(plan, lambda _: cell).items()}


def first(plan, step, **fields):
    return next(
        cell
        for cell in plan.cells.values()
        if cell.job.step == step and fields.items() <= vars(cell.job).items()
    )


def test_only_what_can_use_a_gpu_waits_for_one(paper):
    places = {}
    for cell in [*paper.cells.values(), *paper.published]:
        request = asked(paper, cell)
        assert request["slurm_account"] == "nlp"
        assert 1000 <= request["mem_mb"] <= 32000
        assert 15 <= request["runtime"] <= 600
        places[cell.rule] = request["slurm_partition"], request["gres"]
    for step in (
        "typology_finetune",
        "typology_evaluate",
        "metaxl_finetune",
        "syntax_train",
        "ssnmt_train",
    ):
        assert places[step] == ("g", "gpu:1")
    for step in ("word2vec", "shift_compare", "syntax_prepare", "typology_analyse"):
        assert places[step] == ("c", None)


def test_requests_grow_with_the_cell_and_with_the_attempt(paper):
    small = first(paper, "syntax_train", words=2_000_000, width=100)
    large = first(paper, "syntax_train", words=80_000_000, width=1600)
    for name in ("mem_mb", "runtime"):
        assert asked(paper, large)[name] > 2 * asked(paper, small)[name]
        assert asked(paper, small, attempt=2)[name] > 1.5 * asked(paper, small)[name]


def test_on_cpus_alone_no_gpu_is_asked_for_and_memory_has_a_ceiling(project):
    settings = load_settings({"device": "cpu", "slurm": SITE | {"most_memory_mb": 2500}})
    plan = Plan(settings, CLUSTER)
    request = asked(plan, first(plan, "syntax_train"), attempt=3)
    assert (request["slurm_partition"], request["gres"], request["mem_mb"]) == ("c", None, 2500)


def test_collecting_does_not_ask_for_the_size_of_the_models(project):
    plan = Plan(load_settings({}), CLUSTER)
    model = first(plan, "metaxl_finetune").folder / "model" / "model.safetensors"
    model.parent.mkdir(parents=True)
    with model.open("wb") as file:
        file.truncate(2**34)  # sparse
    assert asked(plan, plan.planner("metaxl").published[0])["mem_mb"] == 4000


def test_a_warning_that_leaves_no_time_to_work_is_refused():
    with pytest.raises(UserError, match="slurm: most_minutes must be"):
        load_settings({"slurm": {"most_minutes": 5}})
