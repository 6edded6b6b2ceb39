"""The words that an LSTM knows, and how it reads a test sentence."""

import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from glotlab.data.faults import Faults, quoted
from glotlab.data.lines import numbered_lines
from glotlab.errors import UserError
from glotlab.files import write_text
from glotlab.studies.syntax.words import END, NUMERAL, UNKNOWN, is_numeral, split_punctuation

FILE = "vocabulary.json"


class Vocabulary:
    def __init__(
        self,
        words: Sequence[str],
        *,
        lower_case: bool = True,
        capitalise: bool = False,
        numerals: bool = False,
    ) -> None:
        self.words = list(words)
        self.lower_case, self.capitalise, self.numerals = lower_case, capitalise, numerals
        self.ids = {word: index for index, word in enumerate(words)}
        self.end, self.unknown = self.ids[END], self.ids[UNKNOWN]

    def __len__(self) -> int:
        return len(self.words)

    def id_of(self, word: str) -> int:
        if word not in self.ids and self.numerals and is_numeral(word):
            word = NUMERAL
        return self.ids.get(word, self.unknown)

    def split(self, sentence: str) -> list[str]:
        """A test sentence's words. Punctuation and clitics come off a word that is not known."""
        sentence = unicodedata.normalize("NFC", sentence.lower() if self.lower_case else sentence)
        if self.capitalise:
            sentence = sentence[:1].upper() + sentence[1:]
        words = []
        for word in sentence.split():
            if word in self.ids:
                words.append(word)
            else:
                words += [part for bare in split_punctuation(word) for part in self._clitics(bare)]
        return words

    def encode(self, sentence: str) -> list[int]:
        return [self.id_of(word) for word in self.split(sentence)]

    def _clitics(self, word: str) -> list[str]:
        """`author's` as `author 's`, and `l'auteur` as `l' auteur`, where those are known."""
        if word not in self.ids and (match := re.fullmatch(r"(.+)(['’])(.+)", word)):
            before, mark, after = match.groups()
            if mark + after in self.ids:
                return [before, mark + after]
            if before + mark in self.ids:
                return [before + mark, after]
        return [word]

    def save(self, folder: Path) -> None:
        fields = ("lower_case", "capitalise", "numerals", "words")
        content = {name: getattr(self, name) for name in fields}
        write_text(folder / FILE, json.dumps(content, ensure_ascii=False))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / FILE).read_bytes()))


def read_word_list(path: Path) -> list[str]:
    """One word to a line, in the order of their ids."""
    words = []
    with Faults(path) as faults:
        for number, line in numbered_lines(path):
            word = line.strip(" \t")
            if " " in word or "\t" in word:
                faults.add(number, f"a vocabulary has one word to a line, not {quoted(line)}.")
            elif word:
                words.append(unicodedata.normalize("NFC", word))
    if not words:
        raise UserError(f"{path}: the vocabulary is empty.")
    return words
