"""Train one translator, on the pairs of one system or control."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

import numpy as np
import torch

from glotlab.cells.models import MODEL
from glotlab.cells.workspace import read_facts
from glotlab.studies.ssnmt.cell_tables import ACCEPTED, GOLD, SIDES, TRANSLATIONS
from glotlab.studies.ssnmt.encoded import Encoded
from glotlab.studies.ssnmt.examination import Examination
from glotlab.studies.ssnmt.learner import SelfSupervision
from glotlab.studies.ssnmt.miner import Miner, Source, random_pairs, true_pairs
from glotlab.studies.ssnmt.pair_log import PairLog
from glotlab.studies.ssnmt.subwords import Subwords
from glotlab.studies.ssnmt.translator import Translator, build
from glotlab.training.curve_table import CURVE
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train
from glotlab.vectors.space import VECTORS

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Train


def run(job: Train, workspace: Workspace) -> None:
    folder, settings = workspace.folder, job.training
    translator, corpus = untrained(job, workspace), Encoded(job.encoded.path)
    source = _source(job, translator, corpus)
    dev = Examination(job.dev.path, job.languages, settings.dev_sentences) if job.dev else None
    log_file = (workspace.checkpoints or folder) / "accepted.log"
    log_file.parent.mkdir(parents=True, exist_ok=True)
    log_file.touch()
    with log_file.open("r+b") as file:
        learner = SelfSupervision(translator, corpus, source, settings, PairLog(file), dev)
        outcome = train(learner, settings.epochs * learner.steps_per_epoch, workspace.checkpoints)
        ACCEPTED.write_parts(folder, learner.log.tables())
    (folder / log_file.name).unlink(missing_ok=True)

    translator.save(folder / MODEL)
    CURVE.write(folder, outcome.curve)
    TRANSLATIONS.write(folder, learner.translations)
    mapping = read_facts(job.embeddings.path)
    workspace.facts.update(
        translator.hardware.facts(),
        parameters=sum(parameter.numel() for parameter in translator.network.parameters()),
        epochs=settings.epochs,
        kept_epoch=outcome.best_step // learner.steps_per_epoch,
        updates=learner.optimiser.steps,
        shared_strings=mapping["shared"],
        signatures=dev.signatures() if dev else None,
    )


def untrained(job: Train, workspace: Workspace) -> Translator:
    hardware, shape = choose_hardware(workspace.device, job.precision), job.transformer or job.lstm
    assert shape
    subwords = Subwords.load(job.encoded.path)
    torch.manual_seed(job.seed)
    network = build(len(subwords), shape)
    with torch.no_grad():
        network.embedding.weight.copy_(torch.from_numpy(np.load(job.embeddings.path / VECTORS)))
    return Translator(network.to(hardware.device), subwords, job.languages, hardware)


def _source(job: Train, translator: Translator, corpus: Encoded) -> Source:
    if job.gold:
        gold = GOLD.read(job.gold.path)
        return true_pairs(*(gold[side].to_numpy() for side in SIDES))
    if job.rule is None:
        return random_pairs
    # A resumed run copies the same weights, since its checkpoint is only loaded later.
    network = copy.deepcopy(translator.network) if job.control == "frozen" else translator.network
    return Miner(network, job.rule, translator.hardware, corpus.frequencies)
