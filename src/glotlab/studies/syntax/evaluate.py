"""Test one LSTM of the grid on every set of pairs.

Margins are also kept beside the model, so that a new set costs only its own scoring.
"""

from __future__ import annotations

import shutil
from functools import partial
from typing import TYPE_CHECKING

from glotlab.cells.models import ensure_model, settle
from glotlab.studies.syntax import train
from glotlab.studies.syntax.causal import LSTMScorer
from glotlab.studies.syntax.cell_tables import MARGINS, read_pair_set
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.scoring import write_margins
from glotlab.studies.syntax.vocabulary import Vocabulary
from glotlab.training.hardware import choose_hardware

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Score


def run(job: Score, workspace: Workspace) -> None:
    home, scorer = job.trained.path, None
    for pairs in job.pairs:
        kept = home / "margins" / f"{pairs.key}-{job.full_stop}-{workspace.code}"
        if not MARGINS.path(kept).exists():
            scorer = scorer or _scorer(job, workspace)
            write_margins(kept, scorer, read_pair_set(pairs.path), scorer.rules, job.full_stop)
        shutil.copytree(kept, workspace.folder / pairs.key, dirs_exist_ok=True)
    settle(home, job.run, keep=job.keep)


def _scorer(job: Score, workspace: Workspace) -> LSTMScorer:
    folder = ensure_model(job.trained.path, partial(train.run, job.recipe), workspace)
    hardware = choose_hardware(workspace.device, job.recipe.precision)
    workspace.facts.update(hardware.facts())
    return LSTMScorer(LanguageModel.load(folder), Vocabulary.load(folder), hardware)
