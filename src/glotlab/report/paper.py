"""What the report says of the paper behind a study."""

from typing import NamedTuple


class Paper(NamedTuple):
    title: str  # of the study
    question: str
    citation: str
    claim: str  # what the headline's verdict is about
    departures: tuple[str, ...]
