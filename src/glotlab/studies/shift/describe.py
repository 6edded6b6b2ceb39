"""Rank a dataset's words over all seeds, and show the company that the top ones keep."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from glotlab.data.running_text import passages, split_words
from glotlab.studies.shift import cell_tables as tables
from glotlab.studies.shift.examples import sample_examples
from glotlab.studies.shift.pair import Pair, load_pair
from glotlab.vectors.neighbours import nearest
from glotlab.vectors.space import unit_length

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import Describe
    from glotlab.vectors.jobs import SplitWords

NEIGHBOURS = 6
Row = dict[str, Any]
log = logging.getLogger(__name__)


def run(job: Describe, workspace: Workspace) -> None:
    by_seed = [
        tables.WORD_SCORES.frame(run.cell.path, landmarks=job.landmarks).merge(
            tables.SHARED.frame(run.cell.path)
        )
        for run in job.runs
    ]
    ranked = rank_words(by_seed)
    tables.WORDS.write(workspace.folder, ranked)

    first = job.runs[0]
    pair, shared = load_pair(first.job), set(ranked["word"])
    asked = {word: pair.spelling("a", word) or word for word in job.words}
    if unknown := [word for word, form in asked.items() if form not in shared]:
        log.warning("Not in the shared vocabulary, and so not described: %s", ", ".join(unknown))
    chosen = [*ranked["word"][: job.top_words], *asked.values()]
    words = [word for word in dict.fromkeys(chosen) if word in shared]
    rotation = np.load(first.cell.path / tables.ROTATIONS)[job.landmarks]
    tables.NEIGHBOURS.write(workspace.folder, list(neighbourhoods(pair, rotation, words)))
    texts = zip("ab", job.texts, strict=True)
    examples = [row for side, text in texts if text for row in _examples(side, text, words)]
    tables.EXAMPLES.write(workspace.folder, examples)


def rank_words(by_seed: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Means over the seeds. A word has shifted if most seeds say so."""
    rows = pd.concat(
        frame.assign(place=frame["score"].rank(method="first", ascending=False))
        for frame in by_seed
    )
    means = ("score", "distance", "chance_distance", "landmark_share")
    words = rows.groupby("word", sort=False, as_index=False).agg(
        **{name: (name, "mean") for name in means},
        count_a=("count_a", "first"),
        count_b=("count_b", "first"),
        seeds=("place", "size"),
        shifted_share=("shifted", "mean"),
        best_rank=("place", "min"),
        worst_rank=("place", "max"),
    )
    words = words.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    return words.assign(rank=words.index + 1, shifted=words["shifted_share"] > 0.5)


def neighbourhoods(pair: Pair, rotation: np.ndarray, words: Sequence[str]) -> Iterator[Row]:
    """Each word and its nearest neighbours in each side's whole vocabulary, placed on one map."""
    around: dict[str, list[Row]] = {word: [] for word in words}
    for side, space in pair.spaces.items():
        vectors = pair.side(side, space.words).vectors
        own_rows = [space.rows[word] for word in words]
        found = nearest(vectors[own_rows], vectors, NEIGHBOURS + 1)
        for word, own, rows, cosines in zip(words, own_rows, *found, strict=True):
            others = [entry for entry in zip(rows, cosines, strict=True) if entry[0] != own]
            around[word] += [
                {
                    "side": side,
                    "rank": rank,
                    "neighbour": space.words[row],
                    "cosine": float(cosine),
                    "vector": vectors[row] @ rotation if side == "a" else vectors[row],
                }
                for rank, (row, cosine) in enumerate([(own, 1), *others[:NEIGHBOURS]])
            ]
    for word, entries in around.items():
        start, end = (index for index, entry in enumerate(entries) if entry["rank"] == 0)
        places = _map(np.array([entry.pop("vector") for entry in entries]), start, end)
        for entry, (x, y) in zip(entries, places.tolist(), strict=True):
            yield {"word": word, **entry, "x": x, "y": y}


def _map(vectors: np.ndarray, start: int, end: int) -> np.ndarray:
    """[points, d] -> [points, 2]: along the word's move, and along the main direction across it."""
    points = unit_length(vectors)
    points -= (points[start] + points[end]) / 2
    along = unit_length(points[end] - points[start])
    rest = points - np.outer(points @ along, along)
    across = np.linalg.svd(rest - rest.mean(0), full_matrices=False).Vh[0]
    return points @ np.stack([along, across], axis=1)


def _examples(side: str, text: SplitWords, words: Sequence[str]) -> Iterator[Row]:
    split = partial(split_words, tokenised=text.tokenised, keep_case=text.keep_case)
    source = passages([file.path for file in text.files], text.format, text.column)
    for word, examples in sample_examples(source, words, split).items():
        yield from ({"word": word, "side": side, "text": example} for example in examples)
