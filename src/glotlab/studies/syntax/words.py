"""Cutting a line of text into words and sentences, as a language model reads them.

Unlike `data.running_text`, this keeps punctuation as words. Unlike `data.sentences`, it finds a
sentence's end among words, and does not rely on capitals.
"""

import re
from collections.abc import Iterable

END, UNKNOWN, NUMERAL = "<eos>", "<unk>", "<num>"
STOPS = ".!?…。！？؟।"
PUNCTUATION = STOPS + ',;:"()[]{}¿¡«»“”„،؛，、'
_STOPS, _CLOSERS = frozenset(STOPS), frozenset(")]}»”")
_MARK = f"[{re.escape(PUNCTUATION)}]"
_PLAIN = rf"[^\s{re.escape(PUNCTUATION)}]"
# An abbreviation such as "e.g.", a word with any inner marks as in "3.5", or one mark.
_WORD = re.compile(rf"(?:[^\W\d]\.){{2,}}|{_PLAIN}+(?:[.,:]{_PLAIN}+)*|{_MARK}")
_NUMERAL = re.compile(r"[-+]?\d+(?:[.,]\d+)*")


def split_punctuation(text: str) -> list[str]:
    return _WORD.findall(text)


def looks_tokenised(lines: Iterable[str]) -> bool:
    """Whether most marks of punctuation stand apart from the word before them."""
    endings = [len(word) == 1 for line in lines for word in line.split() if word[-1] in PUNCTUATION]
    return 2 * sum(endings) >= len(endings)


def mark_sentences(words: list[str]) -> list[str]:
    """Put `END` after each sentence: after its stop, and any quotes and brackets that it closes."""
    marked: list[str] = []
    start, quoting = 0, False
    for stop in [index for index, word in enumerate(words) if word in _STOPS]:
        if stop < start:
            continue
        quoting ^= words[start:stop].count('"') % 2 == 1
        end = stop + 1
        while end < len(words):
            if quoting and words[end] == '"':
                quoting = False
            elif words[end] not in _STOPS and words[end] not in _CLOSERS:
                break
            end += 1
        marked += [*words[start:end], END]
        start = end
    return [*marked, *words[start:], END] if start < len(words) else marked


def is_numeral(word: str) -> bool:
    return _NUMERAL.fullmatch(word) is not None
