"""Installed fonts for the scripts that matplotlib's own lacks, such as Thai and Chinese."""

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text


def add_fallback_fonts(figure: Figure) -> set[str]:
    """Returns the letters that no installed font has, which PDF and PNG will show as boxes."""
    texts = [text for text in figure.findobj(Text) if not text.get_text().isascii()]
    letters = {letter for text in texts for letter in text.get_text() if letter.isprintable()}
    installed = {font.name for font in font_manager.fontManager.ttflist}
    installed = {name for name in installed if not name.startswith("Last Resort")}  # it is boxes
    families = []
    for family in ["sans-serif", *sorted(installed, key=lambda name: ("Sans" not in name, name))]:
        if not letters:
            break
        font = font_manager.get_font(font_manager.findfont(FontProperties([family])))
        if found := {letter for letter in letters if font.get_char_index(ord(letter))}:
            families.append(family)
            letters -= found
    for text in texts:
        text.set_fontfamily(list(dict.fromkeys(["sans-serif", *families])))
    return letters
