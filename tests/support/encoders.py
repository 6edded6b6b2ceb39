"""Tiny encoders with random weights, saved as ordinary Hugging Face folders."""

import random
import string
import tempfile
from contextlib import contextmanager
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModel, BertTokenizer, XLMRobertaTokenizer

from glotlab.data.examples import Example
from glotlab.encoders.export_tokenizer import load_subwords
from glotlab.encoders.stock import HEADS

LABELS = ["A", "B", "C"]
LETTERS = string.ascii_letters + string.digits + "._"
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def make_tokenizer(kind):
    pieces = [*LETTERS, *SYLLABLES]
    if kind in ("xlm-roberta", "camembert", "roberta"):
        special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        pieces = [*special, "▁", "Ω", *pieces, *(f"▁{piece}" for piece in SYLLABLES)]
        return XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = [*special, *pieces, *(f"##{piece}" for piece in pieces)]
    return BertTokenizer({piece: index for index, piece in enumerate(pieces)}, do_lower_case=False)


def save_encoder(folder, kind, **changes):
    """`kind` is a transformers model type, such as `bert` or `xlm-roberta`."""
    tokenizer = make_tokenizer(kind)
    sizes = {
        "vocab_size": len(tokenizer),
        "pad_token_id": tokenizer.pad_token_id,
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 48,
        "max_position_embeddings": 130,
        "initializer_range": 0.1,
    }
    torch.manual_seed(0)
    AutoModel.from_config(AutoConfig.for_model(kind, **sizes | changes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def make_windows(encoder, level, count=12):
    rng, examples = random.Random(0), {}
    for item in range(count):
        words = [
            "".join(rng.sample(SYLLABLES[:20], rng.randint(1, 3)))
            for _ in range(rng.choice([1, 2, 3, 5, 9, 25]))
        ]
        tags = [LABELS[len(word) // 2 - 1] for word in words]
        whole = Example(" ".join(words), None, tags[:1])
        examples[item] = Example.sentence(words, tags) if level == "word" else whole
    return load_subwords(encoder, "test").windows(examples, 64)


@contextmanager
def no_waiting():
    """Inside the block, making the host wait for the GPU is an error."""
    torch.cuda.set_sync_debug_mode("error")
    try:
        yield
    finally:
        torch.cuda.set_sync_debug_mode("default")


def plain_twin(classifier):
    """The model that transformers makes of a saved classifier, and its names for our weights."""
    network = classifier.network
    with tempfile.TemporaryDirectory() as folder:
        network.save(Path(folder))
        twin, report = HEADS[classifier.level].from_pretrained(
            folder, attn_implementation="eager", dtype=network.dtype, output_loading_info=True
        )
    assert not any(report.values()), report
    rename = getattr(network, "stored_name", lambda name: name.removeprefix("model."))
    names = {f"network.{name}": rename(name) for name, _ in network.named_parameters()}
    return twin.to(classifier.hardware.device), names
