"""The fast paths against plain versions."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from torch.nn import functional

from benchmarks import plain_ssnmt
from glotlab.studies.ssnmt import search
from glotlab.studies.ssnmt.encoded import Side
from glotlab.studies.ssnmt.layout import by_length, lay_out, packed, prefixed
from glotlab.studies.ssnmt.loss import summed_loss
from glotlab.studies.ssnmt.miner import Miner, embedding_sums, state_sums
from glotlab.studies.ssnmt.search import NEVER_WRITTEN, beam_search
from glotlab.studies.ssnmt.selection import score
from glotlab.studies.ssnmt.subwords import END, PAD, START, TAGS
from glotlab.studies.ssnmt.systems import SYSTEMS
from glotlab.training import softmax
from glotlab.training.hardware import choose_hardware

transformer_only = pytest.mark.parametrize("network", ["transformer"], indirect=True)
LENGTHS = st.lists(st.integers(1, 120), min_size=1, max_size=60).map(np.array)


def mean_loss(network, sources, targets, smoothing=0.1):
    hidden, labels = network(sources, targets)
    return summed_loss(hidden, labels, network.output, smoothing) / (labels != PAD).sum()


def gradients(model, loss):
    names, weights = zip(*model.named_parameters(), strict=True)
    return dict(zip(names, torch.autograd.grad(loss, weights), strict=True))


def miner(network, system="margP", device="cpu"):
    size = network.embedding.num_embeddings
    frequencies = np.random.default_rng(0).dirichlet(np.ones(size), 2)
    return Miner(network, SYSTEMS[system], choose_hardware(device, "fp32"), frequencies)


def pools_of(sentences, count):
    return [[Side(100 * p + np.arange(n), sentences(n)) for n in (9, 6)] for p in range(count)]


@given(LENGTHS)
def test_packing_keeps_every_sentence_whole_and_in_one_row(lengths):
    rows = [np.arange(length) + 6 for length in lengths]
    tokens = lay_out(rows, packed(lengths))
    for number, row in enumerate(rows):
        own = tokens.owners == number
        assert own.any(1).sum() == 1
        assert list(tokens.ids[own]) == list(row) == list(tokens.positions[own] + 6)


@given(LENGTHS, st.integers(1, 500))
def test_groups_by_length_lose_nothing_and_stay_near_their_size(lengths, tokens):
    groups = by_length(lengths, tokens)
    assert sorted(np.concatenate(groups)) == list(range(len(lengths)))
    assert all(0 < lengths[group].sum() <= tokens + lengths.max() for group in groups)


@transformer_only
def test_the_packed_transformer_has_the_loss_and_gradients_of_torchs(
    network, sentences, monkeypatch
):
    monkeypatch.setattr(softmax, "WORDS_PER_BLOCK", 16)
    sources, targets = prefixed(TAGS[0], sentences(11)), sentences(11)
    plain = plain_ssnmt.Plain(network).eval()
    ours, theirs = mean_loss(network, sources, targets), plain.loss(sources, targets, 0.1)
    torch.testing.assert_close(ours, theirs)
    found = plain_ssnmt.renamed(gradients(network, ours))
    torch.testing.assert_close(found, gradients(plain, theirs), atol=1e-5, rtol=1e-4)


def plain_lstm_states(network, source, target):
    """One sentence, on torch's bidirectional LSTM and its cell."""
    width, embed = network.settings.width, lambda ids: 4 * network.embedding(torch.tensor(ids))
    leftward = {f"{name}_reverse": w for name, w in network.leftward.named_parameters()}
    both = nn.LSTM(width, width // 2, bidirectional=True)
    weights = dict(network.rightward.named_parameters()) | leftward
    memory, (last, _) = torch.func.functional_call(both, weights, embed(source))

    def torch_order(gates):
        return gates.unflatten(0, (4, -1))[[0, 1, 3, 2]].flatten(0, 1)

    of_fed, of_hidden = network.from_state.weight.chunk(2, 1)
    cell_weights = {
        "weight_ih": torch_order(torch.cat([network.from_piece.weight, of_fed], 1)),
        "weight_hh": torch_order(of_hidden),
        "bias_ih": torch_order(network.from_piece.bias),
        "bias_hh": torch.zeros(4 * width),
    }
    cell, state, outputs = nn.LSTMCell(2 * width, width), (last.flatten(), torch.zeros(width)), []
    for piece in embed([START, *target]):
        read = torch.cat([piece, outputs[-1] if outputs else torch.zeros(width)])
        state = torch.func.functional_call(cell, cell_weights, (read, state))
        energies = torch.tanh(network.key(memory) + network.query(state[0])) @ network.energy
        outputs.append(network.combine(torch.cat([energies.softmax(0) @ memory, state[0]])))
    return torch.stack(outputs)


@pytest.mark.parametrize("network", ["lstm"], indirect=True)
def test_the_batched_lstm_has_the_loss_and_gradients_of_one_sentence_at_a_time(network, sentences):
    sources, targets = prefixed(TAGS[0], sentences(11, 9)), sentences(11, 9)
    states = [plain_lstm_states(network, *pair) for pair in zip(sources, targets, strict=True)]
    labels = torch.tensor([piece for target in targets for piece in [*target, END]])
    theirs = functional.cross_entropy(
        network.output(torch.cat(states)), labels, label_smoothing=0.1
    )
    ours = mean_loss(network, sources, targets)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(gradients(network, ours), gradients(network, theirs))


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_bf16_stays_close(network, sentences, device):
    sources, targets = prefixed(TAGS[0], sentences(8, 12)), sentences(8, 12)
    exact = mean_loss(network, sources, targets)
    expected = torch.cat([g.flatten() for g in gradients(network, exact).values()])
    with choose_hardware(device, "bf16").autocast():
        rounded = mean_loss(network.to(device), sources, targets)
        assert len(beam_search(network, sources[:2], 2, 1.0)) == 2
    found = torch.cat([g.flatten().cpu() for g in gradients(network, rounded).values()])
    assert rounded.item() == pytest.approx(exact.item(), rel=0.01)
    assert (found - expected).norm() < 0.1 * expected.norm()


@torch.no_grad()
def test_sentence_vectors_do_not_depend_on_their_batch(network, sentences):
    plain = sentences(120)  # more than are encoded at once
    sources = prefixed(TAGS[0], plain)
    ce, ch = embedding_sums(network, plain), state_sums(network, sources)
    for number in range(0, len(plain), 12):
        states, _ = network.encode([sources[number]])
        alone = states[0, 1 : len(sources[number])].sum(0)
        torch.testing.assert_close(ch[number], alone, atol=1e-4, rtol=1e-4)
        torch.testing.assert_close(ce[number], network.embedding.weight[plain[number]].sum(0))


@pytest.mark.parametrize("system", ["margP", "margW"])
def test_mining_uses_no_dropout_and_judges_each_pool_alone(network, sentences, system):
    pools, mine = pools_of(sentences, 4), miner(network.train(), system)
    together, apart = mine(pools), np.concatenate([mine([pool]) for pool in pools])
    assert len(together) > 0
    assert together[["a", "b"]].tolist() == apart[["a", "b"]].tolist()
    np.testing.assert_allclose(together["score_ch"], apart["score_ch"], rtol=1e-3)
    assert network.training


@transformer_only
def test_the_miner_accepts_what_the_plain_one_does(network, sentences):
    pools, plain = pools_of(sentences, 6), plain_ssnmt.Plain(network).eval()
    expected = [
        (pool[0].ids[i], pool[1].ids[j]) for pool in pools for i, j in plain_ssnmt.mine(plain, pool)
    ]
    assert len(expected) > 3
    assert miner(network)(pools)[["a", "b"]].tolist() == expected


@torch.no_grad()
def test_the_weighted_system_discounts_frequent_pieces_and_centres(network, sentences):
    (pool,), rule = pools_of(sentences, 1), SYSTEMS["margW"]
    shares, table = np.random.default_rng(0).dirichlet(np.ones(150), 2), network.embedding.weight
    ce, ch = [], []
    for side, share, tag in zip(pool, shares, TAGS[::-1], strict=True):
        sums = [sum(0.01 / (0.01 + share[i]) * table[i] for i in row) for row in side.pieces]
        units = functional.normalize(state_sums(network, prefixed(tag, side.pieces)))
        ce.append(torch.stack(sums))
        ch.append(units - units.mean(0))
    found = miner(network, "margW")([pool])
    assert len(found) > 0
    for name, vectors in [("score_ce", ce), ("score_ch", ch)]:
        expected = score(*vectors, rule).numpy()[found["a"], found["b"]]
        np.testing.assert_allclose(found[name], expected, rtol=1e-3)


@torch.no_grad()
def uncached_search(network, source, beam, penalty):
    """One sentence on lists, with each prefix read from its start by the training code."""

    def continued(total, pieces):
        if pieces[-1:] == [END]:
            return [(total, pieces)]
        hidden, labels = network([source], [np.array(pieces, np.int32)])
        logits = network.output(hidden[labels == END])[0]
        logits[NEVER_WRITTEN] = -torch.inf
        return [
            (total + gain, [*pieces, i]) for i, gain in enumerate(logits.log_softmax(0).tolist())
        ]

    hypotheses = [(0.0, [])]
    for _ in range(2 * len(source) + 10):
        hypotheses = sorted((new for old in hypotheses for new in continued(*old)), reverse=True)[
            :beam
        ]
    hypotheses = [ended for ended in hypotheses if END in ended[1]] or hypotheses
    texts = [(total, [piece for piece in pieces if piece != END]) for total, pieces in hypotheses]
    return max(texts, key=lambda text: text[0] / (len(text[1]) + 1) ** penalty)[1]


@pytest.mark.parametrize(("beam", "penalty"), [(1, 0), (3, 0), (4, 1)])
def test_cached_decoding_equals_uncached(network, sentences, beam, penalty):
    sources = prefixed(TAGS[1], sentences(7, 3))
    with torch.no_grad():  # so that translations end at different times
        hidden, _ = network(sources, sentences(7, 9))
        logits = network.output(hidden)
        network.output.bias[END] += (logits.amax(1) - logits[:, END]).quantile(0.1)
        for weights in network.output.parameters():
            weights *= 30  # or without a penalty the empty translation would always win
    found = beam_search(network, sources, beam, penalty)
    assert found == [uncached_search(network, source, beam, penalty) for source in sources]
    assert len(set(map(len, found))) > 1


def test_a_loop_that_was_cut_short_loses_to_any_finished_translation():
    written = torch.tensor([[[START, 7, 7, 7, 7], [START, 8, END, END, END]]])
    scores = torch.tensor([[-1.0, -3.0]])
    assert search._winners(written, scores, limits=torch.tensor([[4]]), length_penalty=1) == [[8]]


@transformer_only
def test_the_benchmarks_search_finds_the_same(network, sentences):
    sources, plain = prefixed(TAGS[1], sentences(4, 4)), plain_ssnmt.Plain(network).eval()
    assert beam_search(network, sources, 3, 1) == plain_ssnmt.beam_search(plain, sources, 3, 1)
