"""The analysed tables of one dataset, for the findings and the body of the report."""

from pathlib import Path
from typing import Any

import pandas as pd

from glotlab.studies.shift.labels import LANDMARKS
from glotlab.tables import Table


class Dataset:
    def __init__(self, folder: Path, about: Any) -> None:
        self.folder, self.about = folder, about  # its row in the table of datasets
        self.name: str = about.dataset
        self.sides = {"a": about.side_a, "b": about.side_b}
        self.main = LANDMARKS[about.main_landmarks]
        self.resampled = "words" if about.seeds == 1 else f"words and {about.seeds} seeds"

    def rows(self, table: Table, **equal_to: Any) -> pd.DataFrame:
        return table.frame(self.folder, dataset=self.name, **equal_to)
