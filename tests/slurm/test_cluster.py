"""The shipped profile on a real SLURM. `make test-slurm` starts one and runs these."""

import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest
import yaml

from glotlab.plan import STUDIES
from tests.support.workflow import GLOTLAB, Project, results_of

pytestmark = pytest.mark.slurm

SITE = {"slurm": {"cpu_partition": "cpus", "gpu_partition": "gpus", "gpu": "gpu:fake:1"}}
ONE_LSTM = {"words": [60000], "widths": [48], "models": [], "training": {"epochs": 3}}


@pytest.fixture
def submit(project):
    """Starts Snakemake, and gives a function that waits for its success."""
    log, started = project.folder / "snakemake.log", []

    def submit(settings):
        (project.folder / "config.yaml").write_text(yaml.safe_dump(SITE | settings))
        quick = ["--slurm-init-seconds-before-status-checks", "2", "--latency-wait", "5"]
        command = [*GLOTLAB, "run", "--profile", "profiles/slurm", *quick]
        with log.open("w") as file:
            started.append(subprocess.Popen(command, stdout=file, stderr=file))
        return started[-1]

    yield submit
    print(log.read_text()[-8000:])
    for process in started:
        process.kill()


def ask(*command):
    return subprocess.check_output(command, text=True).strip()


def wait_for(snakemake, find):
    while not (found := find()):
        assert snakemake.poll() is None, "Snakemake ended first"
        time.sleep(0.1)
    return found


def handles_sigterm(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    caught = re.search(r"SigCgt:\s*(\w+)", status)[1]
    return int(caught, 16) >> (signal.SIGTERM - 1) & 1


def held_in_training(snakemake, step):
    """A trainer, frozen inside its loop, which is the only place where it handles SIGTERM."""

    def find():
        for process in psutil.process_iter(["cmdline"]):
            command = process.info["cmdline"] or []
            is_job = command[1:3] == ["-m", "glotlab.cells"] and f"/{step}/" in command[3]
            if is_job and handles_sigterm(process):
                return process
        return None

    trainer = wait_for(snakemake, find)
    entered = trainer.cpu_times().user
    wait_for(snakemake, lambda: trainer.cpu_times().user > entered + 0.1)  # some steps in
    trainer.suspend()
    return trainer, trainer.environ()["SLURM_JOB_ID"], Path(trainer.cmdline()[3]).stem


def reach_time_limit(snakemake, trainer, job):
    """The limit is now nearer than `warning_seconds`, so SLURM wakes the trainer and warns it."""
    ask("scontrol", "update", f"JobId={job}", "TimeLimit=4")
    wait_for(snakemake, lambda: not trainer.is_running())
    ask("scontrol", "update", f"JobId={job}", "TimeLimit=30")


def submitted():
    """Every job that SLURM has been given, by its id."""
    fields = ["JobID", "Partition", "tres-per-node", "MinMemory", "RestartCnt", "State", "Comment"]
    layout = ",".join(f"{field}:|" for field in fields)
    lines = ask("squeue", "--noheader", "--states=all", f"--Format={layout}").splitlines()
    jobs = [dict(zip(fields, line.split("|"), strict=False)) for line in lines]
    return {job["JobID"]: job for job in jobs}


def assert_equals_an_unbroken_run(project, step, cell, settings, tmp_path_factory):
    cell = Path("results/store", step, cell)
    again = Project(tmp_path_factory.mktemp("unbroken"))
    shutil.copytree(project.folder / "results", again.folder / "results", symlinks=True)
    shutil.rmtree(again.folder / cell)
    again.snakemake(cell / "cell.json", settings=settings)
    # Scoring has since added its predictions to the first.
    assert results_of(again.folder / cell).items() <= results_of(project.folder / cell).items()


def test_short_a_training_outlives_the_time_limit_and_a_cancellation(
    project, submit, tmp_path_factory
):
    settings = {"studies": ["syntax"], "syntax": ONE_LSTM}
    snakemake = submit(settings)
    trainer, first, cell = held_in_training(snakemake, "syntax_train")
    assert trainer.environ()["CUDA_VISIBLE_DEVICES"] in ("0", "1")
    (project.folder / "config.yaml").write_text("seeds: [7]")  # must not reach the queued jobs
    reach_time_limit(snakemake, trainer, first)

    trainer, job, _ = held_in_training(snakemake, "syntax_train")
    assert job == first
    ask("scancel", job)
    assert snakemake.wait(600) == 0

    jobs = submitted()
    cancelled = jobs[first]
    (retry,) = [
        job
        for job in jobs.values()
        if job["Comment"] == cancelled["Comment"] and int(job["JobID"]) > int(first)
    ]
    assert (cancelled["State"], cancelled["RestartCnt"]) == ("CANCELLED", "1")
    megabytes = [int(job["MinMemory"].removesuffix("M")) for job in (cancelled, retry)]
    assert megabytes[1] == pytest.approx(2 * megabytes[0], abs=1)
    assert (
        "Resuming after step"
        in (project.folder / f"results/store/logs/syntax_train/{cell}.log").read_text()
    )
    assert_equals_an_unbroken_run(project, "syntax_train", cell, settings, tmp_path_factory)


def test_the_demo_of_every_study(project, submit, tmp_path_factory):
    before = submitted()
    snakemake = submit({})
    trainer, job, cell = held_in_training(snakemake, "typology_finetune")
    reach_time_limit(snakemake, trainer, job)
    assert snakemake.wait(3000) == 0

    jobs = {name: job for name, job in submitted().items() if name not in before}
    assert {job["State"] for job in jobs.values()} == {"COMPLETED"}
    assert jobs[job]["RestartCnt"] == "1"
    places = {
        job["Comment"].removeprefix("rule_").partition("_wildcards")[0]: (
            job["Partition"],
            "gpu" in job["tres-per-node"],
        )
        for job in jobs.values()
    }
    for step in ("typology_finetune", "metaxl_finetune", "syntax_train", "ssnmt_train"):
        assert places[step] == ("gpus", True)
    assert places["word2vec"] == places["typology_analyse"] == ("cpus", False)
    assert not places.keys() & {"read", "tokenise", "report"}

    report = (project.folder / "results/demo/report.html").read_text()
    assert all(f'<section id="{study}">' in report for study in STUDIES)
    assert project.pending() == {}
    assert_equals_an_unbroken_run(project, "typology_finetune", cell, {}, tmp_path_factory)
