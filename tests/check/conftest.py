import shutil
from pathlib import Path

import pytest
import transformers

from tests.check.files import MINE, treebank, words, write


@pytest.fixture
def typology(project, tiny_bert):
    splits = {
        "train": treebank("train.conllu", "ba/NOUN di/VERB", "ku/NOUN di/VERB", "ku/NOUN di/VERB"),
        "dev": treebank("dev.conllu", "fo/NOUN"),
        "test": treebank("test.conllu", "ba/NOUN di/VERB", "badasiku/NOUN é/INTJ"),
    }
    write("test.conllu", "1-2\tbadi\t_\t_\n" + Path("test.conllu").read_text())
    section = {
        "models": [str(tiny_bert)],
        "tasks": ["pos"],
        "experiments": [],
        "languages": {"x": {"type": "fusional", "pos": "x"}},
        "pos": {"sources": ["x"], "targets": []},
    }
    corpora = {"x": {"format": "conllu", **splits}}
    return MINE | {"studies": ["typology"], "corpora": corpora, "typology": section}


@pytest.fixture
def syntax(project):
    corpora = {
        "t": {"format": "text", "train": words("a.txt"), "dev": "a.txt"},
        "p": {"format": "pairs", "file": write("pairs.tsv", "w1 w2\tw1 w3\nw1 é\tw1 w2\n")},
    }
    section = {"text": "t", "words": [300], "pairs": ["p"], "models": []}
    return MINE | {"studies": ["syntax"], "corpora": corpora, "syntax": section}


@pytest.fixture
def model(project, tiny_bert):
    """A masked model with its head, at `./model`."""
    folder = shutil.copytree(tiny_bert, project.folder / "model")
    transformers.AutoModelForMaskedLM.from_pretrained(folder).save_pretrained(folder)
    return folder
