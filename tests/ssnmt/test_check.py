"""What is refused or counted before any training, and that the pieces can spell a reference."""

import json
import random
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from glotlab.cells.workspace import read_facts
from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.studies.ssnmt.metrics import References, corpus_score
from glotlab.studies.ssnmt.subwords import Subwords
from tests.support.checking import run_data_cells

CODES = ("iso1", "fus1")
PAIRS = [
    tuple(LANGUAGES[code].text(sample_clause(random.Random(seed))) for code in CODES)
    for seed in range(300)
]
DOCUMENTS, DEV, TEST = PAIRS[:280], PAIRS[280:290], PAIRS[290:]


def check(project, documents=DOCUMENTS, dev=DEV, test=TEST, **changes):
    """The check's errors, and its plan."""
    rows = (json.dumps(dict(zip(CODES, pair, strict=True))) for pair in documents)
    Path("documents.jsonl").write_text("\n".join(rows))
    for name, pairs in {"dev.tsv": dev, "test.tsv": test}.items():
        Path(name).write_text("\n".join(map("\t".join, pairs)))
    files = {"train": "documents.jsonl", "dev": "dev.tsv", "test": "test.tsv"}
    settings = {"preset": "demo", "name": "x", "studies": ["ssnmt"]}
    settings["corpora"] = {"mine": {"format": "documents"} | files}
    plan = project.plan(settings | {"ssnmt": {"corpus": "mine", "vocabulary": 600} | changes})
    return run_data_cells(plan), plan


def test_pairs_that_recur_are_counted(project):
    respaced = (DOCUMENTS[0][0].replace(" ", "\u00a0 "), TEST[0][1])
    errors, plan = check(project, test=[*TEST[1:], respaced, *DEV[:3]])
    (cell,) = (c for c in plan.planner("ssnmt").cells.values() if c.rule == "ssnmt_check")
    facts = read_facts(cell.folder)
    assert not errors
    assert (facts["dev_in_documents"], facts["test_in_documents"], facts["test_in_dev"]) == (
        0,
        1,
        3,
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"test": [pair[::-1] for pair in TEST]}, "test.tsv: its languages are in the opposite"),
        ({"dev": [*DEV, ("ж" * 600, "a")]}, "dev.tsv:11: a sentence has 1,201 pieces"),
        ({"dev": [*DEV, ("a" * 2001, "a")]}, "dev.tsv:11: a sentence has 2,001 characters"),
        ({"max_length": 3}, "of the documents' text in 'iso1' could not be mined"),
        ({"documents": [*DOCUMENTS, (DEV[0][0], "ab " * 9000)]}, "in 'fus1' could not be mined"),
        ({"documents": DOCUMENTS[:2]}, "too few frequent strings in common"),
    ],
)
def test_what_would_fail_or_mislead_later_is_refused(project, changes, message):
    (error,), _ = check(project, **changes)
    assert message in error


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("fr", unicodedata.normalize("NFD", "L’été dernier… où était le 2ᵉ bœuf\u00a0?")),
        ("zh", "然而，这样（很好）！"),
        ("fa", "من هر روز به خانه می\u200cروم"),
        ("th", "ฉันทำงาน"),
    ],
)
def test_a_perfect_translation_scores_100(language, sentence):
    subwords = Subwords.learn([a for a, _ in DOCUMENTS], 400)
    written = subwords.decode(*subwords.encode([sentence]))
    for metric, counts in References([sentence], language).counts([written]).items():
        assert corpus_score(metric, np.sum(counts, 0)) == pytest.approx(100)
