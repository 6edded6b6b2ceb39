"""CoNLL-U treebanks: each word's FORM and UPOS."""

import re
from pathlib import Path
from typing import Any

from glotlab.data.examples import Example, count
from glotlab.data.lines import blocks
from glotlab.errors import UserError

COLUMNS = 10
# Released treebanks skip IDs and even start again within a sentence, but never twice.
MOST_STARTS = 2
NON_WORD_ID = re.compile(r"\d+[-.]\d+")  # a multiword range or an empty node


def read(path: Path, *, non_words: bool = False, tagged: bool = True) -> list[Example]:
    """Only rows with an integer ID are words, unless `non_words` asks for all rows."""
    sentences = []
    for block in blocks(path):
        words, tags, starts = [], [], 0
        for number, line in block:
            if line.startswith("#"):
                continue
            fields = line.rstrip("\t").split("\t")
            if not 4 <= len(fields) <= COLUMNS:
                raise UserError(
                    f"{path}:{number}: CoNLL-U has {COLUMNS} columns with tabs between them, "
                    f"and this line has {len(fields)}."
                )
            row_id, word, tag = fields[0].strip(), fields[1], fields[3].strip().upper()
            if NON_WORD_ID.fullmatch(row_id):
                if not non_words:
                    continue
            elif not row_id.isdecimal():
                raise UserError(f"{path}:{number}: '{row_id[:20]}' is not the ID of a word.")
            elif not 0 < (starts := starts + (int(row_id) == 1)) <= MOST_STARTS:
                raise UserError(
                    f"{path}:{number}: found ID {row_id}, but a sentence starts with 1, and a "
                    "blank line belongs between sentences and only there."
                )
            elif tagged and tag in ("_", ""):
                raise UserError(f"{path}:{number}: '{word}' has no tag in the UPOS column (4).")
            words.append(word)
            tags.append(tag)
        if words:
            sentences.append(Example.sentence(words, tags))
    return sentences


def inspect(path: Path) -> dict[str, Any]:
    return count(read(path))
