"""The shift study's section of the report."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from glotlab.report.section import Section
from glotlab.studies.shift import figures, published, tables
from glotlab.studies.shift.findings import add_findings, resampled
from glotlab.studies.shift.labels import DETECTORS, LANDMARKS, METRICS
from glotlab.studies.shift.rankings import TABLE_SIZE
from glotlab.tables import Table

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Present

MAPPED_WORDS, NAMED_MISSING = 8, 20
TABULATED_SIZES = (10, 100, 500)
BASELINES = ("frequency", "majority")
GOLD_METRICS = ("accuracy", "f1", "auc", "spearman")
PLANTED_METRICS = ("recall_full", "recall_half", "false_alarms", "auc_full", "auc_half")
WORD_TABLE_COLUMNS = {
    "common": "all three",
    "global": "global, but not S4-A",
    "noise_aware": "noise-aware alone",
    "s4a": "S4-A alone",
}
SAME_CORPORA = "The two compare only if this run's corpora and settings are the paper's."
DEPARTURES = (
    "No threshold is chosen on gold labels. The paper's best of nine is shown as an upper bound.",
    "The CDF threshold is searched on faked shifts, and on the scale that it is then applied to.",
    "Global alignment uses every shared word, and top 5% and 10% the most frequent ones.",
    "No preset leaves S4's rate at 0, as several of the authors' runs did, arXiv's among them.",
    "Except in the paper preset, vectors are scaled to length 1 before they are centred.",
    "Stop words stay in the vocabularies that are trained here.",
    "A gold pair is scored if each word is in its own corpus; it need not be in both.",
    "The null and planted controls, the calibrated detector, the S4-A consensus, the baselines "
    "and all intervals are ours.",
)


def run(job: Present, workspace: Workspace) -> None:
    folder = workspace.folder
    section = Section(
        folder,
        title="Semantic shift",
        question="Which words differ in meaning between two corpora?",
        paper="Gruppi, Adali and Chen, AAAI 2021",
    )
    datasets = tables.DATASETS.frame(folder)
    for notice in job.notices:
        section.text(notice)
    _overview(section, datasets[~datasets["planted"]])
    for dataset in datasets.itertuples():
        add_findings(section, folder, dataset)
        part = DatasetPart(section, folder, dataset)
        if dataset.planted:
            part.planted()
            continue
        part.top_words()
        part.null_control()
        part.gold()
        part.alignments()
        part.rankings()
    section.heading("Departures from the paper")
    section.bullets(DEPARTURES)
    section.save()


def _overview(section: Section, datasets: pd.DataFrame) -> None:
    columns = ["dataset", "side_a", "words_a", "side_b", "words_b", "shared_words", "seeds"]
    shown = datasets[[*columns, "repeatable"]].rename(columns=lambda name: name.replace("_", " "))
    caption = "The corpora, in running words. Ready-made vectors have no such count."
    if not datasets["repeatable"].all():
        caption += (
            " word2vec ran on several workers, so the same seed would not give the same vectors "
            "again; shift.word2vec.repeatable makes it use one."
        )
    section.table("datasets", shown, caption, {"words a": ",.0f", "words b": ",.0f"})


class DatasetPart:
    """The headings, figures and tables of one row of the table of datasets."""

    def __init__(self, section: Section, folder: Path, dataset: Any) -> None:
        self.section, self.folder, self.dataset = section, folder, dataset
        self.name: str = dataset.dataset
        self.sides = {"a": dataset.side_a, "b": dataset.side_b}
        self.main = LANDMARKS[dataset.main_landmarks]

    def _rows(self, table: Table, **equal_to: Any) -> pd.DataFrame:
        return table.frame(self.folder, dataset=self.name, **equal_to)

    def _table(self, name: str, frame: pd.DataFrame, caption: str, spec: str = ".2f") -> None:
        self.section.table(f"{self.name}_{name}", frame, caption, dict.fromkeys(frame, spec))

    def top_words(self) -> None:
        neighbours, examples = self._rows(tables.NEIGHBOURS), self._rows(tables.EXAMPLES)
        words = self._rows(tables.WORDS).set_index("word").loc[neighbours["word"].unique()]
        columns = {
            "rank": words["rank"],
            "word": words.index,
            "distance": words["distance"],
            "limit of chance": words["chance_distance"],
            "seeds that flag it": words["shifted_share"].map("{:.0%}".format),
        }
        for side, label in self.sides.items():
            near = neighbours[(neighbours["side"] == side) & (neighbours["rank"] > 0)]
            columns[f"count, {label}"] = words[f"count_{side}"]
            columns[f"neighbours, {label}"] = near.groupby("word")["neighbour"].agg(", ".join)
        order = "how many times further than chance they moved"
        if self.dataset.default_detector != "calibrated":
            order = "how far they moved; with no null control, rare words rank high by noise alone"
        self.section.heading(f"{self.name}: the words that shifted most")
        self._table(
            "top_words",
            pd.DataFrame(columns, words.index).dropna(axis="columns", how="all"),
            f"After {self.main} alignment, in order of {order}. All "
            f"{self.dataset.shared_words:,} shared words are in words.parquet.",
        )
        mapped = neighbours[neighbours["word"].isin(words.index[:MAPPED_WORDS])]
        self.section.figure(
            f"{self.name}_maps",
            figures.maps(mapped, self.sides),
            "Where the top words moved, among their nearest neighbours on each side. Left to "
            "right is the direction of the move; each panel has its own scale.",
        )
        if not examples.empty:
            place = examples["word"].map(words["rank"])
            examples = examples.assign(place=place).sort_values(["place", "side"], kind="stable")
            examples = examples.assign(corpus=examples["side"].map(self.sides))
            caption = "Examples, drawn at random from each corpus."
            self._table("examples", examples[["word", "corpus", "text"]], caption)

    def null_control(self) -> None:
        null = self._rows(tables.NULL_WORDS)
        if null.empty:
            return
        null = null[null["seed"] == null["seed"].iloc[0]]
        self.section.heading(f"{self.name}: what counts as a shift")
        self.section.figure(
            f"{self.name}_null",
            figures.against_null(self._rows(tables.WORDS), null),
            f"Each point is a word: {len(null):,} in one seed's halves of the smaller corpus, and "
            f"{self.dataset.shared_words:,} in the real pair. At each frequency, up to about "
            f"{self.dataset.false_alarms:.1%} of the halves' words lie above the line. A word "
            "above it is used differently, whether in sense, topic or genre.",
        )
        scores = self._rows(tables.SCORES)
        scores = scores[scores["landmarks"].isin([self.dataset.main_landmarks, "none"])]
        rates = scores.pivot_table("value", index="detector", columns="metric", sort=False)
        rates = rates[["flagged_in_null", "flagged"]].dropna(how="all")
        rates = rates.set_axis(["between halves", "between the corpora"], axis="columns")
        self._table(
            "flagged",
            rates.rename(index=DETECTORS).reset_index(),
            "The share of those words that each detector flags. Between halves, every flag is a "
            "false alarm; the calibrated detector is fitted to them.",
            ".1%",
        )

    def gold(self) -> None:
        estimates = self._rows(tables.SCORE_INTERVALS)
        if estimates.empty:
            return
        self.section.heading(f"{self.name}: against the gold labels")
        self._unscored()
        spread = f"Intervals are over {resampled(self.dataset)}."
        if (estimates["detector"] == "cdf").any():
            caption = (
                f"The CDF detector on each set of landmarks, for {estimates['n'].max():,} words. "
                f"Accuracy is the mean over nine thresholds, as in the paper. {spread}"
            )
            self.section.figure(f"{self.name}_scores", figures.scores(estimates), caption)
        bound = "The upper bound picks its threshold on the gold labels, and so is no result."
        main = estimates[estimates["landmarks"].isin([self.dataset.main_landmarks, "none"])]
        caption = f"Every detector after {self.main} alignment. {spread} {bound}"
        self._table("detectors", _wide(main, GOLD_METRICS), caption)
        everything = _wide(estimates, ("precision", "recall", *GOLD_METRICS))
        self._table("scores", everything, f"Every detector on every set of landmarks. {bound}")
        self._beside_published(estimates)

    def _unscored(self) -> None:
        targets = self._rows(tables.TARGETS)
        missing = targets[~targets["scored"]]
        sentence = (
            f"{len(targets) - len(missing):,} of the {len(targets):,} listed words are scored."
        )
        if not missing.empty:
            names = [a if a == b else f"{a}/{b}" for a, b in missing[["word_a", "word_b"]].values]
            more = ", and more in targets.parquet" if len(names) > NAMED_MISSING else ""
            sentence += f" These lack a vector on a side: {', '.join(names[:NAMED_MISSING])}{more}."
        self.section.text(sentence)

    def _beside_published(self, estimates: pd.DataFrame) -> None:
        if not (theirs := published.SCORES.get(self.dataset.published)):
            return
        rows = estimates.join(
            pd.Series(theirs, name="published"), on=["landmarks", "detector", "metric"]
        )
        is_baseline = rows["detector"].isin(BASELINES)
        rows = rows[rows["published"].notna() | is_baseline]
        rows = _in_order(rows[rows["metric"].isin([metric for _, _, metric in theirs])])
        rows = rows.assign(metric=rows["metric"].map(METRICS), interval=_intervals(rows))
        columns = ["landmarks", "detector", "metric", "value", "interval", "n", "published"]
        caption = "Ours beside the authors' released results, which come from a single run"
        if self.dataset.published == "ukus":
            caption += " on 85 of the pairs, with a cosine threshold that they do not state"
        self._table(
            "published",
            rows[columns].rename(columns={"value": "ours"}),
            f"{caption}. {SAME_CORPORA}",
        )

    def alignments(self) -> None:
        self.section.heading(f"{self.name}: the landmarks")
        counts = self._rows(tables.ALIGNMENTS).groupby("landmarks")["landmark_count"]
        sizes = counts.agg(fewest="min", most="max").loc[lambda rows: _known(rows.index)]
        self._table(
            "landmarks",
            sizes.rename(index=LANDMARKS).reset_index(),
            f"Landmarks out of {self.dataset.shared_words:,} words, over the seeds. With fewer "
            "landmarks than dimensions, part of the rotation is arbitrary.",
        )
        curves, overlaps = self._rows(tables.CURVES), self._rows(tables.RUN_OVERLAPS)["overlap"]
        if curves.empty:
            return
        share = self._rows(tables.WORDS)["landmark_share"]
        self.section.figure(
            f"{self.name}_convergence",
            figures.convergence(curves, self.dataset.shared_words),
            f"S4-A's runs. Two runs on the same vectors end with sets whose Jaccard overlap is "
            f"{overlaps.mean():.2f} ({overlaps.min():.2f} to {overlaps.max():.2f} in "
            f"{len(overlaps)} pairs). Of {len(share):,} words, {(share == 1).sum():,} are "
            f"landmarks in every run and {(share == 0).sum():,} in none.",
        )

    def rankings(self) -> None:
        agreement = self._rows(tables.RANK_AGREEMENT)
        is_control = agreement["landmarks_b"] == "s4a_rerun"
        agreement = agreement[~is_control | (agreement["landmarks_a"] == "s4a")]
        if agreement.empty:
            return
        self.section.heading(f"{self.name}: do the alignments find the same words?")
        self.section.figure(
            f"{self.name}_rank_agreement",
            figures.rank_agreement(agreement),
            "Rank correlation of two alignments' scores, on the union of their top k words; bands "
            "span the seeds. S4-A against its own rerun shows how much disagreement is noise.",
        )
        if self.dataset.published == "arxiv":
            self._agreement_beside_published(agreement)
        words = self._rows(tables.WORD_TABLE).groupby("column", sort=False)["word"]
        if words.ngroups:
            listed = words.agg(n="size", words=", ".join).rename(index=WORD_TABLE_COLUMNS)
            caption = f"Who has which words in their top {TABLE_SIZE}, by Euclidean distance."
            self._table("word_table", listed.rename_axis("found by").reset_index(), caption)

    def _agreement_beside_published(self, agreement: pd.DataFrame) -> None:
        rows = agreement[(agreement["score"] == "euclidean") & agreement["k"].isin(TABULATED_SIZES)]
        factors = ["landmarks_a", "landmarks_b", "k"]
        rows = rows.groupby(factors, as_index=False).agg(ours=("spearman", "mean"), n=("n", "min"))
        rows = rows.join(pd.Series(published.TOP_K_AGREEMENT, name="published"), on=factors)
        rows = rows.replace(LANDMARKS).rename(
            columns={"landmarks_a": "one", "landmarks_b": "other"}
        )
        caption = "Spearman's rho, beside that of the authors' scores, whose S4-A faked no shifts."
        self._table("top_k", rows, f"{caption} {SAME_CORPORA}")

    def planted(self) -> None:
        self.section.heading(f"{self.name}: a control with known shifts")
        self.section.text(
            "The smaller corpus was dealt into halves. In one, words of like frequency traded "
            "places, in all or in half of their occurrences. The calibrated detector's limit comes "
            "from the null control, which is another dealing with nothing planted."
        )
        self._unscored()
        estimates = self._rows(tables.SCORE_INTERVALS)
        self._table(
            "detectors",
            _wide(estimates[~estimates["detector"].str.startswith("cdf_")], PLANTED_METRICS),
            f"After {self.main} alignment. Each AUC sets one kind of plant against the untouched "
            f"words. Intervals are over {resampled(self.dataset)}.",
            ".3f",
        )


def _known(landmarks: pd.Index) -> list[str]:
    return [name for name in LANDMARKS if name in landmarks]


def _in_order(rows: pd.DataFrame) -> pd.DataFrame:
    """Sorted by landmarks and detector, under the report's names for them."""
    names = {"landmarks": LANDMARKS, "detector": DETECTORS}
    rows = rows.sort_values(
        list(names), key=lambda column: column.map(list(names[column.name]).index)
    )
    return rows.replace(names)


def _intervals(rows: pd.DataFrame) -> list[str]:
    return [f"[{low:.2f}, {high:.2f}]" for low, high in zip(rows["low"], rows["high"], strict=True)]


def _wide(estimates: pd.DataFrame, metrics: Sequence[str]) -> pd.DataFrame:
    """One row for each system, with each metric followed by its interval."""
    rows = _in_order(estimates).set_index(["landmarks", "detector"])
    wide = rows.groupby(level=[0, 1], sort=False)[["n"]].max()
    for metric in metrics:
        if not (found := rows[rows["metric"] == metric]).empty:
            wide[METRICS[metric]] = found["value"]
            wide[f"{METRICS[metric]}, interval"] = pd.Series(_intervals(found), found.index)
    return wide.reset_index()
