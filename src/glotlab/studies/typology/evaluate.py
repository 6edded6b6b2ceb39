"""Test one model on every target language.

Predictions are kept beside the model, one file for each target, so a new target costs only its
own. A model whose weights are not on disk is trained here, and only if they are needed.
"""

from __future__ import annotations

import logging
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.cells.contents import content_hash
from glotlab.cells.job import Input, digest
from glotlab.cells.models import MODEL, ensure_model, settle
from glotlab.cells.workspace import RECORD, building, read_facts, recording
from glotlab.encoders.predictions import PREDICTED, write_predictions
from glotlab.encoders.sequences import WINDOWS, Sequences, read_windows
from glotlab.studies.typology.cell_tables import TRAINING
from glotlab.training.curve_table import CURVE

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.encoders.classifier import Classifier
    from glotlab.studies.typology.jobs import Evaluate, Finetune

log = logging.getLogger(__name__)


def run(job: Evaluate, workspace: Workspace) -> None:
    recipe = job.recipe
    if job.goal_from:
        goal = min(read_facts(cell.path)["dev_score"] for cell in job.goal_from)
        recipe = recipe.model_copy(update={"goal": goal})
    home = job.trained.path if job.trained else _variant_home(recipe, workspace)
    kept = {
        target: home / "predictions" / digest([_content(test), workspace.code])
        for target, test in job.tests.items()
    }
    missing = [target for target, folder in kept.items() if not PREDICTED.path(folder).exists()]
    if missing or (job.keep and not (home / MODEL).is_dir()):
        model = _model(job, recipe, home, workspace)
        with model.frozen():
            for target in missing:
                log.info("Testing on %s.", target)
                _predict(model, job.tests[target].path, kept[target])
        workspace.facts.update(model.hardware.facts())
    settle(home, job.run, keep=job.keep)

    for position, target in enumerate(sorted(kept)):
        shutil.copytree(kept[target], workspace.folder / str(position))
    workspace.facts.update(targets=sorted(kept), home=str(home))
    shutil.copyfile(CURVE.path(home), CURVE.path(workspace.folder))
    shutil.copyfile(home / RECORD, workspace.folder / TRAINING)


def _content(tokens: Input) -> str:
    """Snakemake does not watch what is kept here, and a key says nothing of the code behind it."""
    return content_hash(WINDOWS.path(tokens.path))


def _variant_home(recipe: Finetune, workspace: Workspace) -> Path:
    """A variant's model is keyed by the goal itself, so it stands while the goal does."""
    home = workspace.folder.parent / ".trained" / recipe.key()
    contents = [_content(recipe.train), _content(recipe.dev), content_hash(recipe.encoder.path)]
    made_from = digest([*contents, workspace.code])
    if (home / RECORD).exists() and read_facts(home)["made_from"] != made_from:
        shutil.rmtree(home)
    workspace.facts["made_from"] = made_from
    return home


def _model(job: Evaluate, recipe: Finetune, home: Path, workspace: Workspace) -> Classifier:
    # Imported here, so that a job with nothing to predict does not wait for torch.
    from glotlab.encoders.classifier import Classifier
    from glotlab.studies.typology import finetune
    from glotlab.training.hardware import choose_hardware

    if (home / RECORD).exists():
        folder = ensure_model(home, partial(finetune.run, recipe), workspace)
        return Classifier.load(folder, choose_hardware(workspace.device, recipe.precision))
    variant = replace(workspace, folder=home, facts=dict(workspace.facts))
    with recording(home / RECORD, variant), building(variant) as side:
        model = finetune.finetune(recipe, side)
        if job.keep:
            model.save(side.folder / MODEL, recipe.encoder.path)
    return model


def _predict(model: Classifier, tokens: Path, folder: Path) -> None:
    data = Sequences.of(read_windows(tokens), model.labelled_pieces)
    write_predictions(folder, data, model.predict(data))
