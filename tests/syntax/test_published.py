"""Real models, against published and reference figures."""

import pandas as pd
import pytest

from glotlab.data.formats import pairs
from glotlab.studies.syntax.contrast import with_full_stop
from glotlab.studies.syntax.models import load_scorer
from glotlab.studies.syntax.rules import BOTH_SIDES
from glotlab.training.hardware import choose_hardware
from tests.support.places import CORPORA, PUBLISHED

pytestmark = [pytest.mark.shared, pytest.mark.hub]
BERT, GPT = "google-bert/bert-base-uncased", "openai-community/openai-gpt"


def original(construction):
    folder = CORPORA / "syntax-pairs/marvin-linzen"
    files = (folder / f"{construction}{kind}.txt.gz" for kind in ("", "_anim", "_inanim"))
    return [pair[:2] for file in files if file.exists() for pair in pairs.read(file)]


@pytest.fixture(scope="module")
def scorers():
    return {name: load_scorer(name, choose_hardware("cpu")) for name in (BERT, GPT)}


def kept_by_bert(scorers, construction):
    """Goldberg and Wolf drop the pairs whose verbs are not single entries of BERT's vocabulary."""
    listed = original(construction)
    asked = scorers[BERT].questions([with_full_stop(*pair) for pair in listed], BOTH_SIDES)
    return [pair for pair, (question, _) in zip(listed, asked, strict=True) if question]


def test_bert_keeps_the_published_number_of_pairs(scorers):
    table = pd.read_csv(PUBLISHED / "syntax/marvin_linzen_bert.csv").query(f"model == '{BERT}'")
    found = [len(kept_by_bert(scorers, name)) for name in table["construction"]]
    assert found == table["pairs_scored"].tolist()


def test_bert_and_gpt_give_the_reference_scores_in_either_precision(scorers):
    for row in pd.read_csv(PUBLISHED / "syntax/reference_scores.csv").itertuples():
        scorer, kept, found = scorers[row.model], kept_by_bert(scorers, row.construction), {}
        for precision in ("fp32", "auto"):
            scorer.hardware = choose_hardware("cpu", precision)
            found[precision] = scorer.score(kept, row.scoring).summary()
        assert found["fp32"]["pairs"] == row.pairs_scored, row
        assert abs(found["fp32"]["correct"] - row.pairs_correct) <= 2, row
        assert abs(found["auto"]["accuracy"] - found["fp32"]["accuracy"]) <= 0.005, row
