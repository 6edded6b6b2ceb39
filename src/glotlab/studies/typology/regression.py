"""What predicts transfer loss: the paper's regression, and one with an effect for each language."""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.linear_model import OLS, RegressionResults
from statsmodels.stats.sandwich_covariance import cov_cluster_2groups

from glotlab.tables import Row

KEEP_BELOW_P = 0.01
FEWEST_CLUSTERS = 3
OF_SOURCE = (
    "in_language_score",
    "train_pretrained",
    "train_avg_tokens",
    "train_split_words_pct",
    "train_positive_share",
)
NOT_ESTIMABLE = "not estimable"


def predictors(
    pairs: pd.DataFrame, covariates: pd.DataFrame, pretrained: pd.Series
) -> pd.DataFrame:
    """The paper's candidates, unscaled. `covariates` and `pretrained` are indexed by language."""
    columns = {"inter_group": pairs["inter_group"], "in_language_score": pairs["in_language"]}
    for side, languages in {"train": pairs["source"], "test": pairs["target"]}.items():
        columns[f"{side}_pretrained"] = languages.map(pretrained)
        for measure in (f"{side}_avg_tokens", f"{side}_split_words_pct"):
            columns[measure] = languages.map(covariates[measure])
        columns[f"{side}_positive_share"] = languages.map(covariates["positive_share"])
    return pd.DataFrame(columns).astype(float).dropna(axis="columns", how="all")


def backward_elimination(pairs: pd.DataFrame, candidates: pd.DataFrame) -> list[Row]:
    """Drop the predictor with the largest p until none is over 0.01. `inter_group` stays."""
    refused = _inestimable(pairs, candidates)
    design = candidates.drop(columns=list(refused))
    for term in design.columns[design.nunique() > 2]:
        design[term] = (design[term] - design[term].mean()) / design[term].std(ddof=0)
    design.insert(0, "intercept", 1.0)
    rows = [_without_number(term, f"{NOT_ESTIMABLE}: {why}") for term, why in refused.items()]
    if len(pairs) < 2:
        return rows

    dropped: list[Row] = []
    while True:
        fit = OLS(pairs["loss"], design).fit()
        optional = fit.pvalues.drop(["intercept", "inter_group"], errors="ignore")
        if not (optional > KEEP_BELOW_P).any():
            return _estimates(fit, pairs, list(design)) + dropped + rows
        weakest = optional.idxmax()
        dropped.append(_without_number(weakest, "dropped") | {"dropped_at": len(dropped) + 1})
        design = design.drop(columns=weakest)


def fixed_effects(pairs: pd.DataFrame, shared: pd.DataFrame) -> list[Row]:
    """`inter_group` and the 0/1 columns of `shared`, beside an effect for each language."""
    effects = pd.get_dummies(pairs[["source", "target"]], dtype=float)
    terms = pd.concat([pairs["inter_group"], shared], axis="columns").astype(float)
    independent = _independent(effects, [])
    design = pd.concat([effects[independent], terms], axis="columns")
    refused = {
        term: "not known for every language"
        if terms[term].isna().any()
        else "too few pairs tell it from the other terms"
        for term in terms
        if term not in _separable(design.dropna(axis="columns"), independent)
    }
    rows = [_without_number(term, f"{NOT_ESTIMABLE}: {why}") for term, why in refused.items()]
    if kept := [term for term in terms if term not in refused]:
        complete = design.dropna(axis="columns")
        fit = OLS(pairs["loss"], complete[_independent(complete, independent + kept)]).fit()
        rows = _estimates(fit, pairs, kept) + rows
    return rows


def _rank(design: pd.DataFrame) -> int:
    return int(np.linalg.matrix_rank(design.to_numpy())) if design.size else 0


def _independent(design: pd.DataFrame, first: list[str]) -> list[str]:
    """`first`, and each further column that those before it do not determine."""
    kept = list(first)
    for column in design.columns.difference(first, sort=False):
        if _rank(design[[*kept, column]]) > len(kept):
            kept.append(column)
    return kept


def _separable(design: pd.DataFrame, given: list[str]) -> list[str]:
    """The columns besides `given` that no mix of the others can stand in for."""
    rank = _rank(design)
    if rank >= len(design):  # a perfect fit leaves nothing to estimate the error from
        return []
    others = design.columns.difference(given, sort=False)
    return [column for column in others if _rank(design.drop(columns=column)) < rank]


def _inestimable(pairs: pd.DataFrame, candidates: pd.DataFrame) -> dict[str, str]:
    """The terms that these pairs cannot estimate, each with the reason."""
    refused = {}
    for term, values in candidates.items():
        if values.isna().any():
            refused[term] = "not known for every language"
        elif values.nunique() < 2:
            refused[term] = "the same for all pairs"
    for side, terms in {
        "source": [term for term in candidates if term in OF_SOURCE],
        "target": [term for term in candidates if term.startswith("test_")],
    }.items():
        # With as many terms as languages, the terms only give each language a name.
        terms = [term for term in terms if term not in refused]
        if len(terms) + 1 >= (count := pairs[side].nunique()):
            refused |= dict.fromkeys(terms, f"{count} {side}s cannot separate {len(terms)} terms")
    design = candidates.drop(columns=list(refused)).assign(intercept=1.0)
    separable = _separable(design, ["intercept"])
    return refused | dict.fromkeys(
        design.columns.drop(["intercept", *separable]), "too few pairs tell it from the other terms"
    )


def _without_number(term: str, note: str) -> Row:
    return {"term": term, "note": note}


def _estimates(fit: RegressionResults, pairs: pd.DataFrame, terms: list[str]) -> list[Row]:
    plain, margins = fit.conf_int(), _clustered_margins(fit, pairs)
    return [
        {
            "term": term,
            "coefficient": fit.params[term],
            "standard_error": fit.bse[term],
            "p": fit.pvalues[term],
            "low": plain.loc[term, 0],
            "high": plain.loc[term, 1],
            "clustered_low": fit.params[term] - margins[term],
            "clustered_high": fit.params[term] + margins[term],
            "note": "too few languages to cluster" if np.isnan(margins[term]) else None,
            "r2": 1 - fit.ssr / fit.centered_tss if fit.centered_tss else None,
            "n": len(pairs),
        }
        for term in terms
    ]


def _clustered_margins(fit: RegressionResults, pairs: pd.DataFrame) -> pd.Series:
    """Half-widths of 95% intervals that let pairs with a source or a target in common co-vary.

    The two-way estimate is a difference, which few clusters can make small or negative. So it is
    never taken below either one-way estimate (MacKinnon, Nielsen and Webb's max-se rule).
    """
    sources, targets = (pd.factorize(pairs[side])[0] for side in ("source", "target"))
    clusters = min(sources.max(), targets.max()) + 1
    if clusters < FEWEST_CLUSTERS:
        return pd.Series(np.nan, fit.params.index)
    variances = [np.diag(matrix) for matrix in cov_cluster_2groups(fit, sources, targets)]
    errors = np.sqrt(np.max(variances, axis=0))
    return pd.Series(stats.t.ppf(0.975, clusters - 1) * errors, fit.params.index)
