"""CoNLL-U treebanks: each word's FORM and UPOS."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from glotlab.data.examples import Example, count
from glotlab.data.faults import Faults, quoted
from glotlab.data.lines import blocks, numbered_lines
from glotlab.errors import UserError
from glotlab.garbage import collector_paused

COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
OWN_COLUMNS = "# global.columns ="  # opens a file of CoNLL-U Plus
# Released treebanks skip IDs and even start again within a sentence, but never twice.
MOST_STARTS = 2
NON_WORD_ID = re.compile(r"\d+([-.])\d+")
NON_WORDS = {"-": "multiword ranges", ".": "empty nodes"}


@collector_paused()
def read(
    path: Path, *, non_words: bool = False, tagged: bool = True, dropped: Counter[str] | None = None
) -> list[Example]:
    """Only rows with an integer ID are words, unless `non_words` asks for all rows."""
    with Faults(path) as faults:
        reader = _Reader(faults, non_words, tagged, Counter() if dropped is None else dropped)
        sentences = [sentence for block in blocks(path) if (sentence := reader.sentence(block))]
        reader.check_widths()
    return sentences


class _Reader:
    def __init__(
        self, faults: Faults, non_words: bool, tagged: bool, dropped: Counter[str]
    ) -> None:
        self.faults, self.non_words, self.tagged, self.dropped = faults, non_words, tagged, dropped
        self.use_columns(1, COLUMNS)
        self.has_full_rows = False
        self.short_rows: list[tuple[int, int]] = []  # line and width

    def use_columns(self, line: int, names: list[str]) -> None:
        if names[:1] != ["ID"] or not {"FORM", "UPOS"} <= set(names):
            raise UserError(f"{self.faults.path}:{line}: expected ID first, and FORM and UPOS.")
        self.width, self.word_at, self.tag_at = len(names), names.index("FORM"), names.index("UPOS")

    def sentence(self, block: list[tuple[int, str]]) -> Example | None:
        words, tags, starts = [], [], 0
        is_sound = True  # after one fault, the order of the IDs would only repeat it
        for number, line in block:
            if line[0] == "#":
                if line.startswith(OWN_COLUMNS):
                    self.use_columns(number, line.removeprefix(OWN_COLUMNS).upper().split())
                continue
            fields = line.split("\t")
            if len(fields) == self.width:
                self.has_full_rows = True
            elif not self.can_serve(number, fields):
                is_sound = False
                continue
            row_id, word = fields[0].strip(), fields[self.word_at]
            tag = fields[self.tag_at].strip().upper()
            if row_id.isdecimal():
                starts += row_id == "1"
                if is_sound and not 0 < starts <= MOST_STARTS:
                    is_sound = False
                    self.faults.add(
                        number,
                        f"found ID {row_id}, but a sentence starts with 1, and a blank line "
                        "belongs between sentences and only there.",
                    )
                if not word:
                    self.faults.add(number, "this row has no word in the FORM column.")
                elif self.tagged and tag in ("_", ""):
                    self.faults.add(number, f"{quoted(word)} has no tag in the UPOS column.")
            elif not (non_word := NON_WORD_ID.fullmatch(row_id)):
                is_sound = False
                self.faults.add(number, f"{quoted(row_id)} is not the ID of a word.")
            elif not self.non_words:
                self.dropped[NON_WORDS[non_word[1]]] += 1
                continue
            words.append(word)
            tags.append(tag)
        return Example(" ".join(words), words, tags) if words else None

    def can_serve(self, line: int, fields: list[str]) -> bool:
        """Of a row of another width. Some files end all their rows early, or with a tab."""
        if len(fields) > self.width and not any(fields[self.width :]):
            return True
        if max(self.word_at, self.tag_at) < len(fields) < self.width:
            self.short_rows.append((line, len(fields)))
            return True
        self.wrong_width(line, len(fields))
        return False

    def check_widths(self) -> None:
        """Where only some rows are short, a column is missing, and it may be one before the tag."""
        widths = Counter(width for _, width in self.short_rows)
        usual = self.width if self.has_full_rows or not widths else widths.most_common(1)[0][0]
        for line, width in self.short_rows:
            if width != usual:
                self.wrong_width(line, width)

    def wrong_width(self, line: int, width: int) -> None:
        self.faults.add(
            line,
            f"CoNLL-U has {self.width} columns with tabs between them, and this line has {width}.",
        )


def looks_like(path: Path) -> bool:
    """Whether the first word has an ID and the ten columns."""
    lines = (line for _, line in numbered_lines(path) if line.strip() and line[0] != "#")
    first = next(lines, "").split("\t")
    return len(first) == len(COLUMNS) and first[0].partition("-")[0] == "1"


def inspect(path: Path) -> dict[str, Any]:
    dropped: Counter[str] = Counter()
    return count(read(path, dropped=dropped)) | {"dropped": +dropped}
