"""Reading model folders as they come, and refusing those that cannot serve."""

import json
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel

from glotlab.encoders.bert import Bert
from glotlab.encoders.classifier import Classifier
from glotlab.encoders.sequences import Sequences
from glotlab.errors import UserError
from glotlab.training.hardware import choose_hardware
from tests.support.encoders import LABELS, make_windows, plain_twin, save_encoder

CPU = choose_hardware("cpu", "fp32")


def with_old_names(file):
    def old(name):
        return "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")

    save_file({old(name): weight.clone() for name, weight in load_file(file).items()}, file)


def pickled(file):
    torch.save(load_file(file), file.with_name("pytorch_model.bin"))
    file.unlink()


def in_half_precision(file):
    save_file({name: weight.half() for name, weight in load_file(file).items()}, file)


@pytest.mark.parametrize("rewrite", [with_old_names, pickled, in_half_precision])
def test_pretrained_weights_are_those_that_transformers_reads(tmp_path, rewrite):
    rewrite(save_encoder(tmp_path, "bert") / "model.safetensors")
    model = Classifier.fresh(tmp_path, "text", LABELS, CPU)
    assert isinstance(model.network, Bert)
    expected = AutoModel.from_pretrained(tmp_path, dtype=torch.float32).state_dict()
    torch.testing.assert_close(
        plain_twin(model)[0].base_model.state_dict(), expected, atol=0, rtol=0
    )


@pytest.mark.parametrize("kind", ["xlm-roberta", "electra"])
def test_a_saved_model_loads_again_and_can_take_a_new_head(tmp_path, kind):
    encoder, saved = save_encoder(tmp_path / "encoder", kind), tmp_path / "saved"
    labels = [f"class {number}" for number in range(12)]  # JSON's keys sort as 1, 10, 11, 2
    model = Classifier.fresh(encoder, "text", labels, CPU)
    model.save(saved, encoder)
    data = Sequences.of(make_windows(encoder, "text"))
    assert make_windows(saved, "text") == make_windows(encoder, "text")
    loaded = Classifier.load(saved, CPU)
    assert loaded.labels == labels
    torch.testing.assert_close(loaded.unit_logits(data), model.unit_logits(data))
    assert Classifier.fresh(saved, "text", LABELS, CPU).unit_logits(data).shape == (len(data), 3)


def change_config(folder, **changes):
    config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | changes))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "config.json").unlink(), "it has no config.json"),
        (lambda folder: (folder / "config.json").write_text("{"), "does not hold a model's"),
        (lambda folder: (folder / "model.safetensors").write_text("cut"), "Cannot load"),
        (lambda folder: (folder / "model.safetensors").unlink(), "Cannot load"),
        (lambda folder: change_config(folder, num_hidden_layers=3), "layer.2.attention"),
        (lambda folder: change_config(folder, vocab_size=7), r"the shape \[7, 32\]"),
        (lambda folder: change_config(folder, is_decoder=True), "is a text generator"),
    ],
)
def test_a_faulty_folder_gets_one_message(tmp_path, spoil, message):
    spoil(save_encoder(tmp_path, "bert"))
    with pytest.raises(UserError, match=message):
        Classifier.fresh(tmp_path, "word", LABELS, CPU)


def test_only_a_finetuned_model_can_be_loaded(tiny_bert):
    with pytest.raises(UserError, match="not a tagger or classifier"):
        Classifier.load(tiny_bert, CPU)


def test_a_text_generator_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"is a text generator \(gpt2\)"):
        Classifier.fresh(save_encoder(tmp_path, "gpt2"), "word", LABELS, CPU)


def test_training_a_bert_imports_nothing_slow(tiny_bert, tmp_path):
    script = """
import sys
from pathlib import Path
import glotlab.studies.metaxl.finetune
from glotlab.encoders.jobs import Training
from glotlab.encoders.subwords import Window
from glotlab.studies.typology.finetune import *

encoder, saved = map(Path, sys.argv[1:])
model = Classifier.fresh(encoder, "text", ["a", "b"], choose_hardware("cpu"))
data = Sequences.of([Window(0, [2, 7, 3], [0, -1, -1], ["a"])])
train(Finetuning(model, data, data, accuracy, Training(clip_norm=1), 0), 1)
model.save(saved, encoder)
print(*sys.modules)
"""
    imported = subprocess.check_output(
        [sys.executable, "-c", script, tiny_bert, tmp_path], text=True
    )
    assert "torch" in imported.split()
    assert not {"transformers", "torch._dynamo", "sympy", "scipy", "sklearn"} & {*imported.split()}
