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
        """Mean subwords per example, and the percentages of split words and unknown pieces."""
        uses = Counter(unit for example in examples for unit in self._units(example))
        pieces = words = split = unknown = 0
        for unit, encoding in self._encode_units(examples).items():
            lengths = _word_lengths(encoding)
            pieces += uses[unit] * len(encoding)
            words += uses[unit] * len(lengths)
            split += uses[unit] * sum(length > 1 for length in lengths)
            unknown += uses[unit] * encoding.ids.count(self.unknown)
        # As in the typology paper, a text counts its start and end tokens and a sentence does not.
        frame = len(self.opening) + len(self.closing) if examples[0].words is None else 0
        return {
            "avg_tokens": pieces / len(examples) + frame,
            "split_words_pct": 100 * split / max(words, 1),
            "unknown_pct": 100 * unknown / max(pieces, 1),
        }

    def _units(self, example: Example) -> list[str]:
        if example.words is None:
            return [example.text]
        return [self.word_prefix + word for word in example.words]

    def _encode_units(self, examples: Sequence[Example]) -> dict[str, Encoding]:
        """Each distinct word or text is cut once."""
        units = list(dict.fromkeys(unit for example in examples for unit in self._units(example)))
        return dict(zip(units, self._encode(units), strict=True))

    def _encode(self, texts: list[str]) -> list[Encoding]:
        return self.tokenizer.encode_batch(texts, add_special_tokens=False)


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


def _word_lengths(encoding: Encoding) -> list[int]:
    """Pieces per word. Punctuation is a word of its own, also where a tokeniser attaches it."""
    lengths: list[int] = []
    previous = None
    for token, word in zip(encoding.tokens, encoding.word_ids, strict=True):
        is_punctuation = unicodedata.category(token[-1]).startswith("P")
        if word == previous and not is_punctuation:
            lengths[-1] += 1
        else:
            lengths.append(1)
        previous = None if is_punctuation else word
    return lengths
