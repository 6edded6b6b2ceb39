"""The loop of mining and learning, on a corpus of a few documents."""

import io
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.files import write_text
from glotlab.studies.ssnmt import encode, jobs, train
from glotlab.studies.ssnmt.cell_tables import ACCEPTED, GOLD, HELD_OUT
from glotlab.studies.ssnmt.documents import write_documents
from glotlab.studies.ssnmt.encoded import Encoded
from glotlab.studies.ssnmt.learner import SelfSupervision
from glotlab.studies.ssnmt.miner import random_pairs
from glotlab.studies.ssnmt.optimisers import learning_rate
from glotlab.studies.ssnmt.pair_log import PairLog
from glotlab.studies.ssnmt.settings import Training
from glotlab.studies.ssnmt.subwords import TAGS, Subwords
from glotlab.studies.ssnmt.systems import SYSTEMS, Rule
from glotlab.studies.ssnmt.translator import TooLongError, Translator
from glotlab.training import checkpoints
from glotlab.training.sgd import SGD
from glotlab.vectors.space import VECTORS
from tests.ssnmt.conftest import SHAPES
from tests.support.workflow import results_of

TRAINING = Training(epochs=2, batch_size=5, warmup=2, decay="linear", round_sentences=20)
SIZES = [(6, 5), (2, 9), (3, 1), (7, 7), (5, 6), (8, 5), (1, 1)]  # of each document's sides


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    root, rng = tmp_path_factory.mktemp("corpus"), np.random.default_rng(0)
    cells = {name: Input(path=root / name, key=name) for name in ("text", "pieces", "table", "dev")}
    text, pieces, table, dev = (cell.path for cell in cells.values())
    for cell in cells.values():
        cell.path.mkdir()

    def side(count):
        return [" ".join(rng.choice(list("abcdefgh"), rng.integers(2, 7))) for _ in range(count)]

    documents = [[side(count) for count in sizes] for sizes in SIZES]
    documents[0][0][1] = "a " * 11
    write_documents(text, documents, "")
    GOLD.write(text, {"a": [0, 1, 12, 31], "b": [4, 0, 16, 33]})
    HELD_OUT.write(dev, {"line": [1, 2], "a": side(2), "b": side(2)})
    sizes = {"languages": ("en", "fr"), "vocabulary": 400, "max_length": 10, "smallest_pool": 5}
    encoding = jobs.Encode(documents=cells["text"], monolingual=(None, None), **sizes)
    encode.run(encoding, Workspace(pieces))
    np.save(table / VECTORS, rng.normal(0, 0.25, (len(Subwords.load(pieces)), 16)).astype("f"))
    write_text(table / "cell.json", '{"shared": 8}')
    return jobs.Train(
        encoded=cells["pieces"],
        embeddings=cells["table"],
        languages=("en", "fr"),
        transformer=SHAPES["transformer"].model_copy(update={"tied": True}),
        training=TRAINING,
        rule=SYSTEMS["margP"],
        control=None,
        gold=None,
        dev=cells["dev"],
        seed=1,
        precision="fp32",
    )


def trained(job, folder, **changes):
    folder.mkdir(exist_ok=True)
    workspace = Workspace(folder, folder.with_suffix(".checkpoints"), device="cpu")
    train.run(job.model_copy(update=changes), workspace)
    return workspace.facts


def pairs_by_epoch(folder):
    epochs = ACCEPTED.frame(folder).groupby("epoch")
    return [list(zip(rows["a"], rows["b"], strict=True)) for _, rows in epochs]


def test_small_documents_share_a_pool_and_long_sentences_are_left_out(job):
    corpus = Encoded(job.encoded.path)
    assert corpus.bounds.tolist() == [
        [0, 0],
        [6, 5],
        [11, 15],
        [18, 22],
        [23, 28],
        [31, 33],
        [32, 34],
    ]
    assert list(corpus.pool(0)[0].ids) == [0, 2, 3, 4, 5]
    assert list(corpus.rounds(20)) == [0, 2, 3, 5, 6]


def test_each_accepted_pair_is_learnt_once_in_one_direction(job):
    translator, corpus = train.untrained(job, Workspace(Path())), Encoded(job.encoded.path)
    log, batches = PairLog(io.BytesIO()), []
    translator.network.register_forward_pre_hook(lambda _, batch: batches.append(batch))
    learner = SelfSupervision(translator, corpus, random_pairs, TRAINING, log)
    for index in range(learner.steps_per_epoch):
        learner.step(0, index)
    learnt, tags = Counter(), set()
    for sources, targets in batches:
        for (tag, *source), target in zip(sources, targets, strict=True):
            learnt[(tuple(source), tuple(target))[:: 1 if tag == TAGS[1] else -1]] += 1
            tags.add(tag)
    (table,) = log.tables()
    a, b = (
        rows.take(table[side].to_numpy()) for rows, side in zip(corpus.sides, "ab", strict=True)
    )
    assert learnt == Counter(zip(map(tuple, a), map(tuple, b), strict=True))
    assert [len(sources) for sources, _ in batches] == [5, 5, 1]
    assert tags == set(TAGS)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"control": "frozen"},
        {"control": "random", "rule": None},
        {
            "transformer": None,
            "lstm": SHAPES["lstm"],
            "training": TRAINING.model_copy(update={"optimiser": "sgd"}),
        },
    ],
)
def test_resuming_in_mid_epoch_is_exact(job, tmp_path, monkeypatch, changes):
    """The kill comes a step after the checkpoint, when more pairs have been logged."""
    expected = trained(job, tmp_path / "whole", **changes)
    calls, step = [], SelfSupervision.step

    def killed(learner, epoch, index):
        calls.append((epoch, index))
        monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0 if len(calls) == 6 else 600)
        result = step(learner, epoch, index)
        if len(calls) == 7:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(SelfSupervision, "step", killed)
    with pytest.raises(KeyboardInterrupt):
        trained(job, tmp_path / "broken", **changes)
    assert trained(job, tmp_path / "broken", **changes) == expected
    assert calls[6:] == [(1, 2), (1, 2), (1, 3)]
    assert results_of(tmp_path / "broken") == results_of(tmp_path / "whole")


def test_a_frozen_miner_repeats_itself_and_a_learning_one_does_not(job, tmp_path):
    quick = {"training": TRAINING.model_copy(update={"learning_rate": 0.05}), "dev": None}
    for control in ("frozen", None):
        trained(job, folder := tmp_path / str(control), control=control, **quick)
        first, second = pairs_by_epoch(folder)
        assert (first == second) == (control == "frozen")


def test_the_ceiling_learns_the_gold_pairs_that_are_short_enough(job, tmp_path):
    gold = Input(path=job.encoded.path.with_name("text"), key="")
    facts = trained(job, tmp_path / "cell", rule=None, control="gold", gold=gold, dev=None)
    assert pairs_by_epoch(tmp_path / "cell") == [[(0, 4), (12, 16), (31, 33)]] * 2
    assert facts["kept_epoch"] == 2  # the last, without dev data


def test_an_epoch_without_a_pair_is_no_fault(job, tmp_path):
    assert trained(job, tmp_path / "cell", rule=Rule(threshold=99))["updates"] == 0
    assert ACCEPTED.frame(tmp_path / "cell").empty


def test_a_saved_translator_gives_the_same_lines(job, tmp_path):
    translate = train.untrained(job, Workspace(Path()))
    translate.network.eval()
    translate.save(tmp_path)
    lines = ["a b", " ", "c Ω"]
    found = Translator.load(tmp_path, translate.hardware)(lines, "fr")
    assert found == translate(lines, "fr")
    assert [bool(line) for line in found] == [True, False, True]
    with pytest.raises(TooLongError):
        translate(["a " * 1001], "fr")


def test_pieces_turn_back_into_the_text(job):
    subwords, text = Subwords.load(job.encoded.path), "The gardener's cat, Ω, sleeps."
    assert subwords.decode(subwords.encode([text])[0]) == text


@pytest.mark.parametrize("update", [1, 4000, 8000, 100_000])
def test_the_default_schedule_is_the_authors(update):
    theirs = 2 * 512**-0.5 * min(update**-0.5, update * 8000**-1.5)
    assert learning_rate(Training(), update, 0.5) == pytest.approx(theirs)


@pytest.mark.parametrize(("clip_norm", "expected"), [(1, [0.7, 0.6]), (50, [-0.5, -1])])
def test_sgd_clips_a_long_gradient(clip_norm, expected):
    weight = torch.ones(2)
    SGD([weight], lambda _: 0.5, clip_norm).step([torch.tensor([3.0, 4.0])])
    assert weight.tolist() == pytest.approx(expected)
