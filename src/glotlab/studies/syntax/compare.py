"""Test a pretrained model on one set of pairs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glotlab.studies.syntax.cell_tables import read_pair_set
from glotlab.studies.syntax.models import load_scorer
from glotlab.studies.syntax.rules import CAUSAL_RULES
from glotlab.studies.syntax.scoring import write_margins
from glotlab.training.hardware import choose_hardware

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Compare


def run(job: Compare, workspace: Workspace) -> None:
    hardware = choose_hardware(workspace.device, job.precision)
    scorer = load_scorer(
        job.model.path,
        hardware,
        word_list=job.word_list.path if job.word_list else None,
        lower_case=job.lower_case,
        capitalise=job.capitalise,
        name=job.name,
    )
    rules = CAUSAL_RULES if scorer.rules == CAUSAL_RULES else job.masked_scoring
    pairs = read_pair_set(job.pairs.path, job.sample)
    write_margins(workspace.folder / job.pairs.key, scorer, pairs, rules, job.full_stop)
    workspace.facts.update(hardware.facts())
