"""What two sides need to be compared. The check asks before training, and the comparison after."""

from collections.abc import Container, Sequence

FEWEST_SHARED = 20  # so that 5% of them are at least one landmark


def spelling(word: str, vocabulary: Container[str]) -> str | None:
    """The word as written, or else in lower case, if the vocabulary has either."""
    return next((form for form in (word, word.lower()) if form in vocabulary), None)


def unequal_widths(width_a: int, width_b: int) -> str:
    return (
        f"One side's vectors have {width_a} dimensions and the other's {width_b}. A rotation "
        "needs the same number."
    )


def too_few_shared(size_a: int, size_b: int, shared: int) -> str:
    return (
        f"The two vocabularies, of {size_a:,} and {size_b:,} words, share only {shared}. The "
        "corpora must be in one language and tokenised alike; if they are small, lower "
        "shift.word2vec.min_count."
    )


def no_gold_word(words: Sequence[str]) -> str:
    return (
        f"None of the {len(words)} gold words, such as '{words[0]}', has a vector on both sides. "
        "Are they spelt as in the corpora, and should those have 'tokenised: true'?"
    )
