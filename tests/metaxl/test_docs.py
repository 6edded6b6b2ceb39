import re

import yaml

from glotlab.plan import load_settings
from tests.support.places import ROOT


def block(language):
    page = (ROOT / "docs/metaxl.md").read_text(encoding="utf-8")
    (code,) = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    return code


def test_the_python_example_runs():
    names = {}
    exec(block("python"), names)
    assert [part.shape for part in names["found"].meta] == [part.shape for part in names["phi"]]
    assert all(part.any() for part in names["found"].meta)


def test_the_authors_values_are_settings():
    ner = load_settings({"preset": "paper"}, yaml.safe_load(block("yaml"))).metaxl.ner
    assert (ner.rtn.learning_rate, ner.training.weight_decay) == (1e-6, 5e-4)
