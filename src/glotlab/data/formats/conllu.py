"""CoNLL-U treebanks: each word's FORM and UPOS."""

import re
from pathlib import Path
from typing import Any

from glotlab.data.examples import Example, count
from glotlab.data.lines import blocks
from glotlab.errors import UserError

COLUMNS = 10
NON_WORD_ID = re.compile(r"\d+[-.]\d+")  # a multiword range or an empty node


def read(path: Path, *, non_words: bool = False, tagged: bool = True) -> list[Example]:
    """Only rows with an integer ID are words, unless `non_words` asks for all rows."""
    sentences = []
    for block in blocks(path):
        words, tags, last_id = [], [], 0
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
            elif row_id != str(last_id + 1):
                raise UserError(
                    f"{path}:{number}: expected word {last_id + 1}, found ID '{row_id}'. "
                    "A blank line belongs between sentences, and only there."
                )
            elif tagged and tag in ("_", ""):
                raise UserError(f"{path}:{number}: '{word}' has no tag in the UPOS column (4).")
            else:
                last_id += 1
            words.append(word)
            tags.append(tag)
        if words:
            sentences.append(Example.sentence(words, tags))
    return sentences


def inspect(path: Path) -> dict[str, Any]:
    return count(read(path))
