"""Two halves of one corpus, between which no word has shifted unless a shift is planted."""

import random
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from glotlab.errors import UserError

PASSAGE_WORDS = 1000
SHARES = (1.0, 0.5)  # of a planted word's occurrences that are swapped


class Plant(NamedTuple):
    partner: str
    share: float


def deal(sentences: Iterable[list[str]], half: int, seed: str) -> Iterator[list[str]]:
    """Half 0 or 1. Of every two passages in a row, each half gets one at random.

    Passages stay whole, so that the halves differ in topic as two samples of documents would.
    """
    rng = random.Random(seed)
    passage, words, first = 0, 0, rng.randrange(2)
    for sentence in sentences:
        if (first + passage) % 2 == half:
            yield sentence
        words += len(sentence)
        if words >= PASSAGE_WORDS:
            passage, words = passage + 1, 0
            if passage % 2 == 0:
                first = rng.randrange(2)


def choose_plants(
    counts: Mapping[str, int], pairs: int, min_count: int, rng: random.Random
) -> dict[str, Plant]:
    """For each of `SHARES`, this many pairs of words that are next to each other in frequency."""
    ranked = sorted((word for word in counts if counts[word] >= min_count), key=counts.__getitem__)
    couples = list(zip(ranked[::2], ranked[1::2], strict=False))
    if (needed := pairs * len(SHARES)) > len(couples):
        raise UserError(
            f"Planting needs {2 * needed} words that occur {min_count} times or more in half of "
            f"the corpus, but it has {len(ranked)}. Lower 'pairs' or 'min_count' under 'planted'."
        )
    plants: dict[str, Plant] = {}
    for (one, other), share in zip(rng.sample(couples, needed), SHARES * pairs, strict=True):
        plants |= {one: Plant(other, share), other: Plant(one, share)}
    return plants


def swap(words: list[str], plants: Mapping[str, Plant], rng: random.Random) -> list[str]:
    return [
        plants[word].partner if word in plants and rng.random() < plants[word].share else word
        for word in words
    ]
