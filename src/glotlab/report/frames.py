"""Picking and scaling the rows of a result table."""

from typing import Any

import pandas as pd


def where(frame: pd.DataFrame, **equal_to: Any) -> pd.DataFrame:
    for column, value in equal_to.items():
        frame = frame[frame[column] == value]
    return frame


def one(frame: pd.DataFrame, **equal_to: Any) -> Any:
    """The first such row, or None."""
    return next(where(frame, **equal_to).itertuples(), None)


def in_points(frame: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """With these columns of fractions, and `low` and `high`, multiplied by 100."""
    return frame.assign(**{name: 100 * frame[name] for name in (*columns, "low", "high")})


def with_interval(frame: pd.DataFrame, column: str, name: str) -> pd.DataFrame:
    """One column and its interval, under names that can stand beside other such columns."""
    return frame[[column, "low", "high"]].set_axis([name, f"{name} low", f"{name} high"], axis=1)
