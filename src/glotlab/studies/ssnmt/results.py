"""The analysed tables, as the findings, the figures and the section all read them."""

from pathlib import Path
from typing import Any

import pandas as pd

from glotlab.studies.ssnmt import tables
from glotlab.studies.ssnmt.systems import CONTROLS, MAIN


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.corpus = next(tables.CORPUS.frame(folder).itertuples())
        self.trainings = tables.TRAININGS.frame(folder)
        self.contrasts = tables.CONTRASTS.frame(folder)
        self.growth = tables.GROWTH.frame(folder)
        estimates = tables.ESTIMATES.frame(folder)
        self.kept = estimates[estimates["epoch"].isna()]
        self.by_epoch = estimates[estimates["epoch"].notna()]
        self.systems = list(self.trainings[tables.SYSTEM].drop_duplicates().itertuples(index=False))
        first, second = self.corpus.language_a, self.corpus.language_b
        self.directions = [f"{first}-{second}", f"{second}-{first}"]
        splits = set(self.kept["split"])
        self.split = next((split for split in ("test", "dev") if split in splits), None)
        self.test_in_dev = 0 if pd.isna(self.corpus.test_in_dev) else int(self.corpus.test_in_dev)
        self.has_gold = not pd.isna(self.corpus.gold)

    @property
    def featured(self) -> Any:
        """The system that the headline, the curriculum and the samples are of."""
        return min(self.systems, key=lambda row: (row.system in CONTROLS, row.system != MAIN))
