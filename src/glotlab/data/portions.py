"""Which split a text falls into, in a corpus that came as a whole."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

from glotlab.data.plain_text import plain_text

if TYPE_CHECKING:
    from glotlab.data.jobs import Portion


def is_in_portion(text: str, portion: Portion) -> bool:
    """The split follows from the text and the seed, so copies of a text stay together."""
    digest = hashlib.sha256(f"{portion.seed} {plain_text(text)}".encode()).digest()
    draw = int.from_bytes(digest[:8]) / 2**64
    if draw < portion.test_share:
        return portion.split == "test"
    if draw < portion.test_share + portion.dev_share:
        return portion.split == "dev"
    return portion.split == "train"
