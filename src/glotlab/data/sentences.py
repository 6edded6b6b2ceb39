"""Cutting raw text into sentences, by rules that need no model of its language."""

import regex

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Mt Jr Sr Gen Col Lt Capt Rev Hon No Nos Vol Fig Mme Mlle MM Mgr Ste Sra "
    "Nr vs cf ca approx pp vol av apr bzw"
)
_CLOSERS = r"""(?:["'”’“)\]」』]|\s?»(?!\w))*+"""
_END = regex.compile(
    # A stop after an initial or a usual abbreviation ends nothing, nor one before a small letter.
    rf"(?:(?<!\b(?:\p{{L}}|{_ABBREVIATIONS.replace(' ', '|')}))\.|[!?…؟।॥։።۔]){_CLOSERS}"
    r"(?=\s++[^\p{Ll},;:.!?])"
    r"|(?<=\s)\.(?=\s++[^.])"  # in tokenised text, whatever its case
    rf"|[。！？]++{_CLOSERS}"
)


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence."""
    return split_lines(_END.sub("\\g<0>\n", text))


def split_lines(text: str) -> list[str]:
    return [stripped for line in text.split("\n") if (stripped := line.strip())]
