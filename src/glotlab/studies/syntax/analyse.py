"""All statistics of the syntax study, from its Parquet tables alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from glotlab.stats.bayes import bayes_t_test
from glotlab.studies.syntax import extrapolation, rules, tables
from glotlab.studies.syntax.resampling import REPLICATE, Estimates, Resampler, mean_of, summarise
from glotlab.studies.syntax.tables import LSTM, MEAN, POOLED
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Analyse
    from glotlab.tables import Table

# The rules under which several pretrained models are set against the LSTMs together.
VIEWS = {
    "all of the sentence": (rules.WHOLE_SENTENCE, rules.BOTH_SIDES, rules.ONE_PIECE),
    "only the prefix": (rules.TARGET_WORD, rules.PREFIX_ONLY),
}
OTHER = {"words": "width", "width": "words"}
NEARLY_ZERO = 1e-9  # equal accuracies may differ by this much after averaging
BEYOND_ALL = 1e100  # stands in for infinity, between which and itself nothing can be interpolated


def run(job: Analyse, workspace: Workspace) -> None:
    analyse(workspace.folder, job.scoring, job.extrapolation, job.human, job.other_lstms)


def analyse(
    folder: Path,
    scoring: str = rules.WHOLE_SENTENCE,
    extrapolate: tuple[int, int] | None = None,
    human: Mapping[str, Mapping[str, float]] | None = None,
    other_lstms: Collection[str] = (),
) -> None:
    """Read the collected tables in `folder`, and write the derived ones beside them."""
    best = best_cell(tables.TRAININGS.frame(folder))
    rows: dict[Table, list[Row]] = defaultdict(list)
    for name, tallies in tables.TALLIES.frame(folder).groupby("pairs", sort=False):
        analysis = Analysis(tallies, scoring)
        scores = tables.SCORES.frame(folder, pairs=name, model=LSTM, scoring=scoring).dropna()
        goals = (human or {}).get(name, {})
        for table, found in {
            tables.ACCURACY: analysis.accuracy(),
            tables.BREAKDOWN: analysis.breakdown(),
            tables.BAYES_FACTORS: analysis.bayes_factors(scores),
            tables.COMPARISONS: analysis.comparisons(*best),
            tables.HEADLINE: analysis.headline(*best, other_lstms),
            tables.EXTRAPOLATION: analysis.needs(*extrapolate, goals) if extrapolate else (),
        }.items():
            rows[table] += [row | {"pairs": name} for row in found]
    for table, listed in rows.items():
        table.write(folder, pd.DataFrame(listed, columns=table.schema.names, dtype=object))


def best_cell(trainings: pd.DataFrame) -> tuple[int, int]:
    """The words and width that face the pretrained models: chosen on dev text, not on the pairs."""
    return trainings.groupby(["words", "width"])["perplexity"].mean().idxmin()


class Analysis:
    """Of one set of pairs. The grid is analysed on all of them, comparisons on the common ones."""

    def __init__(self, tallies: pd.DataFrame, scoring: str) -> None:
        self.resampler = Resampler(tallies)
        self.systems, self.kinds = self.resampler.systems, self.resampler.kinds
        self.grid = self.systems[
            self.systems["model"].eq(LSTM) & self.systems["scoring"].eq(scoring)
        ]
        self.pretrained = self.systems[self.systems["model"] != LSTM]
        self.on_all = self._by_construction(np.ones(len(self.kinds), bool))
        self.on_common = self._by_construction(self.kinds["common"].to_numpy())

    def _by_construction(self, chosen: np.ndarray) -> dict[str, Estimates]:
        found = {
            name: self.resampler.accuracy(chosen & (self.kinds["construction"] == name))
            for name in self.kinds["construction"].unique()
        }
        found = {name: part for name, part in found.items() if part.n[self.grid.index[0]]}
        return found | {MEAN: mean_of(list(found.values()))} if found else {}

    def _rows(self, estimates: Estimates, **where: Any) -> list[Row]:
        rows = self.systems.assign(**where, **summarise(estimates.draws), n=estimates.n)
        return rows.dropna(subset="value").to_dict("records")

    def _shared(self, factor: str, levels: tuple[int, int]) -> list[int]:
        """The values of the other factor that both levels have. A grid with holes lacks some."""
        first, second = (self.grid.loc[self.grid[factor] == at, OTHER[factor]] for at in levels)
        return sorted(set(first) & set(second))

    def _levels(self, construction: str, factor: str, levels: tuple[int, int]) -> list[np.ndarray]:
        """For two sizes or two widths, the draws of the mean over the same cells of the other."""
        grid = self.grid[self.grid[OTHER[factor]].isin(self._shared(factor, levels))]
        draws = self.on_all[construction].draws
        return [draws[grid.index[grid[factor] == level]].mean(0) for level in levels]

    def _cells(self, **levels: int) -> pd.Index:
        return self.grid.index[(self.grid[list(levels)] == list(levels.values())).all(axis=1)]

    def accuracy(self) -> Iterator[Row]:
        for common, found in [(False, self.on_all), (True, self.on_common)]:
            for name, estimates in found.items():
                yield from self._rows(estimates, construction=name, common=common)

    def breakdown(self) -> Iterator[Row]:
        """A model that always prefers one number scores a half overall, and shows it here."""
        kinds = self.kinds[self.kinds["common"]].dropna(subset=["number", "attractor"], how="all")
        parts = ["construction", "number", "attractor"]
        for frame in (kinds, kinds.assign(construction=POOLED)):
            for levels, members in frame.groupby(parts, sort=False, dropna=False):
                estimates = self.resampler.accuracy(self.kinds.index.isin(members.index))
                yield from self._rows(estimates, **dict(zip(parts, levels, strict=True)))

    def bayes_factors(self, scores: pd.DataFrame) -> Iterator[Row]:
        """Between any two sizes, over all widths, and between any two widths, over all sizes."""
        models = scores.groupby(["words", "width", *REPLICATE], as_index=False)["value"].mean()
        for factor in ("words", "width") if self.on_all else ():
            levels = sorted(map(int, self.grid[factor].unique()))
            for start, end in combinations(levels, 2):
                if not (shared := self._shared(factor, (start, end))):
                    continue
                before, after = self._levels(MEAN, factor, (start, end))
                step = summarise(after - before, "difference") | {
                    "factor": factor,
                    "start": start,
                    "end": end,
                    "neighbours": levels.index(end) == levels.index(start) + 1,
                    "start_accuracy": before[0],
                    "end_accuracy": after[0],
                }
                for unit, frame in {"model": models, "model_construction": scores}.items():
                    frame = frame[frame[OTHER[factor]].isin(shared)]
                    x, y = (frame.loc[frame[factor] == level, "value"] for level in (end, start))
                    test = bayes_t_test(x, y)._asdict()
                    yield step | test | {"unit": unit, "observations": min(len(x), len(y))}

    def comparisons(self, words: int, width: int) -> Iterator[Row]:
        (cell,) = self._cells(words=words, width=width)
        for (name, found), system in product(self.on_common.items(), self.pretrained.itertuples()):
            ours, theirs = found.draws[[cell, system.Index]]
            if not np.isnan(theirs[0]):
                yield summarise(theirs - ours, "difference") | {
                    "construction": name,
                    "model": system.model,
                    "scoring": system.scoring,
                    "lstm_words": words,
                    "lstm_width": width,
                    "accuracy": theirs[0],
                    "lstm_accuracy": ours[0],
                    "n": found.n[system.Index],
                }

    def headline(self, words: int, width: int, other_lstms: Collection[str] = ()) -> Iterator[Row]:
        """In how many constructions a model fails to beat the LSTMs, and in how many all do.

        `other_lstms`, such as GRNN, are counted only on their own.
        """
        (cell,) = self._cells(words=words, width=width)
        teams = {(s.model, s.scoring): [s.Index] for s in self.pretrained.itertuples()}
        rivals = self.pretrained[~self.pretrained["model"].isin(other_lstms)]
        for view, allowed in VIEWS.items():
            members = rivals[rivals["scoring"].isin(allowed)]
            if members["model"].nunique() > 1:
                teams[" or ".join(members["model"].unique()), view] = list(members.index)
        constructions = [found for name, found in self.on_common.items() if name != MEAN]
        for (model, scoring), team in teams.items():
            leads = [c.draws[team].max(0) - c.draws[cell] for c in constructions if c.n[team].all()]
            if leads:
                failures = (np.array(leads) < NEARLY_ZERO).sum(0)
                where = {"model": model, "scoring": scoring, "constructions": len(leads)}
                yield where | summarise(failures, "not_beaten")

    def needs(self, start: int, end: int, human: Mapping[str, float]) -> Iterator[Row]:
        """The words that each construction would need, from its accuracy over all widths."""
        if not self._shared("words", (start, end)):
            return
        for name in (name for name in self.on_all if name != MEAN):
            before, after = self._levels(name, "words", (start, end))
            goals = {"human": human.get(name), "near_perfect": extrapolation.NEAR_PERFECT}
            for goal, target in goals.items():
                if target is None:
                    continue
                needed = extrapolation.log10_words_needed(start, end, before, after, target)
                found = summarise(needed.clip(max=BEYOND_ALL), "log10_words")
                outcome = extrapolation.NEVER if np.isinf(needed[0]) else extrapolation.PROJECTED
                yield {key: np.inf if v > BEYOND_ALL**0.5 else v for key, v in found.items()} | {
                    "construction": name,
                    "goal": goal,
                    "target": target,
                    "start": start,
                    "end": end,
                    "start_accuracy": before[0],
                    "end_accuracy": after[0],
                    "n": self.on_all[name].n[self.grid.index[0]],
                    "outcome": extrapolation.REACHED if after[0] >= target else outcome,
                    "never_share": np.isinf(needed[1:]).mean(),
                }
