"""Small corpora are either refused, or get about as many false alarms as the report says."""

import gzip
from pathlib import Path

import numpy as np
import pytest

from glotlab.vectors.jobs import Word2VecSettings
from glotlab.vectors.word2vec import lengthened
from tests.support.checking import run_data_cells
from tests.support.places import CORPORA

VOCABULARY, TOPICS, LINE_WORDS = 4000, 12, 10
SWAPS = {30: 31, 31: 30, 40: 41, 41: 40, 50: 51, 51: 50}  # between words of different topics


def write_text(name, words, seed, swaps):
    """Zipf's law, in lines that each favour the words of one topic."""
    rng, ranks = np.random.default_rng(seed), np.arange(VOCABULARY)
    lines = []
    for topic in rng.integers(TOPICS, size=words // LINE_WORDS):
        weights = np.where(ranks % TOPICS == topic, 10, 1) / (ranks + 1)
        drawn = rng.choice(VOCABULARY, LINE_WORDS, p=weights / weights.sum())
        lines.append(" ".join(f"w{swaps.get(rank, rank)}" for rank in drawn))
    Path(name).write_text("\n".join(lines))


def write_sides(words):
    write_text("a.txt", words, 1, {})
    write_text("b.txt", words, 2, SWAPS)


def settings(dimensions):
    study = {"datasets": [{"a": "a.txt", "b": "b.txt"}], "landmarks": [], "top_words": 1}
    study["word2vec"] = {"dimensions": dimensions}
    return {"preset": "small", "name": "mine", "studies": ["shift"], "shift": study}


def test_the_smallest_text_shows_its_swapped_words_and_few_others(project, apart):
    write_sides(35_000)
    apart(project.run, "shift", settings(dimensions=32))
    words = project.table("mine/shift/words")
    swapped = words["word"].isin([f"w{rank}" for rank in SWAPS])
    assert words["shifted"][~swapped].mean() < 0.12  # the limit rests on about 100 words
    assert words["shifted"][swapped].sum() >= 3


@pytest.mark.shared
def test_two_samples_of_one_corpus_differ_no_more_than_by_chance(project, apart):
    """About the least Latin that the defaults accept."""
    with gzip.open(CORPORA / "shift/semeval/latin/corpus1.txt.gz", "rt") as file:
        words = file.read(3_000_000).split()[:330_000]
    passages = [" ".join(words[at : at + 1000]) for at in range(0, len(words), 1000)]
    for side, name in enumerate(["a.txt", "b.txt"]):
        Path(name).write_text("\n".join(passages[side::2]))
    apart(project.run, "shift", settings(dimensions=300))
    assert project.table("mine/shift/words")["shifted"].mean() < 0.08


@pytest.mark.parametrize(
    ("words", "dimensions", "message"),
    [
        (34_990, 8, "has 34,990 words, and telling a shift from chance takes at least 35,000"),
        (35_000, 300, "aligning 300 dimensions takes 900"),
    ],
)
def test_too_little_text_for_a_null_control_is_refused(project, words, dimensions, message):
    write_sides(words)
    (problem,) = run_data_cells(project.plan(settings(dimensions)))
    assert message in problem


@pytest.mark.parametrize(("words", "epochs"), [(600, 75), (150_000, 27), (800_000, 5), (10**8, 5)])
def test_only_small_text_gets_more_epochs(words, epochs):
    assert lengthened(Word2VecSettings(), words, 4_000_000) == Word2VecSettings(epochs=epochs)
