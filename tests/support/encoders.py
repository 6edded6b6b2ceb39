"""Tiny encoders with random weights, saved as ordinary Hugging Face folders."""

import string

import torch
from transformers import AutoConfig, AutoModel, BertTokenizer, XLMRobertaTokenizer

LETTERS = string.ascii_letters + string.digits + "._"
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def make_tokenizer(kind):
    pieces = [*LETTERS, *SYLLABLES]
    if kind == "xlm-roberta":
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
