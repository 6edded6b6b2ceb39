"""The parts of the section that need no gold labels: words, null control and landmarks."""

import pandas as pd

from glotlab.report.section import Section
from glotlab.studies.shift import figures, published, tables
from glotlab.studies.shift.labels import DETECTORS, LANDMARKS
from glotlab.studies.shift.rankings import TABLE_SIZE
from glotlab.studies.shift.results import Dataset

MAPPED_WORDS = 8
TABULATED_SIZES = (10, 100, 500)
WORD_TABLE_COLUMNS = {
    "common": "all three",
    "global": "global, but not S4-A",
    "noise_aware": "noise-aware alone",
    "s4a": "S4-A alone",
}


def top_words(section: Section, data: Dataset) -> None:
    neighbours, examples = data.rows(tables.NEIGHBOURS), data.rows(tables.EXAMPLES)
    words = data.rows(tables.WORDS).set_index("word").loc[neighbours["word"].unique()]
    columns = {
        "rank": words["rank"],
        "word": words.index,
        "distance": words["distance"],
        "limit of chance": words["chance_distance"],
        "seeds that flag it": words["shifted_share"],
    }
    for side, label in data.sides.items():
        near = neighbours[(neighbours["side"] == side) & (neighbours["rank"] > 0)]
        columns[f"count, {label}"] = words[f"count_{side}"]
        columns[f"neighbours, {label}"] = near.groupby("word")["neighbour"].agg(", ".join)
    order = "how many times further than chance they moved"
    if data.about.default_detector != "calibrated":
        order = "how far they moved; with no null control, rare words rank high by noise alone"
    section.heading(f"{data.name}: the words that shifted most")
    section.table(
        f"{data.name}_top_words",
        pd.DataFrame(columns, words.index).dropna(axis="columns", how="all"),
        f"After {data.main} alignment, in order of {order}. All "
        f"{data.about.shared_words:,} shared words are in words.parquet.",
        {"distance": ".2f", "limit of chance": ".2f", "seeds that flag it": ".0%"},
    )
    mapped = neighbours[neighbours["word"].isin(words.index[:MAPPED_WORDS])]
    section.figure(
        f"{data.name}_maps",
        figures.maps(mapped, data.sides),
        "Where the top words moved, among their nearest neighbours on each side. Left to "
        "right is the direction of the move; each panel has its own scale.",
    )
    if not examples.empty:
        place = examples["word"].map(words["rank"])
        examples = examples.assign(place=place).sort_values(["place", "side"], kind="stable")
        examples = examples.assign(corpus=examples["side"].map(data.sides))
        caption = "Examples, drawn at random from each corpus."
        section.table(f"{data.name}_examples", examples[["word", "corpus", "text"]], caption)


def null_control(section: Section, data: Dataset) -> None:
    null = data.rows(tables.NULL_WORDS)
    if null.empty:
        return
    null = null[null["seed"] == null["seed"].iloc[0]]
    section.heading(f"{data.name}: what counts as a shift")
    section.figure(
        f"{data.name}_null",
        figures.against_null(data.rows(tables.WORDS), null),
        f"Each point is a word: {len(null):,} in one seed's halves of the smaller corpus, and "
        f"{data.about.shared_words:,} in the real pair. At each frequency, up to about "
        f"{data.about.false_alarms:.1%} of the halves' words lie above the line. A word "
        "above it is used differently, whether in sense, topic or genre.",
    )
    scores = data.rows(tables.SCORES)
    scores = scores[scores["landmarks"].isin([data.about.main_landmarks, "none"])]
    rates = scores.pivot_table("value", index="detector", columns="metric", sort=False)
    rates = rates[["flagged_in_null", "flagged"]].dropna(how="all")
    rates = rates.set_axis(["between halves", "between the corpora"], axis="columns")
    section.table(
        f"{data.name}_flagged",
        rates.rename(index=DETECTORS).reset_index(),
        "The share of those words that each detector flags. Between halves, every flag is a "
        "false alarm; the calibrated detector is fitted to them.",
        ".1%",
    )


def alignments(section: Section, data: Dataset) -> None:
    section.heading(f"{data.name}: the landmarks")
    counts = data.rows(tables.ALIGNMENTS).groupby("landmarks")["landmark_count"]
    sizes = counts.agg(fewest="min", most="max")
    sizes = sizes.loc[[name for name in LANDMARKS if name in sizes.index]]
    section.table(
        f"{data.name}_landmarks",
        sizes.rename(index=LANDMARKS).reset_index(),
        f"Landmarks out of {data.about.shared_words:,} words, over the seeds. With fewer "
        "landmarks than dimensions, part of the rotation is arbitrary.",
    )
    curves, overlaps = data.rows(tables.CURVES), data.rows(tables.RUN_OVERLAPS)["overlap"]
    if curves.empty:
        return
    share = data.rows(tables.WORDS)["landmark_share"]
    section.figure(
        f"{data.name}_convergence",
        figures.convergence(curves, data.about.shared_words),
        f"S4-A's runs. Two runs on the same vectors end with sets whose Jaccard overlap is "
        f"{overlaps.mean():.2f} ({overlaps.min():.2f} to {overlaps.max():.2f} in "
        f"{len(overlaps)} pairs). Of {len(share):,} words, {(share == 1).sum():,} are "
        f"landmarks in every run and {(share == 0).sum():,} in none.",
    )


def rankings(section: Section, data: Dataset) -> None:
    agreement = data.rows(tables.RANK_AGREEMENT)
    is_control = agreement["landmarks_b"] == "s4a_rerun"
    agreement = agreement[~is_control | (agreement["landmarks_a"] == "s4a")]
    if agreement.empty:
        return
    section.heading(f"{data.name}: do the alignments find the same words?")
    section.figure(
        f"{data.name}_rank_agreement",
        figures.rank_agreement(agreement),
        "Rank correlation of two alignments' scores, on the union of their top k words; bands "
        "span the seeds. S4-A against its own rerun shows how much disagreement is noise.",
    )
    if data.about.published == "arxiv":
        _agreement_beside_published(section, data, agreement)
    words = data.rows(tables.WORD_TABLE).groupby("column", sort=False)["word"]
    if words.ngroups:
        listed = words.agg(n="size", words=", ".join).rename(index=WORD_TABLE_COLUMNS)
        caption = f"Who has which words in their top {TABLE_SIZE}, by Euclidean distance."
        section.table(
            f"{data.name}_word_table", listed.rename_axis("found by").reset_index(), caption
        )


def _agreement_beside_published(section: Section, data: Dataset, agreement: pd.DataFrame) -> None:
    rows = agreement[(agreement["score"] == "euclidean") & agreement["k"].isin(TABULATED_SIZES)]
    factors = ["landmarks_a", "landmarks_b", "k"]
    rows = rows.groupby(factors, as_index=False).agg(ours=("spearman", "mean"), n=("n", "min"))
    rows = rows.join(pd.Series(published.TOP_K_AGREEMENT, name="published"), on=factors)
    rows = rows.replace(LANDMARKS).rename(columns={"landmarks_a": "one", "landmarks_b": "other"})
    caption = "Spearman's rho, beside that of the authors' scores, whose S4-A faked no shifts."
    section.table(f"{data.name}_top_k", rows, f"{caption} {published.SAME_CORPORA}", ".2f")
