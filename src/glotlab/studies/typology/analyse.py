"""All statistics of the typology study, from its Parquet tables alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import stats

from glotlab.stats.bootstrap import interval
from glotlab.studies.typology import groups, regression, tables
from glotlab.studies.typology.resampling import Draws, gap_draws, score_draws
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Analyse
    from glotlab.tables import Table

Findings = Iterator[tuple["Table", list[Row]]]
DERIVED = (
    tables.SCORE_INTERVALS,
    tables.GROUP_TABLES,
    tables.GROUP_TESTS,
    tables.REGRESSION,
    tables.FIXED_EFFECTS,
    tables.SIZE_CURVES,
    tables.DISTANCE_CORRELATIONS,
)


def run(job: Analyse, workspace: Workspace) -> None:
    analyse(workspace.folder, seen_only=job.seen_only)


def analyse(folder: Path, *, seen_only: bool = True) -> None:
    """Read the collected tables in `folder`, and write the derived ones beside them."""
    scores = groups.main_scores(tables.SCORES.frame(folder))
    analysis = Analysis(folder)
    seen = analysis.languages.query("pretrained").index
    rows: dict[Table, list[Row]] = defaultdict(list)
    losses = []
    for (variant, task, model), part in scores.groupby(groups.SETTING, sort=False):
        draws, over = score_draws(folder, part)
        variants = {variant: part}
        if variant == "main" and seen_only:
            variants["seen_only"] = part[part["source"].isin(seen) & part["target"].isin(seen)]
        for name, subset in variants.items():
            losses.append(groups.transfer_loss(subset.assign(variant=name)))
            setting = {"variant": name, "task": task, "model": model}
            for table, found in analysis.of(
                setting, subset, groups.over_seeds(losses[-1]), draws, over
            ):
                rows[table] += [setting | row for row in found]
    for table in DERIVED:
        table.write(folder, pd.DataFrame(rows[table], columns=table.schema.names, dtype=object))
    tables.TRANSFER_LOSS.write(folder, pd.concat(losses))


class Analysis:
    def __init__(self, folder: Path) -> None:
        self.languages = tables.LANGUAGES.frame(folder).set_index("language")
        self.groupings = {
            name: dict(zip(members["language"], members["group"], strict=True))
            for name, members in tables.GROUPS.frame(folder).groupby("grouping", sort=False)
        }
        self.covariates = tables.COVARIATES.frame(folder)
        self.distances = tables.DISTANCES.frame(folder)

    def of(
        self, setting: Row, scores: pd.DataFrame, pairs: pd.DataFrame, draws: Draws, over: str
    ) -> Findings:
        """The findings for one variant, task and model. `pairs` has the losses over seeds."""
        if setting["variant"] != "seen_only":
            yield tables.SCORE_INTERVALS, _score_intervals(scores, draws)
        if scores["train_size"].notna().any():
            yield tables.SIZE_CURVES, list(self._size_points(scores, draws))
            return
        for grouping, group_of in self.groupings.items():
            grouped = groups.with_groups(pairs, group_of)
            if grouped.empty:
                continue
            named = {"grouping": grouping}
            yield (
                tables.GROUP_TABLES,
                groups.group_table(grouped).assign(**named).to_dict("records"),
            )
            test: Row = groups.compare_groups(grouped) | named
            if draws and grouped["inter_group"].nunique() == 2:
                low, high = interval(gap_draws(grouped, draws))
                test |= {"gap_low": low, "gap_high": high, "interval_over": over}
            yield tables.GROUP_TESTS, [test]
            if setting["variant"] == "main":
                yield tables.FIXED_EFFECTS, [row | named for row in self._fixed_effects(grouped)]
        if setting["variant"] == "main" and not pairs.empty:
            yield tables.REGRESSION, self._regression(setting, pairs)
            yield tables.DISTANCE_CORRELATIONS, list(self._distance_correlations(pairs))

    def _regression(self, setting: Row, pairs: pd.DataFrame) -> list[Row]:
        pairs = groups.with_groups(pairs, self.groupings["type"])
        own = (self.covariates["task"] == setting["task"]) & (
            self.covariates["model"] == setting["model"]
        )
        covariates = self.covariates[own].set_index("language")
        candidates = regression.predictors(pairs, covariates, self.languages["pretrained"])
        return regression.backward_elimination(pairs, candidates)

    def _fixed_effects(self, pairs: pd.DataFrame) -> Iterator[Row]:
        shared = pd.DataFrame(index=pairs.index)
        for trait in ("family", "script"):
            source, target = (
                pairs[side].map(self.languages[trait]) for side in ("source", "target")
            )
            shared[f"same_{trait}"] = (source == target).where(source.notna() & target.notna())
        for controls, terms in {
            "languages": shared[[]],
            "languages, family, script": shared,
        }.items():
            for row in regression.fixed_effects(pairs, terms):
                yield row | {"controls": controls}

    def _size_points(self, scores: pd.DataFrame, draws: Draws) -> Iterator[Row]:
        """As in the paper, the score on other types is the mean of those types' means."""
        type_of = self.languages["type"]
        for source, runs in scores.groupby("source", sort=False):
            means = runs.groupby("target")["score"].mean()
            types = means.index.map(type_of)
            for kind, chosen in {
                "own language": means.index == source,
                "same type": (types == type_of[source]) & (means.index != source),
                "other types": types != type_of[source],
            }.items():
                if not chosen.any():
                    continue
                targets, counts = means.index[chosen], types[chosen].value_counts()
                weights = 1 / (len(counts) * types[chosen].map(counts).to_numpy())
                point = {"source": source, "train_size": int(runs["train_size"].iloc[0])}
                point |= {"targets": kind, "score": weights @ means[targets], "n": len(targets)}
                if draws:
                    point |= interval(weights @ [draws[source, t] for t in targets])._asdict()
                yield point

    def _distance_correlations(self, pairs: pd.DataFrame) -> Iterator[Row]:
        joined = pairs.merge(self.distances, on=["task", "model", "source", "target"])
        for basis, rows in joined.groupby("basis"):
            found = {"basis": basis, "pairs": len(rows)}
            if len(rows) > 3 and rows[["distance", "score"]].nunique().min() > 1:
                result = stats.pearsonr(rows["distance"], rows["score"])
                found |= {"r": result.statistic, "p": result.pvalue}
                found |= result.confidence_interval()._asdict()
            yield found


def _score_intervals(scores: pd.DataFrame, draws: Draws) -> list[Row]:
    by_pair = scores.groupby(["source", "target"], sort=False, as_index=False)
    means = by_pair.agg(value=("value", "mean"), seeds=("seed", "size"), n=("n", "min"))
    if draws:
        ends = zip(means["source"], means["target"], strict=True)
        means["low"], means["high"] = interval(np.stack([draws[pair] for pair in ends], 1) / 100)
    return means.to_dict("records")
