"""Example sentences for a few words, drawn in one pass over a corpus."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable

EXAMPLES_PER_WORD = 3
CONTEXT = 12  # words on each side
LONGEST_EXAMPLE = 400  # characters


def sample_examples(
    passages: Iterable[str], words: Collection[str], split: Callable[[str], list[str]]
) -> dict[str, list[str]]:
    """For each word, its context in a few of the passages that have it, each as likely as any."""
    wanted, rng = set(words), random.Random(0)
    seen: Counter[str] = Counter()
    kept: dict[str, list[str]] = defaultdict(list)
    for passage in passages:
        for word in sorted(wanted.intersection(split(passage))):
            seen[word] += 1
            if seen[word] <= EXAMPLES_PER_WORD:
                kept[word].append(passage)
            elif (place := rng.randrange(seen[word])) < EXAMPLES_PER_WORD:
                kept[word][place] = passage
    return {word: [_context(passage, word, split) for passage in kept[word]] for word in kept}


def _context(passage: str, word: str, split: Callable[[str], list[str]]) -> str:
    """The text around the word as it was written, with the word in «guillemets»."""
    pieces = passage.split()
    at = next(index for index, piece in enumerate(pieces) if word in split(piece))
    before, after = pieces[max(at - CONTEXT, 0) : at], pieces[at + 1 : at + 1 + CONTEXT]
    opening = ["…"] if at > CONTEXT else []
    ending = ["…"] if at + 1 + CONTEXT < len(pieces) else []
    return " ".join([*opening, *before, f"«{pieces[at]}»", *after, *ending])[:LONGEST_EXAMPLE]
