"""Tables that were joined end to end, as by `cat`, have their header more than once."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from glotlab.data.faults import Faults
from glotlab.data.rows import Row, as_name, width_of

REPEATED = "repeated headers"


def without_repeats(
    top: Sequence[Row],
    body: Iterable[Row],
    faults: Faults,
    dropped: Counter[str] | None = None,
    usual: Collection[str] = (),
) -> Iterator[Row]:
    """The rows of `body` that do not repeat `top`, which is any title and then the header.

    A header in another order, or with other names out of `usual`, is a fault.
    """
    if not top:
        yield from body
        return
    dropped = Counter() if dropped is None else dropped
    header, titles = _names(top[-1]), [row.cells for row in top[:-1]]
    known = {*header, *usual}
    longest = max(map(len, [*known, *top[-1].cells]))  # spares most rows a closer look
    for row in body:
        if row.cells in titles:
            dropped["title rows"] += 1
        elif len(row.cells[0].strip()) > longest or as_name(row.cells[0]) not in known:
            yield row
        # Of one column, a text may well be the word that heads it.
        elif _names(row) == header and (len(header) > 1 or row.cells[0] == top[-1].cells[0]):
            dropped[REPEATED] += 1
        elif known >= (names := set(_names(row))) and len(names - {""}) > 1:
            faults.add(
                row.line,
                f"this is a second header, unlike that on line {top[-1].line}. Tables that are "
                "joined must have the same columns in the same order.",
            )
        else:
            yield row


def _names(row: Row) -> list[str]:
    return [as_name(cell) for cell in row.cells[: width_of(row)]]
