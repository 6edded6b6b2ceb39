"""What the report calls things."""

import pandas as pd

TASK_NAMES = {"ner": "NER", "sentiment": "Sentiment"}


def title(task: str, model: str) -> str:
    return f"{TASK_NAMES[task]}, {model}"


def pair_names(rows: pd.DataFrame) -> pd.Series:
    return rows["source"] + " → " + rows["target"]


def resampled(seeds: int) -> str:
    if seeds > 1:
        return f"intervals over test items and {seeds} seeds"
    return "intervals over test items; one seed, so without the spread between trainings"
