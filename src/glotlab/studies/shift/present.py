"""The shift study's section of the report."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from glotlab.report.section import Section
from glotlab.studies.shift import present_scores, present_words, published, tables
from glotlab.studies.shift.findings import add_findings
from glotlab.studies.shift.results import Dataset

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Present


def run(job: Present, workspace: Workspace) -> None:
    folder = workspace.folder
    section = Section(folder, published.PAPER, job.notices)
    datasets = tables.DATASETS.frame(folder)
    _overview(section, datasets[~datasets["planted"]])
    results = [Dataset(folder, about) for about in datasets.itertuples()]
    add_findings(section, results)
    for data in results:
        if data.about.planted:
            present_scores.planted(section, data)
            continue
        present_words.top_words(section, data)
        present_words.null_control(section, data)
        present_scores.gold(section, data)
        present_words.alignments(section, data)
        present_words.rankings(section, data)
    section.save()


def _overview(section: Section, datasets: pd.DataFrame) -> None:
    columns = ["dataset", "side_a", "words_a", "side_b", "words_b", "shared_words", "seeds"]
    shown = datasets[[*columns, "repeatable"]]
    caption = "The corpora, in running words. Ready-made vectors have no such count."
    if not datasets["repeatable"].all():
        caption += (
            " word2vec ran on several workers, so the same seed would not give the same vectors "
            "again; shift.word2vec.repeatable makes it use one."
        )
    section.table("datasets", shown, caption, ",.0f")
