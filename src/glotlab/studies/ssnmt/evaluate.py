"""Translate the test set with the weights that training kept."""

from __future__ import annotations

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from glotlab.cells.models import MODEL, settle
from glotlab.cells.workspace import building, read_facts
from glotlab.studies.ssnmt import train
from glotlab.studies.ssnmt.cell_tables import TRANSLATIONS
from glotlab.studies.ssnmt.examination import Examination
from glotlab.studies.ssnmt.translator import Translator
from glotlab.training.hardware import choose_hardware

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Evaluate

log = logging.getLogger(__name__)


def run(job: Evaluate, workspace: Workspace) -> None:
    home = job.trained.path
    if not (home / MODEL).is_dir():
        log.info("The weights were not kept, so the model is trained again.")
        again = replace(workspace, folder=home / ".again", facts={})
        with building(again) as side:
            train.run(job.recipe, side)
        (again.folder / MODEL).rename(home / MODEL)
    hardware = choose_hardware(workspace.device, job.recipe.precision)
    test = Examination(job.test.path, job.recipe.languages, job.sentences)
    translator = Translator.load(home / MODEL, hardware)
    rows = test.sit(translator, job.search.beam, job.search.length_penalty)
    place = {"split": "test", "epoch": read_facts(home)["kept_epoch"]}
    TRANSLATIONS.write(workspace.folder, [row | place for row in rows])
    workspace.facts.update(hardware.facts(), signatures=test.signatures())
    settle(home, job.run, keep=job.keep)
