"""Each job's time and peak memory on generated text, and on ten times as much of it.

The vocabulary is the same at both sizes, and the networks are tiny, so that what grows is what a
job holds of the text.
"""

import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.case import Conditions
from benchmarks.commands import GROWTH, watch
from glotlab.plan import Plan, load_settings
from glotlab.tables import INTEGER, REAL, TEXT, Row, Table

TABLE = Table(
    "growth", case=TEXT, step=TEXT, words=INTEGER, seconds=REAL, cpu_seconds=REAL, peak_mb=REAL
)
KEY = ("case", "step", "words")
WORDS = {"syntax": 2_000_000, "shift": 1_000_000, "ssnmt": 100_000}  # of the smaller text, a side
VOCABULARY, SENTENCE_WORDS, DOCUMENT_SENTENCES = 2000, 10, 30
WORD2VEC = {"epochs": 1, "min_count": 1}
SETTINGS: dict[str, Any] = {
    "preset": "small",
    "name": "growth",
    "device": "cpu",
    "corpora": {
        "text": {"format": "text", "file": "a.txt"},
        "pairs": {"format": "pairs", "file": "pairs.tsv"},
        "documents": {"format": "documents", "train": "documents.jsonl"},
    },
    "syntax": {
        "text": "text",
        "vocabulary": VOCABULARY,
        "widths": [16],
        "slices": 1,
        "training": {"max_steps": 200},
        "pairs": ["pairs"],
        "models": [],
    },
    "shift": {
        "datasets": [{"a": "a.txt", "b": "b.txt"}],
        "word2vec": WORD2VEC | {"dimensions": 16},
        "landmarks": ["global"],
    },
    "ssnmt": {
        "corpus": "documents",
        "languages": ["a", "b"],
        "vocabulary": 800,
        "word2vec": WORD2VEC,
        "mapping": {"words": 300},
        "transformer": {
            "systems": ["margP"],
            "network": {"width": 16, "feed_forward": 32},
            "training": {"epochs": 1},
        },
        "lstm": {"systems": []},
    },
}


def measure_all(conditions: Conditions, case: str, clock: str) -> Iterator[Row]:
    """A row for each step of the studies whose name holds `case`: that of its largest job."""
    for study in (study for study in WORDS if case in study):
        for words in (WORDS[study], GROWTH * WORDS[study]):
            with TemporaryDirectory() as folder, contextlib.chdir(folder):
                _write_texts(words)
                rows = sorted(_run(study, words, conditions), key=lambda row: row["peak_mb"])
            yield from {row["step"]: row for row in rows}.values()


def describe(row: Row) -> str:
    costs = "{seconds:.1f} s, {cpu_seconds:.1f} s of CPU, {peak_mb:.0f} MB"
    return ("growth, {case}, {step}, {words:,} words: " + costs).format(**row)


def _run(study: str, words: int, conditions: Conditions) -> Iterator[Row]:
    plan = Plan(load_settings(SETTINGS, {"syntax": {"words": [words // 2]}}))
    for cell in plan.planner(study).cells.values():
        job = [sys.executable, "-m", "glotlab.cells", plan.order(cell, write=True), "1", cell.log]
        costs = watch(job, Path("output"), conditions)
        yield {"case": study, "step": cell.job.step, "words": words} | costs


def _write_texts(words: int) -> None:
    """Two texts of Zipfian words, also as linked documents."""
    rng = np.random.default_rng(0)
    names = np.array([f"w{rank}" for rank in range(VOCABULARY)], object)
    texts = {}
    for side in "ab":
        ranks = VOCABULARY ** rng.random((words // SENTENCE_WORDS, SENTENCE_WORDS))
        texts[side] = [" ".join(row) for row in names[ranks.astype(int)]]
        Path(f"{side}.txt").write_text("\n".join(texts[side]))
    with Path("documents.jsonl").open("w") as file:
        for start in range(0, len(texts["a"]), DOCUMENT_SENTENCES):
            part = slice(start, start + DOCUMENT_SENTENCES)
            print(json.dumps({side: "\n".join(texts[side][part]) for side in texts}), file=file)
    Path("pairs.tsv").write_text("w1 w2 w3\tw1 w4 w3\n")
