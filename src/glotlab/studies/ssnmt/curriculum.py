"""How easy a mined pair was to find, and how hard it is."""

import numpy as np
import regex

_WORD = regex.compile(r"\w+")


def is_anchored(a: str, b: str) -> bool:
    """Whether both sentences have the same number or name.

    A name is a word with a capital. Two first words do not count, as any first word has one.
    """
    first, second = _WORD.findall(a), _WORD.findall(b)
    shared = set(first) & set(second)
    inner = {*first[1:], *second[1:]}
    return any(word[0].isdigit() or (word[0].isupper() and word in inner) for word in shared)


def words(a: str, b: str) -> float:
    return (len(_WORD.findall(a)) + len(_WORD.findall(b))) / 2


def rarity(a: np.ndarray, b: np.ndarray, frequencies: np.ndarray) -> float:
    """The mean information of the pieces of both sentences, in bits, by their frequency."""
    return float(-np.log2(np.concatenate([frequencies[0, a], frequencies[1, b]])).mean())
