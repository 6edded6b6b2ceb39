"""The analysed tables of one set of pairs, for the findings and the body of the report."""

from pathlib import Path
from typing import Any

import pandas as pd

from glotlab.studies.syntax import tables
from glotlab.studies.syntax.labels import short
from glotlab.tables import Table


class SetResults:
    def __init__(self, folder: Path, name: str, bayes_unit: str, scoring: str) -> None:
        self.folder, self.name, self.unit = folder, name, bayes_unit
        self.accuracy = self.rows(tables.ACCURACY, common=True)
        models = self.rows(tables.BAYES_FACTORS, unit="model")["observations"]
        self.steps = self.rows(tables.BAYES_FACTORS, unit=bayes_unit).assign(models=models)
        self.comparisons = self.rows(tables.COMPARISONS)
        self.not_beaten = self.rows(tables.HEADLINE)
        self.needs = self.rows(tables.EXTRAPOLATION)
        self.trainings = tables.TRAININGS.frame(folder)
        self.scoring = scoring
        # The LSTMs share their vocabulary, so one stands for all in what it skips and ties.
        scores = self.rows(tables.SCORES, model=tables.LSTM, scoring=scoring)
        counts = scores.groupby("construction")[["n", "ties", "with_unknown_words"]].min().sum()
        self.scored, self.ties, self.with_unknown_words = map(int, counts)

    @property
    def is_blank(self) -> bool:
        """Whether the LSTMs skipped or tied every pair, so that their accuracy means nothing."""
        return self.ties == self.scored

    def rows(self, table: Table, **equal_to: Any) -> pd.DataFrame:
        return table.frame(self.folder, pairs=self.name, **equal_to)

    def best_lstms(self) -> str:
        best = self.comparisons.iloc[0]
        return f"{short(best.lstm_words)} words, width {best.lstm_width}"
