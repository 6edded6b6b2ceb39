"""Setting up a job's process, before its libraries are imported."""

import os
import sys
from importlib.abc import MetaPathFinder

from glotlab.cells.job import Job


def set_variables(job: Job, threads: int) -> None:
    for variable in ("OMP", "MKL", "OPENBLAS", "RAYON"):
        os.environ[f"{variable}_NUM_THREADS"] = str(threads)
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if job.stage != "fetch":
        os.environ["HF_HUB_OFFLINE"] = "1"


def skip_needless_imports(job: Job) -> None:
    """pyarrow imports pandas only to ask whether a list is a Series, which doubles a small job."""
    if job.stage == "check" and not job.imports_transformers:
        sys.meta_path.insert(0, _WithoutPandas())


class _WithoutPandas(MetaPathFinder):
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("Jobs that read data do without pandas.", name=name)
