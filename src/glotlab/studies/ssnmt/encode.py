"""Learn the joint vocabulary, cut all text into its pieces, and group documents into pools."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from glotlab.errors import UserError
from glotlab.studies.ssnmt.cell_tables import SIDES
from glotlab.studies.ssnmt.documents import (
    MONOLINGUAL,
    MOST_SENTENCES,
    Documents,
    stream_lines,
    unlinked_file,
)
from glotlab.studies.ssnmt.encoded import COUNTS, PIECE, POOLS
from glotlab.studies.ssnmt.ragged import Ragged, writing_rows
from glotlab.studies.ssnmt.subwords import Subwords
from glotlab.vectors.sentences import write_sentences

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Encode

SAMPLE_BYTES_PER_PIECE = 1000  # of each language, from which the vocabulary is learnt
SENTENCES_AT_ONCE = 2000


def run(job: Encode, workspace: Workspace) -> None:
    folder, documents = workspace.folder, Documents(job.documents.path)
    unlinked = [_unlinked_files(job, index) for index in range(2)]
    texts = ([file, *more] for file, more in zip(documents.files, unlinked, strict=True))
    sample = (_sample(files, SAMPLE_BYTES_PER_PIECE * job.vocabulary) for files in texts)
    subwords = Subwords.learn(chain.from_iterable(sample), job.vocabulary, workspace.threads)
    subwords.save(folder)

    def cut(files: list[Path]) -> Iterator[list[int]]:
        lines = chain.from_iterable(map(stream_lines, files))
        while some := list(islice(lines, SENTENCES_AT_ONCE)):
            yield from subwords.encode(some, workspace.threads)

    counts = np.zeros((2, len(subwords)), np.int64)
    for index, side in enumerate(SIDES):
        with writing_rows(folder / f"{side}.pieces") as append:
            linked = _stored(cut([documents.files[index]]), append, job, job.languages[index])
            # word2vec's words are the pieces' ids, so equal strings are equal words.
            words = (list(map(str, pieces)) for pieces in chain(linked, cut(unlinked[index])))
            for word, count in write_sentences(folder / side, words).items():
                counts[index, int(word)] = count
    np.save(folder / COUNTS, counts)
    workspace.facts.update(
        _write_pools(job, folder, documents),
        vocabulary=len(subwords),
        words=int(counts.sum(1).max()),  # these two are of the larger side, as word2vec sees it
        distinct_words=int(np.count_nonzero(counts, axis=1).max()),
    )


def _unlinked_files(job: Encode, index: int) -> list[Path]:
    own, more = unlinked_file(job.documents.path, SIDES[index]), job.monolingual[index]
    return [own, more.path / MONOLINGUAL] if more else [own]


def _sample(files: list[Path], size: int) -> Iterator[str]:
    """Evenly spaced lines, of at most about `size` bytes in all."""
    stride = math.ceil(sum(file.stat().st_size for file in files) / size)
    return islice(chain.from_iterable(map(stream_lines, files)), 0, None, stride)


def _stored(
    sentences: Iterable[list[int]], append: Callable[[bytes], None], job: Encode, language: str
) -> Iterator[list[int]]:
    kept = total = 0
    for pieces in sentences:
        mined = pieces if len(pieces) <= job.max_length else []
        append(np.array(mined, PIECE).tobytes())
        kept, total = kept + len(mined), total + len(pieces)
        yield pieces
    if 2 * kept <= total:
        raise UserError(
            f"{1 - kept / total:.0%} of the documents' text in '{language}' could not be mined: "
            f"it is in sentences of over {job.max_length} pieces. Put each sentence on a line of "
            "its own, or raise ssnmt.max_length."
        )


def _write_pools(job: Encode, folder: Path, documents: Documents) -> dict[str, int]:
    """A pool takes documents until both of its sides have `smallest_pool` usable sentences."""
    sides = [Ragged(folder / f"{side}.pieces", PIECE) for side in SIDES]
    pools, start, held, usable = 0, np.zeros(2, "<i8"), np.zeros(2, int), np.zeros(2, int)
    with (folder / POOLS).open("wb") as file:
        file.write(start.tobytes())
        for number, end in enumerate(documents.ends, 1):
            spans = (rows.ends[i : j + 1] for rows, i, j in zip(sides, start, end, strict=True))
            held += [np.count_nonzero(np.diff(span)) for span in spans]
            start = end
            is_full = held.min() >= job.smallest_pool or held.max() >= MOST_SENTENCES
            if is_full or number == len(documents):
                file.write(end.tobytes())
                pools, usable, held = pools + 1, usable + held, np.zeros(2, int)
    dropped = documents.ends[-1] - usable
    sizes = {"pools": pools, "pieces": sum(len(rows.values) for rows in sides)}
    return sizes | {"too_long_a": int(dropped[0]), "too_long_b": int(dropped[1])}
