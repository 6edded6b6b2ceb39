"""The rows of a text file whose cells are separated: CSV, TSV, or a label and then its text."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from glotlab.data.faults import Faults
from glotlab.data.lines import LONGEST_LINE, SAMPLE_LINES, numbered_lines
from glotlab.data.rows import TITLE_ROWS, Row, find_header

SEPARATORS = "\t;,|"  # the first wins a tie, as in `a;0,4`
FASTTEXT_MARK = "__label__"
LABEL_FIRST = re.compile(rf"({FASTTEXT_MARK}\S+|[+-]?\d)(\s|$)")

csv.field_size_limit(LONGEST_LINE)


def delimited_rows(path: Path, expected: Collection[str], faults: Faults) -> Iterator[Row]:
    """The separator is told from the first lines, helped by a column name out of `expected`."""
    rest = _lines(path)
    sample = list(islice(rest, SAMPLE_LINES))
    if is_label_first(sample):
        yield from _label_first(chain(sample, rest), faults)
        return
    if sample and (declared := re.fullmatch(r"sep=(.)\n", sample[0])):
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(candidate, sample, expected))
    lines = chain(sample, rest)
    if separator == "\t" and not _quotes_are_syntax(path):
        for number, line in enumerate(lines, 1):
            yield Row(number, line.removesuffix("\n").split("\t"))
        return
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    start = 1
    while True:
        try:
            for cells in reader:
                yield Row(start, cells)
                start = reader.line_num + 1
            return
        except csv.Error as error:  # the reader goes on with the next line
            faults.add(start, f"this row is not valid CSV ({error}). Write a quote in it as two.")
            start = reader.line_num + 1


def _lines(path: Path) -> Iterator[str]:
    return (f"{line}\n" for _, line in numbered_lines(path))


def is_label_first(sample: list[str]) -> bool:
    filled = [line for line in sample if line.strip()]
    return len(filled) > 2 and all(LABEL_FIRST.match(line) and "\t" not in line for line in filled)


def _label_first(lines: Iterator[str], faults: Faults) -> Iterator[Row]:
    """A label, a space and the text, as in fastText's files and the classic sentiment sets."""
    for number, line in enumerate(lines, 1):
        label, _, text = line.strip().partition(" ")
        if label and (not LABEL_FIRST.match(line) or text.startswith(FASTTEXT_MARK)):
            faults.add(number, "expected one label, a space and the text, as on the first lines.")
        else:
            yield Row(number, [label.removeprefix(FASTTEXT_MARK), text])


def _fit(separator: str, sample: list[str], expected: Collection[str]) -> tuple[bool, int]:
    """Whether a separator reveals an expected name, and how many rows it cuts alike."""
    quote = None if separator == "\t" else '"'
    flattened = (line.replace("\r", " ") for line in sample)
    rows = list(csv.reader(flattened, delimiter=separator, quotechar=quote))
    top = [Row(0, [cell.strip('"') for cell in cells]) for cells in rows[:TITLE_ROWS]]
    header = find_header(top, [name for name in expected if not name.isdecimal()])
    alike = max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
    return header is not None, alike


def _quotes_are_syntax(path: Path) -> bool:
    """Spreadsheets quote TSV cells. In other TSV a quote is text, and must not swallow rows."""
    try:
        for cells in csv.reader(_lines(path), delimiter="\t", strict=True):
            if any("\n" in cell and "\t" in cell for cell in cells):
                return False
    except csv.Error:
        return False
    return True
