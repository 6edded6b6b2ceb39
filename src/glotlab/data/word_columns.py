"""The layout of a file with one word and its entity tag to a row: columns, header, sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from glotlab.data.headers import REPEATED
from glotlab.data.rows import SET_COLUMNS, TITLE_ROWS, Row, column_index, columns_named, find_header
from glotlab.data.word_rows import FEWEST_TO_TELL, TAG, Cells, has_tag
from glotlab.errors import UserError

WORD_NAMES = ("word", "words", "token", "tokens", "form", "forms", "text")
TAG_NAMES = ("ner", "bio", "iob", "ner_tag", "ner_tags", "tag", "tags", "label", "labels", "entity")
SENTENCE_NAMES = ("sentence", "sentence_id", "sent_id", "sentence_#", "sentence#", "sent")
DOCUMENT_START = "-DOCSTART-"


class Layout(NamedTuple):
    first_line: int  # of data
    title_rows: int
    width: int  # of most rows
    word_at: int
    tag_at: int = -1  # -1 for the last cell, however many a row has
    sentence_at: int | None = None  # a column that numbers the sentences
    header: tuple[str, ...] = ()  # in lower case


def _remark(cells: list[str], width: int) -> str | None:
    """The kind of a row that is no word. `#` alone may well be one."""
    if cells[0].startswith(DOCUMENT_START):
        return "document starts"
    is_word = len(cells) == width and has_tag(cells)
    is_comment = cells[0] == "#" or cells[0].startswith("# ") or "=" in cells[0]
    return "comments" if cells[0][:1] == "#" and is_comment and not is_word else None


def find_layout(path: Path, sample: list[Cells], word: str | None, tag: str | None) -> Layout:
    """`word` and `tag` name their columns, or number them from 1."""
    filled = [Row(line, cells) for line, cells in sample if cells]
    rows = [row for row in filled if len(row.cells) > 1 and has_tag(row.cells)]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 1
    rows = [row for row in rows if not _remark(row.cells, width)]
    top = [row for row in filled if not rows or row.line < rows[0].line]
    word_names, tag_names = (
        [own] if own and not own.isdecimal() else usual
        for own, usual in [(word, WORD_NAMES), (tag, TAG_NAMES)]
    )
    if (position := find_header(top, word_names, tag_names)) is not None:
        header = top[position]
        word_at = column_index(path, header, [word] if word else word_names, SET_COLUMNS)
        tag_at = column_index(path, header, [tag]) if tag else columns_named(header, TAG_NAMES)[-1]
        return Layout(
            first_line=header.line + 1,
            title_rows=position,
            width=len(header.cells),
            word_at=word_at,
            tag_at=tag_at,
            sentence_at=next(iter(columns_named(header, SENTENCE_NAMES)), None),
            header=tuple(map(str.lower, header.cells)),
        )
    if named := [name for name in (word, tag) if name and not name.isdecimal()]:
        raise UserError(f"{path}: no header has a column called '{named[0]}'.")
    if not rows:
        return Layout(first_line=1, title_rows=0, width=width, word_at=int(word or 1) - 1)
    tag_at = column_index(path, rows[0], [tag]) if tag else _tag_column(path, rows, width)
    word_at = column_index(path, rows[0], [word]) if word else _word_column(rows, tag_at)
    title = _title(top, rows[0].line, width)
    return Layout(title[-1].line + 1 if title else 1, len(title), width, word_at, tag_at)


def sentence_rows(
    rows: Iterable[Cells], layout: Layout, dropped: Counter[str]
) -> Iterator[list[Cells]]:
    """The rows of each sentence, which ends at a blank row, a header or another one's name."""
    sentence: list[Cells] = []
    name, name_at = "", layout.sentence_at
    for row in rows:
        cells = row[1]
        if cells and cells[0][:1] in "#-" and (kind := _remark(cells, layout.width)):
            dropped[kind] += 1
            continue
        if layout.header and tuple(map(str.lower, cells)) == layout.header:
            dropped[REPEATED] += 1
            cells = []
        named = cells[name_at] if name_at is not None and len(cells) > name_at else ""
        if sentence and (not cells or named not in ("", name)):
            yield sentence
            sentence = []
        name = named or name
        if cells:
            sentence.append(row)
    if sentence:
        yield sentence


def _share(rows: list[Row], column: int, fits: Callable[[str], object]) -> float:
    fitting = [row for row in rows if len(row.cells) > column and fits(row.cells[column])]
    return len(fitting) / len(rows)


def _is_numbered(rows: list[Row]) -> bool:
    """Whether the first column counts the words."""
    has_room = len(rows) >= FEWEST_TO_TELL and all(len(row.cells) > 2 for row in rows)
    return has_room and _share(rows, 0, str.isdecimal) == 1 and rows[0].cells[0] in ("0", "1")


def _tag_column(path: Path, rows: list[Row], width: int) -> int:
    """The last, as in CoNLL-2003, whose chunks look like entities. Or else the only one."""
    columns = [at for at in range(width) if _share(rows, at, TAG.fullmatch) > 0.5]
    ends_with_tag = _share(rows, -1, TAG.fullmatch) > 0.5
    if len(columns) > 1 and (_is_numbered(rows) or not ends_with_tag):
        raise UserError(
            f"{path}:{rows[0].line}: columns {' and '.join(str(at + 1) for at in columns)} hold "
            f"tags. Say which to read, as in 'columns: {{label: {columns[0] + 1}}}'."
        )
    return -1 if ends_with_tag or not columns else columns[0]


def _word_column(rows: list[Row], tag_at: int) -> int:
    """The first that is not empty, nor the tags or a count."""
    columns = range(1 if _is_numbered(rows) else 0, len(rows[0].cells))
    return next((at for at in columns if at != tag_at and _share(rows, at, bool)), 0)


def _title(top: list[Row], first_line: int, width: int) -> list[Row]:
    """Rows above the first word that stand apart from it, and are no word with a faulty tag."""
    above = [row for row in top if not _remark(row.cells, width)]
    if not above or len(above) > TITLE_ROWS or above[-1].line + 1 == first_line:
        return []
    ends = (row.cells[-1] for row in above if len(row.cells) == width)
    return above if all(end.isalpha() and not end.isupper() for end in ends) else []
