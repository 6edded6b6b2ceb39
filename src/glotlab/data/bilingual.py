"""Which of two columns, files or folders holds which language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from glotlab.data import rows
from glotlab.data.faults import Faults, quoted
from glotlab.data.headers import without_repeats
from glotlab.data.table_files import stream_rows
from glotlab.errors import UserError

Languages = tuple[str, str]
ROWS_TO_JUDGE = 20
ROLES = ("source", "src"), ("target", "tgt", "trg")
CODE = re.compile(r"(?!id$|url$|key$|doc$|no$)[a-z]{2,3}\d?(?:[-_]\w{2,4})?", re.IGNORECASE)


def in_language_order(paths: Sequence[Path], languages: Languages | None) -> tuple[Path, Path]:
    """As given, unless their names say the opposite, as `dev.fr` and `dev.en` do for en and fr."""
    first, second = paths
    if not languages:
        return first, second
    one, other = (Counter(_words(str(path))) for path in paths)
    a, b = (code.casefold() for code in languages)
    is_reversed = b in one - other and a in other - one
    return (second, first) if is_reversed else (first, second)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def stream_sides(
    path: Path, languages: Languages | None, joiner: str = " "
) -> Iterator[tuple[int, str, str]]:
    """Each row of a table, as its line and its text in both languages.

    The header names the languages, or `source` and `target`. Two columns need no header.
    Without `languages`, the first two names that look like language codes are taken.
    """
    with Faults(path) as faults:
        filled = stream_rows(path, languages or (), faults, joiner)
        head = list(islice(filled, rows.TITLE_ROWS))
        if not head:
            raise UserError(f"{path}: there are no rows.")
        start, (first, second), width = _layout(path, head, languages or _codes(head))
        top = head[:start] if start and rows.width_of(head[start - 1]) > 1 else []  # not a title
        for row in without_repeats(top, chain(head[start:], filled), faults):
            if cells := rows.fitted(row, width, faults, (first, second)):
                yield row.line, cells[first], cells[second]


def first_texts(path: Path) -> list[str]:
    """Those of the first rows, if the table's header has two language codes and no label."""
    head = list(islice(stream_rows(path, (), Faults(path), "\n"), ROWS_TO_JUDGE))
    codes = _codes(head)
    if not codes or rows.find_header(head, rows.TEXT_NAMES + rows.LABEL_NAMES) is not None:
        return []
    found = rows.find_header(head, *([code] for code in codes)) or 0
    columns = rows.columns_named(head[found], codes)
    return [cells[at] for _, cells in head[found + 1 :] for at in columns if at < len(cells)]


def _codes(head: list[rows.Row]) -> Sequence[str]:
    for _, cells in head:
        if len(filled := [cell.strip() for cell in cells if cell.strip()]) > 1:
            codes = [cell for cell in filled if CODE.fullmatch(cell)]
            return codes[:2] if len(codes) > 1 else ()
    return ()


def _layout(path: Path, head: list[rows.Row], codes: Sequence[str]) -> tuple[int, list[int], int]:
    """The first row of text, the columns of the two languages, and how many columns there are."""
    for names in ([(code,) for code in codes], ROLES):
        if names and (found := rows.find_header(head, *names)) is not None:
            columns = [rows.column_index(path, head[found], some) for some in names]
            return found + 1, columns, rows.width_of(head[found])
    at = next((at for at, row in enumerate(head) if sum(map(bool, row.cells)) > 1), 0)
    row = head[at]
    if codes and all(map(_is_like_name, row.cells)):  # as `English (en)` or `text_fr`
        named = [[code.casefold() in _words(cell) for cell in row.cells] for code in codes]
        if all(sum(found) == 1 for found in named) and named[0] != named[1]:
            return at + 1, [found.index(True) for found in named], rows.width_of(row)
    if rows.width_of(row) != 2 or _is_like_header(*row.cells[:2]):
        wanted = " and ".join(f"'{code}'" for code in codes) or "both languages by their codes"
        raise UserError(
            f"{path}:{row.line}: expected a header that names {wanted}, or two columns of text, "
            f"but found {quoted(', '.join(row.cells))}. If the other language has a file of its "
            "own, name both."
        )
    return rows.title_rows(head), [0, 1], 2


def _is_like_name(cell: str) -> bool:
    words = _words(cell)
    is_plain = re.search(r"[.!?。]\W*$", cell[-10:]) is None and not any(map(str.isdecimal, words))
    return is_plain and len(words) <= 3


def _is_like_header(one: str, other: str) -> bool:
    """As `English,French` or `French sentence,English sentence`. A first pair is seldom so."""
    if all(re.fullmatch(r"\s*[\w-]*\s*", cell) for cell in (one, other)):
        return True
    shares_word = not set(_words(one)).isdisjoint(_words(other))
    return shares_word and _is_like_name(one) and _is_like_name(other)
