"""The SSNMT study's section of the report."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import pandas as pd

from glotlab.report.frames import one, where
from glotlab.report.section import Section
from glotlab.report.wording import counted, span
from glotlab.studies.ssnmt import figures, published, tables
from glotlab.studies.ssnmt.findings import add_findings
from glotlab.studies.ssnmt.labels import ARCHITECTURES, METRICS, system_name
from glotlab.studies.ssnmt.results import Results
from glotlab.studies.ssnmt.systems import MAIN
from glotlab.studies.ssnmt.tables import BOTH
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Present

SHOWN_PAIRS, SHOWN_TRANSLATIONS = 4, 3
INTERVALS = (
    "Intervals are 95% bootstrap intervals, over sentences or blocks of documents and over seeds. "
    "With one seed they leave out the chance of training."
)


def run(job: Present, workspace: Workspace) -> None:
    section = Section(workspace.folder, published.PAPER, job.notices)
    results = Results(workspace.folder)
    _data(section, results.corpus)
    if results.systems:
        add_findings(section, results)
        _translation(section, results)
        _mining(section, results)
        _curriculum(section, results)
    else:
        section.headline("No translator has been trained.", "cannot tell")
    section.save()


def _data(section: Section, corpus: Any) -> None:
    text = (
        f"{corpus.corpus} has {counted(corpus.documents, 'linked document')}, with "
        f"{corpus.sentences_a:,} sentences in {corpus.language_a} and {corpus.sentences_b:,} in "
        f"{corpus.language_b}. The vocabulary has {corpus.vocabulary:,} pieces."
    )
    if corpus.too_long_a or corpus.too_long_b:
        text += f" Sentences too long to mine: {corpus.too_long_a:,} and {corpus.too_long_b:,}."
    if corpus.one_sided:
        text += f" Documents without a partner ({corpus.one_sided:,}) serve the word vectors alone."
    if not pd.isna(corpus.gold):
        text += (
            f" The documents were dealt from parallel text, and hold {corpus.gold:,} true pairs "
            f"({corpus.gold / corpus.sentences_a:.0%} of each side). No miner is told which."
        )
    for split in ("dev", "test"):
        if (seen := getattr(corpus, f"{split}_in_documents")) and not pd.isna(seen):
            text += f" {split.title()} pairs with a sentence that is in the documents: {seen:,}."
    section.text(text)


def _translation(section: Section, results: Results) -> None:
    section.heading("Translation")
    if "dev" not in set(results.kept["split"]):
        section.text("There is no dev set, so each translator is that of its last epoch.")
    if not (split := results.split):
        section.text("There is no parallel test set either, and so no BLEU.")
        return
    chosen = " These sentences also chose the epoch, so the scores run high." * (split == "dev")
    count = one(results.kept, split=split).n
    caption = f"BLEU on {count:,} {split} sentences.{chosen} {INTERVALS}"
    section.figure("bleu", figures.final_scores(results.kept, results.directions, split), caption)
    scores = tables.SCORES.frame(results.folder, ["metric", "signature"], split=split)
    signatures = "; ".join(f"{METRICS[m]} {s}" for m, s in scores.drop_duplicates().values)
    columns = {
        f"{METRICS[metric]}, {direction}": {"metric": metric, "direction": direction}
        for metric in ("bleu", "chrf")
        for direction in results.directions
    }
    table = _by_system(results, split, columns)
    section.table("translation", table, f"Scores on {count:,} {split} sentences. {signatures}.")
    _contrasts(section, results)
    _beside_published(section, results)
    _sample_translations(section, results)


def _by_system(results: Results, split: str, columns: dict[str, dict[str, str]]) -> pd.DataFrame:
    rows = []
    for system in results.systems:
        kept = where(results.kept, **system._asdict(), split=split)
        found = {name: one(kept, **measure) for name, measure in columns.items()}
        seeds = len(where(results.trainings, **system._asdict()))
        rows.append({"system": system_name(*system), "seeds": seeds} | _beside_each_other(found))
    return pd.DataFrame(rows)


def _beside_each_other(estimates: dict[str, Any]) -> Row:
    """Each named estimate as three columns. One that is undefined stays empty."""
    return {
        f"{name}{suffix}": getattr(row, part, math.nan)
        for name, row in estimates.items()
        for part, suffix in {"value": "", "low": " low", "high": " high"}.items()
    }


def _contrasts(section: Section, results: Results) -> None:
    gaps = where(results.contrasts, split=results.split, metric="bleu")
    rows = [
        {"system": system_name(*key[:2]), "less": system_name(*key[2:])}
        | {"seeds": one(pair).seeds, "sentences": one(pair).n}
        | _beside_each_other({r.direction.replace(BOTH, "mean"): r for r in pair.itertuples()})
        for key, pair in gaps.groupby(
            [*tables.SYSTEM, "rival_architecture", "rival_system"], sort=False
        )
    ]
    if rows:
        caption = "Differences in BLEU, by paired bootstrap, over the seeds that both sides have."
        section.table("contrasts", pd.DataFrame(rows), caption)


def _beside_published(section: Section, results: Results) -> None:
    best = where(results.kept, architecture="transformer", system=MAIN, split="test", metric="bleu")
    rows = [
        {"direction": row.direction, **_beside_each_other({"ours": row}), "n": row.n}
        | {"published": theirs}
        for row in best.itertuples()
        if results.corpus.corpus == published.CORPUS
        and (theirs := published.BLEU.get(row.direction))
    ]
    if rows:
        caption = (
            f"The Transformer with {MAIN}, beside the best result in the paper's abstract. The two "
            "compare only if this run's corpora and settings are the paper's, and then roughly: "
            "the dumps differ, and the paper's scoring may not be sacreBLEU's."
        )
        section.table("published", pd.DataFrame(rows), caption, {"published": ".2f"})


def _first_run(results: Results) -> dict[str, Any]:
    system = results.featured._asdict()
    return system | {"seed": one(results.trainings, **system).seed}


def _sample_translations(section: Section, results: Results) -> None:
    run = _first_run(results)
    epoch = one(results.trainings, **run).kept_epoch
    found = tables.TRANSLATIONS.frame(results.folder, **run, split=results.split, epoch=epoch)
    references = tables.REFERENCES.frame(results.folder, split=results.split)
    shown = found[found["sentence"] < SHOWN_TRANSLATIONS].merge(references, on="sentence")
    is_forward = shown["direction"] == results.directions[0]
    shown["source"] = shown["a"].where(is_forward, shown["b"])
    shown["reference"] = shown["b"].where(is_forward, shown["a"])
    caption = f"The first {results.split} sentences, by {system_name(*results.featured)}."
    columns = ["direction", "source", "translation", "reference"]
    section.table("sample_translations", shown[columns], caption)


def _mining(section: Section, results: Results) -> None:
    section.heading("Mining, epoch by epoch")
    for architecture, estimates in results.by_epoch.groupby("architecture", sort=False):
        sizes = [counted(results.corpus.documents, "document")]
        if dev := one(estimates, split="dev"):
            sizes.append(counted(dev.n, "dev sentence"))
        section.figure(
            f"epochs_{architecture}",
            figures.by_epoch(estimates, ("pairs", "precision", "recall", "bleu"), 3),
            f"The {ARCHITECTURES[architecture]}, on {' and '.join(sizes)}. Each epoch mines "
            "afresh. Bands are 95% intervals.",
        )
    shares = {name: {"metric": name} for name in ("precision", "recall") if results.has_gold}
    table = _by_system(results, "train", shares)
    table.insert(2, "accepted pairs", list(where(results.kept, metric="pairs")["value"]))
    epochs = results.trainings.groupby(tables.SYSTEM, sort=False)["kept_epoch"]
    table.insert(2, "epoch", [", ".join(map(str, kept)) for _, kept in epochs])
    caption = "Mining in the epoch whose weights were kept. The pairs are in ssnmt/pairs/."
    section.table(
        "mining", table, caption, {"accepted pairs": ",.0f"} | dict.fromkeys(shares, ".2f")
    )


def _curriculum(section: Section, results: Results) -> None:
    estimates = where(results.by_epoch, **results.featured._asdict())
    if (sizes := where(estimates, metric="words")["n"]).empty:
        return
    name, corpus = system_name(*results.featured), results.corpus
    section.heading("What is mined, and when")
    section.figure(
        "curriculum",
        figures.by_epoch(estimates, ("anchored", "words", "rarity"), 3),
        f"The pairs of {name}: means of {span(sizes)} pairs from each epoch, "
        "with 95% intervals. Rarer pieces have more bits.",
    )
    sample = tables.SAMPLE.frame(results.folder, **_first_run(results))
    ends = sample[sample["epoch"].isin([sample["epoch"].min(), sample["epoch"].max()])]
    shown = ends.sample(frac=1, random_state=0).groupby("epoch").head(SHOWN_PAIRS)
    names = {"text_a": f"{corpus.language_a} text", "text_b": f"{corpus.language_b} text"}
    names |= {"score_ce": "Ce score", "score_ch": "Ch score", "correct": "true pair"}
    shown = shown.sort_values("epoch")[["epoch", *names]].dropna(axis="columns", how="all")
    caption = f"Pairs that {name} accepted in its first and last epoch, drawn at random."
    formats = dict.fromkeys(names.values(), ".2f")
    section.table("sample_pairs", shown.rename(columns=names), caption, formats)
