"""Cutting examples into subwords, so that every word keeps a place of its own."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from tokenizers import Encoding, Tokenizer

from glotlab.data.examples import Example

NO_LABEL = -1
HEAVILY_SPLIT = 4  # pieces to a word
MOST_MEASURED = 50_000  # examples; a larger split's subword statistics come from a sample
WORD_COUNTS = ("measured_words", "unknown_words", "heavily_split_words")


class Window(NamedTuple):
    """One input of the encoder: a whole example, or part of an over-long sentence."""

    item: int  # the example's position in its file
    pieces: list[int]
    owners: list[int]  # for each piece, the position of its label in `labels`, or NO_LABEL
    labels: list[str]


@dataclass
class Subwords:
    tokenizer: Tokenizer
    unknown: int
    longest_input: int

    def __post_init__(self) -> None:
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is only text
        framed = self.tokenizer.encode("a")
        inner = [place for place, word in enumerate(framed.word_ids) if word is not None]
        self.opening, self.closing = framed.ids[: inner[0]], framed.ids[inner[-1] + 1 :]
        # A byte-level vocabulary knows a word by the space before it.
        together, first, second = (part.ids for part in self._encode(["a b", "a", "b"]))
        self.word_prefix = "" if together == first + second else " "

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        limits = {"unknown": self.unknown, "longest_input": self.longest_input}
        (folder / "limits.json").write_text(json.dumps(limits), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        limits = json.loads((folder / "limits.json").read_bytes())
        return cls(Tokenizer.from_file(str(folder / "tokenizer.json")), **limits)

    def windows(self, examples: dict[int, Example], max_length: int) -> list[Window]:
        """Sentences are windowed, so that no word is lost. Texts are cut at `max_length`."""
        room = min(max_length, self.longest_input) - len(self.opening) - len(self.closing)
        units = self._encode_units(list(examples.values()))
        pieces = {unit: encoding.ids[:room] or [self.unknown] for unit, encoding in units.items()}
        windows = []
        for item, example in examples.items():
            if example.words is None:
                framed = self.opening + pieces[example.text] + self.closing
                owners = [0] + [NO_LABEL] * (len(framed) - 1)
                windows.append(Window(item, framed, owners, example.labels))
                continue
            words = [pieces[self.word_prefix + word] for word in example.words]
            for span in _spans([len(word) for word in words], room):
                inner = [piece for word in words[span] for piece in word]
                owners = [owner for owner, word in enumerate(words[span]) for _ in word]
                owners = [NO_LABEL] * len(self.opening) + owners + [NO_LABEL] * len(self.closing)
                framed = self.opening + inner + self.closing
                windows.append(Window(item, framed, owners, example.labels[span]))
        return windows

    def fragmentation(self, examples: Sequence[Example]) -> dict[str, float]:
        """Mean subwords per example, the shares of split words and unknown pieces, and counts."""
        uses = Counter(unit for example in examples for unit in self._units(example))
        pieces = words = split = unknown = unknown_words = heavily_split = 0
        for unit, encoding in self._encode_units(examples).items():
            cut, times = _words(encoding), uses[unit]
            pieces += times * len(encoding)
            words += times * len(cut)
            split += times * sum(len(word) > 1 for word in cut)
            unknown += times * encoding.ids.count(self.unknown)
            unknown_words += times * sum(self.unknown in word for word in cut)
            heavily_split += times * sum(len(word) >= HEAVILY_SPLIT for word in cut)
        # As in the typology paper, a text counts its start and end tokens and a sentence does not.
        frame = len(self.opening) + len(self.closing) if examples[0].words is None else 0
        return {
            "avg_tokens": pieces / len(examples) + frame,
            "split_words_pct": 100 * split / max(words, 1),
            "unknown_pct": 100 * unknown / max(pieces, 1),
        } | dict(zip(WORD_COUNTS, (words, unknown_words, heavily_split), strict=True))

    def _units(self, example: Example) -> list[str]:
        if example.words is None:
            return [example.text]
        return [self.word_prefix + word for word in example.words]

    def _encode_units(self, examples: Sequence[Example]) -> dict[str, Encoding]:
        """Each distinct word or text is cut once."""
        units = list(dict.fromkeys(unit for example in examples for unit in self._units(example)))
        return dict(zip(units, self._encode(units), strict=True))

    def _encode(self, texts: list[str]) -> list[Encoding]:
        """Vocabularies were learnt from composed letters, which not every tokeniser restores."""
        composed = [unicodedata.normalize("NFC", text) for text in texts]
        return self.tokenizer.encode_batch(composed, add_special_tokens=False)


def _spans(lengths: list[int], room: int) -> Iterator[slice]:
    """Runs of whole words that fit, of about equal size so that none is left without context."""
    total = sum(lengths)
    share = total / -(-total // room)
    start = used = 0
    for position, length in enumerate(lengths):
        if used + length > room or used >= share:
            yield slice(start, position)
            start, used = position, 0
        used += length
    yield slice(start, len(lengths))


def _words(encoding: Encoding) -> list[list[int]]:
    """Each word's pieces. Punctuation is a word of its own, also where a tokeniser attaches it."""
    words: list[list[int]] = []
    previous = None
    for piece, token, word in zip(encoding.ids, encoding.tokens, encoding.word_ids, strict=True):
        is_punctuation = unicodedata.category(token[-1]).startswith("P")
        if word == previous and not is_punctuation:
            words[-1].append(piece)
        else:
            words.append([piece])
        previous = None if is_punctuation else word
    return words
