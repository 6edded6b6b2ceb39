"""The models that the check refuses, before any training."""

from functools import partial

import pytest
import transformers

from glotlab.config.layers import merge
from tests.check.files import MINE, write
from tests.support.checking import run_data_cells
from tests.support.encoders import save_encoder


def without_weights(folder):
    (folder / "model.safetensors").unlink()


def with_a_slow_tokeniser(folder):
    (folder / "tokenizer.json").unlink()
    (folder / "tokenizer_config.json").write_text('{"tokenizer_class": "CanineTokenizer"}')


def as_a_generator(folder):
    save_encoder(folder, "gpt2")


def without_a_shard(folder):
    bert = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    bert.save_pretrained(folder, max_shard_size="50KB")
    (folder / "model.safetensors").unlink(missing_ok=True)
    min(folder.glob("model-*")).unlink()


def as_a_git_pointer(folder):
    (folder / "model.safetensors").write_text("version 1\noid sha256:0\n")


def without_a_tokeniser(folder):
    for file in folder.glob("tokenizer*"):
        file.unlink()


def without_a_mask(folder):
    transformers.AutoTokenizer.from_pretrained(folder, mask_token=None).save_pretrained(folder)


def as_a_translator(folder):
    transformers.T5Config().save_pretrained(folder)


@pytest.mark.parametrize(
    ("study", "spoil", "message"),
    [
        ("typology", without_weights, " has no weights"),
        ("typology", with_a_slow_tokeniser, " has no fast tokeniser"),
        ("typology", as_a_generator, " is a text generator"),
        ("syntax", without_weights, " has no weights"),
        ("syntax", without_a_shard, " has no weights in model-00001"),
        ("syntax", as_a_git_pointer, ": Error while deserializing header"),
        ("syntax", without_a_tokeniser, " comes without its tokeniser's files"),
        ("syntax", without_a_mask, " is masked, but its tokeniser has no mask token"),
        ("syntax", as_a_translator, " is neither causal nor masked"),
        ("syntax", partial(save_encoder, kind="bert"), " cannot predict words"),
        ("syntax", partial(save_encoder, kind="llama"), " cannot predict words"),
    ],
)
def test_a_model_that_cannot_serve(project, request, model, study, spoil, message):
    spoil(model)
    settings = merge([request.getfixturevalue(study), {study: {"models": ["./model"]}}])
    (problem,) = run_data_cells(project.plan(settings))
    assert f"model './model'{message}" in problem


def test_a_head_that_is_tied_to_the_embeddings_need_not_be_stored(project, syntax, model):
    as_a_generator(model)
    assert run_data_cells(project.plan(merge([syntax, {"syntax": {"models": ["./model"]}}]))) == []


def test_a_pickled_lstm_must_open(project, syntax):
    checkpoint = {"weights": write("lstm.pt", "text"), "vocabulary": "a.txt"}
    section = {"models": ["theirs"], "checkpoints": {"theirs": checkpoint}}
    (problem,) = run_data_cells(project.plan(merge([syntax, {"syntax": section}])))
    assert "lstm.pt cannot be read as an LSTM" in problem


@pytest.mark.parametrize(
    ("kind", "ner", "message"),
    [
        (
            "tiny",
            {"rtn": {"layers": [24]}},
            "ner.rtn.layers, with the model 'tiny': The RTN cannot",
        ),
        ("bert", {"placements": [[0, 3]]}, "placements, with the model './model': The RTN cannot"),
        ("electra", {"rtn": {"layers": [3]}}, "cannot follow layer 3: this encoder has 2"),
        ("albert", {}, "layers have weights of their own"),
        ("albert", {"methods": ["joint"], "placements": [], "source_sizes": []}, ""),
    ],
)
def test_an_rtn_must_fit_its_encoder(project, kind, ner, message):
    corpus = {"format": "bio", **dict.fromkeys(["train", "dev", "test"], "a.bio")}
    write("a.bio", "a B-PER\nb O\n")
    if kind != "tiny":
        save_encoder("model", kind)
    section = {
        "models": ["tiny" if kind == "tiny" else "./model"],
        "tasks": ["ner"],
        "ner": {"sources": ["x"], "targets": ["y"], **ner},
    }
    settings = {"studies": ["metaxl"], "corpora": {"x": corpus, "y": corpus}, "metaxl": section}
    problems = run_data_cells(project.plan(MINE | settings))
    assert [message in problem for problem in problems] == [True] * bool(message)
