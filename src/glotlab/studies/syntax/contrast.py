"""Where the two sentences of a pair differ."""

import re
from typing import NamedTuple

from glotlab.studies.syntax.words import PUNCTUATION, STOPS

HAN = "\u3400-\u9fff"
_CHARACTER_OR_RUN = re.compile(f"[{HAN}]|[^{HAN} ]+")
_UNSEGMENTED = re.compile(rf"\S*[{HAN}]\S*( \.)?")  # with the stop that `with_full_stop` adds


class Contrast(NamedTuple):
    prefix: str  # all that comes before the word, with its space
    good: str
    bad: str


def contrast(good: str, bad: str) -> Contrast | None:
    """The one word in which the sentences differ, less its punctuation. None if there is none.

    In Chinese that is written without spaces, each character counts as a word.
    """
    unsegmented = not good.isascii() and _UNSEGMENTED.fullmatch(good)
    split, space = (_CHARACTER_OR_RUN.findall, "") if unsegmented else (str.split, " ")
    good_words, bad_words = split(good), split(bad)
    if len(good_words) != len(bad_words):
        return None
    differing = [at for at, word in enumerate(good_words) if word != bad_words[at]]
    if len(differing) != 1:
        return None
    at = differing[0]
    forms = good_words[at].rstrip(PUNCTUATION), bad_words[at].rstrip(PUNCTUATION)
    if not all(forms) or forms[0] == forms[1]:  # the punctuation is what differs
        forms = good_words[at], bad_words[at]
    return Contrast(space.join([*good_words[:at], ""]), *forms)


def with_full_stop(good: str, bad: str) -> tuple[str, str]:
    """A model cannot otherwise know that the sentence is over."""
    if any(text.rstrip("\"'”’»)").endswith(tuple(STOPS)) for text in (good, bad)):
        return good, bad
    return f"{good} .", f"{bad} ."
