"""Published models, by name."""

import numpy as np
import pytest
import torch
from huggingface_hub import snapshot_download
from transformers import AutoModel

from glotlab.data.examples import Example
from glotlab.encoders.bert import Bert
from glotlab.encoders.classifier import Classifier
from glotlab.encoders.export_tokenizer import load_subwords
from glotlab.encoders.finetuning import Finetuning
from glotlab.encoders.jobs import Training
from glotlab.encoders.representations import load_encoder, mean_vectors
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL, Window
from glotlab.encoders.trimming import trimmed
from glotlab.errors import UserError
from glotlab.stats.classification import accuracy
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train

pytestmark = pytest.mark.hub
OTHERS = [
    "distilbert/distilbert-base-multilingual-cased",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
]
ENGLISH = ["the dog sees a house", "a woman bought the book", "children love the garden"]
GERMAN = ["der Mann kauft ein Auto", "Frauen lesen die Zeitung"]


def download(name, files=("*.json", "*.txt", "model.safetensors")):
    return snapshot_download(name, allow_patterns=list(files), ignore_patterns=["*/*"])


def tagged(subwords, texts):
    tags = ["DET", "NOUN", "VERB", "DET", "NOUN"]
    examples = [Example.sentence(words, tags[-len(words) :]) for words in map(str.split, texts)]
    return Sequences.of(subwords.windows(dict(enumerate(examples)), 64))


@pytest.mark.parametrize(
    "name", ["google-bert/bert-base-multilingual-cased", "FacebookAI/xlm-roberta-base", *OTHERS]
)
def test_vectors_are_those_of_transformers(name):
    folder, inputs = download(name), [[101, 2500, 70_000, 102], list(range(5000, 5030))]
    windows = [Window(0, pieces, [NO_LABEL] * len(pieces), []) for pieces in inputs]
    ours, plain = (
        load_encoder(folder, choose_hardware("cpu", "fp32")),
        AutoModel.from_pretrained(folder),
    )
    with torch.no_grad():
        expected = [plain(torch.tensor([pieces]))[0][0].mean(0) for pieces in inputs]
    assert isinstance(ours.network, Bert)
    np.testing.assert_allclose(
        mean_vectors(ours, Sequences.of(windows)), torch.stack(expected), atol=1e-4
    )


@pytest.mark.parametrize("name", OTHERS)
def test_a_tagger_learns_english_and_tags_german(name, tmp_path):
    folder, hardware = download(name), choose_hardware()
    subwords = load_subwords(folder, name)
    english, german = tagged(subwords, ENGLISH), tagged(subwords, GERMAN)
    torch.manual_seed(0)
    model = Classifier.fresh(folder, "word", ["DET", "NOUN", "VERB"], hardware)
    with trimmed(model.network, english.pieces):
        train(
            Finetuning(
                model,
                english,
                english,
                accuracy,
                Training(learning_rate=1e-4, validate_every=99),
                0,
            ),
            12,
        )
    model.save(tmp_path, folder)
    assert accuracy(german.labels, Classifier.load(tmp_path, hardware).predict(german)) > 0.75


def test_gpt2_gets_one_message():
    folder = download("openai-community/gpt2", ["config.json"])
    with pytest.raises(UserError, match=r"is a text generator \(gpt2\).*such as mbert or xlmr"):
        Classifier.fresh(folder, "word", ["A", "B"], choose_hardware())
