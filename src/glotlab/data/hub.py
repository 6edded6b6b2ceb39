"""Fetch a Hugging Face model at one recorded revision: its weights, settings and vocabulary."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING

from huggingface_hub import HfApi, snapshot_download
from huggingface_hub.errors import HFValidationError

from glotlab.data.pins import pin, pinned
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import FetchModel

NOT_YOURS = (401, 403, 404)  # the hub does not tell a missing model from a private one
SUPPORT_FILES = (".json", ".txt", ".model", ".codes")


def run(job: FetchModel, workspace: Workspace) -> None:
    source = f"{job.name}@{job.revision or 'main'}"
    try:
        info = HfApi().model_info(job.name, revision=pinned(source) or job.revision, timeout=60)
        files = needed_files([file.rfilename for file in info.siblings or []])
        snapshot_download(
            job.name, revision=info.sha, allow_patterns=files, local_dir=workspace.folder
        )
    except Exception as error:  # the hub's HTTP client has no base class in common with OSError
        raise UserError(_explain(error, source, job.near)) from error
    shutil.rmtree(workspace.folder / ".cache", ignore_errors=True)
    pin(source, str(info.sha))
    workspace.facts["revision"] = info.sha


def _explain(error: Exception, source: str, near: str | None) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in NOT_YOURS or isinstance(error, HFValidationError):
        advice = f"Did you mean '{near}'?" if near else "Check its spelling."
        return (
            f"'{source}' is neither a local folder nor a Hugging Face model that you can read. "
            f"{advice} For a private or gated model, set HF_TOKEN."
        )
    reason = (str(error) or type(error).__name__).splitlines()[0]
    return (
        f"Could not fetch the model {source} ({reason}). Run the 'fetch' target where there is a "
        "network, or give the model as a local folder."
    )


def needed_files(files: list[str]) -> list[str]:
    """Top-level files only, no code, and the weights in one format."""
    top = [file for file in files if "/" not in file]
    weights = [file for file in top if file.endswith(".safetensors")] or [
        file for file in top if file.startswith("pytorch_model") and file.endswith(".bin")
    ]
    return weights + [file for file in top if file.endswith(SUPPORT_FILES)]
