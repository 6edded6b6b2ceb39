import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from glotlab.studies.metaxl import learners
from glotlab.studies.metaxl.meta_gradient import meta_gradient
from glotlab.training.hardware import choose_hardware
from tests.support.metaxl import (
    first_batches,
    flat,
    label_count,
    plain_loss,
    plain_source_loss,
    relative_error,
    tiny_learner,
)

RATE = 0.05
EVERY_PLACE = pytest.mark.parametrize("layers", [0, 1, 2, "last"])


def unrolled_meta_loss(learner, *, second_order=True):
    """The definition: a differentiable SGD step, then the loss on the other half."""
    _, (source, target) = first_batches(learner)
    first, second = target[:2], target[2:]
    whole = learner.rtn_settings.meta_half_trains
    loss = plain_source_loss(learner, source)
    loss = loss + plain_loss(learner, learner.theta, first) / label_count(
        target if whole else first
    )
    gradients = torch.autograd.grad(loss, list(learner.theta.values()), create_graph=second_order)
    stepped = {
        name: weight - RATE * gradient
        for (name, weight), gradient in zip(learner.theta.items(), gradients, strict=True)
    }
    return plain_loss(learner, stepped, second) / label_count(target if whole else second)


def found_gradient(learner):
    update = learner.update(*learner.batches(0))
    return flat(update.phi), update.measured["meta_loss"].item()


def assert_equals_unrolling(learner, **options):
    loss = unrolled_meta_loss(learner, **options)
    unrolled = flat(torch.autograd.grad(loss, learner.phi, materialize_grads=True))
    found, found_loss = found_gradient(learner)
    assert found_loss == pytest.approx(loss.item(), rel=1e-10)
    assert relative_error(unrolled, found) < 1e-8, "differs from unrolling"


def assert_equals_numeric_derivative(learner, meta_loss):
    """Along the gradient itself, and along a direction that is mostly random."""
    torch.manual_seed(1)
    found, _ = found_gradient(learner)
    start, step = flat(learner.phi), 1e-6
    noise = torch.randn(len(start), dtype=start.dtype)
    for direction in (found / found.norm(), noise / noise.norm() + 0.3 * found / found.norm()):
        sides, expected = [], float(found @ direction)
        for sign in (1, -1):
            torch.nn.utils.vector_to_parameters(start + sign * step * direction, learner.phi)
            torch.manual_seed(1)
            sides.append(meta_loss())
        assert (sides[0] - sides[1]) / (2 * step) == pytest.approx(expected, rel=1e-5)


def test_worked_example():
    # L = (θ - φ)² / 2, so θ' = θ - η(θ - φ) = 2.8; the meta loss θ'² has the slope 2θ'η in φ.
    theta, phi = (torch.tensor(value, requires_grad=True) for value in (3.0, 1.0))
    found = meta_gradient(
        (theta - phi) ** 2 / 2, lambda new: new["w"] ** 2, {"w": theta}, [phi], 0.1
    )
    assert flat([*found.meta, *found.train, *found.ahead, found.meta_loss]).tolist() == (
        pytest.approx([0.56, 2.0, 5.6, 7.84])
    )
    assert (theta.item(), theta.grad, phi.grad) == (3.0, None, None)


@EVERY_PLACE
@pytest.mark.parametrize(
    ("kind", "level"), [("xlm-roberta", "word"), ("bert", "text"), ("electra", "word")]
)
def test_equals_unrolling_and_a_numeric_derivative(encoders, kind, level, layers):
    learner = tiny_learner(encoders[kind], "metaxl", level, layers=layers)
    assert_equals_unrolling(learner)
    assert_equals_numeric_derivative(learner, lambda: unrolled_meta_loss(learner).item())


@pytest.mark.parametrize(
    ("kind", "level", "method", "rtn"),
    [
        ("bert", "word", "metaxl", {"form": "plain", "layers": 1}),
        ("bert", "word", "metaxl", {"layers": [0, "last"]}),
        ("bert", "word", "metaxl", {"meta_half_trains": False}),
        ("bert", "word", "metaxl_identity", {}),
        ("xlm-roberta", "text", "metaxl", {"layers": [1, "last"]}),
        ("distilbert", "word", "metaxl", {"layers": [0, 2]}),
        ("mpnet", "text", "metaxl", {"layers": [0, 2]}),
    ],
)
def test_every_form_equals_unrolling(encoders, kind, level, method, rtn):
    assert_equals_unrolling(tiny_learner(encoders[kind], method, level, **rtn))


def test_a_long_target_in_a_pass_of_its_own_equals_unrolling(encoders, monkeypatch):
    monkeypatch.setattr(learners, "PIECES_WORTH_A_PASS", 0)
    assert_equals_unrolling(tiny_learner(encoders["bert"], "metaxl", layers=[1, "last"]))


@pytest.mark.parametrize("kind", ["bert", "electra"])
def test_is_exact_under_dropout(encoders, kind):
    learner = tiny_learner(encoders[kind], "metaxl", layers=1)
    learner.model.train()
    assert found_gradient(learner)[1] != found_gradient(learner)[1]
    assert_equals_numeric_derivative(learner, lambda: found_gradient(learner)[1])


def test_the_check_fails_without_the_second_order_term(encoders):
    learner = tiny_learner(encoders["bert"], "metaxl")
    with pytest.raises(AssertionError, match="differs from unrolling"):
        assert_equals_unrolling(learner, second_order=False)


def test_a_step_against_it_lowers_the_meta_loss(encoders):
    learner = tiny_learner(encoders["bert"], "metaxl")
    gradient, before = found_gradient(learner)
    moved = flat(learner.phi) - 0.01 * gradient / gradient.norm()
    torch.nn.utils.vector_to_parameters(moved, learner.phi)
    assert found_gradient(learner)[1] < before


def test_the_second_pass_is_pruned(encoders):
    """It adds a tangent sweep to joint training. An unpruned pass would double the work."""

    def work(method):
        learner = tiny_learner(encoders["bert"], method)
        with FlopCounterMode(display=False) as counter:
            learner.update(*learner.batches(0))
        return counter.get_total_flops()

    assert 1.2 < work("metaxl") / work("joint_rtn") < 1.7


@pytest.mark.parametrize(
    ("device", "precision", "tolerance"),
    [
        ("cpu", "bf16", 0.1),
        pytest.param("cuda", "fp32", 1e-3, marks=pytest.mark.gpu),
        pytest.param("cuda", "bf16", 0.1, marks=pytest.mark.gpu),
    ],
)
def test_other_hardware_agrees(encoders, device, precision, tolerance):
    exact = tiny_learner(encoders["bert"], "metaxl")
    hardware = choose_hardware(device, precision)
    rounded = tiny_learner(encoders["bert"], "metaxl", double=False, hardware=hardware)
    rounded.model.load_state_dict(exact.model.state_dict())
    assert relative_error(found_gradient(rounded)[0].cpu(), found_gradient(exact)[0]) < tolerance
