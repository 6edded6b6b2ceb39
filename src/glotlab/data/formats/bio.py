"""Named entities in columns: a word first, its tag last, and a blank line between sentences.

Tags may follow IOB1, IOB2 or BIOES. All are read as IOB2, by the rules of conlleval.
A Parquet or JSON Lines file holds a sentence to a row, as lists of `tokens` and `ner_tags`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from glotlab.data import records
from glotlab.data.compression import plain_suffix
from glotlab.data.examples import Example, count
from glotlab.data.faults import Faults, quoted
from glotlab.data.labels import usual_spellings
from glotlab.data.lines import SAMPLE_LINES
from glotlab.data.word_columns import find_layout, sentence_rows
from glotlab.data.word_rows import FEWEST_TO_TELL, TAG, split_rows
from glotlab.errors import UserError
from glotlab.garbage import collector_paused

LANGUAGE_PREFIX = re.compile(r"[a-z]{2,}(-[a-z]+)*:")  # WikiANN writes `qu:Lima`
LIST_SUFFIXES = (".parquet", ".jsonl", ".json")
WIKIANN_COLUMNS = {"tokens", "ner_tags", "langs", "spans"}
WIKIANN_TAGS = ("O", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC", "I-LOC")

Sentence = tuple[list[str], list[str]]  # words and tags


@collector_paused()
def read(
    path: Path,
    text: str | None = None,
    label: str | None = None,
    *,
    tagged: bool = True,
    dropped: Counter[str] | None = None,
) -> list[Example]:
    """`text` and `label` name the columns of the words and the tags, or number them from 1."""
    dropped = Counter() if dropped is None else dropped
    with Faults(path) as faults:
        if plain_suffix(path) in LIST_SUFFIXES:
            found = _lists(
                path, text or "tokens", (label or "ner_tags") if tagged else None, faults
            )
        else:
            found = _columns(path, text, label, tagged, faults, dropped)
        sentences = [sentence for sentence in found if sentence[0]]
    if cut := _prefix_length(sentences):
        dropped["language prefixes"] += sum(len(words) for words, _ in sentences)
        sentences = [([word[cut:] for word in words], tags) for words, tags in sentences]
    if tagged:
        usual = _usual_tags(sentences).__getitem__
        sentences = [(words, as_iob2(list(map(usual, tags)))) for words, tags in sentences]
    return [Example(" ".join(words), words, tags) for words, tags in sentences]


def _columns(
    path: Path,
    word_column: str | None,
    tag_column: str | None,
    tagged: bool,
    faults: Faults,
    dropped: Counter[str],
) -> Iterator[Sentence]:
    separator, rest = split_rows(path, dropped)
    sample = list(islice(rest, SAMPLE_LINES))
    layout = find_layout(path, sample, word_column, tag_column)
    dropped["title rows"] += layout.title_rows
    word_at, tag_at, width = layout.word_at, layout.tag_at, layout.width
    fewest = 1 + (max(word_at, tag_at, 1) if tagged else word_at)
    # A word that holds the separator would lose its end, unless that is a tab, which none holds.
    may_be_wider = separator == "\t" or word_column is not None or not tagged
    is_tag = cache(TAG.fullmatch)
    for rows in sentence_rows(chain(sample[layout.first_line - 1 :], rest), layout, dropped):
        for number, cells in rows:
            if len(cells) < fewest or not cells[word_at] or (tagged and not is_tag(cells[tag_at])):
                found = quoted(separator.join(cells))
                faults.add(number, f"expected a word and a tag such as O or B-LOC, found {found}.")
            elif "\r" in cells[word_at]:
                faults.add(number, "lines end in a bare CR. Save the file with LF or CRLF.")
            elif len(cells) > width and not may_be_wider:
                faults.add(
                    number,
                    f"expected {width} columns, found {len(cells)}. If a word holds the separator, "
                    "put tabs between the columns. If not, set 'columns: {text: 1}'.",
                )
        if not faults:
            words = [cells[word_at] for _, cells in rows]
            yield words, [cells[tag_at] for _, cells in rows] if tagged else [""] * len(rows)


def _records(path: Path, faults: Faults) -> Iterator[records.Record]:
    """With their keys in lower case."""
    is_parquet = plain_suffix(path) == ".parquet"
    for number, record in (
        records.from_parquet(path) if is_parquet else records.from_json(path, faults)
    ):
        yield number, {key.lower(): value for key, value in record.items()}


def _lists(
    path: Path, word_column: str, tag_column: str | None, faults: Faults
) -> Iterator[Sentence]:
    word_column, tag_column = word_column.lower(), tag_column and tag_column.lower()
    needed = [word_column, tag_column] if tag_column else [word_column]
    for position, (number, record) in enumerate(_records(path, faults)):
        if position == 0 and not record.keys() >= set(needed):
            raise UserError(f"{path}: expected the columns {needed}, found {list(record)}.")
        words, tags = record.get(word_column), record.get(tag_column or "")
        if record.keys() == WIKIANN_COLUMNS:
            tags = records.named(tags, WIKIANN_TAGS)
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            faults.add(number, f"'{word_column}' must be a list of words.")
        elif not tag_column:
            yield words, [""] * len(words)
        elif not isinstance(tags, list) or len(tags) != len(words):
            faults.add(number, f"'{tag_column}' must have one tag for each word.")
        elif wrong := [tag for tag in tags if not TAG.fullmatch(str(tag))]:
            faults.add(
                number,
                f"the file does not say what the tag {wrong[0]!r} means. Write the tags as text, "
                "such as O or B-LOC.",
            )
        else:
            yield words, tags


def _prefix_length(sentences: list[Sentence]) -> int:
    prefix = LANGUAGE_PREFIX.match(sentences[0][0][0]) if sentences else None
    words = (word for words, _ in sentences for word in words)
    return prefix.end() if prefix and all(word.startswith(prefix[0]) for word in words) else 0


def _usual_tags(sentences: list[Sentence]) -> dict[str, str]:
    """`B-per` among many `B-PER` is no new type of entity."""
    tags = Counter(chain.from_iterable(tags for _, tags in sentences))
    types: Counter[str] = Counter()
    for tag, times in tags.items():
        types[tag[2:]] += times
    usual = usual_spellings(types)
    return {tag: tag[:2].upper() + usual[tag[2:]] for tag in tags}


def as_iob2(tags: Sequence[str]) -> list[str]:
    """Every entity opens with B and goes on with I."""
    return list(map(_as_iob2, chain(["O"], tags), tags))


@cache
def _as_iob2(before: str, tag: str) -> str:
    if not (kind := tag[2:]):
        return "O"
    continues = before[0] in "BI" and tag[0] in "IEL" and kind == before[2:]
    return f"{'I' if continues else 'B'}-{kind}"


def looks_like(path: Path) -> bool:
    """Whether the file opens with rows of tagged words."""
    if plain_suffix(path) in LIST_SUFFIXES:
        return any("ner_tags" in record for _, record in islice(_records(path, Faults(path)), 1))
    rows = [cells for _, cells in islice(split_rows(path)[1], SAMPLE_LINES) if cells]
    rows = [cells for cells in rows if not cells[0].startswith("#")]
    if len(rows) < FEWEST_TO_TELL:  # in running text, `O` and `e-mail` are words
        ends = [cells[-1] for cells in rows if len(cells) > 1]
        return 2 * sum(end[0].isupper() and bool(TAG.fullmatch(end)) for end in ends) > len(rows)
    places = Counter(
        (len(cells), at)
        for cells in rows
        for at, cell in enumerate(cells)
        if len(cells) > 1 and TAG.fullmatch(cell)
    )
    at_the_end = sum(times for (width, at), times in places.items() if at == width - 1)
    return 2 * max(at_the_end, *places.values(), 0) > len(rows)


def inspect(path: Path, text: str | None = None, label: str | None = None) -> dict[str, Any]:
    dropped: Counter[str] = Counter()
    summary = count(read(path, text, label, dropped=dropped))
    openings = (times for tag, times in summary["labels"].items() if tag.startswith("B-"))
    return summary | {"entities": sum(openings), "dropped": +dropped}
