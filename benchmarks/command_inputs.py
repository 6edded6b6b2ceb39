"""The texts and models of the `commands` benchmark. Nothing is trained.

The classifier and the tagger are mBERT under a fresh head. The LSTM has 50,000 words and a width
of 650. The translator has the paper's six layers and 8,000 pieces; with random weights it seldom
stops before the length limit, which is about twice the length of a real translation.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.case import Conditions, Work
from benchmarks.encoder_inputs import encoder_folder
from benchmarks.inputs import prepared
from benchmarks.pairs import randomise
from benchmarks.worker import Worker
from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.data.examples import read_examples
from glotlab.data.lines import numbered_lines
from glotlab.data.plan import plan_file, plan_pretrained, plan_split

GPT2 = "openai-community/gpt2"
LSTM_WORDS, LSTM_WIDTH, PIECES, GENERATED_WORDS = 50_000, 650, 8000, 20_000


@dataclass(frozen=True)
class Inputs:
    english: list[str]  # image captions
    chinese: list[str]  # a treebank's sentences, with spaces between the words
    reviews: list[str]  # in Chinese, and most over the limit of 256 pieces
    classifier: Path
    tagger: Path
    gpt2: Path
    lstm: Path
    translator: Path


def make_inputs(conditions: Conditions, folder: Path) -> Inputs:
    if conditions.offline:
        texts = _generated(20_000, 13), _generated(300, 40), _generated(60, 300)
        gpt2 = folder / "gpt2"
    else:
        texts = _real(conditions)
        gpt2 = prepared(conditions, partial(plan_pretrained, name=GPT2))
    models = {name: folder / name for name in ("classifier", "tagger", "lstm", "translator")}
    inputs = Inputs(*texts, gpt2=gpt2, **models)
    save = partial(_save_models, inputs, encoder_folder(conditions, "mbert"))
    with Worker(save, conditions) as worker:
        worker.round()
    return inputs


def vector_lines(count: int) -> list[str]:
    """Words with 100 dimensions each, as in GloVe's text files."""
    numbers = np.array([f"{value:.4f}" for value in np.linspace(-1, 1, 2001)], object)
    rng = np.random.default_rng(0)
    return [f"w{rank} {' '.join(rng.choice(numbers, 100))}" for rank in range(count)]


def _real(conditions: Conditions) -> tuple[list[str], list[str], list[str]]:
    def captions(planner: Planner) -> Input:
        corpus = planner.corpus("multi30k")
        return plan_file(planner, corpus, corpus.train[0])

    def texts(corpus: str) -> list[str]:
        folder = prepared(conditions, partial(plan_split, name=corpus, split="test"))
        return [" ".join(example.text.split()) for example in read_examples(folder)]

    english = [" ".join(line.split()) for _, line in numbered_lines(prepared(conditions, captions))]
    return english, texts("ud-zh"), [text for text in texts("sentiment-zh") if len(text) > 256]


def _generated(count: int, mean_length: int) -> list[str]:
    """Zipfian words, which the offline tokenisers know whole."""
    rng = np.random.default_rng(mean_length)
    ranks = (GENERATED_WORDS ** rng.random(n) for n in 2 + rng.poisson(mean_length - 2, count))
    return [" ".join(f"w{int(rank)}" for rank in sentence) for sentence in ranks]


def _save_models(inputs: Inputs, encoder: Path, conditions: Conditions) -> Work:
    import torch

    from glotlab.encoders.classifier import Classifier
    from glotlab.training.hardware import choose_hardware

    torch.manual_seed(0)
    hardware = choose_hardware("cpu")
    Classifier.fresh(encoder, "text", "AB", hardware).save(inputs.classifier, encoder)
    Classifier.fresh(encoder, "word", "ABCDEFGHIJKLMNOPQ", hardware).save(inputs.tagger, encoder)
    _save_lstm(inputs.lstm, inputs.english)
    _save_translator(inputs.translator, inputs.english, hardware)
    if conditions.offline:
        _save_stand_ins(inputs)
    return Work(list)


def _save_lstm(folder: Path, sentences: list[str]) -> None:
    from benchmarks.plain_syntax import weights_of
    from glotlab.studies.syntax.lstm import LanguageModel
    from glotlab.studies.syntax.vocabulary import Vocabulary
    from glotlab.studies.syntax.words import END, UNKNOWN

    model = LanguageModel(LSTM_WORDS, LSTM_WIDTH)
    randomise(weights_of(model))
    model.save(folder)
    seen = sorted({word for text in sentences for word in text.lower().replace(".", " .").split()})
    words = [END, UNKNOWN, *seen, *(f"<{number}>" for number in range(LSTM_WORDS))]
    Vocabulary(words[:LSTM_WORDS]).save(folder)


def _save_translator(folder: Path, sentences: list[str], hardware: Any) -> None:
    from glotlab.studies.ssnmt.shapes import TransformerShape
    from glotlab.studies.ssnmt.subwords import Subwords
    from glotlab.studies.ssnmt.translator import Translator, build

    subwords = Subwords.learn(sentences, PIECES)
    network = build(len(subwords), TransformerShape())
    Translator(network, subwords, ("en", "fr"), hardware).save(folder)


def _save_stand_ins(inputs: Inputs) -> None:
    """A GPT-2 with random weights, and one tokeniser for it and for the encoders."""
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "."]
    words += [f"w{rank}" for rank in range(GENERATED_WORDS)]
    tokenizer = transformers.BertTokenizer({word: index for index, word in enumerate(words)})
    transformers.GPT2LMHeadModel(transformers.GPT2Config()).save_pretrained(inputs.gpt2)
    for folder in (inputs.classifier, inputs.tagger, inputs.gpt2):
        tokenizer.save_pretrained(folder)
