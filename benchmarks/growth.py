"""Each job's time and peak memory on generated text, and on ten times as much of it.

The vocabulary is the same at both sizes, and the networks are tiny, so that what grows is what a
job holds of the text.
"""

import contextlib
import gzip
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.case import Conditions
from benchmarks.commands import GROWTH, watch
from glotlab.plan import Plan, load_settings
from glotlab.tables import INTEGER, REAL, TEXT, Row, Table

TABLE = Table(
    "growth", case=TEXT, step=TEXT, words=INTEGER, seconds=REAL, cpu_seconds=REAL, peak_mb=REAL
)
KEY = ("case", "step", "words")
VOCABULARY, SENTENCE_WORDS, DOCUMENT_SENTENCES = 2000, 10, 30
ROW_GROUP, LINKS_PER_INSERT = 1000, 10_000
WORD2VEC = {"epochs": 1, "min_count": 1}
SETTINGS: dict[str, Any] = {
    "preset": "small",
    "name": "growth",
    "device": "cpu",
    "corpora": {
        "text": {"format": "text", "file": "a.txt"},
        "pairs": {"format": "pairs", "file": "pairs.tsv"},
        "documents": {"format": "documents", "train": "documents.jsonl"},
        "parallel": {"format": "parallel", "train": ["a.txt", "b.txt"]},
        "wikipedia": {
            "format": "wikipedia",
            "files": {"a": "a.parquet", "b": "b.parquet", "b_links": "langlinks.sql.gz"},
        },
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
        "words_trained": 0,  # or the smaller text would get more epochs
        "landmarks": ["global"],
    },
    "ssnmt": {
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


@dataclass(frozen=True)
class Case:
    study: str
    words: int  # of the smaller text, a side
    corpus: str = "documents"  # SSNMT's
    last_step: str | None = None


CASES = {
    "syntax": Case("syntax", 2_000_000),
    "shift": Case("shift", 1_000_000),
    "ssnmt": Case("ssnmt", 100_000),
    "ssnmt from Wikipedia": Case("ssnmt", 3_000_000, "wikipedia", "ssnmt_wikipedia"),
    "ssnmt from parallel text": Case("ssnmt", 1_000_000, "parallel", "ssnmt_deal"),
}


def measure_all(conditions: Conditions, case: str, clock: str) -> Iterator[Row]:
    """A row for each step of the cases whose name holds `case`: that of its largest job."""
    for name in (name for name in CASES if case in name):
        for words in (CASES[name].words, GROWTH * CASES[name].words):
            with TemporaryDirectory() as folder, contextlib.chdir(folder):
                rows = sorted(measure(name, words, conditions), key=lambda row: row["peak_mb"])
            yield from {row["step"]: row for row in rows}.values()


def describe(row: Row) -> str:
    costs = "{seconds:.1f} s, {cpu_seconds:.1f} s of CPU, {peak_mb:.0f} MB"
    return ("growth, {case}, {step}, {words:,} words: " + costs).format(**row)


def measure(name: str, words: int, conditions: Conditions) -> Iterator[Row]:
    """A row for each job of the case, which runs in the current folder."""
    case = CASES[name]
    _write_texts(words, case.corpus)
    own = {"syntax": {"words": [words // 2]}, "ssnmt": {"corpus": case.corpus}}
    plan = Plan(load_settings(SETTINGS, own))
    for cell in plan.planner(case.study).cells.values():
        job = [sys.executable, "-m", "glotlab.cells", plan.order(cell, write=True), "1", cell.log]
        costs = watch(job, Path("output"), conditions)
        yield {"case": name, "step": cell.job.step, "words": words} | costs
        if cell.job.step == case.last_step:
            return


def _write_texts(words: int, corpus: str) -> None:
    """Two texts of Zipfian words, also as linked documents or articles."""
    rng = np.random.default_rng(0)
    names = np.array([f"w{rank}" for rank in range(VOCABULARY)], object)
    documents = {}
    for side in "ab":
        ranks = VOCABULARY ** rng.random((words // SENTENCE_WORDS, SENTENCE_WORDS))
        lines = [" ".join(row) for row in names[ranks.astype(int)]]
        Path(f"{side}.txt").write_text("\n".join(lines))
        documents[side] = ["\n".join(part) for part in _parts(lines, DOCUMENT_SENTENCES)]
    if corpus == "documents":
        with Path("documents.jsonl").open("w") as file:
            for a, b in zip(*documents.values(), strict=True):
                print(json.dumps({"a": a, "b": b}), file=file)
    elif corpus == "wikipedia":
        _write_wikipedias(documents, rng)
    Path("pairs.tsv").write_text("w1 w2 w3\tw1 w4 w3\n")


def _write_wikipedias(articles: dict[str, list[str]], rng: np.random.Generator) -> None:
    """Every article has a partner at a random place, so all of one side must wait."""
    pages = [str(page) for page in range(len(articles["a"]))]
    titles = [f"Title {page}" for page in pages]
    for side, texts in articles.items():
        table = pa.table({"id": pages, "title": titles, "text": texts})
        pq.write_table(table, f"{side}.parquet", row_group_size=ROW_GROUP)
    partners = enumerate(rng.permutation(titles))
    links = [f"({page},'{code}','{title}')" for page, title in partners for code in "acde"]
    with gzip.open("langlinks.sql.gz", "wt") as file:
        for part in _parts(links, LINKS_PER_INSERT):
            print(f"INSERT INTO `langlinks` VALUES {','.join(part)};", file=file)


def _parts(items: list[str], size: int) -> Iterator[list[str]]:
    return (items[start : start + size] for start in range(0, len(items), size))
