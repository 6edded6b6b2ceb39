"""All statistics of the SSNMT study, from its Parquet tables alone.

Translation is resampled by sentence, mining by block of documents, and both by seed. All systems
and epochs share the draws, so every difference is paired.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from glotlab.stats.bootstrap import estimate, observed_and_resampled
from glotlab.stats.ranks import ratio
from glotlab.studies.ssnmt import tables
from glotlab.studies.ssnmt.resampled import FORMULAS
from glotlab.studies.ssnmt.systems import MAIN
from glotlab.studies.ssnmt.tables import BOTH
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Analyse

CURRICULUM = ("anchored", "words", "rarity")


class System(NamedTuple):
    architecture: str
    system: str


class Measure(NamedTuple):
    direction: str
    split: str
    metric: str
    epoch: int | None  # None for the epoch whose weights were kept


class Draws(NamedTuple):
    values: np.ndarray  # first as observed, then resampled
    n: int


BySeed = dict[int, Draws]
Measured = dict[System, dict[Measure, BySeed]]


def run(job: Analyse, workspace: Workspace) -> None:
    analyse(workspace.folder)


def analyse(folder: Path) -> None:
    """Read the collected tables in `folder`, and write the derived ones beside them."""
    measured = _measure(folder)
    estimates = [
        system._asdict() | measure._asdict() | row
        for system, measures in measured.items()
        for measure, by_seed in measures.items()
        for row in over_seeds(by_seed)
    ]
    tables.CONTRASTS.write(folder, list(_contrasts(measured)))
    tables.GROWTH.write(folder, list(_growth(measured)))
    tables.ESTIMATES.write(folder, estimates)


def over_seeds(by_seed: BySeed) -> Iterator[Row]:
    """The mean over seeds with its interval. Nothing, if it is undefined."""
    if not by_seed:
        return
    values = np.stack([draws.values for draws in by_seed.values()], 1)
    if row := estimate((values * _weights(len(by_seed), stream=1)).mean(1)):
        yield row | {"n": min(draws.n for draws in by_seed.values()), "seeds": len(by_seed)}


def difference(one: BySeed, other: BySeed) -> BySeed:
    """For the seeds that both have."""
    return {
        seed: Draws(draws.values - other[seed].values, min(draws.n, other[seed].n))
        for seed, draws in one.items()
        if seed in other
    }


@cache
def _weights(count: int, stream: int = 0) -> np.ndarray:
    return observed_and_resampled(count, np.random.default_rng(stream))


def _sums(counts: Any) -> np.ndarray:
    """[items, ...] -> [1 + draws, ...]"""
    return _weights(len(counts)).astype(float) @ np.asarray(counts, float)


def _measure(folder: Path) -> Measured:
    measured: Measured = defaultdict(lambda: defaultdict(dict))
    for run in tables.TRAININGS.frame(folder).itertuples():
        factors = {"architecture": run.architecture, "system": run.system, "seed": run.seed}
        translations, mining, sample = (
            table.frame(folder, **factors)
            for table in (tables.TRANSLATIONS, tables.MINING, tables.SAMPLE)
        )
        measures = measured[System(run.architecture, run.system)]
        for measure, draws in [*_translating(translations), *_mining(mining, sample)]:
            if measure.split != "test":
                measures[measure][run.seed] = draws
            if measure.epoch == run.kept_epoch:
                measures[measure._replace(epoch=None)][run.seed] = draws
    return measured


def _translating(translations: pd.DataFrame) -> Iterator[tuple[Measure, Draws]]:
    for (split, epoch), both in translations.groupby(["split", "epoch"]):
        for metric, formula in FORMULAS.items():
            scores = {
                direction: formula(_sums(np.stack(rows[metric])))
                for direction, rows in both.groupby("direction", sort=False)
            }
            scores[BOTH] = np.mean(list(scores.values()), 0)
            for direction, values in scores.items():
                yield Measure(direction, split, metric, epoch), Draws(values, len(both) // 2)


def _mining(mining: pd.DataFrame, sample: pd.DataFrame) -> Iterator[tuple[Measure, Draws]]:
    for epoch, blocks in mining.groupby("epoch"):
        pairs, correct, gold = _sums(blocks[["pairs", "correct", "gold"]]).T
        drawn = sample[sample["epoch"] == epoch].assign(size=1).groupby("block")
        totals = drawn[["size", *CURRICULUM]].sum().reindex(blocks["block"], fill_value=0)
        size, *features = _sums(totals).T
        ratios = {"precision": (correct, pairs), "recall": (correct, gold)}
        ratios |= {name: (sums, size) for name, sums in zip(CURRICULUM, features, strict=True)}
        yield Measure(BOTH, "train", "pairs", epoch), Draws(pairs, len(blocks))
        for metric, (above, below) in ratios.items():
            if below[0] > 0 and np.isfinite(above[0]):
                yield (
                    Measure(BOTH, "train", metric, epoch),
                    Draws(ratio(above, below), int(below[0])),
                )


def _contrasts(measured: Measured) -> Iterator[Row]:
    """Each system against its architecture's main one, and each LSTM against its Transformer."""
    pairings = [(System(rival.architecture, MAIN), rival) for rival in measured]
    pairings += [(System("transformer", rival.system), rival) for rival in measured]
    for system, rival in pairings:
        if system == rival or system not in measured:
            continue
        names = system._asdict() | {f"rival_{k}": value for k, value in rival._asdict().items()}
        for measure, by_seed in measured[system].items():
            if measure.epoch is None and measure.metric not in CURRICULUM:
                gap = difference(by_seed, measured[rival].get(measure, {}))
                yield from (names | measure._asdict() | row for row in over_seeds(gap))


def _growth(measured: Measured) -> Iterator[Row]:
    for system, measures in measured.items():
        final = max(measure.epoch or 0 for measure in measures)
        for measure, last in measures.items():
            if measure.epoch != final or final == 1:
                continue
            first = measures.get(measure._replace(epoch=1), {})
            gap = difference(last, first)
            for row in over_seeds(gap):
                start = np.mean([first[seed].values[0] for seed in gap])
                ends = {"first": start, "last": start + row["value"]}
                yield system._asdict() | measure._asdict() | ends | row
