"""Cutting raw text into sentences, by rules that need no model of its language."""

import regex

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Mt Jr Sr Gen Col Lt Capt Rev Hon No Nos Vol Fig Mme Mlle MM Mgr Ste Sra "
    "Nr vs cf ca approx pp vol av apr bzw"
)
_CLOSERS = r"""(?:["'”’“)\]」』]|\s?»(?!\w)|\[\d+\])*+"""  # the last is a footnote's mark


def _ends(not_before: str, abbreviations: str) -> regex.Pattern[str]:
    return regex.compile(
        # A stop after an initial or a usual abbreviation ends nothing.
        rf"(?:(?<!\b(?:\p{{L}}|{abbreviations.replace(' ', '|')}))\.|[!?…؟।॥։።۔།]){_CLOSERS}"
        rf"(?=\s++(?!{not_before})[^,;:.!?])"
        r"|(?<=\s)\.(?=\s++[^.])"  # in tokenised text, whatever its case
        rf"|[。！？။។]++{_CLOSERS}"
    )


# Georgian's letters count as small, but its sentences start with them.
_END = _ends(r"(?!\p{Georgian})\p{Ll}", _ABBREVIATIONS)
_END_IN_LOWER_CASE = _ends(r"(?<=(?:\.\.|…)\s+)\p{Ll}", _ABBREVIATIONS.lower())


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence. A small letter starts none, if the text has capitals."""
    end = _END_IN_LOWER_CASE if text.islower() else _END
    return split_lines(end.sub("\\g<0>\n", text))


def split_lines(text: str) -> list[str]:
    return [stripped for line in text.split("\n") if (stripped := line.strip())]
