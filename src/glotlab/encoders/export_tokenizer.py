"""Take the tokeniser out of a Hugging Face model folder."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer

from glotlab.encoders.subwords import Subwords
from glotlab.encoders.suitability import (
    depth_of,
    loading,
    require_encoder,
    require_vocabulary,
    weight_files,
)
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.encoders.jobs import ExportTokenizer

RESERVED_POSITIONS = 2  # RoBERTa and its kin never use their first two


def run(job: ExportTokenizer, workspace: Workspace) -> None:
    weight_files(job.model.path, job.name)
    subwords = load_subwords(job.model.path, job.name)
    config = AutoConfig.from_pretrained(job.model.path, trust_remote_code=False)
    require_encoder(config, job.name)
    subwords.save(workspace.folder)
    with loading(job.name):
        workspace.facts["depth"] = depth_of(config)


def load_subwords(folder: Path, name: str) -> Subwords:
    with loading(name):
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise UserError(
            f"The model '{name}' has no fast tokeniser, which glotlab needs to tell each word's "
            "subwords. Choose a model that comes with a tokenizer.json."
        )
    require_vocabulary(tokenizer, name)
    positions = getattr(config, "max_position_embeddings", tokenizer.model_max_length)
    unknown = tokenizer.unk_token_id
    return Subwords(
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()),
        unknown=tokenizer.all_special_ids[0] if unknown is None else unknown,
        longest_input=min(tokenizer.model_max_length, positions - RESERVED_POSITIONS),
    )
