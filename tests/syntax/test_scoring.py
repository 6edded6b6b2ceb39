import json
import random
import sys
from types import ModuleType

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers
from typer.testing import CliRunner

from benchmarks.plain_syntax import PlainLSTM, log_probability
from glotlab.cli import app
from glotlab.errors import UserError
from glotlab.studies.syntax.causal import LSTMScorer
from glotlab.studies.syntax.contrast import contrast, with_full_stop
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.models import load_scorer
from glotlab.studies.syntax.prefix_tree import prefix_trees
from glotlab.studies.syntax.pretrained import MaskedScorer, TransformerScorer
from glotlab.studies.syntax.rules import BOTH_SIDES, ONE_PIECE, PREFIX_ONLY, TARGET_WORD
from glotlab.studies.syntax.vocabulary import Vocabulary
from glotlab.training.hardware import choose_hardware

PLAIN_WORDS = ["the", "dog", "dogs", "near", "is", "are", "old", "swim"]
WORDS = ["<unk>", "<eos>", "[CLS]", "[SEP]", "[MASK]", ".", "##s", "##ing", *PLAIN_WORDS]
FP32, BF16 = choose_hardware("cpu", "fp32"), choose_hardware("cpu", "bf16")
SIZES = {
    "vocab_size": len(WORDS),
    "hidden_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "initializer_range": 0.3,
    "pad_token_id": 0,
}
GEMMA_SIZES = {"intermediate_size": 16, "num_key_value_heads": 2, "head_dim": 8}


def random_pairs(count, seed=0):
    """Pairs that differ in one word, which may be the first, and a few that differ more."""
    rng, pairs = random.Random(seed), []
    for _ in range(count):
        before, after = (rng.choices(PLAIN_WORDS[:3], k=rng.randrange(4)) for _ in range(2))
        pairs.append(tuple(" ".join([*before, w, *after]) for w in rng.sample(PLAIN_WORDS, 2)))
    return [*pairs, ("the dog", "the dog is old"), ("the dog is", "dogs are near the dog")]


PAIRS = random_pairs(25)


def ids_of(text):
    return [WORDS.index(word) for word in text.split()]


def plain_margins(logits_of, start, pairs, rule=None):
    def whole(text):
        return log_probability(logits_of, [start, *ids_of(text)])

    if rule is None:
        return [whole(good) - whole(bad) for good, bad in pairs]
    cut = []
    for good, bad in pairs:
        end = 1 + [a == b for a, b in zip(good.split(), bad.split(), strict=True)].index(False)
        cut.append([" ".join(text.split()[:end]) for text in (good, bad)])
    return plain_margins(logits_of, start, cut)


@pytest.fixture
def lstm():
    torch.manual_seed(0)
    model = LanguageModel(len(WORDS), 12, dropout=0.5)
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter, std=0.5)
    return LSTMScorer(model, Vocabulary(WORDS), FP32)


def causal(kind, start="<eos>", **changes):
    pieces = Tokenizer(models.WordPiece({w: i for i, w in enumerate(WORDS)}, unk_token="<unk>"))
    pieces.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=pieces, unk_token="<unk>", bos_token=start
    )
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **SIZES | changes)
    return transformers.AutoModelForCausalLM.from_config(config).eval(), tokenizer


@pytest.fixture
def bert():
    vocabulary = {word: index for index, word in enumerate(WORDS)}
    tokenizer = transformers.BertTokenizer(vocabulary, unk_token="<unk>", pad_token="<eos>")
    torch.manual_seed(0)
    config = transformers.BertConfig(**SIZES, intermediate_size=16, max_position_embeddings=20)
    return transformers.BertForMaskedLM(config).eval(), tokenizer


@pytest.mark.parametrize("room", [5, 4096])
def test_an_lstm_scores_as_it_would_one_sentence_at_a_time(lstm, room):
    lstm.room, plain = room, PlainLSTM.like(lstm.model).eval()

    def logits_of(ids):
        return plain(ids)[0]

    stopped = [(f"{good} .", f"{bad} .") for good, bad in PAIRS]
    for found, expected in [
        (lstm.score(PAIRS), plain_margins(logits_of, 1, stopped)),
        (lstm.score(PAIRS, full_stop=False), plain_margins(logits_of, 1, PAIRS)),
        (
            lstm.score(PAIRS, TARGET_WORD),
            [*plain_margins(logits_of, 1, PAIRS[:-2], TARGET_WORD), np.nan, np.nan],
        ),
    ]:
        np.testing.assert_allclose(found.margin, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("他买了三本书。", "他买了三条书。"), ("他买了三", "本", "条")),
        (("Ada有2只猫", "Ada有2本猫"), ("Ada有2", "只", "本")),
        (("他 在 吃饭", "他 在 喝饭"), ("他 在 ", "吃饭", "喝饭")),
        (("他买了书", "他书了买"), None),
    ],
)
def test_chinese_without_spaces_is_compared_by_character(pair, expected):
    assert contrast(*with_full_stop(*pair)) == expected


def test_each_distinct_prefix_is_one_node():
    pairs = [tuple((1, *ids_of(text)) for text in pair) for pair in PAIRS[:-2]]
    prefixes = {ids[:end] for pair in pairs for ids in pair for end in range(1, len(ids))}
    (tree,) = prefix_trees(pairs, room=1000)
    assert len(tree) == len(prefixes)


def test_ties_are_wrong_and_counted_with_unknown_words(lstm):
    pairs = [
        ("the wugs swim", "the wug swim"),
        ("dogs swim", "dogs swim"),
        PAIRS[0],
        PAIRS[0][::-1],
    ]
    assert lstm.score(pairs).summary() == {
        "pairs": 4,
        "correct": 1,
        "ties": 2,
        "skipped": 0,
        "with_unknown_words": 1,
        "accuracy": 0.25,
    }


def test_bf16_gives_the_verdicts_of_fp32_even_on_close_calls(lstm):
    with torch.no_grad():  # two words that bf16 cannot tell apart
        for table in (lstm.model.embedding, lstm.model.bias):
            table[WORDS.index("is")] = table[WORDS.index("are")] * 1.0001
    pairs = [(f"{good} is old", f"{good} are old") for good, _ in PAIRS] + PAIRS
    exact = lstm.score(pairs).margin
    lstm.hardware = BF16
    rounded = lstm.score(pairs).margin
    assert (np.sign(rounded) == np.sign(exact)).all()
    assert 0 < abs(rounded - exact).max() < 0.1


def test_a_model_that_rounds_more_gets_more_of_its_margins_settled(lstm):
    pairs, answer = random_pairs(300), lstm.answer
    exact = lstm.score(pairs).margin

    def coarse(questions, precision):
        errors = np.random.default_rng(0).uniform(-0.5, 0.5, len(questions))
        with FP32.autocast():
            return answer(questions, "fp32") + errors * (precision == "bf16")

    lstm.answer, lstm.hardware = coarse, BF16
    found = lstm.score(pairs).margin
    assert (np.sign(found) == np.sign(exact)).all()
    assert abs(found - exact).max() > 0.4  # the clear margins were left as they were


@pytest.mark.parametrize(
    ("kind", "changes", "reads_trees", "head_apart"),
    [
        ("gpt2", {}, True, True),
        ("openai-gpt", {"start": None}, True, True),
        ("bloom", {}, False, True),  # takes positions from its mask
        ("gemma2", {"final_logit_softcapping": 1.0, **GEMMA_SIZES}, True, False),
    ],
)
def test_a_causal_model_scores_as_it_would_one_sentence_at_a_time(
    kind, changes, reads_trees, head_apart
):
    model, tokenizer = causal(kind, **changes)
    start = WORDS.index(changes.get("start", "<eos>") or ".")
    expected = plain_margins(lambda ids: model(ids[None]).logits[0], start, PAIRS)
    scorer = TransformerScorer(model, tokenizer, FP32)
    scorer.room = 30

    np.testing.assert_allclose(scorer.score(PAIRS, full_stop=False).margin, expected, atol=1e-4)
    assert (scorer.reads_trees, scorer.network.head is not None) == (reads_trees, head_apart)


def test_a_target_words_pieces_are_summed_after_the_bare_prefix():
    model, tokenizer = causal("openai-gpt", start=None)
    good, bad = (
        log_probability(lambda ids: model(ids[None]).logits[0], ids_of(text))
        for text in ("the dog swim ##s", "the dog swim")
    )
    pair = ("the dog swims near", "the dog swim near")
    found = TransformerScorer(model, tokenizer, FP32).score([pair], TARGET_WORD)
    assert found.margin == pytest.approx([good - bad], abs=1e-4)


@pytest.mark.parametrize(
    ("rule", "pair", "shown", "forms"),
    [
        (BOTH_SIDES, ("the dog is old", "the dog are old"), "the dog [MASK] old .", "is are"),
        (BOTH_SIDES, ("The dog is.", "The dog are."), "the dog [MASK] .", "is are"),
        (PREFIX_ONLY, ("the dog is old", "the dog are old"), "the dog [MASK]", "is are"),
        (PREFIX_ONLY, ("dogs swim", "dog swim"), "[MASK]", "dogs dog"),
        (ONE_PIECE, ("dog swims", "dog swiming"), "dog swim [MASK] .", "##s ##ing"),
    ],
)
def test_a_masked_model_compares_two_logits_at_the_mask(bert, rule, pair, shown, forms):
    ids = ids_of(f"[CLS] {shown} [SEP]")
    logits = bert[0](torch.tensor([ids])).logits[0, ids.index(WORDS.index("[MASK]"))]
    good, bad = logits[ids_of(forms)].tolist()
    scorer = MaskedScorer(*bert, FP32)
    assert scorer.network.last_exit is not None
    for last_exit in (scorer.network.last_exit, None):  # with and without that shortcut
        scorer.network.last_exit = last_exit
        assert scorer.score([*PAIRS, pair], rule).margin[-1] == pytest.approx(good - bad, abs=1e-4)


@pytest.mark.parametrize(("kind", "ignores_padding"), [("bert", True), ("fnet", False)])
def test_a_masked_models_margins_do_not_depend_on_the_batch(bert, kind, ignores_padding):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **SIZES, intermediate_size=16)
    scorer = MaskedScorer(transformers.AutoModelForMaskedLM.from_config(config), bert[1], FP32)
    alone = [scorer.score([pair]).margin[0] for pair in PAIRS]
    np.testing.assert_allclose(scorer.score(PAIRS).margin, alone, atol=1e-4)
    assert scorer.ignores_padding == ignores_padding


def test_a_masked_model_skips_what_it_cannot_ask_and_reads_an_input_once(bert):
    scorer, rows = MaskedScorer(*bert, FP32), []
    bert[0].bert.embeddings.register_forward_hook(lambda _, __, out: rows.append(len(out)))
    skipped = [
        ("dog swims", "dog swim"),
        ("dog swims", "dog swiming"),
        ("dog is", "dog wug"),
        ("dog is", "dogs are"),
        ("old " * 30 + "is", "old " * 30 + "are"),
    ]
    found = scorer.score([*skipped, ("dog is", "dog are"), ("dog swim", "dog old")])
    assert np.isnan(found.margin).tolist() == [True] * 5 + [False] * 2
    assert rows == [1]


@pytest.mark.gpu
def test_a_gpu_scores_as_a_cpu_does(lstm, bert):
    gpt = causal("gpt2")
    for make in (
        lambda hardware: LSTMScorer(lstm.model, lstm.vocabulary, hardware),
        lambda hardware: TransformerScorer(*gpt, hardware),
        lambda hardware: MaskedScorer(*bert, hardware),
    ):
        cpu, gpu = (make(on).score(PAIRS).margin for on in (FP32, choose_hardware("cuda")))
        np.testing.assert_allclose(gpu, cpu, atol=0.2)


def pickle_as_the_authors_did(folder, monkeypatch, wrap=lambda model: model, **options):
    """A whole module, of a class that can no longer be imported."""
    (folder / "vocab.txt").write_text("\n".join(WORDS))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "model", ModuleType("model"))
        sys.modules["model"].RNNModel = type("RNNModel", (PlainLSTM,), {"__module__": "model"})
        plain = sys.modules["model"].RNNModel(len(WORDS), 6, tied=False).eval()
        torch.save(wrap(plain), folder / "model.pt", **options)
    return plain


@pytest.mark.filterwarnings("ignore:Couldn't retrieve source")
@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("wrap", [lambda m: m, torch.nn.DataParallel, torch.nn.Module.state_dict])
def test_a_pickled_lstm_is_read_without_its_class(zipped, wrap, tmp_path, monkeypatch):
    options = {"_use_new_zipfile_serialization": zipped}
    plain = pickle_as_the_authors_did(tmp_path, monkeypatch, wrap, **options).cpu()
    scorer = load_scorer(tmp_path / "model.pt", FP32, word_list=tmp_path / "vocab.txt")
    expected = plain_margins(lambda ids: plain(ids)[0], 1, PAIRS)
    np.testing.assert_allclose(scorer.score(PAIRS, full_stop=False).margin, expected, atol=1e-4)


@pytest.mark.parametrize("zipped", [False, True])
def test_code_in_a_pickle_is_refused_and_not_run(zipped, tmp_path, capsys):
    class Printing:
        def __reduce__(self):
            return print, ("it ran",)

    torch.save(Printing(), tmp_path / "model.pt", _use_new_zipfile_serialization=zipped)
    with pytest.raises(UserError, match=r"names \w+\.print, and no such code is run"):
        load_scorer(tmp_path / "model.pt", FP32, word_list=tmp_path / "vocab.txt")
    assert not capsys.readouterr().out


def test_a_pickled_lstm_needs_its_own_vocabulary(tmp_path, monkeypatch):
    pickle_as_the_authors_did(tmp_path, monkeypatch)
    (tmp_path / "vocab.txt").write_text("<unk>\n<eos>\n")
    with pytest.raises(UserError, match="has 2 words"):
        load_scorer(tmp_path / "model.pt", FP32, word_list=tmp_path / "vocab.txt")


def score_command(folder, *arguments):
    (folder / "pairs.tsv").write_text("dog is\tdog are\ndog are\tdog is\ndog swims\tdogs swim\n")
    arguments = [str(arguments[0]), str(folder / "pairs.tsv"), *arguments[1:], "--json"]
    return json.loads(CliRunner().invoke(app, ["score", *arguments], catch_exceptions=False).stdout)


def test_the_command_takes_each_kind_of_model_with_its_default_rule(lstm, bert, tmp_path):
    for part in (lstm.model, lstm.vocabulary):
        part.save(tmp_path / "lstm")
    for name, parts in {"bert": bert, "gpt": causal("gpt2")}.items():
        for part in parts:
            part.save_pretrained(tmp_path / name)
    masked = score_command(tmp_path, tmp_path / "bert")
    expected = {"pairs": 2, "correct": 1, "ties": 0, "skipped": 1, "accuracy": 0.5}
    assert masked.items() >= (expected | {"scoring": "masked_both_sides"}).items()
    for name in ("lstm", "gpt"):
        whole = score_command(tmp_path, tmp_path / name)
        assert (whole["pairs"], whole["scoring"]) == (3, "whole_sentence")
        target = score_command(tmp_path, tmp_path / name, "--scoring", TARGET_WORD)
        assert target.items() >= expected.items()
    with pytest.raises(UserError, match="is scored by whole_sentence or"):
        score_command(tmp_path, tmp_path / "lstm", "--scoring", BOTH_SIDES)


def test_the_command_refuses_a_missing_model_and_one_without_an_output_layer(tiny_bert, tmp_path):
    with pytest.raises(UserError, match="no such file or folder"):
        score_command(tmp_path, tmp_path / "absent")
    with pytest.raises(UserError, match="cannot predict words"):
        score_command(tmp_path, tiny_bert)


def test_the_command_refuses_a_masked_model_without_a_mask(bert, tmp_path):
    for part in (bert[0], causal("gpt2")[1]):
        part.save_pretrained(tmp_path / "bert")
    with pytest.raises(UserError, match="has no mask token"):
        score_command(tmp_path, tmp_path / "bert")
