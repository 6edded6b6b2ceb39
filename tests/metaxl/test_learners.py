import os
import signal
from contextlib import nullcontext

import numpy as np
import pytest
import torch

from glotlab.encoders.trimming import trimmed
from glotlab.errors import UserError
from glotlab.studies.metaxl.learners import make_learner
from glotlab.studies.metaxl.methods import METHODS
from glotlab.studies.metaxl.rtn import Transformation
from glotlab.studies.metaxl.vectors import first_vectors, vector_sets
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train
from tests.support.encoders import no_waiting, plain_twin, save_encoder
from tests.support.metaxl import (
    first_batches,
    flat,
    label_count,
    plain_loss,
    plain_source_loss,
    random_data,
    relative_error,
    tiny_learner,
)


def gradient_of_theta(learner):
    return flat(learner.update(*learner.batches(0)).theta)


def test_the_rtn_has_the_authors_size():
    assert sum(weight.numel() for weight in Transformation(768, 192).parameters()) == 296_065


def test_an_rtn_can_start_as_the_identity():
    hidden = torch.randn(3, 8)
    assert torch.equal(Transformation(8, 4, identity=True)(hidden), hidden)
    assert not torch.allclose(Transformation(8, 4)(hidden), hidden)


@pytest.mark.parametrize("method", ["target_only", "joint", "joint_rtn", "frozen_rtn"])
@pytest.mark.parametrize("level", ["word", "text"])
def test_one_pass_gives_the_plain_loss_and_gradients(encoders, method, level):
    learner = tiny_learner(encoders["xlm-roberta"], method, level, layers=[1, "last"])
    positions, (source, target) = first_batches(learner)
    loss = plain_loss(learner, learner.theta, target) / label_count(target)
    if method != "target_only":
        loss = loss + plain_source_loss(learner, source)
    weights = [*learner.theta.values(), *learner.phi]
    expected = flat(torch.autograd.grad(loss, weights))
    update = learner.update(*positions)
    assert update.measured["loss"].item() == pytest.approx(loss.item())
    assert relative_error(flat([*update.theta, *update.phi]), expected) < 1e-10


def test_metaxl_trains_the_model_as_the_baselines_do(encoders):
    """But for the look-ahead, which a tiny rate takes away."""
    slow = {"learning_rate": 1e-9}
    found = {
        method: gradient_of_theta(tiny_learner(encoders["bert"], method, training=slow))
        for method in ("joint", "frozen_rtn", "metaxl", "metaxl_identity")
    }
    assert relative_error(found["metaxl"], found["frozen_rtn"]) < 1e-6
    assert relative_error(found["metaxl_identity"], found["joint"]) < 1e-6
    assert relative_error(found["metaxl"], found["joint"]) > 1e-2


def test_the_meta_half_can_be_kept_out_of_the_update(encoders):
    learner = tiny_learner(encoders["bert"], "metaxl", meta_half_trains=False)
    _, (source, target) = first_batches(learner)
    loss = plain_loss(learner, learner.theta, target[:2]) / label_count(target[:2])
    loss = loss + plain_source_loss(learner, source)
    expected = flat(torch.autograd.grad(loss, list(learner.theta.values())))
    assert relative_error(gradient_of_theta(learner), expected) < 1e-10


def test_methods_share_their_start_steps_and_target_batches(encoders):
    def described(method):
        learner = tiny_learner(encoders["bert"], method)
        targets = [learner.batches(step)[1] - learner.source_batches.items for step in range(7)]
        return (
            flat(learner.theta.values()).tolist(),
            learner.steps,
            np.concatenate(targets).tolist(),
        )

    first, *others = map(described, METHODS)
    assert all(other == first for other in others)
    passes = np.reshape(first[2], (4, 7))  # seven examples in batches of four: none lost or twice
    assert (np.sort(passes) == np.arange(7)).all()
    assert len({tuple(order) for order in passes}) > 1


@pytest.mark.parametrize("method", ["joint_rtn", "frozen_rtn", "metaxl", "metaxl_identity"])
def test_only_a_frozen_rtn_stays_where_it_was(encoders, method):
    learner = tiny_learner(encoders["bert"], method, learning_rate=0.01)
    before = flat(learner.rtn.parameters())
    measured = learner.step(0, 0)
    moved = relative_error(flat(learner.rtn.parameters()), before)
    assert (moved == 0) == (method == "frozen_rtn")
    assert float(measured.get("rtn_moved", 0)) == pytest.approx(moved)
    assert ("meta_gradient_norm" in measured) == method.startswith("metaxl")


def test_a_step_is_plain_adam_with_only_the_model_clipped(encoders):
    options = {"training": {"clip_norm": 1e-7}, "learning_rate": 0.01, "weight_decay": 1e-3}
    stepped, plain = (tiny_learner(encoders["bert"], "metaxl", **options) for _ in range(2))
    stepped.step(0, 0)
    update = plain.update(*plain.batches(0))
    pairs = zip([*plain.theta.values(), *plain.phi], [*update.theta, *update.phi], strict=True)
    for weight, gradient in pairs:
        weight.grad = gradient
    torch.nn.utils.clip_grad_norm_(plain.theta.values(), 1e-7)
    torch.optim.Adam(plain.theta.values(), 0.05).step()
    torch.optim.Adam(plain.phi, 0.01, eps=1e-12, weight_decay=1e-3).step()
    assert relative_error(*(flat(one.model.parameters()) for one in (stepped, plain))) < 1e-10


def test_trimmed_embeddings_change_nothing(encoders):
    def trained(trim):
        base, data = tiny_learner(encoders["bert"], "metaxl"), random_data("word")
        pieces = [window.pieces for part in data for window in part]
        with trimmed(base.classifier.network, *pieces) if trim else nullcontext():
            settings = base.training.model_copy(update={"learning_rate": 1e-3}), base.rtn_settings
            learner = make_learner("metaxl", base.classifier, data, *settings, 3, seed=0)
            train(learner, 3)
        return flat(learner.model.parameters())

    assert relative_error(trained(True), trained(False)) < 1e-9


@pytest.mark.parametrize("method", ["joint_rtn", "metaxl"])
def test_resuming_is_exact(encoders, tmp_path, method):
    def fresh():
        return tiny_learner(encoders["bert"], method, double=False, training={"warmup": 0.3})

    unbroken = fresh()
    expected = train(unbroken, 6)

    broken = fresh()
    step = broken.step

    def signalled(epoch, index):
        if (epoch, index) == (1, 0):
            os.kill(os.getpid(), signal.SIGTERM)
        return step(epoch, index)

    broken.step = signalled
    with pytest.raises(InterruptedError, match="after step 4"):
        train(broken, 6, tmp_path)
    resumed = fresh()
    assert train(resumed, 6, tmp_path) == expected
    assert torch.equal(flat(resumed.model.parameters()), flat(unbroken.model.parameters()))


def test_a_layer_beyond_the_encoder_is_refused(encoders):
    with pytest.raises(UserError, match="cannot follow layer 12: this encoder has 3"):
        tiny_learner(encoders["bert"], "metaxl", layers=12)


def test_an_encoder_with_one_shared_layer_is_refused(tmp_path):
    with pytest.raises(UserError, match="layers have weights of their own"):
        tiny_learner(save_encoder(tmp_path, "albert"), "metaxl")


@pytest.mark.parametrize("level", ["word", "text"])
@pytest.mark.parametrize("kind", ["bert", "electra"])
def test_vectors_are_the_last_layers_at_the_labelled_pieces(encoders, kind, level):
    learner, windows = tiny_learner(encoders[kind], "metaxl", level), random_data(level).source
    encoder = plain_twin(learner.classifier)[0].base_model
    with torch.no_grad():
        expected = torch.stack(
            [
                encoder(torch.tensor([window.pieces]))[0][0, window.owners.index(unit)]
                for window in windows
                for unit in range(len(window.labels))
            ]
        )
        transformed = learner.rtn.networks[0](expected)
    found = first_vectors(learner.classifier, windows)
    np.testing.assert_allclose(found, expected, atol=1e-5)
    found = first_vectors(learner.classifier, windows, learner.rtn)
    np.testing.assert_allclose(found, transformed, atol=1e-5)

    sets = vector_sets(learner.classifier, learner.rtn, windows, random_data(level).target, 6)
    assert len(sets) == 4
    assert len({vectors.shape for vectors in sets.values()}) == 1
    assert not {*map(bytes, sets["source"])} & {*map(bytes, sets["source_again"])}


@pytest.mark.gpu
@pytest.mark.parametrize("method", ["joint", "joint_rtn", "metaxl"])
def test_a_step_never_waits_for_the_gpu(encoders, method):
    hardware = choose_hardware("cuda", "bf16")
    learner = tiny_learner(encoders["bert"], method, double=False, hardware=hardware)
    learner.model.train()
    learner.step(0, 0)
    with no_waiting():
        measured = learner.step(0, 1)
    assert all(value.is_cuda for value in measured.values())
