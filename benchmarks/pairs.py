"""Scoring minimal pairs: pretrained models against minicons, and an LSTM against whole sentences.

The baselines would take an hour over all 103,840 frequent-verb pairs. A round has those with one
subject and a few attractors, among which no more is shared than in the whole set. The baselines
get batches of like length, and minicons gets its weights in the chosen precision. The LSTM has
random weights, scaled so that margins are a nat or two, as a trained model's are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.case import Baseline, Case, Conditions, Work, counted
from benchmarks.lstm import WORDS, initialise

Pairs = list[tuple[str, str]]
TARGET = 4.0
TOLERANCES = {"bf16": 0.06, "fp32": 1e-4}  # minicons rounds its log-probabilities too
SENTENCES_PER_BATCH = {"cpu": 64, "cuda": 1024, "mps": 256}
LSTM_WIDTH = 400
MODEL_TYPES = {"gpt": "openai-gpt", "bert": "bert"}  # whose default sizes are the real ones
PLACEHOLDER = "blank"  # minicons masks a word wherever its letters occur, so it must be unique


def cases(conditions: Conditions) -> Iterator[Case]:
    from benchmarks.inputs import prepared
    from glotlab.data.plan import plan_pretrained
    from glotlab.studies.syntax.rules import BOTH_SIDES, PREFIX_ONLY, WHOLE_SENTENCE

    tolerance = TOLERANCES[conditions.precision]
    pairs = _pairs(["guard"] if conditions.device == "cpu" else [""])
    pairs = [pair for pair in pairs if "admire" not in pair[0]]  # BERT has no entry for "admires"
    for name, rule, theirs in [
        ("gpt", WHOLE_SENTENCE, minicons_causal),
        ("bert", BOTH_SIDES, partial(minicons_masked, both_sides=True)),
        ("bert", PREFIX_ONLY, partial(minicons_masked, both_sides=False)),
    ]:
        fetch = partial(plan_pretrained, name=name)
        source = name if conditions.offline else prepared(conditions, fetch)
        peer = Baseline("minicons", partial(theirs, source, pairs), TARGET, tolerance, peer=True)
        yield Case(f"{name}, {rule}", partial(our_pretrained, source, pairs, rule), (peer,))

    pairs = _pairs(["guard", "chef"] if conditions.device == "cpu" else [""])
    baseline = Baseline("whole sentences", partial(plain_lstm, pairs), TARGET, tolerance)
    yield Case(f"lstm, {WHOLE_SENTENCE}", partial(our_lstm, pairs), (baseline,))


def _pairs(attractors: list[str]) -> Pairs:
    from glotlab.studies.syntax.contrast import with_full_stop
    from glotlab.studies.syntax.stimuli import frequent_verb_pairs

    return [
        with_full_stop(pair.good, pair.bad)
        for pair in frequent_verb_pairs()
        if pair.good.startswith("the author ") and any(noun in pair.good for noun in attractors)
    ]


def our_pretrained(source: Path | str, pairs: Pairs, rule: str, conditions: Conditions) -> Work:
    from glotlab.studies.syntax.pretrained import MaskedScorer, TransformerScorer, load_pretrained
    from glotlab.training.hardware import choose_hardware

    hardware = choose_hardware(conditions.device, conditions.precision)
    if isinstance(source, Path):
        scorer = load_pretrained(source, hardware)
    else:
        kind = MaskedScorer if source == "bert" else TransformerScorer
        scorer = kind(*_untrained(source, pairs), hardware)
    return counted(lambda: scorer.score(pairs, rule).margin)


def minicons_causal(source: Path | str, pairs: Pairs, conditions: Conditions) -> Work:
    scorer = _minicons("IncrementalLMScorer", source, pairs, conditions)

    def score(sentences: list[str]) -> list[float]:
        opened = [f". {sentence}" for sentence in sentences]  # this model has no start symbol
        return scorer.sequence_score(opened, reduction=lambda terms: terms.float().sum().item())

    return Work(partial(_margins, score, pairs, conditions))


def minicons_masked(
    source: Path | str, pairs: Pairs, conditions: Conditions, *, both_sides: bool
) -> Work:
    """One pass for both forms, which is the least work that minicons can be asked for."""
    scorer = _minicons("MaskedLMScorer", source, pairs, conditions)

    def question(good: list[str], bad: list[str]) -> tuple[str, list[int]]:
        at = next(at for at, word in enumerate(good) if word != bad[at])
        shown = " ".join([*good[:at], PLACEHOLDER, *(good[at + 1 :] if both_sides else [])])
        return shown, scorer.tokenizer.convert_tokens_to_ids([good[at], bad[at]])

    def score(batch: Pairs) -> list[float]:
        texts, forms = zip(*(question(a.split(), b.split()) for a, b in batch), strict=True)
        rows = scorer.cloze_distribution([(text, PLACEHOLDER) for text in texts])
        return [float(row[a]) - float(row[b]) for row, (a, b) in zip(rows, forms, strict=True)]

    def length(pair: tuple[str, str]) -> int:
        return len(question(*map(str.split, pair))[0].split())

    return Work(partial(_in_batches, score, pairs, length, conditions))


def _minicons(kind: str, source: Path | str, pairs: Pairs, conditions: Conditions) -> Any:
    import torch
    from minicons import scorer

    dtype = torch.bfloat16 if conditions.precision == "bf16" else torch.float32
    if isinstance(source, Path):
        return getattr(scorer, kind)(str(source), conditions.device, dtype=dtype)
    model, tokenizer = _untrained(source, pairs)
    return getattr(scorer, kind)(model.to(dtype), conditions.device, tokenizer)


def _untrained(name: str, pairs: Pairs) -> tuple[Any, Any]:
    """A model of the real size, and a tokeniser that knows the pairs' words."""
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", PLACEHOLDER, *_words(pairs)]
    tokenizer = transformers.BertTokenizer({word: index for index, word in enumerate(words)})
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(MODEL_TYPES[name])
    if name == "bert":
        return transformers.AutoModelForMaskedLM.from_config(config).eval(), tokenizer
    bare = tokenizer.backend_tokenizer
    bare.post_processor = None
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=bare, pad_token="[PAD]")
    return transformers.AutoModelForCausalLM.from_config(config).eval(), tokenizer


def our_lstm(pairs: Pairs, conditions: Conditions) -> Work:
    from benchmarks.plain_syntax import weights_of
    from glotlab.studies.syntax.causal import LSTMScorer
    from glotlab.studies.syntax.lstm import LanguageModel
    from glotlab.training.hardware import choose_hardware

    model = LanguageModel(WORDS, LSTM_WIDTH)
    randomise(weights_of(model))
    hardware = choose_hardware(conditions.device, conditions.precision)
    scorer = LSTMScorer(model, _vocabulary(pairs), hardware)
    return counted(lambda: scorer.score(pairs).margin)


def plain_lstm(pairs: Pairs, conditions: Conditions) -> Work:
    import torch
    from torch.nn.functional import cross_entropy

    from benchmarks.plain_syntax import PlainLSTM, autocast

    model, vocabulary = PlainLSTM(WORDS, LSTM_WIDTH), _vocabulary(pairs)
    randomise(model.weights())
    model.to(conditions.device).eval()

    def score(sentences: list[str]) -> list[float]:
        rows = [torch.tensor([vocabulary.end, *vocabulary.encode(text)]) for text in sentences]
        ids = torch.nn.utils.rnn.pad_sequence(rows, padding_value=-100).to(conditions.device)
        logits, _ = model(ids[:-1].clamp(min=0))
        losses = cross_entropy(logits.flatten(0, 1), ids[1:].flatten(), reduction="none")
        return (-losses.view_as(ids[1:]).sum(0)).tolist()

    def run() -> list[float]:
        with torch.no_grad(), autocast(conditions.device, conditions.precision):
            return _margins(score, pairs, conditions)

    return Work(run)


def randomise(weights: list[Any]) -> None:
    initialise(weights)
    weights[0].detach().mul_(40)


def _vocabulary(pairs: Pairs) -> Any:
    from glotlab.studies.syntax.vocabulary import Vocabulary
    from glotlab.studies.syntax.words import END, UNKNOWN

    return Vocabulary([END, UNKNOWN, *_words(pairs)])


def _words(pairs: Pairs) -> list[str]:
    return sorted({word for pair in pairs for text in pair for word in text.split()})


def _margins(
    score: Callable[[list[str]], list[float]], pairs: Pairs, conditions: Conditions
) -> list[float]:
    sentences = [text for pair in pairs for text in pair]
    scores = _in_batches(score, sentences, lambda text: len(text.split()), conditions)
    return [good - bad for good, bad in zip(scores[::2], scores[1::2], strict=True)]


def _in_batches(
    score: Callable[[list[Any]], list[float]],
    items: Sequence[Any],
    length: Callable[[Any], int],
    conditions: Conditions,
) -> list[float]:
    ordered, size = sorted(items, key=length), SENTENCES_PER_BATCH[conditions.device]
    batches = (ordered[start : start + size] for start in range(0, len(ordered), size))
    found = dict(zip(ordered, (value for batch in batches for value in score(batch)), strict=True))
    return [found[item] for item in items]
