"""What the study's cells hold. Sides `a` and `b` are the first and the second language."""

from pathlib import Path

import pyarrow as pa

from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table

SIDES = ("a", "b")

# A sentence's id is its place among all sentences of its side.
GOLD = Table("gold", a=INTEGER, b=INTEGER)
HELD_OUT = Table("held_out", line=INTEGER, a=TEXT, b=TEXT)

_PAIR = {"epoch": INTEGER, "a": INTEGER, "b": INTEGER, "score_ce": REAL, "score_ch": REAL}
ACCEPTED = Table("accepted", **_PAIR)
_PAIR_WITH_TEXT = _PAIR | {"document": INTEGER, "text_a": TEXT, "text_b": TEXT, "correct": FLAG}
MINED = Table("mined", **_PAIR_WITH_TEXT)
# A block is a run of documents, and is what the bootstrap draws.
SAMPLE = Table("sample", **_PAIR_WITH_TEXT, block=INTEGER, anchored=FLAG, words=REAL, rarity=REAL)
MINING = Table("mining", epoch=INTEGER, block=INTEGER, pairs=INTEGER, correct=INTEGER, gold=INTEGER)
# `bleu` and `chrf` are sacreBLEU's counts for the sentence, whose sums give the score.
TRANSLATIONS = Table(
    "translations",
    split=TEXT,
    epoch=INTEGER,
    direction=TEXT,
    sentence=INTEGER,
    translation=TEXT,
    bleu=pa.list_(pa.int32()),
    chrf=pa.list_(pa.int32()),
)


def plain_file(folder: Path, side: str) -> Path:
    """One side of the pairs of the epoch whose weights were kept, a sentence to a line."""
    return folder / f"mined.{side}.txt"
