"""SSNMT with the `small` preset's Transformer: part of an epoch of margP, updates, beam search.

All start from weights that have had a few epochs, so that as many pairs are accepted, and
translations are as long, as in most of a run. The updates learn the pairs that were mined last, in
the order in which they came: neither side can group them by length.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.case import Baseline, Case, Conditions, Work, counted
from benchmarks.inputs import prepared
from benchmarks.joey import Updates, joey_updates, rounds
from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.studies.ssnmt.jobs import Train
from glotlab.studies.ssnmt.plan import Grid

EARLIER_EPOCHS, ROUNDS, SENTENCES, BEAM, PENALTY = 4, 12, 150, 5, 1.0
UPDATES, UPDATE_RATE = 20, 3e-4
PLAIN_BATCH = 32  # sentences of like length
GENERATED = {"corpus": "parallel-iso1-fus1", "languages": ("iso1", "fus1")}


def cases(conditions: Conditions) -> Iterator[Case]:
    planned: list[Train] = []

    def add_jobs(planner: Planner) -> Input:
        settings = planner.settings.ssnmt.model_copy(update=GENERATED if conditions.offline else {})
        job = Grid(planner, settings).recipe(settings.transformer, "margP", seed=1)
        brief = job.training.model_copy(update={"epochs": EARLIER_EPOCHS, "decay": "none"})
        planned.append(job.model_copy(update={"training": brief}))
        return planner.add(planned[0].model_copy(update={"dev": None}), "benchmark")

    given = model, job = prepared(conditions, add_jobs) / "model", planned[0]
    # Rounding changes which pairs are accepted and which hypotheses win, hence the tolerances.
    epoch = Baseline("padded nn.Transformer", partial(plain_epoch, *given), 2, 0.05)
    yield Case("mining and training", partial(our_epoch, *given), (epoch,))
    yield updates_case("training updates", *given, target=2)
    # Joey's label smoothing takes much of its time, so this shows the rest.
    unsmoothed = job.training.model_copy(update={"smoothing": 0.0})
    unsmoothed_job = job.model_copy(update={"training": unsmoothed})
    yield updates_case("training updates without smoothing", model, unsmoothed_job, target=None)
    search = Baseline("nn.Transformer without a cache", partial(plain_search, *given), 2, 0.1)
    yield Case("beam search", partial(our_search, *given), (search,))


def _load(model: Path, conditions: Conditions) -> Any:
    from glotlab.studies.ssnmt.translator import Translator
    from glotlab.training.hardware import choose_hardware

    return Translator.load(model, choose_hardware(conditions.device, conditions.precision))


def _epoch_results(pairs: int, updates: int, loss: float) -> list[float]:
    """Each of a size near 1, so that none hides a difference in another."""
    return [pairs / 1000, updates / 20, loss / 4]


def our_epoch(model: Path, job: Train, conditions: Conditions) -> Work:
    import copy
    import io

    import torch

    from glotlab.studies.ssnmt.encoded import Encoded
    from glotlab.studies.ssnmt.learner import SelfSupervision
    from glotlab.studies.ssnmt.miner import Miner
    from glotlab.studies.ssnmt.pair_log import PairLog

    translator, corpus = _load(model, conditions), Encoded(job.encoded.path)
    network, start = translator.network.train(), copy.deepcopy(translator.network.state_dict())
    miner = Miner(network, job.rule, translator.hardware, corpus.frequencies)
    settings = job.training.model_copy(update={"max_rounds": ROUNDS})

    def run() -> list[float]:
        torch.manual_seed(0)
        network.load_state_dict(start)
        learner = SelfSupervision(translator, corpus, miner, settings, PairLog(io.BytesIO()))
        steps = [learner.step(0, index) for index in range(learner.steps_per_epoch)]
        loss = torch.stack([step["loss"] for step in steps if step]).mean()
        return _epoch_results(learner.accepted, learner.optimiser.steps, float(loss))

    return counted(run)


def plain_epoch(model: Path, job: Train, conditions: Conditions) -> Work:
    import copy

    import torch

    from benchmarks.plain_ssnmt import Plain, mine
    from glotlab.studies.ssnmt.encoded import Encoded
    from glotlab.studies.ssnmt.optimisers import learning_rate
    from glotlab.studies.ssnmt.subwords import TAGS

    translator, corpus, settings = _load(model, conditions), Encoded(job.encoded.path), job.training
    network, autocast = Plain(translator.network), translator.hardware.autocast
    start, size = copy.deepcopy(network.state_dict()), settings.batch_size
    bounds = corpus.rounds(settings.round_sentences)[: ROUNDS + 1]

    def run() -> list[float]:
        torch.manual_seed(0)
        network.load_state_dict(start)
        optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, settings.beta2), fused=True)
        waiting, accepted, updates, means = [], 0, 0, []
        for index in range(len(bounds) - 1):
            network.eval()
            for pool in map(corpus.pool, range(*bounds[index : index + 2])):
                with autocast():
                    found = mine(network, pool)
                accepted += len(found)
                for (i, j), into in zip(
                    found, torch.randint(2, (len(found),)).tolist(), strict=True
                ):
                    pair = pool[0].pieces[i], pool[1].pieces[j]
                    waiting.append(([TAGS[into], *pair[1 - into]], pair[into]))
            network.train()
            losses = []
            while len(waiting) >= (1 if index == len(bounds) - 2 else size):
                batch, waiting, updates = waiting[-size:], waiting[:-size], updates + 1
                with autocast():
                    loss = network.loss(*zip(*batch, strict=True), settings.smoothing)
                loss.backward()
                optimiser.param_groups[0]["lr"] = learning_rate(settings, updates, 0)
                optimiser.step()
                optimiser.zero_grad()
                losses.append(loss.detach())
            means += [torch.stack(losses).mean()] if losses else []
        return _epoch_results(accepted, updates, float(torch.stack(means).mean()))

    return Work(run)


def updates_case(name: str, model: Path, job: Train, target: float | None) -> Case:
    pairs, updates = _last_mined(model, job)
    joey = Baseline("Joey NMT", partial(joey_updates, updates), target, 0.03, peer=True)
    return Case(name, partial(our_updates, model, job, pairs), (joey,))


def _last_mined(model: Path, job: Train) -> tuple[Any, Updates]:
    """Batches of both sentences' ids and the side to translate into, and the same spelt out."""
    import numpy as np

    from glotlab.studies.ssnmt.cell_tables import ACCEPTED, SIDES
    from glotlab.studies.ssnmt.encoded import Encoded
    from glotlab.studies.ssnmt.subwords import TAGS

    settings, sides = job.training, Encoded(job.encoded.path).sides
    mined = ACCEPTED.read(model.parent)
    mined = mined[-min(UPDATES, len(mined) // settings.batch_size) * settings.batch_size :]
    coins = np.random.default_rng(0).integers(2, size=len(mined))
    pairs = np.stack([*(mined[side].to_pylist() for side in SIDES), coins], 1)
    pairs = pairs.reshape(-1, settings.batch_size, 3)

    def spelt(pair: Any) -> tuple[list[int], list[int]]:
        into = pair[2]
        source, target = (sides[at].take(pair[[at]])[0].tolist() for at in (1 - into, into))
        return [TAGS[into], *source], target

    batches = [list(map(spelt, batch)) for batch in pairs]
    return pairs, Updates(model, batches, UPDATE_RATE, settings.beta2, settings.smoothing)


def our_updates(model: Path, job: Train, pairs: Any, conditions: Conditions) -> Work:
    import copy
    import io

    from glotlab.studies.ssnmt.encoded import Encoded
    from glotlab.studies.ssnmt.learner import SelfSupervision
    from glotlab.studies.ssnmt.miner import random_pairs
    from glotlab.studies.ssnmt.pair_log import PairLog

    translator, corpus = _load(model, conditions), Encoded(job.encoded.path)
    network, start = translator.network, copy.deepcopy(translator.network.state_dict())
    start["output.bias"].zero_()
    settings = job.training.model_copy(update={"learning_rate": UPDATE_RATE, "warmup": 0})

    def train(with_dropout: bool) -> Iterable[Any]:
        network.train(with_dropout).load_state_dict(start)
        learner = SelfSupervision(translator, corpus, random_pairs, settings, PairLog(io.BytesIO()))
        return map(learner._learn, pairs)

    return counted(rounds(train, network.embedding.weight))


def _dev_sentences(job: Train) -> list[str]:
    from glotlab.studies.ssnmt.cell_tables import HELD_OUT

    return HELD_OUT.read(job.dev.path)["a"].to_pylist()[:SENTENCES]


def _piece_counts(translator: Any, translations: Iterable[str]) -> list[float]:
    """In how many translations each piece is. Its repeats in one loop would outweigh all else."""
    rows = translator.subwords.encode(translations)
    counts = Counter(piece for row in rows for piece in set(row))
    return [counts[piece] for piece in range(len(translator.subwords))]


def our_search(model: Path, job: Train, conditions: Conditions) -> Work:
    translator, sentences = _load(model, conditions), _dev_sentences(job)
    into = job.languages[1]
    return counted(lambda: _piece_counts(translator, translator(sentences, into, BEAM, PENALTY)))


def plain_search(model: Path, job: Train, conditions: Conditions) -> Work:
    from benchmarks.plain_ssnmt import Plain, beam_search
    from glotlab.studies.ssnmt.subwords import TAGS

    translator, sentences = _load(model, conditions), _dev_sentences(job)
    network, subwords = Plain(translator.network).eval(), translator.subwords

    def run() -> list[float]:
        sources = sorted(([TAGS[1], *row] for row in subwords.encode(sentences)), key=len)
        found = []
        with translator.hardware.autocast():
            for first in range(0, len(sources), PLAIN_BATCH):
                found += beam_search(network, sources[first : first + PLAIN_BATCH], BEAM, PENALTY)
        return _piece_counts(translator, map(subwords.decode, found))

    return Work(run)
