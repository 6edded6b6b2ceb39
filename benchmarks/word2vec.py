"""An epoch of word2vec over 10M words: against gensim fed by Python, and against one worker.

Both sides start from counted words. Their random draws differ, so what must agree is the cosines
among frequent words, and only as closely as two runs of one program do. That is compared in the
warm-up round, on 2M words.
"""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.case import Baseline, Case, Conditions, Work

if TYPE_CHECKING:
    from glotlab.cells.job import Input
    from glotlab.cells.planner import Planner
    from glotlab.vectors.jobs import Word2VecSettings

COMPARED_WORDS = 300
TOLERANCE = 0.25
GENERATED = {Path(f"results/store/benchmarks/topics-{n}"): n for n in (100_000, 500_000)}  # lines


def cases(conditions: Conditions) -> Iterator[Case]:
    """On at least two workers. Scaling shows only in wall time, on a quiet machine."""
    from benchmarks.inputs import prepared

    if conditions.offline:  # by another process, whose memory the sides then do not inherit
        subprocess.run([sys.executable, "-m", __name__], check=True)
        texts = list(GENERATED)
    else:
        texts = [prepared(conditions, partial(plan_latin, periods)) for periods in ("1", "12")]
    workers = max(conditions.threads, 2)
    baselines = (
        Baseline("gensim, iterator", partial(plain, *texts, workers), 1.0, TOLERANCE),
        Baseline("glotlab, one worker", partial(ours, *texts, 1), None, TOLERANCE),
    )
    yield Case(f"{workers} workers", partial(ours, *texts, workers), baselines)


def plan_latin(periods: str, planner: Planner) -> Input:
    """SemEval's Latin corpora, of which the first has 2M words and the second 9M."""
    from glotlab.data.jobs import plan_files
    from glotlab.vectors.jobs import SplitWords

    corpora = [planner.corpus(f"semeval-latin-{period}") for period in periods]
    files = tuple(file for each in corpora for file in plan_files(planner, each, each.file))
    return planner.add(SplitWords(files=files, format="text", tokenised=True), "latin", periods)


def ours(checked: Path, timed: Path, workers: int, _: Conditions) -> Work:
    from glotlab.vectors.word2vec import train

    def run(text: Path) -> list[float]:
        return _cosines(train(text, _settings(), 1, workers).vectors[:COMPARED_WORDS])

    return Work(map(run, chain([checked], repeat(timed))).__next__)


def plain(checked: Path, timed: Path, workers: int, _: Conditions) -> Work:
    from gensim.models.word2vec import LineSentence, Word2Vec

    from glotlab.vectors.sentences import SENTENCES, read_counts

    def run(text: Path) -> list[float]:
        counts, settings = read_counts(text), _settings()
        total, frequent = sum(counts.values()), list(counts)[:COMPARED_WORDS]
        model = Word2Vec(
            vector_size=settings.dimensions,
            window=settings.window,
            min_count=settings.min_count,
            workers=workers,
        )
        model.build_vocab_from_freq(counts)
        model.train(LineSentence(str(text / SENTENCES)), total_words=total, epochs=settings.epochs)
        return _cosines(model.wv[frequent])

    return Work(map(run, chain([checked], repeat(timed))).__next__)


def _settings() -> Word2VecSettings:
    from glotlab.vectors.jobs import Word2VecSettings

    return Word2VecSettings(epochs=1)


def _cosines(vectors: Any) -> list[float]:
    from glotlab.vectors.space import unit_length

    rows = unit_length(vectors - vectors.mean(0))
    return (rows @ rows.T).ravel().tolist()


def _write_topics(folder: Path, sentences: int, length: int = 20, topics: int = 50) -> None:
    """Zipf's law, with half of a sentence's words drawn from those of its own topic."""
    import numpy as np

    from glotlab.vectors.sentences import COUNTS, write_sentences

    if not COUNTS.path(folder).exists():
        rng = np.random.default_rng(0)
        ids = np.exp(rng.uniform(0, np.log(40_000), (sentences, length))).astype(int)
        ids[:, ::2] += rng.integers(topics, size=(sentences, 1)) - ids[:, ::2] % topics
        write_sentences(folder, ([f"w{word}" for word in row.tolist()] for row in ids))


if __name__ == "__main__":
    for folder, lines in GENERATED.items():
        _write_topics(folder, lines)
