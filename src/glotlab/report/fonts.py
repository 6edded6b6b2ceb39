"""Making any text drawable in a figure: Thai and Chinese, and stray control characters."""

import re

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def replace_control_characters(figure: Figure) -> None:
    """One of them would make the whole SVG unreadable."""
    for text in figure.findobj(Text):
        text.set_text(NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text.get_text()))


def add_fallback_fonts(figure: Figure) -> set[str]:
    """Returns the letters that no installed font has, which PDF and PNG will show as boxes."""
    texts = [text for text in figure.findobj(Text) if not text.get_text().isascii()]
    letters = {letter for text in texts for letter in text.get_text() if letter.isprintable()}
    missing = _without_glyph(letters, font_manager.findfont("DejaVu Sans"))
    families = ["sans-serif"]
    fonts = font_manager.fontManager.ttflist
    for font in sorted(fonts, key=lambda font: ("Sans" not in font.name, font.name)):
        is_plain = (font.weight, font.style) == (400, "normal")
        if missing and is_plain and not font.name.startswith("Last Resort"):  # which is all boxes
            if (left := _without_glyph(missing, font.fname)) != missing:
                families.append(font.name)
            missing = left
    for text in texts:
        text.set_fontfamily(families)
    return missing


def _without_glyph(letters: set[str], font_file: str) -> set[str]:
    font = font_manager.get_font(font_file)
    return {letter for letter in letters if not font.get_char_index(ord(letter))}
