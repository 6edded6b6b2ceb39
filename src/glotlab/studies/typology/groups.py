"""Transfer loss, and whether it is smaller within a group of languages than across groups."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from glotlab.studies.typology.tables import MAIN_METRIC

SETTING = ["variant", "task", "model"]
PERMUTATIONS = 9999
FEWEST_FOR_NORMALITY = 8


def main_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """Each task's own metric, with `score` in points."""
    chosen = scores[scores["metric"] == scores["task"].map(MAIN_METRIC)]
    return chosen.assign(score=100 * chosen["value"])


def transfer_loss(scores: pd.DataFrame) -> pd.DataFrame:
    """TL(x, y) = S(x, x) - S(x, y). The reference is the source's score, not the target's."""
    points = main_scores(scores)
    run = [*SETTING, "source", "seed"]
    at_home = points["source"] == points["target"]
    home = points.loc[at_home, [*run, "score"]].rename(columns={"score": "in_language"})
    pairs = points[~at_home].merge(home, on=run, validate="many_to_one")
    return pairs.assign(loss=pairs["in_language"] - pairs["score"])


def over_seeds(losses: pd.DataFrame) -> pd.DataFrame:
    """One row for each pair of languages. Seeds are repeats of a pair, not further pairs."""
    by_pair = losses.groupby([*SETTING, "source", "target"], sort=False, as_index=False)
    return by_pair[["in_language", "score", "loss"]].mean()


def with_groups(pairs: pd.DataFrame, group_of: Mapping[str, str]) -> pd.DataFrame:
    """The pairs whose languages both have a group."""
    grouped = pairs.assign(
        source_group=pairs["source"].map(group_of), target_group=pairs["target"].map(group_of)
    ).dropna(subset=["source_group", "target_group"])
    return grouped.assign(inter_group=grouped["source_group"] != grouped["target_group"])


def group_table(pairs: pd.DataFrame) -> pd.DataFrame:
    cells = pairs.groupby(["source_group", "target_group"], sort=False, as_index=False)
    return cells.agg(score=("score", "mean"), loss=("loss", "mean"), pairs=("loss", "size"))


def compare_groups(pairs: pd.DataFrame) -> dict[str, Any]:
    """Intra- against inter-group loss. What the pairs cannot give is left out."""
    intra, inter = (pairs.loc[pairs["inter_group"] == side, "loss"] for side in (False, True))
    result: dict[str, Any] = {"intra_pairs": len(intra), "inter_pairs": len(inter)}
    result |= {"intra": intra.mean(), "inter": inter.mean(), "gap": inter.mean() - intra.mean()}
    if len(intra) and len(inter):
        result["permutation_p"] = permutation_p(pairs)
        result["reverse_p"] = permutation_p(pairs.assign(loss=-pairs["loss"]))
    if min(len(intra), len(inter)) < 2 or pairs["loss"].nunique() < 2:
        return result
    anova, kruskal = stats.f_oneway(intra, inter), stats.kruskal(intra, inter)
    return result | {
        "anova_f": anova.statistic,
        "anova_p": anova.pvalue,
        "kruskal_h": kruskal.statistic,
        "kruskal_p": kruskal.pvalue,
        "papers_test": papers_test(intra, inter),
    }


def papers_test(intra: pd.Series, inter: pd.Series) -> str:
    """The test that the authors' rule picks. It takes ANOVA when both samples are not normal."""
    samples = (intra, inter)
    if min(map(len, samples)) < FEWEST_FOR_NORMALITY or stats.levene(*samples).pvalue < 0.01:
        return "kruskal"
    both_fail = all(stats.normaltest(sample).pvalue <= 0.05 for sample in samples)
    return "anova" if both_fail else "kruskal"


def permutation_p(pairs: pd.DataFrame) -> float:
    """How often dealing the groups out to the languages anew gives so large a gap. One-sided.

    Pairs share models and test sets, so languages, not pairs, are what can be exchanged.
    """
    ends, languages = pd.factorize(pd.concat([pairs["source"], pairs["target"]]), sort=True)
    groups = np.empty(len(languages), np.int16)
    groups[ends] = pd.factorize(pd.concat([pairs["source_group"], pairs["target_group"]]))[0]
    dealt = np.random.default_rng(0).permuted(np.tile(groups, (PERMUTATIONS, 1)), axis=1)
    sources, targets = ends.reshape(2, -1)

    def gaps(groupings: np.ndarray) -> np.ndarray:  # [groupings, languages] -> [groupings]
        inter = groupings[:, sources] != groupings[:, targets]
        inter = inter[inter.any(1) & ~inter.all(1)]
        loss = pairs["loss"].to_numpy()
        return inter @ loss / inter.sum(1) - ~inter @ loss / (~inter).sum(1)

    null = gaps(dealt)
    return float((1 + np.sum(null >= gaps(groups[None])[0] - 1e-9)) / (1 + len(null)))
