"""Results of any size, from a seeded generator, taken through the real analyses and sections."""

from itertools import combinations, product
from string import ascii_lowercase

import numpy as np
import pandas as pd

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.studies.syntax import analyse, cell_tables, jobs, present, published, rules, tables
from glotlab.studies.typology.languages import BUILT_IN

PAIRS_OF_A_KIND = 50
PRETRAINED = [
    *product(["bert"], rules.MASKED_RULES[:2]),
    *product(["gpt", "grnn"], rules.CAUSAL_RULES),
]


def typology(project, languages):
    """The whole study, on supplied scores. Its results are in results/demo/typology/."""
    codes = list(BUILT_IN)[:19][:: 19 // languages][:languages]
    cases = product(["pos"], ["mbert"], codes, codes, [1, 2])
    scores = pd.DataFrame(cases, columns=["task", "model", "source", "target", "seed"])
    scores["score"] = np.random.default_rng(0).uniform(20, 70, len(scores))
    scores["score"] += 29 * (scores["source"] == scores["target"])
    scores.to_csv(project.folder / "scores.csv", index=False)
    project.run("typology", {"typology": {"scores": "scores.csv"}})


def syntax(folder, sizes, widths, slices, gain=1, bayes_unit="model"):
    """With a `gain` of -1, more words and wider layers do harm."""
    rng, pairs, slices = (
        np.random.default_rng(0),
        published.FREQUENT_VERBS,
        ascii_lowercase[:slices],
    )
    grid = pd.DataFrame(product(sizes, widths, slices), columns=["words", "width", "slice"])
    grid = grid.assign(model="lstm", seed=1)
    quality = np.log10(grid["words"] * grid["width"]) + rng.normal(0, 0.1, len(grid))
    trainings = grid.assign(perplexity=2e4 / quality**2.3, dev_tokens=200_000)
    curves = trainings.merge(pd.DataFrame({"epoch": np.arange(1.0, 9)}), how="cross")
    curves = curves.assign(value=curves.eval("perplexity * (1 + 1 / epoch)"))

    models = pd.concat(
        [
            grid.assign(scoring=rules.WHOLE_SENTENCE, chance=0.6 + gain * (quality - 9) / 12.5),
            pd.DataFrame(PRETRAINED, columns=["model", "scoring"]).assign(chance=0.9),
        ]
    )
    kinds = product(published.HUMAN, "abc", ["singular", "plural"], ["matching", "mismatching"])
    kinds = pd.DataFrame(kinds, columns=["construction", "subject", "number", "attractor"])
    tallies = models.merge(kinds, how="cross").assign(verb="is/are", common=True, n=PAIRS_OF_A_KIND)
    tallies["correct"] = rng.binomial(tallies["n"], tallies["chance"])
    factors = [*grid.columns, "scoring", "construction"]
    scores = tallies.groupby(factors, dropna=False, as_index=False)[["correct", "n"]].sum()
    scores = scores.assign(value=scores["correct"] / scores["n"], metric="accuracy")

    cuts = grid[["words", "slice"]].drop_duplicates()
    overlaps = [(size, *both) for size in sizes for both in combinations(slices, 2)]
    for table, frame in {
        tables.TRAININGS: trainings,
        tables.CURVES: curves.assign(split="dev", metric="perplexity"),
        tables.TALLIES: tallies,
        tables.SCORES: scores,
        tables.PAIRS: kinds.assign(good="", bad="", verb="", common=True),
        cell_tables.SLICES: cuts,
        cell_tables.OVERLAPS: pd.DataFrame(overlaps, columns=["words", "slice", "other"]),
        cell_tables.COVERAGE: cuts.assign(unseen=[["taxi"]] * len(cuts)),
    }.items():
        table.write(
            folder, frame.assign(pairs=pairs).reindex(columns=table.schema.names, fill_value=0)
        )
    analyse.analyse(folder, extrapolate=sizes[-2:], human={pairs: published.HUMAN})
    source = Input(path=folder, key="")
    job = jobs.Present(
        study="syntax", analysis=source, scoring=rules.WHOLE_SENTENCE, bayes_unit=bayes_unit
    )
    present.run(job, Workspace(folder))
