"""Phrases that every study's sentences and captions use."""

from collections.abc import Iterable
from typing import Any
from unicodedata import bidirectional


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def isolated(word: str) -> str:
    """Or a list of Arabic or Hebrew words would be shown in reverse order within a sentence."""
    is_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in word)
    return (
        f"\N{FIRST STRONG ISOLATE}{word}\N{POP DIRECTIONAL ISOLATE}" if is_right_to_left else word
    )


def listed(items: Iterable[str]) -> str:
    """`a, b and c`"""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def span(counts: Any) -> str:
    """The lowest and the highest of a column, or its one value."""
    return " to ".join(dict.fromkeys(f"{count:,.0f}" for count in (counts.min(), counts.max())))


def bounds(low: float, high: float, spec: str = ".1f") -> str:
    return f"{low:{spec}} to {high:{spec}}"


def spread(row: Any, spec: str = ".1f") -> str:
    """A row's `value`, with its `low` and `high`."""
    return f"{row.value:{spec}} ({bounds(row.low, row.high, spec)})"
