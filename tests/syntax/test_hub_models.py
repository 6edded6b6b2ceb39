"""Real models that the catalogue does not list, by name, against one sentence at a time."""

import shutil

import numpy as np
import pytest
import torch
import transformers

from benchmarks.plain_syntax import log_probability
from glotlab.config.layers import merge, read_layer
from glotlab.errors import UserError
from glotlab.studies.syntax.command import score_file
from tests.support.places import ROOT
from tests.support.workflow import Project

pytestmark = pytest.mark.hub

CAUSAL = ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M"]
MASKED = "distilbert/distilbert-base-multilingual-cased"
HEADLESS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FRAMES = [
    ("The author near the guards {} very tall.", "is", "are"),
    ("The authors that the guard likes {} old.", "are", "is"),
    ("Die Kinder {} heute im Garten.", "sind", "ist"),
    ("Les enfants {} dans le jardin.", "sont", "est"),
    ("他买了三{}书。", "本", "条"),
]
PAIRS = [(frame.format(good), frame.format(bad)) for frame, good, bad in FRAMES]


@pytest.fixture(scope="module")
def pairs_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("hub") / "pairs.tsv"
    path.write_text("".join(f"{good}\t{bad}\n" for good, bad in PAIRS))
    return path


@pytest.fixture(scope="module")
def predictions(pairs_file):
    """Of the study, under each model's default rule."""
    project = Project(pairs_file.parent)
    shutil.copytree(ROOT / "examples/syntax", project.folder / "examples/syntax")
    brief = {"words": [400], "slices": 1, "training": {"epochs": 1}}
    settings = {
        "precision": "fp32",
        "corpora": {"few": {"format": "pairs", "file": pairs_file.name}},
        "syntax": brief | {"pairs": ["few"], "models": [*CAUSAL, MASKED]},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("glotlab.studies.syntax.present.run", lambda job, workspace: None)
        project.run("syntax", merge([read_layer(ROOT / "examples/syntax.yaml"), settings]))
    table = project.table("my-syntax/syntax/predictions").sort_values("pair")
    yield table.query("scoring in ('whole_sentence', 'masked_both_sides')")
    shutil.rmtree(project.folder / "results")  # with the models' weights


def causal_margins(name):
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)

    def whole(text):
        ids = [tokenizer.bos_token_id, *tokenizer.encode(text, add_special_tokens=False)]
        return log_probability(lambda ids: model(ids[None]).logits[0], ids)

    return [whole(good) - whole(bad) for good, bad in PAIRS]


def masked_margins(name):
    fill, margins = transformers.pipeline("fill-mask", name, device="cpu"), []
    for frame, good, bad in FRAMES:
        found = fill(frame.format(fill.tokenizer.mask_token), targets=[good, bad])
        scores = {each["token_str"]: each["score"] for each in found}
        margins.append(np.log(scores[good] / scores[bad]))
    return margins


@pytest.mark.parametrize("name", [*CAUSAL, MASKED])
def test_the_study_and_the_command_score_a_model_plainly(name, predictions, pairs_file):
    expected = np.array(masked_margins(name) if name == MASKED else causal_margins(name))
    np.testing.assert_allclose(predictions.query("model == @name")["margin"], expected, atol=2e-3)
    summary = score_file(name, pairs_file)
    assert (summary["pairs"], summary["correct"]) == (len(PAIRS), (expected > 0).sum())


def test_a_model_without_a_head_is_refused(pairs_file):
    with pytest.raises(UserError, match="Choose one with a language-model head"):
        score_file(HEADLESS, pairs_file)
