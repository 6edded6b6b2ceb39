"""When two texts are the same text."""

import unicodedata


def plain_text(text: str) -> str:
    """In composed Unicode form, on one line, with single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())
