"""An epoch of word2vec over 10M words: against gensim fed by Python, and against one worker.

Both sides start from counted words. The lines are shuffled, since workers that read a file go
through it in another order. Random draws differ too, so what must agree is the distances between
frequent words, and only roughly. They are compared in the warm-up round, on a fifth of the text.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.case import Baseline, Case, Conditions, Work

if TYPE_CHECKING:
    from glotlab.cells.job import Input
    from glotlab.cells.planner import Planner

SIZES = {"checked": 2_000_000, "timed": 10_000_000}  # words
COMPARED_WORDS = 300
TOLERANCE = 0.15  # half the window is off by 0.3


def cases(conditions: Conditions) -> Iterator[Case]:
    """On at least two workers. Scaling shows only in wall time, on a quiet machine."""
    from benchmarks.inputs import prepared
    from glotlab.config.settings import STORE

    source = None if conditions.offline else prepared(conditions, plan_latin)
    texts = STORE / "benchmarks" / (source.name if source else "topics")
    with ProcessPoolExecutor(1) as apart:  # so that the sides do not inherit its peak memory
        apart.submit(_write_texts, source, texts).result()
    workers = max(conditions.threads, 2)
    baselines = (
        Baseline("gensim, iterator", partial(plain, texts, workers), 1.0, TOLERANCE),
        Baseline("glotlab, one worker", partial(ours, texts, 1), None, TOLERANCE),
    )
    yield Case(f"{workers} workers", partial(ours, texts, workers), baselines)


def plan_latin(planner: Planner) -> Input:
    """SemEval's two Latin corpora."""
    from glotlab.data.plan import plan_files
    from glotlab.vectors.jobs import SplitWords

    corpora = [planner.corpus(f"semeval-latin-{period}") for period in (1, 2)]
    files = tuple(file for each in corpora for file in plan_files(planner, each, each.file))
    return planner.add(SplitWords(files=files, format="text", tokenised=True), "latin")


def ours(texts: Path, workers: int, _: Conditions) -> Work:
    from glotlab.vectors.word2vec import train

    return _rounds(lambda text, settings: train(text, settings, 1, workers).vectors, texts)


def plain(texts: Path, workers: int, _: Conditions) -> Work:
    from gensim.models.word2vec import LineSentence, Word2Vec

    from glotlab.vectors.sentences import SENTENCES, read_counts

    def vectors_of(text: Path, settings: Any) -> Any:
        counts = read_counts(text)
        total, frequent = sum(counts.values()), list(counts)[:COMPARED_WORDS]
        model = Word2Vec(
            vector_size=settings.dimensions,
            window=settings.window,
            min_count=settings.min_count,
            workers=workers,
        )
        model.build_vocab_from_freq(counts)
        model.train(LineSentence(str(text / SENTENCES)), total_words=total, epochs=settings.epochs)
        return model.wv[frequent]

    return _rounds(vectors_of, texts)


def _rounds(vectors_of: Callable[[Path, Any], Any], texts: Path) -> Work:
    """`vectors_of` gives those of the most frequent words first."""
    from scipy.spatial.distance import pdist

    from glotlab.vectors.jobs import Word2VecSettings

    names, settings = chain(["checked"], repeat("timed")), Word2VecSettings(epochs=1)
    return Work(lambda: pdist(vectors_of(texts / next(names), settings)[:COMPARED_WORDS]))


def _write_texts(source: Path | None, texts: Path) -> None:
    from glotlab.vectors.sentences import COUNTS, read_sentences, write_sentences

    if COUNTS.path(texts / "timed").exists():
        return
    sentences = list(read_sentences(source) if source else _topics())
    random.Random(0).shuffle(sentences)
    for name, size in SIZES.items():
        share = size / sum(map(len, sentences))
        write_sentences(texts / name, sentences[: round(share * len(sentences))])


def _topics(length: int = 20, topics: int = 50) -> Iterator[list[str]]:
    """Zipf's law, with half of a sentence's words drawn from those of its own topic."""
    import numpy as np

    rng, lines = np.random.default_rng(0), SIZES["timed"] // length
    ids = np.exp(rng.uniform(0, np.log(40_000), (lines, length))).astype(int)
    ids[:, ::2] += rng.integers(topics, size=(lines, 1)) - ids[:, ::2] % topics
    words = [f"w{number}" for number in range(ids.max() + 1)]
    return ([words[number] for number in row.tolist()] for row in ids)
