from contextlib import ExitStack

import pytest

from glotlab.cells import gpus
from glotlab.cells.gpus import Gpus, claim, find_gpus
from tests.support.gpus import fake_driver

TWO = Gpus(names=["a", "b"], memory_mb=16000)


@pytest.fixture
def take(project, monkeypatch):
    """Claims slots for the rest of the test. Where a job would wait, it raises."""

    def never(seconds):
        raise TimeoutError

    monkeypatch.setattr(gpus.time, "sleep", never)
    with ExitStack() as held:
        yield lambda slots: held.enter_context(claim(TWO, slots))


def test_jobs_spread_out_before_they_share(take):
    assert [take(1) for _ in range(8)] == ["a", "b"] * 4
    with pytest.raises(TimeoutError):
        take(1)


def test_a_large_job_waits_for_a_whole_gpu_and_holds_nothing_meanwhile(take):
    with claim(TWO, 1), claim(TWO, 1):
        with pytest.raises(TimeoutError):
            take(4)
        assert take(3) == "a"
    assert take(4) == "b"


def test_slots_follow_memory():
    assert [TWO.slots_for(size) for size in (1500, 4000, 4001, 11000, 90000)] == [1, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("visible", "names"), [(None, ("GPU-0", "GPU-1", "GPU-2")), ("2,0", ("2", "0")), ("", None)]
)
def test_the_users_choice_of_gpus_holds(tmp_path, monkeypatch, visible, names):
    monkeypatch.setenv("PATH", fake_driver(tmp_path, 3)["PATH"])
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert find_gpus() == (names and Gpus(names=names, memory_mb=16000))
