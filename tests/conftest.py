import os

# Before any library reads them. Tests run two at a time, so each takes one core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import hypothesis
import pytest

from tests.support.places import SHARED
from tests.support.workflow import Project

hypothesis.settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40)
hypothesis.settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--hub", action="store_true", help="run the tests that download real models")
    parser.addoption("--install", action="store_true", help="run the tests that install glotlab")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip(f"needs the real corpora and published numbers in {SHARED}")
    if item.get_closest_marker("hub") and not item.config.getoption("--hub"):
        pytest.skip("downloads a real model; run with --hub")
    if item.get_closest_marker("install") and not item.config.getoption("--install"):
        pytest.skip("downloads every dependency and runs the whole demo; run with --install")
    if item.get_closest_marker("slurm") and "GLOTLAB_TEST_CLUSTER" not in os.environ:
        pytest.skip("needs the cluster that make test-slurm starts")
    if item.get_closest_marker("gpu"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("needs a CUDA device")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty working folder, which is also the current one."""
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    from tests.support.encoders import save_encoder

    return save_encoder(tmp_path_factory.mktemp("tiny-bert"), "bert")


@pytest.fixture(scope="module")
def apart():
    """Calls a function in a process that has no torch, which other tests bring into this one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result()
