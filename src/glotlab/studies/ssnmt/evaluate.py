"""Translate the test set with the weights that training kept."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from glotlab.cells.models import ensure_model, settle
from glotlab.cells.workspace import read_facts
from glotlab.studies.ssnmt import train
from glotlab.studies.ssnmt.cell_tables import TRANSLATIONS
from glotlab.studies.ssnmt.examination import Examination
from glotlab.studies.ssnmt.translator import Translator
from glotlab.training.hardware import choose_hardware

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Evaluate


def run(job: Evaluate, workspace: Workspace) -> None:
    home = job.trained.path
    model = ensure_model(home, partial(train.run, job.recipe), workspace)
    hardware = choose_hardware(workspace.device, job.recipe.precision)
    test = Examination(job.test.path, job.recipe.languages, job.sentences)
    translator = Translator.load(model, hardware)
    rows = test.sit(translator, job.search.beam, job.search.length_penalty)
    place = {"split": "test", "epoch": read_facts(home)["kept_epoch"]}
    TRANSLATIONS.write(workspace.folder, [row | place for row in rows])
    workspace.facts.update(hardware.facts(), signatures=test.signatures())
    settle(home, job.run, keep=job.keep)
